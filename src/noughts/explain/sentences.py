"""The words that the text trace, the picture and the page share."""

from itertools import accumulate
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


def best_so_far(call: NumberedCall) -> list[int]:
    """List a call's best score after each of its children has returned."""
    scores = (child.score for child in call.children)
    return list(accumulate(scores, max if call.role == "MAX" else min))


def describe_call(call: NumberedCall) -> str:
    """Say what happens when a call is made."""
    mover = call.board.turn
    move = f"tries {OPPONENT[mover]} on {call.square}" if call.square else "starts the search"
    if call.role is None:
        return f"Call {call.call:,} {move}, and the game is over: {describe_ending(call)}."
    aim = "highest" if call.role == "MAX" else "lowest"
    window = ""
    if call.alpha is not None and call.beta is not None:
        window = f", with α = {signed(call.alpha)} and β = {signed(call.beta)}"
    return (
        f"Call {call.call:,} {move}{window}. "
        f"It is {mover}'s turn, and {mover} wants the {aim} score."
    )


def describe_return(call: NumberedCall) -> str:
    """Say what a call returns, and why."""
    to = f" to call {call.parent:,}" if call.parent else ""
    if call.role is None:
        return f"It returns {signed(call.score)}{to}."
    scores = [signed(child.score) for child in call.children]
    why = "its only score"
    if len(scores) > 1:
        why = f"the {'highest' if call.role == 'MAX' else 'lowest'} of {listed(scores)}"
    cut = f" {describe_cut(call)}" if call.skipped else ""
    return (
        f"Call {call.call:,} returns {signed(call.score)}{to}, {why}: "
        f"{call.board.turn} picks {call.picks}.{cut}"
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
