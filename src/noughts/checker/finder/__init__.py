"""Finding the bot in a Python file as its author wrote it.

    source, program   load the definitions on a quiet `stage`, with `stand_ins` for windows
    lifting           makes a function of a bot that is written inside the game loop
    survey, usage     read who calls whom and how, and what is assigned where; `names` hints
    layouts, slots    list how the board might be held, and what else a function needs
    readers           list how it might tell its move
    plan              one guess at all of these; `probes` tries it on a few positions
    search, choice    keep each function's best plan, and choose among the functions
    found, failures   play with the plan chosen, or say what went wrong and whose fault it is

A wrong verdict is worse than none, so whatever stays unsure is Unreadable.
"""

from contextlib import suppress
from pathlib import Path

from noughts.checker.bots import Broken, Uncallable, Unreadable
from noughts.checker.finder.choice import choose
from noughts.checker.finder.found import Found
from noughts.checker.finder.lifting import lift
from noughts.checker.finder.program import Program
from noughts.checker.finder.source import read_source
from noughts.checker.finder.stage import Stage

__all__ = ["Found", "find_bot"]


def find_bot(path: Path, entry: str | None, stage: Stage) -> Found:
    """Work out how to call the bot in a file, or the function named `entry`."""
    tree = read_source(path)
    try:
        return choose(Program(path, tree, stage), entry)
    except Uncallable:
        if entry is None:
            # The bot may be no function at all. If that comes to nothing, the first reason stands.
            with suppress(Broken, Unreadable, SyntaxError):
                return choose(Program(path, lift(tree), stage), None)
        raise
