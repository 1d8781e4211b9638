"""The packed layout: one byte for each position, found by arithmetic and one index block.

The positions with n marks form layer n, a matrix. Its rows are the canonical sets of n occupied
squares, ascending. Its columns are the ways for the last mover to hold half of them, rounded up.
"""

import sys
from array import array
from bisect import bisect_left, bisect_right
from math import comb
from pathlib import Path
from typing import Any, BinaryIO

from tictable._rules.game import MAX_SQUARES, Game
from tictable._rules.scores import score_of, win_value
from tictable._storage.blocks import BlockFile
from tictable._storage.reader import MAX_BATCH

_CHOOSE = [[comb(n, k) for k in range(MAX_SQUARES + 1)] for n in range(MAX_SQUARES + 1)]


def columns_in_layer(marks: int) -> int:
    return _CHOOSE[marks][marks // 2]


class PackedStore:
    """A packed table, left on disk but for a bounded cache of blocks."""

    def __init__(
        self, path: Path, game: Game, file: BinaryIO, header: dict[str, Any], header_end: int
    ) -> None:
        self._game = game
        self._layers = header["layers"]
        self._block_size: int = header["block_size"]
        self.directory_checksum: bytes = header["directory_checksum"]
        self.blocks = BlockFile(path, file, header_end, header["block_count"], self._block_size)
        # An evaluation looks up about size² positions, and on large boards each may need a block.
        self.batch_limit = MAX_BATCH // 4 if game.size <= 16 else 500 if game.size <= 20 else 200

    def scores(self, mover: int, opponent: int) -> list[int]:
        marks = (mover | opponent).bit_count()
        return [
            score_of(-self._value(opponent, mover | 1 << square), marks)
            for square in self._game.empty_squares(mover, opponent)
        ]

    def chances(self, mover: int, opponent: int) -> list[None]:
        return [None] * (self._game.size - (mover | opponent).bit_count())

    def _value(self, mover: int, opponent: int) -> int:
        """A position's value. The file holds no true value where the rules alone give one."""
        game = self._game
        final = game.final_value(mover, opponent)
        if final is not None:
            return final
        if not game.misere:
            empty = game.all_squares ^ mover ^ opponent
            if game.completing_squares(mover) & empty:
                return win_value(empty.bit_count() - 1)
            if (game.completing_squares(opponent) & empty).bit_count() > 1:
                return -win_value(empty.bit_count() - 2)
        return self._stored_value(*game.symmetry.canonical(mover, opponent)[:2])

    def _stored_value(self, mover: int, opponent: int) -> int:
        occupied = mover | opponent
        marks = occupied.bit_count()
        layer = self._layers[marks]
        slot = self._row(layer, occupied) * columns_in_layer(marks) + _column(occupied, opponent)
        block, offset = divmod(slot, self._block_size)
        byte: int = self.blocks.read(layer["value_block"] + block)[offset]
        return byte - 256 if byte > 127 else byte

    def _row(self, layer: dict[str, Any], occupied: int) -> int:
        part = bisect_right(layer["index_starts"], occupied) - 1
        row_sets = _little_endian_words(self.blocks.read(layer["index_block"] + part))
        return part * (self._block_size // 4) + bisect_left(row_sets, occupied)


def _column(occupied: int, held: int) -> int:
    """The rank of ``held`` among the subsets of ``occupied`` of its size, in ascending order."""
    column = count = 0
    while held:
        lowest = held & -held
        held ^= lowest
        count += 1
        column += _CHOOSE[(occupied & lowest - 1).bit_count()][count]
    return column


def _little_endian_words(block: bytes) -> "memoryview[int] | array[int]":
    if sys.byteorder == "little":
        return memoryview(block).cast("I")
    words = array("I", block)
    words.byteswap()
    return words
