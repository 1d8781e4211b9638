"""What the two file layouts have in common for the code that reads them."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol

#: Boards up to this size get a plain table, with chances; larger ones get a packed table.
MAX_PLAIN_SQUARES = 12
MAX_BATCH = 10_000


class Store(Protocol):
    """Stored results. Positions must be canonical and unfinished; lists go by empty square."""

    #: How many positions can be evaluated in a few seconds at worst.
    batch_limit: int

    def scores(self, mover: int, opponent: int) -> Sequence[int]:
        """The score of each move."""

    def chances(self, mover: int, opponent: int) -> Sequence[float | None]:
        """The chance of each move, or None for each where the layout has no chances."""


class Stats(NamedTuple):
    """Counts by number of marks on the board, in games that X starts."""

    game: str
    score: int
    positions: tuple[int, ...]
    distinct: tuple[int, ...]
    first_wins: tuple[int, ...]
    second_wins: tuple[int, ...]


#: The keys of ``counts`` in a table file.
COUNT_NAMES = Stats._fields[2:]
