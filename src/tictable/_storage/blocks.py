"""The compressed, checksummed blocks of a packed table. docs/formats.md describes the bytes."""

import os
import struct
import sys
import threading
import weakref
import zlib
from functools import lru_cache
from pathlib import Path
from typing import BinaryIO

from tictable._errors import DamagedTableError
from tictable._storage.header import checksum_of

if sys.version_info >= (3, 14):
    from compression import zstd as zstd
else:
    from backports import zstd as zstd

#: Where a block's bytes start in the file, how many there are, and their checksum.
DIRECTORY_ENTRY = struct.Struct("<QII")
#: A msgpack bin 32 or array 32 marker with its length. Fixed widths let offsets be worked out.
SIZED_MARKER = struct.Struct(">BI")
BIN_32, ARRAY_32 = 0xC6, 0xDD


def block_checksum(number: int, compressed: bytes) -> int:
    """Starting from the block's number catches a sound block in the wrong place."""
    return zlib.crc32(compressed, number)


def blocks_preamble(count: int) -> tuple[bytes, bytes]:
    """The msgpack that stands before the directory's entries, and between them and the blocks."""
    return (
        b"\xa9directory" + SIZED_MARKER.pack(BIN_32, count * DIRECTORY_ENTRY.size),
        b"\xa6blocks" + SIZED_MARKER.pack(ARRAY_32, count),
    )


class BlockFile:
    """Reads single blocks from an open table file. Safe to share between threads.

    It reads by offset and does not map the file: if somebody copies another file over a mapped
    one, the next access kills the process, whereas here a checksum fails.
    """

    def __init__(self, path: Path, file: BinaryIO, start: int, count: int, block_size: int) -> None:
        self._path = path
        self._start = start
        self._directory = start + len(blocks_preamble(count)[0])
        self._block_size = block_size
        self.count = count
        self._descriptor = os.dup(file.fileno())
        self._seeking = threading.Lock()
        weakref.finalize(self, os.close, self._descriptor)

    def read(self, number: int) -> bytes:
        """A block's contents, from the cache if they are there. Raises DamagedTableError."""
        return _cached_block(weakref.ref(self), number)

    def _decompressed(self, number: int) -> bytes:
        decompressor = zstd.ZstdDecompressor()
        try:
            contents = decompressor.decompress(self._compressed(number)[1], self._block_size + 1)
        except zstd.ZstdError:
            contents = b""
        if not contents or not decompressor.eof:
            raise self._damaged(f"block {number} cannot be decompressed")
        return contents

    def check(self, number: int) -> None:
        """Check a block's checksum and the msgpack marker in front of it."""
        offset, compressed = self._compressed(number)
        marker = SIZED_MARKER.pack(BIN_32, len(compressed))
        if self._bytes(offset - len(marker), len(marker)) != marker:
            raise self._damaged(f"the marker of block {number} has been altered")

    def check_directory(self, checksum: bytes) -> None:
        before, between = blocks_preamble(self.count)
        entries = self._bytes(self._directory, self.count * DIRECTORY_ENTRY.size)
        if (
            checksum_of(entries) != checksum
            or self._bytes(self._start, len(before)) != before
            or self._bytes(self._directory + len(entries), len(between)) != between
        ):
            raise self._damaged("its directory of blocks has been altered")

    def _compressed(self, number: int) -> tuple[int, bytes]:
        entry = self._bytes(self._directory + number * DIRECTORY_ENTRY.size, DIRECTORY_ENTRY.size)
        offset, length, checksum = DIRECTORY_ENTRY.unpack(entry)
        if 0 < length <= 2 * self._block_size:
            compressed = self._bytes(offset, length)
            if block_checksum(number, compressed) == checksum:
                return offset, compressed
        raise self._damaged(f"the checksum of block {number} does not match")

    def _bytes(self, offset: int, length: int) -> bytes:
        try:
            if hasattr(os, "pread"):
                data = os.pread(self._descriptor, length, offset)
            else:
                with self._seeking:
                    os.lseek(self._descriptor, offset, os.SEEK_SET)
                    data = os.read(self._descriptor, length)
        except (OSError, OverflowError):
            data = b""
        if len(data) != length:
            raise self._damaged(f"{length} bytes at offset {offset} cannot be read")
        return data

    def _damaged(self, fault: str) -> DamagedTableError:
        return DamagedTableError(self._path, f"is damaged: {fault}")


@lru_cache(maxsize=256)
def _cached_block(weak_file: weakref.ref[BlockFile], number: int) -> bytes:
    """One cache of 16 MiB serves every table. Weak references let a table's file be closed."""
    file = weak_file()
    assert file
    return file._decompressed(number)
