"""A bot in any language: it reads `O.X/X.X/.OO X` and prints its square."""

import os
import re
import shlex
import threading
from contextlib import suppress
from pathlib import Path
from time import monotonic

from noughts.board import Board, rows_of
from noughts.checker.bots import Broken, Unreadable, legal_square
from noughts.checker.process import Process, no_answer
from noughts.words import inert, quoted

_PROMPT_SECONDS = 0.3  # An answer this soon after the end of input was waiting for it.
_PATIENCE = 2.0  # Seconds before trying whether it waits for the end of its input.


class CommandBot:
    """A program that answers line after line, or answers once and is then started again."""

    def __init__(
        self, command: str, folder: str, timeout: float, cancelled: threading.Event
    ) -> None:
        self._words = _split(command)
        self._folder, self._timeout, self._cancelled = folder, timeout, cancelled
        self._process: Process | None = None
        self._answers_once: bool | None = None  # Unknown until it has answered.
        self._has_answered = False
        self._patience = _PATIENCE

    def answers(self, board: Board) -> tuple[tuple[int, ...], bool]:
        """Ask once. Whether it would always say the same is for the judge to spot-check."""
        return (self.move(board, None),), True

    def new_game(self) -> None:
        """Stop the program, so that the next question starts it afresh."""
        if self._process:
            self._process.stop()
        self._process = None

    close = new_game

    def move(self, board: Board, like: int | None) -> int:
        """Send the position and read the square."""
        is_fresh = self._process is None
        process = self._process = self._process or self._start()
        if is_fresh or not process.has_spoken():
            process.send(f"{'/'.join(rows_of(board))} {board.turn}")
            line = self._await_answer(process)
        elif (line := process.receive(1)) is not None:
            raise Broken(f"It printed {quoted(line)} as well as its square; use stderr for that.")
        if line is None:
            return self._start_again(board, is_fresh)
        if self._answers_once:
            self.new_game()
        self._has_answered = True
        return legal_square(line, board)

    def _start_again(self, board: Board, was_fresh: bool) -> int:
        """It ended without answering, which is a failure only if a fresh copy does so too."""
        assert self._process
        self._process.wait(1)
        (status, errors), self._process = self._process.stop(), None
        if not was_fresh:
            if self._answers_once is False:  # Otherwise it ended because we ended its input.
                self._answers_once = True
        elif not self._has_answered and self._folder != os.curdir:
            self._folder = os.curdir  # As `python -m bot` and `java Bot` need.
        else:
            raise Broken(f"It ended with status {status} and no answer{_last_words(errors)}")
        return self.move(board, None)

    def _await_answer(self, process: Process) -> str | None:
        seconds = self._timeout
        try:
            if self._answers_once is None:
                patience = min(self._patience, seconds / 2)
                with suppress(TimeoutError):
                    line = process.receive(patience)
                    self._answers_once = None if line is None else False
                    return line
                # It may read to the end first, or flush only as it exits. Or it may just be slow.
                process.end_input()
                started = monotonic()
                line = process.receive(seconds - patience)
                self._answers_once = True if monotonic() - started < _PROMPT_SECONDS else None
                self._patience = 2 * (patience + monotonic() - started)
                return line
            if self._answers_once:
                process.end_input()
            return process.receive(seconds)
        except TimeoutError:
            raise no_answer(self._timeout) from None

    def _start(self) -> Process:
        try:
            return Process(self._words, self._folder, self._cancelled)
        except OSError as error:
            raise Unreadable(
                f"Cannot run {quoted(self._words[0], 200)}: {error.strerror}."
            ) from None


def _split(command: str) -> list[str]:
    """Split a command line, making paths absolute, since it runs in a scratch folder."""
    try:
        words = shlex.split(command.replace("\\", "\\\\") if os.name == "nt" else command)
    except ValueError as error:
        raise Unreadable(f"Cannot read the command: {str(error).lower()}.") from None
    if not words:
        raise Unreadable("The command is empty.")
    # As in a shell, a bare program name is looked up on PATH and not in this folder.
    first = 0 if re.search(r"[/\\]", words[0]) else 1
    return [
        str(Path(word).absolute()) if index >= first and os.path.lexists(word) else word
        for index, word in enumerate(words)
    ]


def _last_words(errors: str) -> str:
    """Pick out the place and the cause from what a dying program wrote."""
    lines = [line.strip() for line in errors.splitlines() if line.strip()]
    places = [line for line in lines if re.search(r"\.\w+(:|\", line )\d", line)]
    causes = [
        line for line in lines if re.search(r"(?i)(error|exception|panic\w*)\b:?( |$|\))", line)
    ]
    telling = dict.fromkeys(places[:1] + (causes or lines)[-1:])
    return f": {inert(' '.join(telling))[:400]}" if telling else "."
