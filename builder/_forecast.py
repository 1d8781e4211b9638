"""What a game's layers will be like, known before it is solved and without Numba."""

from functools import cache
from random import Random

from tictable._rules.game import Game
from tictable._rules.position import Position
from tictable._storage.grid import columns_in_layer

#: Above this share of held positions, a layer is *complete*: it keeps a value for every position.
#: That takes little more memory than saying which are held, and a lookup is twice as quick.
_COMPLETE_SHARE = 0.33
_SLOTS_PER_SAMPLE = 200_000  # So sampling takes a thousandth of the time that solving does.
_MIN_SAMPLES, _MAX_SAMPLES = 30, 2000


@cache
def slots_in_layer(game: Game, marks: int) -> int:
    return _rows_in_layer(game, marks) * columns_in_layer(marks)


def total_slots(game: Game) -> int:
    return sum(slots_in_layer(game, marks) for marks in range(game.size + 1))


@cache
def held_share(game: Game, marks: int) -> float:
    """About what share of a layer's positions are quiet or forced, from a seeded sample."""
    dice, squares = Random(0), [1 << square for square in range(game.size)]
    samples = min(max(slots_in_layer(game, marks) // _SLOTS_PER_SAMPLE, _MIN_SAMPLES), _MAX_SAMPLES)
    held = 0
    for _ in range(samples):
        taken = dice.sample(squares, marks)
        position = Position(sum(taken[: marks // 2]), sum(taken[marks // 2 :]))
        held += game.evident_value(position) is None and game.is_reachable(position)
    return held / samples


def complete_layers(game: Game) -> set[int]:
    return {marks for marks in range(game.size + 1) if held_share(game, marks) > _COMPLETE_SHARE}


def _rows_in_layer(game: Game, marks: int) -> int:
    """The number of sets of so many squares, up to symmetry.

    By Burnside's lemma, that is the mean number of sets that a symmetry leaves unchanged. Such a
    set is made of whole cycles of the symmetry.
    """
    unchanged = 0
    for targets in game.symmetry.targets:
        sets_by_size = [1] + [0] * game.size
        for length in _cycle_lengths(targets):
            for size in range(game.size, length - 1, -1):
                sets_by_size[size] += sets_by_size[size - length]
        unchanged += sets_by_size[marks]
    return unchanged // len(game.symmetry.targets)


def _cycle_lengths(targets: tuple[int, ...]) -> list[int]:
    lengths = []
    unseen = set(targets)
    while unseen:
        square, length = min(unseen), 0
        while square in unseen:
            unseen.remove(square)
            square, length = targets[square], length + 1
        lengths.append(length)
    return lengths
