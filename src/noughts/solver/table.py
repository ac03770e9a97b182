"""What a prover remembers about the positions it has met."""

from noughts.solver.lines import Lines

# Counted in lines, at up to 48 bytes each; a position's own overhead counts as eight more.
_CAPACITY = 3_000_000

Key = tuple[Lines, Lines]


class Table(dict[Key, int]):
    """A proof's zone, which is 0 or more, or else -1 less the highest effort that failed."""

    _size = 0

    def store(self, key: Key, entry: int) -> None:
        """Remember an entry. A full table starts afresh, which costs time but never truth."""
        self._size += len(key[0]) + len(key[1]) + 8
        if self._size > _CAPACITY:
            self.clear()
            self._size = 0
        self[key] = entry
