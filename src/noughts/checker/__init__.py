"""Checking someone else's bot: prove it unbeatable, or beat it and name the bug."""

from collections.abc import Callable, Iterable

from noughts.board import Board
from noughts.checker.bots import FunctionBot
from noughts.checker.chance import intercepted
from noughts.checker.judge import judge
from noughts.checker.report import BOTH_MARKS, Report, read_seats
from noughts.errors import NoughtsError
from noughts.words import quoted


def check(bot: Callable[[Board], object], *, seats: Iterable[str] = BOTH_MARKS) -> Report:
    """Play every opposing line against a function from a 3×3 Board to a square.

    The function runs in this process, with no time limit.

    >>> check(lambda board: board.moves[0]).verdict
    'beatable'
    """
    if not callable(bot):
        raise NoughtsError(f"A bot is a function from a Board to a square, not {quoted(bot)}.")
    name = getattr(bot, "__name__", type(bot).__name__)
    with intercepted():
        return Report(name, judge(FunctionBot(bot), read_seats(seats)), f"{name}(board)")
