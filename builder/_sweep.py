"""Solving a large game backwards, one layer at a time.

Pruning saves nothing when every position's exact value is wanted. But a position with n marks
depends only on positions with n + 1, so we start from the full board and keep two layers in
memory. The rows of a layer do not depend on each other, so threads share them out without locks.
_storage/packed.py says what a layer's rows and columns are.
"""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial
from math import comb
from typing import TypeVar

import numpy as np

from tictable._progress import Advance
from tictable._rules.game import Game
from tictable._storage.packed import columns_in_layer

from . import _kernels
from ._kernels import Array, Layer, Rules
from ._resources import usable_cores

_Result = TypeVar("_Result")

_SLOTS_PER_TASK = 1 << 21  # Some milliseconds of work, so that Ctrl-C is felt at once.


def in_parallel(work: Callable[[int], _Result], items: Iterable[int]) -> Iterator[_Result]:
    """Like ``map``, on every core, with only a few tasks queued at any time."""
    cores = usable_cores()
    with ThreadPoolExecutor(cores) as pool:
        queued: deque[Future[_Result]] = deque()
        for item in items:
            queued.append(pool.submit(work, item))
            if len(queued) > 2 * cores:
                yield queued.popleft().result()
        while queued:
            yield queued.popleft().result()


class Sweep:
    """Solves the layers of one game, from the full board down."""

    def __init__(self, game: Game) -> None:
        targets = np.array(game.symmetry.targets, np.int64)
        row_of = np.zeros(2**game.size, np.uint32)
        self._rules = Rules(
            game.size, game.misere, np.array(game.lines.all, np.int64), targets, row_of
        )
        #: For each number of marks, the canonical sets of occupied squares, ascending.
        self.rows = []
        for marks in range(game.size + 1):
            sets = _subsets(game.size, marks)
            rows = sets[: _kernels.keep_canonical(sets, targets)].copy()
            row_of[rows] = np.arange(len(rows))
            self.rows.append(rows)
        self._counts = np.zeros((game.size + 1, 4), np.int64)

    def layers(self, advance: Advance) -> Iterator[Array]:
        """Each layer's slots in turn, as one flat array. ``advance`` hears of each slot solved."""
        children = None
        for marks in reversed(range(self._rules.size + 1)):
            layer = self._blank_layer(marks)
            self._solve(layer, children or layer, advance)  # A full board looks at no children.
            children = layer
            yield layer.slots.reshape(-1)

    def counts(self) -> dict[str, list[int]]:
        """The counts for ``stats``, once every layer is solved."""
        wins, losses = self._counts[:, _kernels.MOVER_WINS], self._counts[:, _kernels.MOVER_LOSES]
        first_to_move = np.arange(len(wins)) % 2 == 0
        return {
            "positions": self._counts[:, _kernels.POSITIONS].tolist(),
            "distinct": self._counts[:, _kernels.DISTINCT].tolist(),
            "first_wins": np.where(first_to_move, wins, losses).tolist(),
            "second_wins": np.where(first_to_move, losses, wins).tolist(),
        }

    def _solve(self, layer: Layer, children: Layer, advance: Advance) -> None:
        solve_rows = partial(_kernels.solve_rows, self._rules, layer, children)
        # No rows: this compiles on the main thread, where Ctrl-C can stop it.
        solve_rows(0, 0, self._counts[layer.marks])
        height, width = layer.slots.shape
        step = max(1, _SLOTS_PER_TASK // width)

        def task(first: int) -> tuple[int, Array]:
            stop, counts = min(first + step, height), np.zeros(4, np.int64)
            solve_rows(first, stop, counts)
            return (stop - first) * width, counts

        for slots, counts in in_parallel(task, range(0, height, step)):
            self._counts[layer.marks] += counts
            advance(slots)

    def _blank_layer(self, marks: int) -> Layer:
        patterns = _subsets(marks, (marks + 1) // 2)
        column_of = np.zeros(2**marks, np.uint32)
        column_of[patterns] = np.arange(len(patterns))
        columns = _column_set(np.ones(len(patterns), bool))
        holders = np.zeros((marks, len(columns)), np.int64)
        for i in range(marks):
            holders[i] = _column_set(patterns & 1 << i != 0)
        slots = np.empty((len(self.rows[marks]), columns_in_layer(marks)), np.int8)
        return Layer(marks, self.rows[marks], patterns, column_of, holders, columns, slots)


def _subsets(size: int, members: int) -> Array:
    subsets = np.empty(comb(size, members), np.uint32)
    _kernels.fill_subsets(subsets, members)
    return subsets


def _column_set(flags: Array) -> Array:
    padded = np.pad(flags, (0, -len(flags) % 64))
    return np.packbits(padded, bitorder="little").view("<i8").astype(np.int64)
