"""The time that `noughts check` adds to a bot's own thinking."""

import subprocess
import sys
import time
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

RUNS = 3
BOTS = Path(__file__).parent.parent / "examples" / "bots"

# Added to a copy of each bot. Calls from probing are left out, so they count against the checker.
STOPWATCH = """
import sys, time

def timed(function):
    def wrapper(*arguments, **keywords):
        start = time.perf_counter()
        result = function(*arguments, **keywords)
        taken, frame = time.perf_counter() - start, sys._getframe()
        while frame and frame.f_code.co_name != "find_bot":
            frame = frame.f_back
        if not frame:
            with open({log!r}, "a") as log:
                print(taken, file=log)
        return result
    return __import__("functools").wraps(function)(wrapper)

{entry} = timed({entry})
"""


def measure(name: str, entry: str) -> tuple[float, float, int]:
    """Return the seconds added, the seconds of thinking and the number of questions."""
    with TemporaryDirectory() as folder:
        bot, log = Path(folder, name), Path(folder, "log")
        bot.write_text((BOTS / name).read_text() + STOPWATCH.format(log=str(log), entry=entry))
        start = time.perf_counter()
        subprocess.run([sys.executable, "-m", "noughts", "check", bot], capture_output=True)
        whole = time.perf_counter() - start
        thoughts = list(map(float, log.read_text().split()))
    return whole - sum(thoughts), sum(thoughts), len(thoughts)


def main() -> None:
    print(f"The checker, whole process, median of {RUNS}")
    for name, entry in {
        "correct.py": "best_move",
        "missing_line.py": "computer_move",
        "mixed_up_turns.py": "best_move",
    }.items():
        runs = [measure(name, entry) for _ in range(RUNS)]
        added, thinking, questions = map(median, zip(*runs, strict=True))
        print(
            f"  {name:18} adds {added:.2f} s to {thinking:.2f} s of thinking "
            f"({added / thinking:.2f} of it), in {questions} questions"
        )


if __name__ == "__main__":
    main()
