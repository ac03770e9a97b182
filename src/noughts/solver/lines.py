"""A side's open lines: those with no enemy mark, each as the mask of the squares it still needs.

    X . . O      With three in a row, X's top row is the one line {2, 3}, or 0b0110.
    . . . .      Marks that lie on no open line drop out, so positions which differ only
    . . . .      in those are the same position here.

A square is a mask with one bit.
"""

import sys
from collections.abc import Callable
from functools import reduce
from operator import or_

from noughts.board import Board, masks, shape
from noughts.geometry import squares_in

Lines = tuple[int, ...]


class Memo(dict[int, int]):
    """A function of a line, kept in a dict so that `map` can look it up at the speed of C."""

    def __init__(self, function: Callable[[int], int]) -> None:
        self._function = function

    def __missing__(self, line: int) -> int:
        value = self[line] = self._function(line)
        return value


def open_lines(board: Board) -> tuple[Lines, Lines]:
    """Return the lines of the side to move, and of its opponent."""
    mine, theirs = masks(board)
    lines = shape(board).lines
    return (
        tuple(line & ~mine for line in lines if not line & theirs),
        tuple(line & ~theirs for line in lines if not line & mine),
    )


def advanced(lines: Lines, square: int) -> Lines:
    """Return a side's lines after it takes a square."""
    rest = ~square
    return tuple([line & rest for line in lines])


def blocked(lines: Lines, square: int) -> Lines:
    """Return a side's lines after its opponent takes a square."""
    return tuple([line for line in lines if not line & square])


def union(lines: Lines) -> int:
    """Return every square that is on a line."""
    return reduce(or_, lines, 0)


def threats(lines: Lines) -> int:
    """Return the squares that would complete a line."""
    return reduce(or_, filter(_SQUARES.__contains__, lines), 0)


def lowest(squares: int) -> int:
    """Return the first of some squares."""
    return squares & -squares


_SQUARES = frozenset(1 << index for index in range(100))


class Ranking:
    """Orders squares by the lines through them, the nearer to complete the better.

    Each line is turned once into a number with a 32-bit field for each square, so that adding
    the numbers adds up every square's score at once:

        ... | square 3 | square 2 | square 1 |
                weight     weight        0          for the line {2, 3}
    """

    def __init__(self, squares: int, base: int) -> None:
        """A line weighs `base` times as much for each square fewer that it needs."""
        self._squares = squares

        def fields(line: int) -> int:
            weight: int = base ** (10 - line.bit_count())
            return sum(weight << 32 * (square - 1) for square in squares_in(line))

        self._fields = Memo(fields).__getitem__

    def ranked(self, attack: Lines, defence: Lines) -> list[int]:
        """List the squares on any line, the best first. The attack's lines count double."""
        total = 2 * sum(map(self._fields, attack)) + sum(map(self._fields, defence))
        scores = memoryview(total.to_bytes(4 * self._squares, sys.byteorder)).cast("I").tolist()
        if sys.byteorder == "big":
            scores.reverse()
        order = sorted(range(self._squares), key=scores.__getitem__, reverse=True)
        return [1 << index for index in order if scores[index]]
