"""Version 1 of the packed layout: a byte for each position, and an index of the rows' sets."""

from bisect import bisect_left, bisect_right
from typing import Any

from tictable._rules.game import Game
from tictable._rules.position import Position, Squares
from tictable._rules.scores import Value
from tictable._storage.blocks import BlockFile, little_endian_words
from tictable._storage.grid import column_of, columns_in_layer


class EveryValue:
    def __init__(self, game: Game, blocks: BlockFile, header: dict[str, Any]) -> None:
        self._game = game
        self._blocks = blocks
        self._layers = header["layers"]

    def value(self, position: Position) -> Value:
        """The file holds no true value where the rules alone give one."""
        evident = self._game.evident_value(position)
        return self._stored_value(self._game.canonical(position)) if evident is None else evident

    def _stored_value(self, position: Position) -> Value:
        marks = position.mark_count
        layer = self._layers[marks]
        slot = self._row(layer, position.occupied) * columns_in_layer(marks) + column_of(position)
        byte = self._blocks.byte(layer["value_block"], slot)
        return byte - 256 if byte > 127 else byte

    def _row(self, layer: dict[str, Any], occupied: Squares) -> int:
        part = bisect_right(layer["index_starts"], occupied) - 1
        row_sets = little_endian_words(self._blocks.read(layer["index_block"] + part))
        return part * (self._blocks.block_size // 4) + bisect_left(row_sets, occupied)
