"""Naming a bot's fault, but only one that accounts for every move seen."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from math import log2

from noughts.analysis import analyze
from noughts.board import Board
from noughts.checker.faults import LINES, FaultySearch, Flaws, Turns
from noughts.checker.report import Diagnosis
from noughts.geometry import squares_in
from noughts.words import counted, listed

_LEAST_POSITIONS = 20  # Fewer would fit several faults by chance.
_LEAST_EVIDENCE = 5  # A fault that allows nearly every move would account for any bot at all.
_MOST_LUCK = 12
_CLOSE = 0.85  # A rival with this share of the evidence is mentioned too.
_NO_DEPTH = Diagnosis(
    "no-depth-in-score",
    "It is sound, but every win looks the same to it, so it dawdles when winning and would give "
    "up when lost. Score a win as 10 − depth and a loss as depth − 10.",
)
_NEVER_TURNED_BACK = (
    "multiplies the opponent's scores by −1 and never turns them back. Either take the minimum "
    "and negate nothing, or negate every score that a recursive call returns."
)


def diagnose(moves: Mapping[Board, set[int]]) -> Diagnosis | None:
    """Name the most specific known fault that would produce all these moves, if any is wrong."""
    slips = [
        (found.result, value.result)
        for board, squares in moves.items()
        for found in [analyze(board)]
        for value in found.moves
        if value.square in squares and value.square not in found.best
    ]
    if all(before == after for before, after in slips):
        return _NO_DEPTH if slips else None
    if len(moves) < _LEAST_POSITIONS:
        return None
    boards = sorted(moves, key=lambda board: len(board.moves))  # Cheap refutations first.
    fits = [
        (evidence, diagnosis)
        for flaws, diagnosis in _known_faults()
        for search in (FaultySearch(flaws), FaultySearch(replace(flaws, by_depth=True)))
        if (evidence := _evidence(search, boards, moves)) >= _LEAST_EVIDENCE
    ]
    if not fits:
        return None
    most, named = max(fits, key=lambda fit: fit[0])
    twins = {other.kind for evidence, other in fits if evidence >= _CLOSE * most} - {named.kind}
    also = f" Much the same moves would come from {listed(sorted(twins), 'or')}." if twins else ""
    return Diagnosis(named.kind, named.message + also)


def _evidence(search: FaultySearch, boards: list[Board], moves: Mapping[Board, set[int]]) -> float:
    """Measure how narrowly a fault predicts the moves, in bits; 0 if it does not predict them."""
    bits = expected_mistakes = mistakes = 0.0
    for board in boards:
        choices = search.choices(board)
        if not moves[board] <= choices:
            return 0
        bits += log2(len(board.moves) / len(choices))
        found = analyze(board)
        wrong = {move.square for move in found.moves if move.result != found.result}
        expected_mistakes += len(choices & wrong) / len(choices)
        mistakes += bool(moves[board] & wrong)
    # A full search with one slip also fits a shallow one, but no tie-break is as lucky as that.
    return bits if mistakes * _MOST_LUCK >= expected_mistakes else 0


def _known_faults() -> Iterator[tuple[Flaws, Diagnosis]]:
    """Yield each fault in each of its common forms. Of equally specific ones, the first wins."""
    for kind, forms in {
        "depth-limited": _horizons(),
        "missing-line": _missing_lines(),
        "draw-before-win": _early_draws(),
        "sign-flipped": _flipped_signs(),
        "opponent-not-minimizing": _helpful_opponents(),
        "searches-as-opponent": _wrong_sides(),
        "turn-mixed-up": _mixed_turns(),
        "best-starts-at-zero": _zero_starts(),
    }.items():
        for flaws, message in forms:
            yield flaws, Diagnosis(kind, message)


_Forms = Iterator[tuple[Flaws, str]]


def _horizons() -> _Forms:
    for moves in range(1, 8):
        yield (
            Flaws(horizon=moves),
            (
                f"It looks only {counted(moves, 'move')} ahead, counting both sides'. "
                "Look for a depth limit, or for rules that stand in for a search to the end."
            ),
        )


def _missing_lines() -> _Forms:
    rows, columns, diagonals = LINES[:3], LINES[3:6], LINES[6:]
    # Besides single lines: a whole loop forgotten, or one that stops short or starts late.
    groups = [rows, columns, diagonals, *zip(rows, columns, strict=True), rows[1:], columns[1:]]
    for lines in [*((line,) for line in LINES), *groups]:
        names = listed("-".join(map(str, squares_in(line))) for line in lines)
        yield (
            Flaws(unseen_lines=tuple(lines)),
            (
                f"Its win test overlooks the line{'s' * (len(lines) > 1)} {names}. "
                "Check the list of lines, and the ranges of the loops that look for them."
            ),
        )


def _early_draws() -> _Forms:
    yield (
        Flaws(draw_first=True),
        (
            "It calls a full board a draw before checking for a winner, so it misses wins on the "
            "ninth move. Test for a line first."
        ),
    )


def _flipped_signs() -> _Forms:
    yield (
        Flaws(win_score=-1),
        (
            "It plays to lose: its scores belong to its opponent. Check that the side which takes "
            "the maximum is the side whose win scores high."
        ),
    )
    yield (
        Flaws(picks_lowest=True),
        (
            "It scores the moves correctly and then picks the worst. Check the comparison in the "
            "loop over first moves, and the sign of the score there."
        ),
    )


def _helpful_opponents() -> _Forms:
    yield (
        Flaws(opponent="maximizes"),
        (
            "It takes the maximum on both turns, as if its opponent were helping. "
            "On the opponent's turn, take the minimum."
        ),
    )
    yield Flaws(opponent="negates"), f"It {_NEVER_TURNED_BACK}"


def _wrong_sides() -> _Forms:
    yield (
        Flaws(as_opponent=True),
        (
            "It finds the other mark's best move and plays that. "
            "Check which mark, or which maximising flag, the first call is given."
        ),
    )


def _mixed_turns() -> _Forms:
    advice = "Pass the other mark to the recursive call, and leave the mover's variable alone."
    unswitched: dict[Turns, str] = {
        "stuck": "The mover is never switched, so it imagines making every move itself.",
        "stuck-on-opponent": "The mover is not switched back, so the opponent makes every move.",
        "twice": "The mover is not switched after its first move, so it imagines moving twice.",
    }
    for turns, message in unswitched.items():
        yield Flaws(turns=turns), f"{message} {advice}"
    loops: dict[Turns, str] = {"each-first-move": "first moves", "each-move": "moves"}
    for turns, loop in loops.items():
        message = f"The mover is switched once for each pass of the loop over {loop}. {advice}"
        for early in False, True:
            yield Flaws(turns=turns, flips_before_placing=early), message
            yield (
                Flaws(turns=turns, flips_before_placing=early, opponent="negates"),
                f"{message} The recursion also {_NEVER_TURNED_BACK}",
            )


def _zero_starts() -> _Forms:
    for where in ("max",), ("min",), ("root",), ("max", "root"), ("max", "min"):
        yield (
            Flaws(zero_start=where),
            (
                "Its running best starts at 0, which hides drawn or lost scores. "
                "Start at −infinity when maximising and at +infinity when minimising."
            ),
        )
