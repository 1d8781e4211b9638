"""Listing the positions that games can reach, without holding them in memory."""

from collections.abc import Iterator
from itertools import combinations

from tictable._rules.game import Game
from tictable._rules.position import OTHER, Mark, Position


def distinct_positions(game: Game, marks: int) -> Iterator[Position]:
    """The canonical form of each reachable position with so many marks, finished ones too."""
    for taken in combinations([1 << square for square in range(game.size)], marks):
        occupied = sum(taken)
        if occupied > min(game.symmetry.images(occupied)):
            continue
        for mover in map(sum, combinations(taken, marks // 2)):
            position = Position(mover, occupied ^ mover)
            if game.is_reachable(position) and game.canonical(position) == position:
                yield position


def reachable_positions(
    game: Game, first: Mark, distinct: bool = False
) -> Iterator[tuple[Position, Mark]]:
    """Every position in games that ``first`` starts, with its turn, fewest marks first."""
    for marks in range(game.size + 1):
        turn = OTHER[first] if marks % 2 else first
        for position in distinct_positions(game, marks):
            for image in [position] if distinct else game.images(position):
                yield image, turn
