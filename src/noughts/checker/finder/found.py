"""Playing with a bot once the way to call it is known."""

import ast
import re
from dataclasses import dataclass

from noughts.board import Board, Mark
from noughts.checker.bots import Broken, Uncallable
from noughts.checker.finder.failures import failure_of
from noughts.checker.finder.plan import Call, Plan
from noughts.checker.finder.probes import is_fault
from noughts.checker.finder.program import Program
from noughts.checker.report import Seat
from noughts.words import inert, quoted

_OTHER_LUCK = r"\b(default_rng|(np|numpy|torch)\.(random|rand))"


@dataclass
class Found:
    """A bot, ready to play."""

    program: Program
    plans: dict[Mark, Plan]  # For the marks that it plays.
    seats: tuple[Seat, ...]
    doubt: str | None = None  # Why a fault might be ours rather than the bot's.
    is_whole_bot: bool = True  # If that is unsure, a failure may be handled elsewhere.

    def __post_init__(self) -> None:
        survey = self.program.survey
        reach = {each for plan in self.plans.values() for each in survey.reach(plan.function)}
        imports = [n for n in survey.script.nodes if isinstance(n, ast.ImportFrom)]
        text = "\n".join(map(ast.unparse, [*(each.nodes[0] for each in reach), *imports]))
        self.has_other_luck = bool(re.search(_OTHER_LUCK + "|from numpy import.*random", text))

    @property
    def called(self) -> str:
        """How the bot is called, for its author to check."""
        plan, *others = self.plans.values()
        return inert(f"{plan}{'; likewise for the other mark' if others else ''}")

    def play(self, board: Board) -> int:
        """Get a move. To play a mark that is not its own, it sees the marks swapped."""
        plan = self.plans.get(board.turn) or next(iter(self.plans.values()))
        answer = Call(self.program, plan, board).make()
        assert plan.reader
        square = plan.reader.read(answer)
        failure: Exception
        if is_fault(answer, plan, plan.reader):
            failure = failure_of(self.program, answer)
        elif square in board.moves:
            assert square
            return square
        elif square:
            failure = Broken(f"It played square {square}, which is taken.")
        elif plan.reader.numbering:
            failure = Broken(f"It returned {quoted(answer.returned)}, which is not a square.")
        else:
            failure = Broken("It did not put exactly one mark of its own on the board.")
        if isinstance(failure, Broken) and not self.is_whole_bot:
            raise Uncallable(
                f"{inert(plan.function.title)} may be only a part of its bot. {failure}"
            )
        raise failure
