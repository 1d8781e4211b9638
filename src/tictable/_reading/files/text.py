"""Bytes to text, as editors, shells, spreadsheets and gzip save it."""

import codecs
import io
import os
import stat
from collections.abc import Iterable, Iterator
from typing import IO, Any, TextIO

from tictable._errors import BadRequestError, TooLargeError

#: In characters.
MAX_LINE = 1 << 20
#: For a JSON document or a workbook, neither of which can be streamed.
MAX_WHOLE = 32 << 20
MAX_GUNZIPPED = 1 << 30

#: A line's number, and its text without the line end. Past MAX_LINE, the text is cut short.
Line = tuple[int, str]

_OTHER_FILES = {
    b"\xd0\xcf\x11\xe0": "an old or encrypted workbook. Save it as .xlsx or CSV",
    b"PAR1": "in Parquet. Save it as CSV",
    b"\x93NUMPY": "a NumPy array. Save it with numpy.savetxt",
    b"\x80\x04\x95": "a pickle. Save it as CSV or JSON",
    b"\x80\x05\x95": "a pickle. Save it as CSV or JSON",
    b"SQLite format": "a database. Export a table as CSV",
    b"BZh9": "packed with bzip2. Unpack it",
    b"\xfd7zXZ": "packed with xz. Unpack it",
    b"\x28\xb5\x2f\xfd": "packed with zstd. Unpack it",
}


def _as_windows_text(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeDecodeError)
    return error.object[error.start : error.end].decode("cp1252", "replace"), error.end


codecs.register_error("tictable.cp1252", _as_windows_text)


class _Gunzipped(io.RawIOBase):
    """A gzip file's content, as it is needed, with our own errors."""

    def __init__(self, file: IO[bytes]) -> None:
        import gzip

        self._content = gzip.GzipFile(fileobj=file, mode="rb")
        if _can_go_back(file):  # The last four bytes state the size, so a refusal need not wait.
            start = file.tell()
            file.seek(-min(4, file.seek(0, io.SEEK_END)), io.SEEK_END)
            self._check(int.from_bytes(file.read(4), "little"))
            file.seek(start)

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        import zlib

        try:
            data = self._content.read1(len(buffer))
        except (EOFError, OSError, zlib.error):
            raise BadRequestError("The gzip file is cut short or damaged.") from None
        self._check(self._content.tell())
        buffer[: len(data)] = data
        return len(data)

    def _check(self, size: int) -> None:
        if size > MAX_GUNZIPPED:
            raise TooLargeError(
                f"The gzip file is cut short, or unpacks to more than {MAX_GUNZIPPED >> 30} GiB. "
                "Unpack a large one yourself: plain files have no limit."
            )


def _can_go_back(file: IO[bytes]) -> bool:
    try:
        return stat.S_ISREG(os.fstat(file.fileno()).st_mode)  # Windows calls even a pipe seekable.
    except io.UnsupportedOperation:
        return file.seekable()


def unpacked(file: IO[Any]) -> io.BufferedReader:
    """The file's bytes, through gzip if need be, in a form that can be peeked at."""
    data: io.BufferedReader = io.BufferedReader(file)  # type: ignore[arg-type]
    return io.BufferedReader(_Gunzipped(data)) if data.peek(2)[:2] == b"\x1f\x8b" else data


def decoded(data: io.BufferedReader) -> TextIO:
    """The text: UTF-8, UTF-16 or UTF-32, with Windows-1252 for bytes that are not UTF-8."""
    start = data.peek(4)
    for signature, kind in _OTHER_FILES.items():
        if start.startswith(signature):
            raise BadRequestError(f"The file is {kind} first.")
    if start[:4] in (codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE):
        encoding = "utf-32"
    elif start[:2] in (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE):
        encoding = "utf-16"
    elif 0 in start[:2]:
        encoding = "utf-16-le" if start[0] else "utf-16-be"
    else:
        return io.TextIOWrapper(data, "utf-8-sig", "tictable.cp1252")
    return io.TextIOWrapper(data, encoding, "replace")


def pieces_of(text: TextIO) -> Iterator[str]:
    """The lines with their ends. One past MAX_LINE comes in pieces, so memory stays bounded."""
    while piece := text.readline(MAX_LINE + 1):
        yield piece


def numbered_lines(pieces: Iterable[str], first: int) -> Iterator[Line]:
    """Each line's first piece, numbered from ``first``."""
    number, starts_line = first, True
    for piece in pieces:
        if starts_line:
            yield number, piece.removesuffix("\n").rstrip("\x1a")  # Old tools end with Ctrl-Z.
            number += 1
        starts_line = piece.endswith("\n")
