"""Tic-tac-toe, solved: exact scores for every square, looked up in a table.

>>> import tictable
>>> tictable.load("3x3").evaluate("OXO.X..O.").moves[0].square
3

The names in ``__all__`` are public, with those of ``tictable.audit`` and ``tictable.server``.
Modules whose names start with an underscore may change in any release.
"""

from tictable._catalog import games, load
from tictable._errors import (
    BadBoardError,
    BadRequestError,
    DamagedTableError,
    GameOverError,
    ImpossiblePositionError,
    InputError,
    TictableError,
    TooLargeError,
    UnknownGameError,
)
from tictable._evaluation import Evaluation, Move
from tictable._review import ReviewedMove
from tictable._store import Stats
from tictable._table import Table
from tictable._version import VERSION as _VERSION

__version__ = _VERSION

__all__ = [
    "BadBoardError",
    "BadRequestError",
    "DamagedTableError",
    "Evaluation",
    "GameOverError",
    "ImpossiblePositionError",
    "InputError",
    "Move",
    "ReviewedMove",
    "Stats",
    "Table",
    "TictableError",
    "TooLargeError",
    "UnknownGameError",
    "games",
    "load",
]
