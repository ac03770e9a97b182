"""Rows and cells from lists, arrays and dicts, whether given as objects or as printed text."""

import re
from collections.abc import Mapping, Sequence

from noughts.errors import InvalidPosition, LimitExceeded
from noughts.geometry import MAX_SIDE
from noughts.notation.grids import rows_of_grid, split_rows
from noughts.notation.symbols import is_one_cell
from noughts.words import quoted

_MAX_ITEMS = MAX_SIDE * MAX_SIDE
_MAX_ITEM_LENGTH = 200
_INNERMOST_BRACKETS = r"[\[({]([^\[\](){}]*)[\])}]"


def rows_of_object(position: object) -> list[list[str]]:
    """Read a flat or nested list, a list of strings, an array, or a dict keyed by square."""
    items = _items_of(position)
    if items is None:
        raise InvalidPosition(f"A position is text or a list, not {type(position).__name__}.")
    rows = [_items_of(item) for item in items]
    if all(row is None for row in rows):
        return _rows_of_items([_cell_text(item) for item in items])
    if any(row is None for row in rows):
        raise InvalidPosition("The list mixes rows with single cells.")
    return [[_cell_text(cell) for cell in row or ()] for row in rows]


def _items_of(value: object) -> list[object] | None:
    if isinstance(value, str | bytes):
        return None
    if not isinstance(value, Sequence | Mapping) and not getattr(value, "ndim", 0):
        return None
    if len(value[: _MAX_ITEMS + 1] if isinstance(value, range) else value) > _MAX_ITEMS:  # type: ignore[arg-type]
        raise LimitExceeded(f"The list is too long: a side may be at most {MAX_SIDE}.")
    if isinstance(value, Mapping):
        _require_reading_order([_cell_text(key) for key in value])
        return list(value.values())
    return list(value.tolist() if hasattr(value, "tolist") else value)  # type: ignore[arg-type]


def _cell_text(cell: object) -> str:
    if hasattr(cell, "item") and getattr(cell, "ndim", None) == 0:
        cell = cell.item()  # A NumPy scalar.
    if isinstance(cell, str):
        if len(cell) > _MAX_ITEM_LENGTH:
            raise LimitExceeded(f"{quoted(cell)} is too long to be a cell or a row.")
        return cell
    if cell is None or isinstance(cell, int | float):
        return quoted(cell)
    raise InvalidPosition(f"A cell is text, a number or None, not {type(cell).__name__}.")


def _require_reading_order(keys: list[str]) -> None:
    if not any(keys == [str(first + n) for n in range(len(keys))] for first in (0, 1)):
        raise InvalidPosition(
            "It is not clear where the dict's squares lie: its keys must count up from 0 or 1."
        )


def _rows_of_items(items: list[str]) -> list[list[str]]:
    """Read a flat list, which holds either cells or whole rows as text."""
    longer = sum(not is_one_cell(item) for item in items)
    return split_rows(items) if 2 * longer > len(items) else [items]


def rows_of_printed_list(text: str) -> list[list[str]]:
    """Read what Python, NumPy, JSON and their like print: the innermost brackets are the rows."""
    text = re.sub(r"\bnp\.(?!array)\w+\(([^()]*)\)", r"\1", text)  # np.int64(1)
    text = re.sub(r"\b(np\.|numpy\.)?(array|tensor)(?=\()|\bdtype=[^\s,)]+", "", text)
    if stray := re.search(r"[^\s,;|\[\](){}]+", re.sub(_INNERMOST_BRACKETS, " ", text)):
        raise InvalidPosition(f"{quoted(stray[0])} stands outside the brackets of a row.")
    if len(re.findall(r"[\[({]", text)) != len(re.findall(r"[\])}]", text)):
        raise InvalidPosition("The brackets do not match: part of the position may be missing.")
    rows = [_split_items(group) for group in re.findall(_INNERMOST_BRACKETS, text)]
    if len(rows) == 1:
        return _rows_of_items(rows[0])
    if all(len(row) <= 1 for row in rows):
        if all(is_one_cell(item) for row in rows for item in row):  # [X][ ][O]
            lines = (re.findall(_INNERMOST_BRACKETS, line) for line in text.splitlines())
            return [line for line in lines if line]
        return rows_of_grid("\n".join(item for row in rows for item in row))
    return rows


def _split_items(group: str) -> list[str]:
    item = r"'[^']*'|\"[^\"]*\"|[^\s,;|]+"
    if ":" in group:
        pairs = [[*part.split(":", 1), ""] for part in group.split(",") if part.strip()]
        _require_reading_order([_unquote(pair[0]) for pair in pairs])
        return [_unquote(pair[1]) for pair in pairs]
    if re.search("['\"]", group) or "," not in group:
        return [_unquote(found) for found in re.findall(item, group)]
    items = group.split(",")  # Java prints a blank as a bare space: [O,  , X].
    if all(found.strip() for found in items[:-1]) and items[-1].strip(" ") != items[-1].strip():
        items.pop()  # A trailing comma at the end of a line.
    return [found.strip() for found in items]


def _unquote(item: str) -> str:
    item = item.strip()
    return item[1:-1] if len(item) > 1 and item[0] == item[-1] and item[0] in "'\"" else item
