"""What a result is worth. Every number here is for the player to move.

A *value* says how a game ends under perfect play: 0 for a draw, and for a win one more than the
number of squares left empty at the end, so a quicker win is worth more. A loss is the negative.
A value does not depend on where the counting starts, so the solvers work with values: a position
is simply worth the most that any move leaves, with the sign turned round.

A *score* is the same result counted from the present position, as users see it: on a board of N
squares, a win on the nth move from now scores N + 1 - n.
"""

from math import prod
from typing import Literal

Outcome = Literal["win", "draw", "loss"]


def win_value(empty_at_end: int) -> int:
    """The value of winning with so many squares still empty."""
    return empty_at_end + 1


def score_of(value: int, marks: int) -> int:
    """The score of a value, seen from a position with so many marks on the board."""
    if value == 0:
        return 0
    return value + marks if value > 0 else value - marks


def outcome_of(score: int) -> Outcome:
    if score == 0:
        return "draw"
    return "win" if score > 0 else "loss"


def plies_of(score: int, size: int, marks: int) -> int:
    """How many moves the game still lasts. A draw fills the board."""
    return size + 1 - abs(score) if score else size - marks


def chance_denominator(empty: int) -> int:
    """The number that a move's chance is counted out of, with so many squares empty before it.

    The random opponent chooses among ``empty - 1`` squares, then ``empty - 3``, and so on.
    """
    return prod(range(empty - 1, 0, -2))


def chance_of(numerator: int, empty: int) -> float:
    """A chance as a decimal, long enough that comparing decimals equals comparing fractions."""
    denominator = chance_denominator(empty)
    return round(numerator / denominator, max(4, len(str(denominator))))
