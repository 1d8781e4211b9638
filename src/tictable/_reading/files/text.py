"""Decoding a file as editors, shells and spreadsheets save it."""

import codecs
import io
from collections.abc import Iterator
from typing import IO, Any, TextIO

from tictable._errors import BadRequestError

MAX_LINE = 1 << 16

_WORKBOOK_SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


def _as_windows_text(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeDecodeError)
    return error.object[error.start : error.end].decode("cp1252", "replace"), error.end


codecs.register_error("tictable.cp1252", _as_windows_text)


def decoded(file: IO[Any]) -> TextIO:
    """The file as text: UTF-8, UTF-16 or UTF-32, with Windows-1252 for bytes that are not UTF-8."""
    buffered = io.BufferedReader(file)  # type: ignore[type-var]
    start = buffered.peek(4)[:4]
    if start in _WORKBOOK_SIGNATURES:
        raise BadRequestError("The file is a workbook or an archive. Save it as CSV first.")
    if start in (codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE):
        encoding = "utf-32"
    elif start[:2] in (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE):
        encoding = "utf-16"
    elif 0 in start[:2]:
        encoding = "utf-16-le" if start[0] else "utf-16-be"
    else:
        return io.TextIOWrapper(buffered, "utf-8-sig", "tictable.cp1252")
    return io.TextIOWrapper(buffered, encoding, "replace")


def bounded_lines(text: TextIO) -> Iterator[str]:
    """Each line with its line end. One past MAX_LINE is cut there, so that memory stays bounded."""
    while line := text.readline(MAX_LINE + 1):
        rest = line
        while len(rest) > MAX_LINE and not rest.endswith("\n"):
            rest = text.readline(MAX_LINE + 1)
        yield line.removesuffix("\n").rstrip("\x1a") + "\n"  # Old Windows tools end with Ctrl-Z.
