"""The positions that games can reach: all of them in turn, or some at random."""

from collections.abc import Iterator, Sequence
from itertools import accumulate, combinations
from math import comb
from random import Random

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


def random_positions(
    game: Game, starters: Sequence[Mark], distinct: bool, dice: Random
) -> Iterator[tuple[Position, Mark]]:
    """Reachable positions without repeats, each as likely as any other. Take no more than exist.

    Every way to place the marks is equally likely to be drawn, and those that no game reaches are
    thrown back. Playing random games would favour short ones.
    """
    squares = [1 << square for square in range(game.size)]
    layers = range(game.size + 1)
    ways = list(accumulate(comb(game.size, marks) * comb(marks, marks // 2) for marks in layers))
    drawn = set()
    while True:
        # All of this rests on random() alone, which Python keeps the same across versions.
        (marks,) = dice.choices(layers, cum_weights=ways)
        taken = sorted(squares, key=lambda _: dice.random())[:marks]
        position = Position(sum(taken[: marks // 2]), sum(taken[marks // 2 :]))
        if not game.is_reachable(position):
            continue
        if distinct:
            if dice.random() * len(game.images(position)) >= 1:
                continue  # A position with n images is met n times as often.
            position = game.canonical(position)
        (first,) = dice.choices(starters)
        if (position, first) not in drawn:
            drawn.add((position, first))
            yield position, OTHER[first] if marks % 2 else first
