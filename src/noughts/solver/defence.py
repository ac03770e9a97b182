"""Proving that the attacker cannot force a win.

A proof comes with a zone: the defender holds even if the attacker is given every free square
outside it. So one refuted attack also refutes every attack outside its zone.

`pairing` ignores the defender's own lines, as in the Maker-Breaker game. That only makes the
defence harder, so its proofs hold here. Its failures mean nothing: 5×5 with four in a row is a
Maker-Breaker win but a real draw, held by the defender's threats.
"""

from noughts.solver.budget import Budget
from noughts.solver.lines import Lines, Ranking, advanced, blocked, lowest, threats, union
from noughts.solver.pairing import static_defence
from noughts.solver.symmetry import Symmetry, image, keeping
from noughts.solver.table import Table

_QUICK_LOOKS = 10


class Defence:
    """Tries every attack, but only as many defences as its effort pays for."""

    def __init__(self, squares: int, budget: Budget) -> None:
        self._budget = budget
        self._table = Table()
        self._ranking = Ranking(squares, base=2)

    def attacker_to_move(
        self, attack: Lines, defence: Lines, effort: int, symmetries: list[Symmetry]
    ) -> int | None:
        """Return the zone of a proof, or None if none was found."""
        key = attack, defence
        known = self._table.get(key)
        if known is not None and (known >= 0 or -1 - known >= effort):
            return known if known >= 0 else None
        self._budget.spend()
        if threats(attack):
            return None
        zone = static_defence(attack) if known is None else None
        if zone is None:
            if forced := threats(defence):
                zone = self._after_a_threat(attack, defence, forced, effort)
            else:
                zone = self._refute_every_attack(attack, defence, effort, symmetries)
        self._table.store(key, -1 - effort if zone is None else zone)
        return zone

    def defender_to_move(
        self, attack: Lines, defence: Lines, effort: int, symmetries: list[Symmetry]
    ) -> tuple[int, int] | None:
        """Return a square that holds and the zone of its proof, or None if none was found."""
        if wins := threats(defence):
            return lowest(wins), _widened(lowest(wins), attack, 1)
        if forced := threats(attack):
            squares = [forced] if forced == lowest(forced) else []
        else:
            squares = self._ranking.ranked(attack, defence)
            # Threats first, since they leave the attacker one reply to refute.
            threatening = union(tuple([line for line in defence if line.bit_count() == 2]))
            squares.sort(key=lambda square: not square & threatening)
            for square in squares[:_QUICK_LOOKS]:
                self._budget.spend()
                if (zone := static_defence(blocked(attack, square))) is not None:
                    return square, zone | square
        # The first choice is free, the second costs one unit of effort, and so on.
        for cost, square in enumerate(squares[: effort + 1]):
            zone = self.attacker_to_move(
                blocked(attack, square),
                advanced(defence, square),
                effort - cost,
                symmetries and keeping(symmetries, square),
            )
            if zone is not None:
                return square, zone | square
        return None if attack else (0, 0)

    def _after_a_threat(
        self, attack: Lines, defence: Lines, forced: int, effort: int
    ) -> int | None:
        """The attacker must block, so long as the squares it is given bring it no quicker win."""
        block = lowest(forced)
        held = self.defender_to_move(advanced(attack, block), blocked(defence, block), effort, [])
        return None if held is None else _widened(held[1] | block, attack, 2)

    def _refute_every_attack(
        self, attack: Lines, defence: Lines, effort: int, symmetries: list[Symmetry]
    ) -> int | None:
        zone, unrefuted = 0, -1
        for square in self._ranking.ranked(attack, defence):
            if not square & unrefuted:
                continue
            remaining = blocked(defence, square)
            held = self.defender_to_move(
                advanced(attack, square),
                remaining,
                effort,
                symmetries and keeping(symmetries, square),
            )
            if held is None:
                return None
            needed = held[1]
            # A square whose lines all pass through this one is no better for the attacker: the
            # defender can swap the two in its head. Both sides' lines must be counted, since in
            # the real game a square may be worth taking only to spoil one of the defender's.
            elsewhere = union(blocked(attack, square)) | union(remaining)
            zone |= needed | (square if needed & ~elsewhere else 0)
            unrefuted &= needed & elsewhere
            for symmetry in symmetries:
                zone |= image(symmetry, needed | square)
                unrefuted &= image(symmetry, needed & elsewhere)
        return zone


def _widened(zone: int, attack: Lines, least: int) -> int:
    """Add squares to a zone until each of the attacker's lines has `least` in it."""
    for line in attack:
        while (line & zone).bit_count() < least:
            zone |= lowest(line & ~zone)
    return zone
