"""Tidy tree layout: subtrees packed as close as their outlines allow, parents centred above."""

from dataclasses import dataclass
from typing import Generic, TypeVar

Item = TypeVar("Item")


@dataclass
class Branch(Generic[Item]):
    """A laid-out subtree, measured in columns from its own root."""

    item: Item
    children: list[tuple[float, "Branch[Item]"]]  # Each with its offset.
    extents: list[tuple[float, float]]  # The leftmost and rightmost column on each level.


def lay_out(item: Item, branches: list[Branch[Item]]) -> Branch[Item]:
    """Hang laid-out branches below an item, no two nodes of a level within a column."""
    offsets: list[float] = []
    extents: list[tuple[float, float]] = []
    for branch in branches:
        facing = zip(extents, branch.extents, strict=False)
        offset = max((right - left + 1 for (_, right), (left, _) in facing), default=0)
        offsets.append(offset)
        for level, (left, right) in enumerate(branch.extents):
            if level < len(extents):
                extents[level] = extents[level][0], right + offset
            else:
                extents.append((left + offset, right + offset))
    middle = offsets[-1] / 2 if offsets else 0
    return Branch(
        item,
        [(offset - middle, branch) for offset, branch in zip(offsets, branches, strict=True)],
        [(0, 0), *((left - middle, right - middle) for left, right in extents)],
    )
