"""What the judge needs from a bot, and the bot that is a function in this process."""

import traceback
from collections.abc import Callable
from pathlib import Path
from typing import Any, Protocol

from noughts.analysis import analyze
from noughts.board import OPPONENT, Board
from noughts.checker.chance import MAX_SECONDS, Run, Script, explore, steered
from noughts.errors import IllegalMove
from noughts.notation import read_square
from noughts.words import inert, quoted


class Broken(Exception):
    """The bot gave no legal move. The message says what it did instead."""


class Runaway(Broken):
    """The bot passed a limit of time, memory or output, so it is not asked again."""


class Unreadable(Exception):
    """There is no sure way to call the bot. The message says why."""


class Uncallable(Unreadable):
    """The file loads, but we cannot be sure how to call it. An adapter would help."""


class Bot(Protocol):
    """A bot, wherever it runs. Asking it may raise Broken or Unreadable."""

    def answers(self, board: Board) -> tuple[tuple[int, ...], bool]:
        """Return the squares that it may play, and whether those are sure to be all."""

    def new_game(self) -> None:
        """Start again with a fresh copy of the bot."""

    def move(self, board: Board, like: int | None) -> int:
        """Play on in the current game, with the luck that gave the square `like`, if any."""


class FunctionBot:
    """A function from a Board to a square. `chance.intercepted` must be in force."""

    def __init__(self, function: Callable[[Board], object]) -> None:
        self.function = function
        self._scripts: dict[Board, dict[int | None, Script]] = {}
        self._seconds = MAX_SECONDS
        self._moves = 0
        self._loses = False

    def forget(self) -> None:
        """Undo what earlier questions left behind, if there is a way to."""

    def new_game(self) -> None:
        """Start again. A bare function has no fresh copy."""

    def answers(self, board: Board) -> tuple[tuple[int, ...], bool]:
        """Try every random choice that the function makes on this board."""
        found = self._scripts[board] = {}

        def play() -> int:
            self.forget()
            return self._ask(board)

        def is_enough() -> bool:
            # Only a crash could still be new, and no proof is at stake for a bot that loses.
            if len(found) < len(board.moves):
                return False
            self._loses |= any(m.result == OPPONENT[board.turn] for m in analyze(board).moves)
            return self._loses

        complete = explore(play, found, is_enough, self._seconds)
        if not complete:
            self._seconds = 0.02  # With no proof to be had, long explorations are wasted.
        if not found:
            raise Runaway("It draws random squares for ever, and none of them is free.")
        return tuple(square for square in board.moves if square in found), complete

    def move(self, board: Board, like: int | None) -> int:
        """Call the function once."""
        self._moves += 1
        script = self._scripts.get(board, {}).get(like, Script(seed=self._moves))
        with steered(Run(script)):
            return self._ask(board)

    def _ask(self, board: Board) -> int:
        try:
            answer = self.function(board)
        except (Broken, Unreadable):
            raise
        except (Exception, SystemExit) as error:
            raise Broken(describe_crash(error)) from None
        return legal_square(answer, board)


def legal_square(answer: Any, board: Board) -> int:
    """Read a bot's answer as a square that it may play."""
    try:
        square = read_square(answer, board.rows, board.cols)
    except IllegalMove:
        raise Broken(f"It answered {quoted(answer)}, which is not a square from 1 to 9.") from None
    if square not in board.moves:
        raise Broken(f"It played square {square}, which is taken.")
    return square


def describe_crash(error: BaseException, file: str | None = None) -> str:
    """Name an exception, with the place in the bot's own file where it arose."""
    what = traceback.format_exception_only(error)[-1].strip()
    return f"It crashed{place_of(error, file)}: {inert(what[:200])}"


def place_of(error: BaseException, file: str | None = None) -> str:
    """Say where in a file an exception arose; by default, the file of the function called."""
    frames = [(frame.f_code, line) for frame, line in traceback.walk_tb(error.__traceback__)]
    if file is None and len(frames) > 1:
        file = frames[1][0].co_filename
    for code, line in reversed(frames):
        if code.co_filename == file:
            return inert(f" at {Path(file).name}, line {line}, in {code.co_name}")
    return ""
