"""Minimax and alpha-beta, as a student should read them. Minimax is also what plays 3×3.

Every score belongs to one side, the maximiser, from the root to the leaves. No sign is ever
flipped: the other side simply looks for the lowest score.
"""

from functools import cached_property, lru_cache
from math import inf
from typing import NamedTuple

from noughts.board import Board, Mark, count_blanks

WIN = 10

# A position reached by several orders of moves is searched once, and its Call is shared:
# 5,478 of them stand for all 549,946 calls on the empty board. The bound keeps a server lean.
remembered = lru_cache(maxsize=1 << 15)


@remembered
def minimax(board: Board, search: "Search") -> "Call":
    """Score a position by looking at every way in which the game could go on."""
    if board.is_over:
        return Call(board, search.score(board), {})

    children = {square: minimax(board.play(square), search) for square in search.moves(board)}
    scores = [child.score for child in children.values()]

    if board.turn == search.maximizer:
        return Call(board, max(scores), children)
    return Call(board, min(scores), children)


@remembered
def alpha_beta(board: Board, search: "Search", alpha: float = -inf, beta: float = inf) -> "Call":
    """Find minimax's score, but skip the moves that cannot change it.

    On the way here, the maximiser could have settled for `alpha` and the minimiser for `beta`.
    A score between them is exact. Outside, it may be only a bound, and play never comes here.
    """
    window = alpha, beta
    if board.is_over:
        return Call(board, search.score(board), {}, window)

    maximizing = board.turn == search.maximizer
    children = {}
    for square in search.moves(board):
        children[square] = child = alpha_beta(board.play(square), search, alpha, beta)
        if maximizing:
            alpha = max(alpha, child.score)
        else:
            beta = min(beta, child.score)
        if alpha > beta if search.strict else alpha >= beta:
            break

    scores = [child.score for child in children.values()]
    return Call(board, max(scores) if maximizing else min(scores), children, window)


class Search(NamedTuple):
    """What stays the same in every call of one search."""

    maximizer: Mark
    root_blanks: int | None = None  # If given, each move below the root costs the winner a point.
    order: tuple[int, ...] = ()  # The squares to try first; the rest follow in ascending order.
    strict: bool = False  # Whether alpha-beta searches on when alpha equals beta.

    def score(self, finished: Board) -> int:
        """Say how good a finished game is for the maximiser."""
        if finished.winner is None:
            return 0
        depth = 0 if self.root_blanks is None else self.root_blanks - count_blanks(finished)
        return WIN - depth if finished.winner == self.maximizer else depth - WIN

    def moves(self, board: Board) -> tuple[int, ...]:
        """List the free squares in the order in which to try them."""
        free = board.moves
        if not self.order:
            return free
        return tuple(square for square in dict.fromkeys(self.order + free) if square in free)


class Call:
    """One call of the search: its board, the score that it returned, and the calls it made."""

    def __init__(
        self,
        board: Board,
        score: int,
        children: dict[int, "Call"],
        window: tuple[float, float] | None = None,
    ) -> None:
        self.board = board
        self.score = score
        self.children = children  # By the square that leads to each, in the order tried.
        self.window = window  # The alpha and beta that alpha-beta was called with.

    @cached_property
    def size(self) -> int:
        """How many calls this one stands for: itself and all below it."""
        return 1 + sum(child.size for child in self.children.values())

    @property
    def best(self) -> list[int]:
        """The squares that achieve this call's score, in the order tried."""
        return [square for square, child in self.children.items() if child.score == self.score]
