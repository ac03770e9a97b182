"""Checking files and commands, several at once, each in its own process and scratch folder."""

import os
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from noughts.checker.bots import Broken, Uncallable, Unreadable
from noughts.checker.command_bot import CommandBot
from noughts.checker.file_bot import FileBot
from noughts.checker.judge import judge
from noughts.checker.report import BOTH_MARKS, Report, Seat, SeatReport
from noughts.errors import NoughtsError

_USUAL_NAMES = ("tictactoe.py", "tic_tac_toe.py", "ttt.py")
_NOT_SUBMISSIONS = ("__pycache__", "__MACOSX", "node_modules", "site-packages", "venv")
_ADAPTER = """\
def noughts_move(board):
    cells = [board.mark_at(square) or " " for square in range(1, 10)]
    index = YOUR_FUNCTION(cells, board.turn)  # Call your bot as your game does.
    return index + 1  # A square from 1 to 9, in reading order.
"""


@dataclass(frozen=True)
class Target:
    """A bot to check: a Python file and perhaps a function in it, or else a command."""

    name: str
    path: Path | None = None
    entry: str | None = None


def targets_at(written: str) -> list[Target]:
    """Read PATH, PATH:FUNCTION or a folder."""
    file, _, entry = written.rpartition(":")
    try:
        if Path(written).is_dir():
            if found := _python_files(Path(written), top=True):
                return [Target(str(path), path) for path in found]
            raise NoughtsError(f"There is no Python file in {written}.")
        if Path(written).is_file():
            return [Target(written, Path(written))]
        if Path(file).is_file():
            return [Target(written, Path(file), entry)]
    except OSError as error:
        raise NoughtsError(f"Cannot read {written}: {error.strerror}.") from None
    raise NoughtsError(f"There is no file or folder called {written}.")


def _python_files(folder: Path, *, top: bool = False) -> list[Path]:
    entries = sorted(
        path
        for path in folder.iterdir()
        if not path.name.startswith(".") and path.name not in (*_NOT_SUBMISSIONS, "__init__.py")
    )
    files = [path for path in entries if path.suffix.lower() == ".py" and path.is_file()]
    if not top:  # In one student's folder, the other files are the runner and the tests.
        files = [path for path in files if path.name.lower() in _USUAL_NAMES] or files
    inner = (path for path in entries if path.is_dir() and not path.is_symlink())
    return files + [file for path in inner for file in _python_files(path)]


def check_all(
    targets: Sequence[Target], seats: Sequence[Seat], timeout: float, on_done: Callable[[], None]
) -> list[Report]:
    """Check each target, in the given seats or else its usual ones. No process outlives this."""
    cancelled = threading.Event()
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        try:
            jobs = [pool.submit(_check, target, seats, timeout, cancelled) for target in targets]
            for _ in as_completed(jobs):
                on_done()
            return [job.result() for job in jobs]
        finally:
            cancelled.set()
            pool.shutdown(cancel_futures=True)


def _check(
    target: Target, seats: Sequence[Seat], timeout: float, cancelled: threading.Event
) -> Report:
    with TemporaryDirectory(prefix="noughts-", ignore_cleanup_errors=True) as folder:
        try:
            if target.path is None:
                with closing(CommandBot(target.name, folder, timeout, cancelled)) as command:
                    called = "a command that reads a position and prints a square"
                    return Report(target.name, judge(command, seats or BOTH_MARKS), called)
            with closing(FileBot(target.path, target.entry, folder, timeout, cancelled)) as file:
                return _check_file(target.name, file, seats)
        except Unreadable as error:
            adapter = _ADAPTER if isinstance(error, Uncallable) else None
            return Report(target.name, problem=str(error), adapter=adapter)


def _check_file(name: str, bot: FileBot, seats: Sequence[Seat]) -> Report:
    try:
        called, usual_seats, doubt = bot.introduce()
    except Broken as failure:  # It failed before any game, in a way that no calling could cause.
        seat = seats[0] if seats else "o-second"
        return Report(name, (SeatReport(seat, "broken", 0, problem=str(failure)),))
    report = Report(name, judge(bot, seats or usual_seats), called)
    if doubt and report.verdict in ("beatable", "broken"):
        raise Uncallable(f"It went wrong when called as {called}, but {doubt}.")
    return report
