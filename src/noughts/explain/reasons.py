"""Why a move was a mistake, in the words that players use."""

from collections.abc import Callable, Sequence

from noughts.board import Board
from noughts.tactics import forks_at, threats_at, wins_at
from noughts.words import listed

Label = Callable[[int], int]  # A square's number as its reader knows it.


def reason_for(
    board: Board, square: int, *, was_winning: bool, better: Sequence[int], label: Label
) -> str:
    """Explain a move that is known to have changed the result, starting with a verb."""

    def named(squares: Sequence[int], conjunction: str = "or") -> str:
        return listed(sorted(map(label, squares)), conjunction)

    def a_fork(forks: dict[int, tuple[int, ...]]) -> str:
        at, threats = next(iter(forks.items()))
        return f"a fork at {label(at)} that threatens {named(threats, 'and')}"

    if wins := wins_at(board):
        return f"missed a win at {named(wins)}"
    if threats := threats_at(board):
        # With two threats the game was lost already, so there is one, and it was left open.
        return f"did not block {named(threats)}"
    if was_winning:
        forks = forks_at(board)
        fault = f"missed {a_fork(forks) if forks else 'a forced win'}"
    else:
        forks = forks_at(board.play(square))
        fault = f"allowed {a_fork(forks) if forks else 'a forced win'}"
    if not better:
        return fault
    return f"{fault}; {named(better)} would have {'won' if was_winning else 'held the draw'}"
