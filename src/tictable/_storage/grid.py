"""How both versions of the packed layout arrange positions.

The positions with n marks form layer n, a grid. Its rows are the canonical sets of n occupied
squares, ascending. Its columns are the ways for the last mover to hold half of them, rounded up.
"""

from functools import lru_cache
from math import comb

from tictable._rules.game import Game
from tictable._rules.position import Position, Squares, squares_in

#: A set of a row's columns, with bit c for column c.
Columns = int


def columns_in_layer(marks: int) -> int:
    return comb(marks, marks // 2)


def column_of(position: Position) -> int:
    """The rank of the opponent's set among the subsets of the occupied squares of its size."""
    occupied = position.occupied
    column = 0
    for count, square in enumerate(squares_in(position.opponent), start=1):
        occupied_before = (occupied & ((1 << square) - 1)).bit_count()
        column += comb(occupied_before, count)
    return column


def rank_of(squares: Squares) -> int:
    """How many sets of as many squares are lower than this one."""
    return sum(map(comb, squares_in(squares), range(1, squares.bit_count() + 1)))


def quiet_columns(game: Game, occupied: Squares) -> Columns:
    """The positions of a row in which neither side has a line, or threatens one.

    That is so if every line with at most one empty square has marks of both sides. In misère a
    threat forces nothing, so only the full lines count.
    """
    marks = occupied.bit_count()
    holders = dict(zip(squares_in(occupied), _holders(marks), strict=True))
    quiet = (1 << columns_in_layer(marks)) - 1
    for line in game.lines.all:
        if (line & ~occupied).bit_count() <= (0 if game.misere else 1):
            first, *others = squares_in(line & occupied)
            mixed = 0
            for square in others:
                mixed |= holders[first] ^ holders[square]
            quiet &= mixed
    return quiet


@lru_cache(maxsize=None)
def _holders(marks: int) -> list[Columns]:
    """For each occupied square in turn, the columns in which the last mover holds it.

    It grows like Pascal's triangle. The ways to hold k of n + 1 squares are the ways to hold k of
    the first n, followed by the ways to hold k - 1 of those and the new one.
    """
    held = (marks + 1) // 2
    by_count: list[list[Columns]] = [[] for _ in range(held + 1)]
    for n in range(marks):
        for k in range(held, 0, -1):
            without_new, with_new = comb(n, k), comb(n, k - 1)
            pairs = zip(by_count[k], by_count[k - 1], strict=True)
            by_count[k] = [a | b << without_new for a, b in pairs]
            by_count[k].append(((1 << with_new) - 1) << without_new)
        by_count[0].append(0)
    return by_count[held]
