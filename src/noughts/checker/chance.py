"""Taking over Python's `random`, so that every choice a bot might make can be tried.

A run is steered by a script of choices. `explore` runs the bot again and again, changing the
last choice that still has an untried option, until there is none.
"""

import os
import random
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from math import prod
from time import perf_counter
from typing import Any, NamedTuple
from unittest.mock import patch

from noughts.checker.retries import retry_site, state_of_callers
from noughts.checker.uniform import Uniform

MAX_SECONDS = 10.0  # For all the runs of one position.
_MAX_CHOICES = 60  # In one run. Any more are left to chance.
_SAMPLES = 6
_STUCK_AFTER = 300
_MOST_RECORDED = 1000  # An endless loop must not fill the memory with its choices.

_real_random = random.Random.random
_thread = threading.local()


class Script(NamedTuple):
    """The first choices of a run, and a seed for the rest."""

    choices: tuple[int, ...] = ()
    seed: int = 0


class Circling(BaseException):
    """A loop that draws again and again is getting nowhere. Not an Exception: bots catch those."""


class Run:
    """Makes the choices of one run of a bot, and records them."""

    def __init__(self, script: Script, seen: set[object] | None = None) -> None:
        self.script = script
        self.seen = seen  # The retry loops' states already explored; None to sample instead.
        self.choices: list[int] = []
        self.options: list[int] = []
        self.exact = True  # Whether the choices recorded tell the whole story.
        self._dice: random.Random | None = None
        self._last_visit: dict[object, int] = {}

    @property
    def so_far(self) -> Script:
        """A script that repeats this run."""
        return Script(tuple(self.choices), self.script.seed)

    def pick(self, options: int, is_new_draw: bool = True) -> int:
        """Choose a number below `options`. One `random()` may take several choices to settle."""
        index = len(self.choices)
        exploring = self.seen is not None and index < _MAX_CHOICES
        if exploring and is_new_draw:
            self._skip_if_seen(index)
        if index < len(self.script.choices):
            choice = self.script.choices[index] % options
        else:
            choice = 0 if exploring else int(self.roll() * options)
        if index < _MOST_RECORDED:
            self.choices.append(choice)
            self.options.append(options)
        return choice

    def roll(self) -> float:
        """Leave something to chance, which rules out a proof."""
        self.exact = False
        self._dice = self._dice or random.Random(self.script.seed)
        return _real_random(self._dice)

    def _skip_if_seen(self, index: int) -> None:
        """Give up on a run whose loop, drawing until it finds a free square, repeats itself."""
        site = retry_site()
        previous = self._last_visit.get(site)
        self._last_visit[site] = index
        if site is None or previous is None or index < len(self.script.choices):
            return
        # Draws since the last time round may be in no variable yet, as in `randint(), randint()`.
        state = site, tuple(self.choices[previous + 1 :]), state_of_callers()
        assert self.seen is not None
        if state in self.seen:
            raise Circling
        self.seen.add(state)


class ImpatientRun(Run):
    """A sampled run that gives up on a loop which never finds a free square."""

    def pick(self, options: int, is_new_draw: bool = True) -> int:
        """Choose a number below `options`."""
        if len(self.choices) == _STUCK_AFTER and retry_site():
            raise Circling
        return super().pick(options, is_new_draw)


@contextmanager
def steered(run: Run) -> Iterator[None]:
    """Let a run make this thread's random choices."""
    _thread.run = run
    try:
        yield
    finally:
        _thread.run = None


@contextmanager
def intercepted() -> Iterator[None]:
    """Route `random` through the run that is steering, whenever there is one."""

    def route(real: Callable[..., Any], instead: Callable[..., Any]) -> Callable[..., Any]:
        def routed(*arguments: Any, **keywords: Any) -> Any:
            run = getattr(_thread, "run", None)
            return instead(run, *arguments) if run else real(*arguments, **keywords)

        return routed

    # choice, shuffle, sample, randint and randrange all end in _randbelow; the rest in random.
    replacements: list[tuple[object, str, Callable[..., Any]]] = [
        (random.Random, "_randbelow", lambda run, _, below: run.pick(below)),
        (random.Random, "random", lambda run, _: Uniform(run.pick, run.roll)),
        (random, "random", lambda run: Uniform(run.pick, run.roll)),
        (random, "getrandbits", lambda run, bits: run.pick(1 << bits)),
        (random, "seed", lambda run, *_: None),
    ]
    real_urandom = os.urandom

    def noticed_urandom(run: Run, size: int) -> bytes:
        run.exact = False
        return real_urandom(size)

    # `secrets` and SystemRandom draw on the system's luck, which cannot be steered.
    replacements += [(os, "urandom", noticed_urandom), (random, "_urandom", noticed_urandom)]
    with ExitStack() as stack:
        for owner, name, instead in replacements:
            stack.enter_context(patch.object(owner, name, route(getattr(owner, name), instead)))
        yield


def explore(
    play: Callable[[], int],
    found: dict[int | None, Script],
    is_enough: Callable[[], bool],
    seconds: float,
) -> bool:
    """Put each square that `play` can return in `found`, and return whether those are all.

    Each comes with a script that leads to it. If `play` raises, that script is put under None.
    """

    def attempt(run: Run) -> None:
        try:
            with steered(run), suppress(Circling):
                found.setdefault(play(), run.so_far)
        except Exception:
            found[None] = run.so_far
            raise

    before, deadline = random.getstate(), perf_counter() + seconds
    seen: set[object] = set()
    script: Script | None = Script()
    while script is not None:
        run, started = Run(script, seen), perf_counter()
        attempt(run)
        script = None if run.choices and is_enough() else _next_script(run)
        # The first run shows roughly how many there would be.
        expected = 0 if run.script.choices else (perf_counter() - started) * prod(run.options)
        too_slow = script is not None and perf_counter() + expected > deadline
        if too_slow or not run.exact:
            for sample in map(partial(Script, ()), range(1, _SAMPLES + 1)):
                attempt(Run(sample))
            return False
    # A function imported from `random` before the interception still moves the real generator.
    return random.getstate() == before


def _next_script(run: Run) -> Script | None:
    for index in reversed(range(len(run.choices))):
        if run.choices[index] + 1 < run.options[index]:
            return Script((*run.choices[:index], run.choices[index] + 1))
    return None
