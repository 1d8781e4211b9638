"""Laying the sweep's layers out as a packed table, in either version of docs/formats.md."""

from collections.abc import Iterable, Iterator
from typing import BinaryIO

import numpy as np

from tictable._progress import Advance
from tictable._rules.game import Game
from tictable._storage.packed_v2 import INDEX_START, SETS_PER_INDEX_BLOCK

from ._block_writer import BlockWriter, Outline
from ._forecast import total_slots
from ._kernels.compiling import Array
from ._kernels.packing import blank_row, fill_slots
from ._sweep import Sweep

#: Other programs download and read the small tables, so those stay as they are.
MAX_VERSION_1_SQUARES = 16
BLOCK_SIZE = 1 << 16


def write_packed(game: Game, file: BinaryIO, advance: Advance) -> None:
    """Solve a game into a seekable file. The amounts given to ``advance`` add up to its slots."""
    if game.size <= MAX_VERSION_1_SQUARES:  # It must know which positions are held, in every layer.
        _write_version_1(game, file, Sweep(game, advance, may_complete=False))
    else:
        _write_version_2(game, file, Sweep(game, advance, may_complete=True))


def _write_version_1(game: Game, file: BinaryIO, sweep: Sweep) -> None:
    """A byte for every position. These tables are small enough to lay out in memory."""
    blocks: list[bytes] = []
    layers: list[dict[str, object]] = []
    for marks in reversed(range(game.size + 1)):
        for _ in sweep.solve(marks):
            pass
        layer = sweep.layer
        slots = np.empty(len(layer.rows) * len(layer.columns.patterns), np.int8)
        fill_slots(layer, blank_row(layer), BLOCK_SIZE, slots)
        index = list(_in_blocks([layer.rows.astype("<u4")]))
        layers.append(
            {
                "rows": len(layer.rows),
                "index_starts": layer.rows[:: BLOCK_SIZE // 4].tolist(),
                "index_block": len(blocks),
                "value_block": len(blocks) + len(index),
            }
        )
        blocks += [*index, *_in_blocks([slots])]

    outline = Outline(BLOCK_SIZE, len(blocks), layers[::-1])
    writer = BlockWriter(file, game, 1, _compression_level(game), draft=outline)
    writer.add(blocks)
    writer.finish(outline, sweep.counts())


def _write_version_2(game: Game, file: BinaryIO, sweep: Sweep) -> None:
    """Only the quiet values, written as they are solved."""

    def values(marks: int, lengths: list[Array]) -> Iterator[Array]:
        for rows in sweep.solve(marks):
            lengths.append(rows.lengths)
            yield rows.packed

    widest_layer: dict[str, object] = {"value_block": 2**32, "index_block": 2**32}
    draft = Outline(BLOCK_SIZE, 2**16, [widest_layer] * (game.size + 1))
    writer = BlockWriter(file, game, 2, _compression_level(game), draft)
    layers: list[dict[str, object]] = []
    for marks in reversed(range(game.size + 1)):
        lengths: list[Array] = []
        value_block = writer.add(_in_blocks(values(marks, lengths)))
        index_block = writer.add(_index_blocks(sweep.is_row, np.concatenate(lengths)))
        layers.append({"value_block": value_block, "index_block": index_block})
    writer.finish(Outline(BLOCK_SIZE, writer.count, layers[::-1]), sweep.counts())


def _index_blocks(is_row: Array, row_lengths: Array) -> Iterator[bytes]:
    """A length for every set of squares up to the last row: 0 for those that are not rows."""
    ranks = np.flatnonzero(is_row)
    lengths = np.zeros(ranks[-1] + 1, "<u4")
    lengths[ranks] = row_lengths
    start = 0
    for first in range(0, len(lengths), SETS_PER_INDEX_BLOCK):
        part = lengths[first : first + SETS_PER_INDEX_BLOCK]
        yield INDEX_START.pack(start) + part.tobytes()
        start += int(part.sum(dtype=np.int64))


def _in_blocks(pieces: Iterable[Array]) -> Iterator[bytes]:
    """The bytes of some arrays, one after another, cut into blocks. The last may be short."""
    rest = b""
    for piece in pieces:
        data = rest + piece.data
        whole = len(data) - len(data) % BLOCK_SIZE
        for start in range(0, whole, BLOCK_SIZE):
            yield data[start : start + BLOCK_SIZE]
        rest = data[whole:]
    if rest:
        yield rest


def _compression_level(game: Game) -> int:
    """Small tables can afford the slow levels."""
    return 12 if total_slots(game) < 20_000_000 else 3
