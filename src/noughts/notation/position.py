"""From whatever someone wrote to a grid of marks, with the turn and the line length if given.

Three steps: `lists` or `grids` finds the rows and their cells, this module checks that they
make a rectangle, and `symbols` says what each cell means.
"""

import re
from collections import Counter
from math import isqrt
from typing import NamedTuple, TypeVar

from noughts.errors import InvalidPosition, LimitExceeded
from noughts.notation.grids import rows_of_grid
from noughts.notation.lists import rows_of_object, rows_of_printed_list
from noughts.notation.symbols import Mark, read_cells, read_mark, require_known
from noughts.words import counted, quoted

MAX_CHARACTERS = 10_000

_Setting = TypeVar("_Setting")


class WrittenPosition(NamedTuple):
    """A rectangle of marks that has not yet been checked against the rules."""

    grid: list[list[Mark | None]]
    turn: Mark | None
    k: int | None


def read_position(written: object, turn: str | None, k: int | None) -> WrittenPosition:
    """Read text, lists or an array. `turn` and `k` must agree with what the text says."""
    if isinstance(written, str):
        grid, written_turn, written_k = _read_text(written)
    else:
        grid, written_turn, written_k = _read_rows(rows_of_object(written)), None, None
    given_turn = None if turn is None else read_mark(turn)
    return WrittenPosition(
        grid, _agreed("the turn", written_turn, given_turn), _agreed("k", written_k, k)
    )


def _agreed(name: str, written: _Setting | None, given: _Setting | None) -> _Setting | None:
    if written is not None and given is not None and written != given:
        raise InvalidPosition(
            f"The position says that {name} is {written}, but {quoted(given)} was also given."
        )
    return written if given is None else given


def _read_text(text: str) -> WrittenPosition:
    if len(text) > MAX_CHARACTERS:
        raise LimitExceeded(f"A position may be at most {MAX_CHARACTERS:,} characters long.")
    text = _unwrap(text)
    k = None
    if match := re.search(r"\sk ?=? ?([0-9]{1,3})(\s[xo])?\Z", text.rstrip(), re.IGNORECASE):
        text, k = text[: match.start()] + (match[2] or ""), int(match[1])
    try:
        return WrittenPosition(_read_rows(_rows_of_text(text)), None, k)
    except InvalidPosition as error:
        # A last X or O is the turn only if the board is complete without it.
        match = re.search(r"\s([xo])( to (move|play))?\Z", text.rstrip(), re.IGNORECASE)
        if not match:
            raise
        try:
            grid = _read_rows(_rows_of_text(text[: match.start()].removesuffix(",")))
        except InvalidPosition:
            if re.search(r"/\S+\s+\Z", text[: match.start(1)]):
                raise  # Position text, in which that letter cannot be a cell.
            raise error from None
        return WrittenPosition(grid, read_mark(match[1]), k)


def _unwrap(text: str) -> str:
    """Remove what copying and pasting adds around and inside a position."""
    text = re.sub(r"\x1b\[[0-9;]*m|[\ufeff\ufe0e\ufe0f\u200b-\u200f\x1a]", "", text)
    text = re.sub(r"\r\n?|\\r\\n|\\n|[\x85\u2028\u2029]", "\n", text)
    text = re.sub(r"[^\S\n\t]", " ", text).replace("…", "...").replace("−", "-")
    text = re.sub("[\u2018\u2019]", "'", re.sub("[\u201c\u201d]", '"', text))
    text = re.sub(r"(?m)^```\w*$", "", text)
    text = re.sub(r"\A\s*[A-Za-z_][\w .]{3,40}(:[ ]*\n|[:=] ?)", "", text)  # "board = ", "Board:"
    if match := re.fullmatch(r"(\"{3}|'{3}|[\"'`])([^\"'`]*)\1", text.strip()):
        return match[2]
    return text


def _rows_of_text(text: str) -> list[list[str]]:
    return rows_of_printed_list(text) if re.search(r"[\[({]", text) else rows_of_grid(text)


def _read_rows(rows: list[list[str]]) -> list[list[Mark | None]]:
    cells = [cell for row in rows for cell in row]
    if not cells:
        raise InvalidPosition("There is no position: write one such as O.X/X.X/.OO.")
    require_known(cells)
    cols = _common_width(rows) if len(rows) > 1 else _side_of_square(len(cells))
    marks = read_cells(cells, cols)
    return [marks[start : start + cols] for start in range(0, len(marks), cols)]


def _common_width(rows: list[list[str]]) -> int:
    cols = Counter(map(len, rows)).most_common(1)[0][0]
    for number, row in enumerate(rows, start=1):
        if len(row) != cols:
            raise InvalidPosition(
                f"Row {number} has {counted(len(row), 'cell')}, the others {cols}."
            )
    return cols


def _side_of_square(cells: int) -> int:
    side = isqrt(cells)
    if side < 3 or side * side != cells:
        count = "1 cell makes" if cells == 1 else f"{cells} cells make"
        raise InvalidPosition(
            f"{count} no board: give 9, 16, 25 and so on, or put / between the rows."
        )
    return side
