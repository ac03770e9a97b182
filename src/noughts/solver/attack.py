"""Proving that the attacker can force a win. The defender's own lines always count here.

A proof comes with a zone, which says what extra marks the defender could be given without
spoiling it. So one refuted defence also refutes every defence that would be such a mark.

    ... | level 2 | level 1 | level 0 |     each level is a mask of squares

Level 0 holds the squares that the attacker needs. A defender's line that needs n squares is at
level n - 2, the number of extra marks that it can take without becoming a threat.
"""

from functools import reduce
from operator import or_

from noughts.solver.budget import Budget
from noughts.solver.lines import Lines, Memo, Ranking, advanced, blocked, lowest, threats
from noughts.solver.symmetry import Symmetry, image, keeping
from noughts.solver.table import Table


class Attack:
    """Tries every defence, but only threats and as many other attacks as its effort pays for."""

    def __init__(self, squares: int, budget: Budget) -> None:
        self._squares = squares
        self._budget = budget
        self._table = Table()
        self._ranking = Ranking(squares, base=3)
        self._at_its_level = Memo(lambda line: line << squares * (line.bit_count() - 2)).__getitem__

    def attacker_to_move(
        self, attack: Lines, defence: Lines, effort: int, symmetries: list[Symmetry]
    ) -> tuple[int, int] | None:
        """Return a square that wins and the zone of its proof, or None if none was found."""
        if wins := threats(attack):
            return lowest(wins), lowest(wins)
        if forced := threats(defence):
            options = [(forced, effort)] if forced == lowest(forced) else []
        else:
            options = [(square, 0) for square in _forcing_squares(attack)]
            if effort:
                # The first choice costs one unit of effort, the second two, and so on.
                ranked = self._ranking.ranked(attack, defence)
                options += zip(ranked, range(effort - 1, -1, -1), strict=False)
        for square, left in options:
            zone, _ = self.defender_to_move(
                advanced(attack, square),
                blocked(defence, square),
                left,
                symmetries and keeping(symmetries, square),
            )
            if zone is not None:
                return square, zone | square
        return None

    def defender_to_move(
        self, attack: Lines, defence: Lines, effort: int, symmetries: list[Symmetry]
    ) -> tuple[int | None, int]:
        """Return the zone of a proof, or else None and a defence that escaped, if known."""
        key = attack, defence
        known = self._table.get(key)
        if known is not None and (known >= 0 or -1 - known >= effort):
            return (known if known >= 0 else None), 0
        self._budget.spend()
        if threats(defence) or not attack:
            return None, 0
        zone: int | None
        escape = 0
        if forced := threats(attack):
            block = lowest(forced)
            won = self.attacker_to_move(
                blocked(attack, block), advanced(defence, block), effort, []
            )
            zone = None if won is None else won[1] | block
        else:
            zone, escape = self._refute_every_defence(attack, defence, effort, symmetries)
        if zone is not None:
            zone = reduce(or_, map(self._at_its_level, defence), zone)
        self._table.store(key, -1 - effort if zone is None else zone)
        return zone, escape

    def _refute_every_defence(
        self, attack: Lines, defence: Lines, effort: int, symmetries: list[Symmetry]
    ) -> tuple[int | None, int]:
        # Squares on no line are not ranked. Taking one is a pass, and a mark never hurts.
        everywhere = (1 << self._squares) - 1
        zone, unrefuted = 0, everywhere
        for square in self._ranking.ranked(attack, defence):
            if not square & unrefuted:
                continue
            won = self.attacker_to_move(
                blocked(attack, square),
                advanced(defence, square),
                effort,
                symmetries and keeping(symmetries, square),
            )
            if won is None:
                return None, square
            # A defence that is skipped uses up one extra mark, so each level also moves down.
            zone |= won[1] | won[1] >> self._squares
            unrefuted &= won[1]
            for symmetry in symmetries:
                zone |= everywhere  # Simpler than reflecting each level, and this is near the root.
                unrefuted &= image(symmetry, won[1] & everywhere)
        return zone, 0


def _forcing_squares(attack: Lines) -> list[int]:
    """List the squares that make a threat, those that make two first."""
    once = twice = 0
    for line in {line for line in attack if line.bit_count() == 2}:
        twice |= once & line
        once |= line
    if twice:
        return [lowest(twice)]  # That wins, so there is no need of another.
    squares = []
    while once:
        squares.append(lowest(once))
        once &= once - 1
    return squares
