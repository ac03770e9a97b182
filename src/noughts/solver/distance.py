"""Whether a win can be forced within so many moves, by a plain search that prunes only lines."""

from noughts.solver.budget import Budget
from noughts.solver.lines import Lines, Ranking, advanced, blocked, lowest, threats
from noughts.solver.table import Table


class Distance:
    """Exact both ways, unlike the provers, and so practical only for a few moves ahead."""

    def __init__(self, ranking: Ranking, budget: Budget) -> None:
        self._ranking, self._budget = ranking, budget
        self._tables: dict[int, Table] = {}

    def attacker_wins(self, attack: Lines, defence: Lines, moves: int) -> bool:
        """Whether the attacker, to move, completes a line within `moves` moves of its own."""
        # A line that needs more moves than its side has left cannot matter.
        attack = tuple([line for line in attack if line.bit_count() <= moves])
        if not attack or threats(attack):
            return bool(attack)
        defence = tuple([line for line in defence if line.bit_count() < moves])
        table = self._tables.setdefault(moves, Table())
        if (known := table.get((attack, defence))) is None:
            self._budget.spend()
            forced = threats(defence)
            known = any(
                self.defender_loses(advanced(attack, square), blocked(defence, square), moves - 1)
                for square in (
                    [lowest(forced)] if forced else self._ranking.ranked(attack, defence)
                )
            )
            table.store((attack, defence), known)
        return bool(known)

    def defender_loses(self, attack: Lines, defence: Lines, moves: int) -> bool:
        """Whether the attacker does so against every move of the defender, who is to move."""
        attack = tuple([line for line in attack if line.bit_count() <= moves])
        if not attack or threats(defence):
            return False
        self._budget.spend()
        forced = threats(attack)
        return all(
            self.attacker_wins(blocked(attack, square), advanced(defence, square), moves)
            for square in ([lowest(forced)] if forced else self._ranking.ranked(attack, defence))
        )
