"""The packed layout: one byte for each position, found by arithmetic and one index block.

The positions with n marks form layer n, a matrix. Its rows are the canonical sets of n occupied
squares, ascending. Its columns are the ways for the last mover to hold half of them, rounded up.
"""

import sys
from array import array
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from math import comb
from pathlib import Path
from typing import Any, BinaryIO

from tictable._rules.game import Game
from tictable._rules.position import Position, Squares, squares_in
from tictable._rules.scores import Score, Value
from tictable._storage.blocks import BlockFile
from tictable._storage.reader import MAX_BATCH


def columns_in_layer(marks: int) -> int:
    return comb(marks, marks // 2)


class PackedReader:
    """A packed table, left on disk but for a bounded cache of blocks."""

    def __init__(
        self, path: Path, game: Game, file: BinaryIO, header: dict[str, Any], encoded: bytes
    ) -> None:
        self._game = game
        self._layers = header["layers"]
        self._block_size: int = header["block_size"]
        self.blocks = BlockFile(path, file, header, encoded)
        # An evaluation looks up about size² positions, and on large boards each may need a block.
        self.batch_limit = MAX_BATCH // 4 if game.size <= 16 else 500 if game.size <= 20 else 200

    def scores(self, position: Position) -> list[Score]:
        game = self._game
        return [
            game.score_of(-self._value(game.after(position, square)), position)
            for square in game.moves(position)
        ]

    def chances(self, position: Position) -> list[None]:
        return [None] * len(self._game.moves(position))

    def contents(self, start: int, stop: int) -> Iterator[bytes]:
        return self.blocks.contents(start, stop)

    def close(self) -> None:
        self.blocks.close()

    def _value(self, position: Position) -> Value:
        """The file holds no true value where the rules alone give one."""
        evident = self._game.evident_value(position)
        return self._stored_value(self._game.canonical(position)) if evident is None else evident

    def _stored_value(self, position: Position) -> Value:
        marks = position.mark_count
        layer = self._layers[marks]
        slot = self._row(layer, position.occupied) * columns_in_layer(marks) + _column(position)
        block, offset = divmod(slot, self._block_size)
        byte: int = self.blocks.read(layer["value_block"] + block)[offset]
        return byte - 256 if byte > 127 else byte

    def _row(self, layer: dict[str, Any], occupied: Squares) -> int:
        part = bisect_right(layer["index_starts"], occupied) - 1
        row_sets = _little_endian_words(self.blocks.read(layer["index_block"] + part))
        return part * (self._block_size // 4) + bisect_left(row_sets, occupied)


def _column(position: Position) -> int:
    """The rank of the opponent's set among the subsets of the occupied squares of its size."""
    occupied = position.occupied
    column = 0
    for count, square in enumerate(squares_in(position.opponent), start=1):
        occupied_before = (occupied & ((1 << square) - 1)).bit_count()
        column += comb(occupied_before, count)
    return column


def _little_endian_words(block: bytes) -> "memoryview[int] | array[int]":
    if sys.byteorder == "little":
        return memoryview(block).cast("I")
    words = array("I", block)
    words.byteswap()
    return words
