"""Version 2 of the packed layout: the values of the quiet positions, and no others.

A position is quiet if the rules neither decide it nor force its next move. A reader can work out
which of a row's positions are quiet, so the file lists their values side by side, and its index
need only say how many bytes each row takes.

A value's size tells when the game ends, and so who moves last, and so who wins. That makes the sign
needless, and then most values fit in half a byte.
"""

import struct
from typing import Any

from tictable._rules.game import Game
from tictable._rules.position import Position, Squares
from tictable._rules.scores import Value
from tictable._storage.blocks import BlockFile, little_endian_words
from tictable._storage.grid import column_of, quiet_columns, rank_of

#: An index block says where its first set's values start, and then gives each set's length.
INDEX_START = struct.Struct("<Q")
SETS_PER_INDEX_BLOCK = 1024


def values_per_byte(game: Game, marks: int) -> int:
    """No position is worth more than its number of empty squares, and one."""
    return 2 if game.size - marks < 15 else 1


def winning_parity(game: Game, marks: int) -> int:
    """The lowest bit of a win's value. With e squares empty, the mover ends on e, e - 2, e - 4…"""
    return (game.size - marks + game.misere) % 2


class QuietValues:
    def __init__(self, game: Game, blocks: BlockFile, header: dict[str, Any]) -> None:
        self._game = game
        self._blocks = blocks
        self._layers = header["layers"]

    def value(self, position: Position) -> Value:
        """Follows forced blocks until the rules or the file give the value."""
        game = self._game
        evident = game.evident_value(position)
        if evident is not None:
            return evident
        threat = 0 if game.misere else game.lines.completing(position.opponent) & ~position.occupied
        if threat:
            return -self.value(game.after(position, threat.bit_length() - 1))
        return self._stored_value(game.canonical(position))

    def _stored_value(self, position: Position) -> Value:
        game, marks, occupied = self._game, position.mark_count, position.occupied
        layer = self._layers[marks]
        place = (quiet_columns(game, occupied) & ((1 << column_of(position)) - 1)).bit_count()
        per_byte = values_per_byte(game, marks)
        offset = self._row_start(layer, occupied) + place // per_byte
        size = self._blocks.byte(layer["value_block"], offset)
        if per_byte == 2:
            size = size >> 4 if place % 2 else size & 15
        return size if size % 2 == winning_parity(game, marks) else -size

    def _row_start(self, layer: dict[str, Any], occupied: Squares) -> int:
        part, entry = divmod(rank_of(occupied), SETS_PER_INDEX_BLOCK)
        block = self._blocks.read(layer["index_block"] + part)
        start: int = INDEX_START.unpack_from(block)[0]
        return start + sum(little_endian_words(block[INDEX_START.size :])[:entry])
