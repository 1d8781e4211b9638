"""Writing the sweep's layers as a packed table. docs/formats.md describes the bytes."""

from collections.abc import Callable
from functools import partial
from typing import BinaryIO

import numpy as np

from tictable._progress import Advance
from tictable._rules.game import Game
from tictable._storage.blocks import (
    BIN_32,
    DIRECTORY_ENTRY,
    SIZED_MARKER,
    block_checksum,
    blocks_preamble,
    zstd,
)
from tictable._storage.header import checksum_of, encode_header
from tictable._storage.packed import columns_in_layer
from tictable._storage.reader import COUNT_NAMES

from ._kernels import Array, stored_bytes
from ._resources import total_slots
from ._sweep import Sweep, in_parallel

BLOCK_SIZE = 1 << 16

_ROWS_PER_INDEX_BLOCK = BLOCK_SIZE // 4
_MAX_TASK_BLOCKS = 32
_MIN_PADDING = 256  # From this length to 64 KiB, a bin's own marker has one size.
_SOLVING_SHARE = 0.7  # Of a slot's time, for the progress display. Compressing takes the rest.


def write_packed(game: Game, file: BinaryIO, advance: Advance) -> None:
    """Solve a game into a seekable file. The amounts given to ``advance`` add up to its slots."""
    sweep = Sweep(game)
    writer = _Writer(game, file, sweep.rows)
    compress = partial(zstd.compress, level=_compression_level(game))

    def index_block(rows: Array) -> bytes:
        return compress(rows.astype("<u4").tobytes())

    def value_block(slots: Array) -> bytes:
        stored = np.empty_like(slots)
        stored_bytes(slots, stored)
        return compress(stored.tobytes())

    layers = sweep.layers(lambda slots: advance(round(slots * _SOLVING_SHARE)))
    for rows, slots in zip(reversed(sweep.rows), layers, strict=True):
        writer.add(rows, _ROWS_PER_INDEX_BLOCK, index_block, lambda _: None)
        writer.add(
            slots, BLOCK_SIZE, value_block, lambda n: advance(round(n * (1 - _SOLVING_SHARE)))
        )
    writer.finish(sweep.counts())


def _compression_level(game: Game) -> int:
    """Small tables can afford the slow levels."""
    return 12 if total_slots(game) < 20_000_000 else 3


class _Writer:
    """Appends blocks, then goes back to write the header and the directory in front of them."""

    def __init__(self, game: Game, file: BinaryIO, rows: list[Array]) -> None:
        self._game = game
        self._file = file
        self._directory = bytearray()
        self._layers: list[dict[str, object]] = []
        self._block_count = 0
        for marks in reversed(range(game.size + 1)):
            starts = rows[marks][::_ROWS_PER_INDEX_BLOCK].tolist()
            first_value_block = self._block_count + len(starts)
            self._layers.insert(
                0,
                {
                    "rows": len(rows[marks]),
                    "index_starts": starts,
                    "index_block": self._block_count,
                    "value_block": first_value_block,
                },
            )
            slots = len(rows[marks]) * columns_in_layer(marks)
            self._block_count = first_value_block + -(-slots // BLOCK_SIZE)

        widest = 2**64 - 1
        widest_counts = dict.fromkeys(COUNT_NAMES, [widest] * (game.size + 1))
        self._header_size = len(self._header(widest_counts, widest, _MIN_PADDING))
        preamble = sum(map(len, blocks_preamble(self._block_count)))
        file.seek(self._header_size + preamble + self._block_count * DIRECTORY_ENTRY.size)

    def add(
        self,
        items: Array,
        per_block: int,
        encode: Callable[[Array], bytes],
        advance: Advance,
    ) -> None:
        """Cut an array into blocks, encode them on every core, and write them in order."""
        step = per_block * min(_MAX_TASK_BLOCKS, len(items) // per_block // 16 + 1)

        def task(first: int) -> tuple[int, list[bytes]]:
            part = items[first : first + step]
            starts = range(0, len(part), per_block)
            return len(part), [encode(part[start : start + per_block]) for start in starts]

        for done, blocks in in_parallel(task, range(0, len(items), step)):
            for block in blocks:
                self._file.write(SIZED_MARKER.pack(BIN_32, len(block)))
                checksum = block_checksum(len(self._directory) // DIRECTORY_ENTRY.size, block)
                self._directory += DIRECTORY_ENTRY.pack(self._file.tell(), len(block), checksum)
                self._file.write(block)
            advance(done)

    def finish(self, counts: dict[str, list[int]]) -> None:
        file_size = self._file.tell()
        spare = self._header_size - len(self._header(counts, file_size, _MIN_PADDING))
        before, between = blocks_preamble(self._block_count)
        self._file.seek(0)
        self._file.write(self._header(counts, file_size, _MIN_PADDING + spare))
        self._file.write(before + self._directory + between)

    def _header(self, counts: dict[str, list[int]], file_size: int, padding: int) -> bytes:
        fields = {
            "counts": counts,
            "file_size": file_size,
            "block_size": BLOCK_SIZE,
            "block_count": self._block_count,
            "layers": self._layers,
            "directory_checksum": checksum_of(bytes(self._directory)),
            "padding": bytes(padding),
        }
        return encode_header(self._game, "packed", fields, later=2)
