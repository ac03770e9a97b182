"""A Python file as a bot. It runs in `worker`, and this end passes the questions on."""

import json
import sys
import threading
from pathlib import Path
from typing import Any

from noughts.board import Board
from noughts.checker.bots import Broken, Runaway, Uncallable, Unreadable
from noughts.checker.process import Process, no_answer
from noughts.checker.report import Seat

# The worker stops a slow move itself, so as to say where it was. This is for when it cannot.
_GRACE_SECONDS = 5.0
_ERRORS = {error.__name__: error for error in (Broken, Runaway, Uncallable, Unreadable)}


class FileBot:
    """A file whose bot is found, and then called, in a process of its own."""

    def __init__(
        self, path: Path, entry: str | None, folder: str, timeout: float, cancelled: threading.Event
    ) -> None:
        command = [sys.executable, "-B", "-m", "noughts.checker.worker"]
        arguments = [str(path.absolute()), entry or "", str(timeout)]
        self._process = Process([*command, *arguments], folder, cancelled)
        self._timeout = timeout

    def introduce(self) -> tuple[str, tuple[Seat, ...], str | None]:
        """Find the bot. Return how it is called, its usual seats, and any doubt about that."""
        called, seats, doubt = self._ask("introduce")
        return called, tuple(seats), doubt

    def answers(self, board: Board) -> tuple[tuple[int, ...], bool]:
        """Return the squares that it may play, and whether those are sure to be all."""
        squares, complete = self._ask("answers", str(board))
        return tuple(squares), complete

    def new_game(self) -> None:
        """Load the file afresh."""
        self._ask("new_game")

    def move(self, board: Board, like: int | None) -> int:
        """Play on in the current game."""
        return int(self._ask("move", str(board), like))

    def close(self) -> None:
        """End the worker."""
        self._process.stop()

    def _ask(self, *request: object) -> Any:
        self._process.send(json.dumps(request))
        while True:
            try:
                line = self._process.receive(self._timeout + _GRACE_SECONDS)
            except TimeoutError:
                raise no_answer(self._timeout) from None
            if line is None:
                self._process.wait(1)
                raise Runaway(f"Its process ended with status {self._process.stop()[0]}.")
            kind, value = json.loads(line)
            if kind in _ERRORS:
                raise _ERRORS[kind](value)
            if kind == "answer":  # Anything else is a sign of life during a long exploration.
                return value
