"""Recognising a `while` loop that draws until it hits a free square, and the state it is in.

Such a loop has endlessly many runs but few states, so exploring each state once covers them all.
"""

import dis
import sys
from collections.abc import Iterator, Mapping
from functools import lru_cache
from pathlib import Path
from types import CodeType, FrameType, ModuleType

_CHECKER = str(Path(__file__).parent)
_DEEPEST_VALUE = 5


def _bot_frames() -> Iterator[FrameType]:
    """Yield the frames between the checker's call of the bot and the bot's call of `random`."""
    frame: FrameType | None = sys._getframe()
    while frame and frame.f_code.co_filename.startswith(_CHECKER):
        frame = frame.f_back
    while frame and not frame.f_code.co_filename.startswith(_CHECKER):
        yield frame
        frame = frame.f_back


def retry_site() -> tuple[tuple[CodeType, int], ...] | None:
    """Identify where the bot is, if that is in a `while` loop.

    Inside a `for` the answer is None, since how far it has got cannot be seen.
    """
    site = tuple((frame.f_code, frame.f_lasti) for frame in _bot_frames())
    around = {kind for code, at in site for kind, span in _loops(code) if at in span}
    return site if around == {"loop"} else None


@lru_cache(maxsize=256)
def _loops(code: CodeType) -> list[tuple[str, range]]:
    steps = list(dis.get_instructions(code))
    return [("for", range(s.offset, s.argval)) for s in steps if s.opname == "FOR_ITER"] + [
        ("loop", range(s.argval, s.offset)) for s in steps if "JUMP_BACKWARD" in s.opname
    ]


def state_of_callers() -> object:
    """Freeze the variables that the bot's running functions can see."""
    return tuple(
        _frozen(
            [dict(frame.f_locals), [frame.f_globals.get(name) for name in frame.f_code.co_names]], 0
        )
        for frame in _bot_frames()
        if frame.f_globals.get("__name__") != "random"
    )


def _frozen(value: object, depth: int) -> object:
    if callable(value) or isinstance(value, ModuleType) or depth > _DEEPEST_VALUE:
        return None
    if isinstance(value, Mapping):
        return tuple((repr(key), _frozen(item, depth + 1)) for key, item in value.items())
    if isinstance(value, list | tuple):
        return tuple(_frozen(item, depth + 1) for item in value)
    return _frozen(vars(value), depth) if hasattr(value, "__dict__") else repr(value)
