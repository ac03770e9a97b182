"""An unbeatable tic-tac-toe that shows its work.

>>> from noughts import Board, best_move
>>> best_move(Board.parse("O.X/X.X/.OO"))
5

The names in `__all__` are the public interface; the modules behind them may change.
"""

from noughts.analysis import analyze, best_move
from noughts.board import Board
from noughts.errors import IllegalMove, InvalidPosition, LimitExceeded, NoughtsError

__version__ = "1.0.0"

__all__ = [
    "Board",
    "IllegalMove",
    "InvalidPosition",
    "LimitExceeded",
    "NoughtsError",
    "analyze",
    "best_move",
]
