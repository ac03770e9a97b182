"""The words that the text trace, the picture and the page share."""

from math import isinf

from noughts.board import OPPONENT
from noughts.explain.calls import NumberedCall
from noughts.minimax import Search
from noughts.words import counted, listed


def signed(score: float) -> str:
    """Write a score with its sign.

    >>> signed(10), signed(0), signed(float("-inf"))
    ('+10', '0', '−∞')
    """
    sign = "+" if score > 0 else "−" if score < 0 else ""
    return sign + ("∞" if isinf(score) else str(abs(score)))


def score_text(call: NumberedCall) -> str:
    """Write a call's score, marked if it is only a bound."""
    return {"lower": "≥", "upper": "≤", None: ""}[call.bound] + signed(call.score)


def describe_search(search: Search, prune: bool) -> str:
    """Say which search this is and whose its scores are."""
    name = f"Alpha-beta, cutting when α {'>' if search.strict else '≥'} β" if prune else "Minimax"
    win, loss = ("+10", "−10") if search.root_blanks is None else ("10 − depth", "depth − 10")
    mark = search.maximizer
    return (
        f"{name}. Scores are {mark}'s: "
        f"{win} if {mark} wins, {loss} if {OPPONENT[mark]} wins, 0 for a draw."
    )


def describe_root(root: NumberedCall) -> str:
    """Name the position and whose turn it is."""
    state = "game over" if root.board.is_over else f"{root.board.turn} to move"
    return f"{root.position}, {state}"


def describe_ending(call: NumberedCall) -> str:
    """Say how a finished game ended."""
    return f"{call.board.winner} wins" if call.board.winner else "draw"


def describe_cut(call: NumberedCall) -> str:
    """Say which squares a cut skipped, and why they cannot matter."""
    assert call.alpha is not None
    assert call.beta is not None
    mover, other = call.board.turn, OPPONENT[call.board.turn]
    score = signed(call.score)
    if call.role == "MAX":
        here, elsewhere = f"α = {score} or more", f"β = {signed(call.beta)}"
    else:
        here, elsewhere = f"β = {score} or less", f"α = {signed(call.alpha)}"
    return (
        f"Skips {listed(call.skipped)}: {mover} can get {here} here, "
        f"and {other} already has {elsewhere} elsewhere, so {other} gains nothing by coming here."
    )


def describe_total(root: NumberedCall, shown: int) -> str:
    """Give the search's answer and its size, and say how much of it is not shown."""
    answer = f"{root.board.turn} picks {root.picks}, scoring" if root.picks else "The score is"
    left_out = root.size - shown
    omission = f", of which {left_out:,} {'is' if left_out == 1 else 'are'} folded away"
    return (
        f"{answer} {signed(root.score)}, after {counted(root.size, 'call')}"
        f"{omission if left_out else ''}."
    )
