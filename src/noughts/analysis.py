"""What a position is worth and what to play."""

from math import inf
from time import monotonic
from typing import TYPE_CHECKING, NamedTuple

from noughts.board import Board, Result, count_blanks, require_unfinished
from noughts.errors import LimitExceeded, NoughtsError
from noughts.minimax import WIN, Call, Search, minimax
from noughts.tiebreak import trickiest
from noughts.words import quoted

if TYPE_CHECKING:
    from random import Random

MOVE_SECONDS = 5.0
SOLVE_SECONDS = 60.0

# Depth is counted from the empty board, so that every position shares one remembered tree.
_PLAYING = Search(maximizer="X", root_blanks=9)


class MoveValue(NamedTuple):
    """Where a move leads under perfect play. `plies` counts the move itself."""

    square: int
    result: Result
    plies: int | None


class Analysis(NamedTuple):
    """A position's result under perfect play, and every move's."""

    result: Result
    plies: int | None
    best: tuple[int, ...]
    moves: tuple[MoveValue, ...]


class Solution(NamedTuple):
    """A position's result, and a move that achieves it: None if it is finished or unknown."""

    result: Result
    move: int | None
    nodes: int
    seconds: float


class Choice(NamedTuple):
    """A move to play, and whether it is proved to keep the position's result."""

    square: int
    proved: bool


def analyze(board: Board, *, time_limit: float = MOVE_SECONDS) -> Analysis:
    """Find the result of a position and of each move, with the moves left to play.

    >>> analysis = analyze(Board.parse("O.X/X.X/.OO"))
    >>> analysis.result, analysis.plies, analysis.best
    ('X', 1, (5,))
    """
    call = _search(board)
    moves = []
    for square, child in call.children.items():
        result, plies = _outcome(child)
        moves.append(MoveValue(square, result, plies + 1))
    return Analysis(*_outcome(call), tuple(call.best), tuple(moves))


def solve(board: Board, *, time_limit: float = SOLVE_SECONDS) -> Solution:
    """Find only the result and one move that achieves it, which is cheaper than `analyze`."""
    start = monotonic()
    call = _search(board)
    move = None if board.is_over else trickiest(call)[0]
    return Solution(_outcome(call)[0], move, call.size, monotonic() - start)


def best_move(
    board: Board, *, rng: "Random | None" = None, time_limit: float = MOVE_SECONDS
) -> int:
    """Return the square to play. It is always the same unless `rng` picks among equals."""
    return choose(board, rng, time_limit).square


def choose(board: Board, rng: "Random | None", time_limit: float) -> Choice:
    """Pick a move as `best_move` does, and say whether it is proved."""
    require_unfinished(board)
    squares = trickiest(_search(board))
    return Choice(rng.choice(squares) if rng else squares[0], proved=True)


def analysis_as_json(board: Board, found: Analysis) -> dict[str, object]:
    """Describe an analysis as the command line and the HTTP API both give it."""
    moves = [move._asdict() for move in found.moves]
    return {"position": str(board), "turn": board.turn, **found._asdict(), "moves": moves}


def require_time(seconds: float) -> None:
    """Refuse a time limit that is no length of time."""
    if not (isinstance(seconds, int | float) and 0 < seconds < inf):
        raise NoughtsError(f"A time limit is a positive number of seconds, not {quoted(seconds)}.")


def is_classic(board: Board) -> bool:
    """Whether this is 3×3, which minimax answers at once."""
    return board.rows == board.cols == 3


def _search(board: Board) -> Call:
    if not is_classic(board):
        raise LimitExceeded("Only 3×3 boards can be searched.")
    return minimax(board, _PLAYING)


def _outcome(call: Call) -> tuple[Result, int]:
    """Turn a signed score back into a named result and the moves left."""
    blanks = count_blanks(call.board)
    if call.score == 0:
        return "draw", blanks
    marks_at_the_end = WIN - abs(call.score)
    return "X" if call.score > 0 else "O", marks_at_the_end - (9 - blanks)
