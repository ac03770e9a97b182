"""Solving empty larger boards, each in a cold process, beside OpenSpiel and easyAI.

One unit is the time of OpenSpiel's alpha-beta on 4×4 with three in a row.
"""

import compileall
import subprocess
import sys
from statistics import median

import noughts

RUNS = 5
TARGETS = {
    (4, 4, 3): 0.01,
    (4, 4, 4): 0.01,
    (6, 6, 5): 0.05,
    (5, 5, 4): 0.5,
    (5, 6, 4): 1,
    (4, 7, 4): 1,
    (6, 6, 4): 2.5,
    (7, 7, 5): 30,
}

# Each program is its imports, and then an expression that is timed.
OPENSPIEL = (
    "import pyspiel; from open_spiel.python.algorithms.minimax import alpha_beta_search",
    "alpha_beta_search(pyspiel.load_game('mnk', {'m': 4, 'n': 4, 'k': 3}))[0]",
)
EASYAI = (
    """
from easyAI import AI_Player, Negamax, TranspositionTable, TwoPlayerGame
from noughts import Board

class Game(TwoPlayerGame):
    def __init__(self):
        self.boards, self.current_player = [Board(4, 4, 3)], 1
    def possible_moves(self): return list(self.boards[-1].moves)
    def make_move(self, move): self.boards.append(self.boards[-1].play(move))
    def unmake_move(self, move): self.boards.pop()
    def is_over(self): return self.boards[-1].is_over
    def scoring(self): return -100 if self.boards[-1].winner else 0
    def ttentry(self): return self.boards[-1]
""",
    "Negamax(16, win_score=100, tt=TranspositionTable())(Game())",
)
TIMER = """
{}
import time
start = time.perf_counter()
answer = {}
print(time.perf_counter() - start, answer)
"""


def run(imports: str, expression: str) -> tuple[float, str]:
    code = TIMER.format(imports, expression)
    seconds, answer = subprocess.check_output([sys.executable, "-c", code], text=True).split(" ", 1)
    return float(seconds), answer.strip()


def measure(imports: str, expression: str) -> tuple[float, str]:
    runs = [run(imports, expression) for _ in range(RUNS)]
    return median(seconds for seconds, _ in runs), runs[0][1]


def time_and_memory(shape: tuple[int, int, int], limit: int) -> str:
    """Let a search run out of time, to see how well it keeps to its limits."""
    imports = "from noughts import Board, solve; import psutil; peak = [0]"
    note = "lambda *_: peak.append(psutil.Process().memory_info().rss)"
    search = f"solve(Board{shape}, time_limit={limit}, progress={note}).result"
    seconds, answer = run(imports, f"{search} + f', at most {{max(peak) / 1e6:.0f}} MB'")
    return f"{shape} with a limit of {limit} s took {seconds:.2f} s: {answer}"


def main() -> None:
    compileall.compile_dir(noughts.__path__[0], quiet=1)
    unit, _ = measure(*OPENSPIEL)
    print(f"Larger boards, median of {RUNS}; one unit is {unit:.2f} s")
    print(f"  easyAI with a table, on (4, 4, 3): {measure(*EASYAI)[0] / unit:.3f} units")
    for shape, target in TARGETS.items():
        solution = f"(s := solve(Board{shape}, time_limit=600)).result + f' in {{s.nodes:,}} nodes'"
        seconds, answer = measure("from noughts import Board, solve", solution)
        goal = f"target {target}{'' if seconds / unit <= target else ', MISSED'}"
        print(f"  {shape}: {seconds / unit:.4f} units ({goal}), {seconds:.3f} s, {answer}")
    for shape in (10, 10, 5), (8, 8, 5):
        print(" ", time_and_memory(shape, 60))


if __name__ == "__main__":
    main()
