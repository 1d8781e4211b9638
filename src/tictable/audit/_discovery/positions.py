"""The positions with which a convention is probed."""

import random
from collections.abc import Iterator
from functools import cache

from tictable._analysis.evaluation import Evaluation
from tictable._analysis.table import Table
from tictable._rules.position import Mark

_PROBES = 40  # For each pairing.
_MAX_EMPTY = 6


def quietness(position: Evaluation) -> tuple[bool, bool]:
    """Whether a bot has to think here, though not for long."""
    is_urgent = any({"wins", "blocks"} & set(move.tags) for move in position.moves)
    return len(position.moves) in (3, 4, 5), not is_urgent


@cache
def probes(table: Table, first: Mark, mark: Mark) -> list[Evaluation]:
    """Always the same ones, from random games."""
    found: dict[str, Evaluation] = {}
    for position in _random_play(table, first):
        if position.turn == mark and len(position.moves) <= _MAX_EMPTY:
            found[position.board] = position
        if len(found) == _PROBES:
            break
    return list(found.values())


def _random_play(table: Table, first: Mark) -> Iterator[Evaluation]:
    dice = random.Random(0)
    for _ in range(20 * _PROBES):
        position = table.evaluate(table.rules.empty_board, first)
        while not position.over:
            yield position
            # Where it can, it plays on, or a large board would never get this full.
            moves = [move for move in position.moves if move.plies != 1] or position.moves
            position = table.after(position, dice.choice(moves).square)
