"""The errors that bad input raises. Each message is one sentence that names the cause."""


class NoughtsError(ValueError):
    """The base of every error that Noughts raises for bad input."""


class InvalidPosition(NoughtsError):
    """A position cannot be read, or no game could reach it."""


class IllegalMove(NoughtsError):
    """A move names no square, its square is taken, or the game is over."""


class LimitExceeded(NoughtsError):
    """The input, or the work that it asks for, is past a stated limit."""
