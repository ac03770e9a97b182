"""Running the provers in turns until they settle a position or the time is up."""

from contextlib import suppress
from typing import Literal, NamedTuple

from noughts.board import Board, count_blanks
from noughts.solver.attack import Attack
from noughts.solver.budget import Budget, TurnOver
from noughts.solver.defence import Defence
from noughts.solver.lines import Ranking, open_lines, threats
from noughts.solver.symmetry import symmetries_of

WIN, DRAW, LOSS = 1, 0, -1  # For the side to move.

_FIRST_TURN = 64
_WIN_SHARE = 3


class Provers:
    """The searches and their tables, which every position of one board size can share."""

    def __init__(self, board: Board, budget: Budget) -> None:
        squares = board.rows * board.cols
        self.budget = budget
        self.attack = Attack(squares, budget)
        self.defence = Defence(squares, budget)
        self.ranking = Ranking(squares, base=3)


class _Claim(NamedTuple):
    """Something to prove: that the value is at least, or at most, so much."""

    side: Literal["least", "most"]
    value: int


# The attack proves the first and third, and the defence the others.
_CLAIMS = _Claim("least", WIN), _Claim("most", DRAW), _Claim("most", LOSS), _Claim("least", DRAW)


class Race:
    """What is known of an unfinished position: its value lies from `least` to `most`."""

    def __init__(self, board: Board, provers: Provers) -> None:
        self.least, self.most = LOSS, WIN
        self._provers = provers
        self._mine, self._theirs = open_lines(board)
        self._symmetries = symmetries_of(board)
        self._effort = dict.fromkeys(_CLAIMS, 0)
        self._turn = _FIRST_TURN
        self._legal = board.moves
        urgent = threats(self._mine) or threats(self._theirs)
        ranked = provers.ranking.ranked(self._mine, self._theirs)
        self._square = urgent & -urgent or next(iter(ranked), 0)
        # Strategy stealing: a mark never hurts its owner, so if the second player could win
        # against some first move, the first player could have used that strategy itself.
        if count_blanks(board) == board.rows * board.cols:
            self.least = DRAW

    @property
    def is_settled(self) -> bool:
        """Whether the value is proved."""
        return self.least == self.most

    @property
    def move(self) -> int:
        """Once settled, a move that achieves the value; until then, the best one so far."""
        return self._square.bit_length() or self._legal[0]

    def adopt(self, move: int, value: int) -> None:
        """Take on a move that has been proved, elsewhere, to achieve a value."""
        self.least, self._square = value, 1 << move - 1

    def run_a_round(self) -> None:
        """Give each open claim a turn. May raise TimeUp."""
        for claim in _CLAIMS:
            # Wins take far fewer nodes to prove than draws do, but each step of effort costs more.
            turn, step = (self._turn, 8) if claim.value == DRAW else (self._turn // _WIN_SHARE, 1)
            self._provers.budget.start_turn(max(turn, _FIRST_TURN))
            with suppress(TurnOver):
                while self._is_open(claim) and not self._prove(claim, self._effort[claim]):
                    self._provers.budget.spend()  # A failure from the table costs something too.
                    self._effort[claim] += step
        self._turn += self._turn // 2

    def _is_open(self, claim: _Claim) -> bool:
        if claim.side == "least":
            return self.least < claim.value <= self.most
        return self.least <= claim.value < self.most

    def _prove(self, claim: _Claim, effort: int) -> bool:
        mine, theirs, rest = self._mine, self._theirs, (effort, self._symmetries)
        attack, defence = self._provers.attack, self._provers.defence
        if claim.side == "least":
            if claim.value == WIN:
                proof = attack.attacker_to_move(mine, theirs, *rest)
            else:
                proof = defence.defender_to_move(theirs, mine, *rest)
            if proof:
                self.least, self._square = claim.value, proof[0] or self._square
            return proof is not None
        if claim.value == DRAW:
            zone = defence.attacker_to_move(mine, theirs, *rest)
        else:
            zone, escape = attack.defender_to_move(theirs, mine, *rest)
            if escape and self.least == LOSS:
                self._square = escape
        if zone is not None:
            self.most = claim.value
        return zone is not None
