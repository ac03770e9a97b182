"""`noughts solve`: a position's result, and a move that achieves it."""

from typing import Annotated

import typer

from noughts import analysis
from noughts.board import Board
from noughts.cli import options
from noughts.cli.terminal import print_json, thinking
from noughts.words import counted


def solve(
    position: Annotated[str | None, typer.Argument(help=options.POSITION_HELP)] = None,
    size: options.Size = None,
    turn: options.Turn = None,
    k: options.K = None,
    time_limit: options.TimeLimit = analysis.SOLVE_SECONDS,
    json: options.Json = False,
) -> None:
    """Prove who wins, on any board up to 10x10: the empty one unless a position is given."""
    board = options.read_board(position, size=size, turn=turn, k=k)
    with thinking("Solving") as progress:
        solution = analysis.solve(board, time_limit=time_limit, progress=progress)
    if json:
        print_json({"position": str(board), "turn": board.turn, **solution._asdict()})
        return
    print(f"{board.rows}×{board.cols}, {board.k} in a row: {_conclusion(board, solution)}")
    print(f"Searched {counted(solution.nodes, 'position')} in {solution.seconds:.2f} s.")


def _conclusion(board: Board, solution: analysis.Solution) -> str:
    result, move = solution.result, solution.move
    if result == "unknown":
        return "unknown. Nothing was proved in the time allowed; try a longer --time-limit."
    if board.is_over:
        return f"{result} has won." if board.winner else "the game has ended in a draw."
    if result == "draw":
        return f"a draw, which {board.turn} holds by playing {move}."
    if result == board.turn:
        return f"{result} wins, by playing {move}."
    return f"{result} wins, whatever {board.turn} plays."
