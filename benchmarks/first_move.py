"""A whole process that gets the first move on the empty 3×3 board, beside its peers."""

import compileall
import subprocess
import sys
import time
import timeit
from statistics import median

import noughts
from noughts import Board, best_move

RUNS = 21
PROGRAMS = {
    "OpenSpiel": """
import pyspiel
from open_spiel.python.algorithms.minimax import alpha_beta_search
alpha_beta_search(pyspiel.load_game("tic_tac_toe"))
""",
    "easyAI": """
from easyAI import AI_Player, Negamax
from easyAI.games import TicTacToe
player = AI_Player(Negamax(9))
TicTacToe([player, player]).get_move()
""",
    "Noughts": """
from noughts import Board, best_move
best_move(Board())
""",
}


def seconds(program: str) -> float:
    start = time.perf_counter()
    subprocess.run([sys.executable, "-c", program], check=True)
    return time.perf_counter() - start


def main() -> None:
    # pip compiled the peers when it installed them; an editable install is not compiled.
    compileall.compile_dir(noughts.__path__[0], quiet=1)
    # The programs take turns, so that noise falls on all of them alike.
    rounds = [{name: seconds(code) for name, code in PROGRAMS.items()} for _ in range(RUNS)]
    medians = {name: median(times[name] for times in rounds) for name in PROGRAMS}
    print(f"First move, whole process, median of {RUNS}")
    for name, taken in medians.items():
        print(
            f"  {name:10} {taken * 1000:6.0f} ms  {taken / medians['OpenSpiel']:.2f} of OpenSpiel"
        )

    best_move(Board())
    later = Board().play(1).play(5).play(9)
    taken = min(timeit.repeat(lambda: best_move(later), number=10_000)) / 10_000
    print(f"A later move: {taken * 1e6:.1f} microseconds")


if __name__ == "__main__":
    main()
