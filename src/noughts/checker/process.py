"""A bot's process: lines in and out, limits on time, memory and output, and a sure end."""

import os
import queue
import signal
import subprocess
import sys
import threading
from collections.abc import Sequence
from contextlib import suppress
from time import monotonic
from typing import IO

import psutil

from noughts.checker.bots import Runaway

MAX_MEMORY = 1 << 30
MAX_OUTPUT = 50_000_000  # For one move. A search that prints every position stays below it.
FLOODED = f"It printed more than {MAX_OUTPUT // 1_000_000} MB without moving."

_LONGEST_LINE = 1 << 16
_POLL_SECONDS = 0.05


def no_answer(seconds: float, place: str = "") -> Runaway:
    """Make the failure for a move that took too long."""
    return Runaway(f"It gave no answer in {seconds:g} s{place and ', and was then'}{place}.")


class Process:
    """A running program. Setting `cancelled` ends any wait for it."""

    def __init__(self, command: Sequence[str], folder: str, cancelled: threading.Event) -> None:
        self._cancelled = cancelled
        # In a session of its own, it can be killed together with all that it starts.
        self._popen = subprocess.Popen(
            command,
            cwd=folder,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            start_new_session=True,
        )
        self._family: set[psutil.Process] = {psutil.Process(self._popen.pid)}
        self._lines: queue.SimpleQueue[str | None] = queue.SimpleQueue()
        self._printed = 0
        self._errors = b""
        self._readers = [
            threading.Thread(target=read, args=[stream], daemon=True)
            for read, stream in (
                (self._read_lines, self._popen.stdout),
                (self._read_errors, self._popen.stderr),
            )
        ]
        for reader in self._readers:
            reader.start()

    def send(self, line: str) -> None:
        """Write a line. If the program has ended, `receive` will tell."""
        self._printed = 0
        assert self._popen.stdin
        with suppress(OSError, ValueError):
            self._popen.stdin.write(line.encode() + b"\n")
            self._popen.stdin.flush()

    def end_input(self) -> None:
        """Tell the program that no more lines will come."""
        assert self._popen.stdin
        with suppress(OSError):
            self._popen.stdin.close()

    def has_spoken(self) -> bool:
        """Whether a line, or the end of the output, is waiting."""
        return not self._lines.empty()

    def receive(self, seconds: float) -> str | None:
        """Wait for a line, or None at the end of the output. Raises TimeoutError or Runaway."""
        deadline = monotonic() + seconds
        while not self._cancelled.is_set():
            with suppress(queue.Empty):
                return self._lines.get(timeout=_POLL_SECONDS)
            if self._printed > MAX_OUTPUT:
                raise Runaway(FLOODED)
            if self._memory() > MAX_MEMORY:
                raise Runaway(f"It used more than {MAX_MEMORY >> 30} GB of memory.")
            if monotonic() > deadline:
                raise TimeoutError
        raise KeyboardInterrupt

    def stop(self) -> tuple[int, str]:
        """End the program and all that it started. Return its status and its last complaints."""
        self._memory()  # Notes its descendants.
        if sys.platform != "win32":
            with suppress(OSError):
                os.killpg(self._popen.pid, signal.SIGKILL)
        for member in self._family:
            with suppress(psutil.Error):
                member.kill()
        self.end_input()
        status = self._popen.wait()
        self._readers[1].join(1)
        return status, self._errors.decode(errors="replace")

    def wait(self, seconds: float) -> None:
        """Give the program a moment to end by itself."""
        with suppress(subprocess.TimeoutExpired):
            self._popen.wait(seconds)

    def _memory(self) -> int:
        # Members are remembered, so that one whose parent has gone is still found.
        total = 0
        if self._popen.poll() is None:
            with suppress(psutil.Error):
                self._family.update(psutil.Process(self._popen.pid).children(recursive=True))
        for member in list(self._family):
            try:
                total += member.memory_info().rss
            except psutil.Error:
                self._family.discard(member)
        return total

    def _read_lines(self, stream: IO[bytes]) -> None:
        with stream:
            while line := stream.readline(_LONGEST_LINE):
                self._printed += len(line)
                if line.strip() and self._lines.qsize() < 100:
                    self._lines.put(line.decode(errors="replace").strip())
        self._lines.put(None)

    def _read_errors(self, stream: IO[bytes]) -> None:
        with stream:
            while chunk := os.read(stream.fileno(), _LONGEST_LINE):
                self._printed += len(chunk)
                self._errors = (self._errors + chunk)[-2000:]
