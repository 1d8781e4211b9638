"""Text to records. A format that announces itself is the only source; the rest are all offered."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import chain
from typing import IO, Any

from tictable._errors import BadRequestError
from tictable._reading.board.signs import is_sign
from tictable._reading.files.cells import Cells
from tictable._reading.files.evidence import SAMPLE_SIZE, most
from tictable._reading.files.formats import (
    arff,
    delimited,
    drawn,
    json_document,
    json_lines,
    spaced,
)
from tictable._reading.files.record import Record, Source
from tictable._reading.files.text import (
    MAX_LINE,
    Line,
    decoded,
    numbered_lines,
    pieces_of,
    unpacked,
)

_Reader = Callable[[Iterable[Line]], Iterator[Record]]


def sources_of(file: IO[Any], cells: Cells, sheet: str | None = None) -> Iterator[Source]:
    """The ways to read a file, the likeliest first. Raises an InputError if there is none."""
    data = unpacked(file)
    if data.peek(4).startswith(b"PK\x03\x04"):
        from tictable._reading.files.formats.workbook import sheets_of  # openpyxl is slow to load.

        yield from sheets_of(data, sheet)
        return
    if sheet is not None:
        raise BadRequestError("The file is no workbook, so it has no sheets.")

    rest = pieces_of(decoded(data))
    first_number, head, is_whole = _head(rest)
    if json_document.is_document(head, is_whole):
        yield json_document.source(chain(head, rest), first_number, cells)
        return
    sample = list(numbered_lines(head, first_number))
    lines = numbered_lines(chain(head, rest), first_number)
    written = [text for _, text in sample if text.strip() and not cells.is_remark(text)]
    if arff.is_arff(sample, is_whole):
        yield arff.source(lines)
    elif json_lines.is_json_lines(written):
        yield json_lines.source(lines, cells)
    else:
        for name, reader in _line_readers(written):
            shows_gaps = reader is not spaced.records
            yield Source(name, list(reader(sample)), reader(lines), shows_gaps=shows_gaps)
        if source := drawn.source(sample, is_whole, lines, cells):
            yield source


def _head(pieces: Iterator[str]) -> tuple[int, list[str], bool]:
    """The number of the first line that is not empty, the sample from there, and if that is all."""
    first_number, size = 1, 0
    head: list[str] = []
    for piece in pieces:
        if not head and piece == "\n":
            first_number += 1
            continue
        head.append(piece)
        size += len(piece)
        if len(head) == SAMPLE_SIZE or size > 4 * MAX_LINE:
            return first_number, head, False
    return first_number, head, True


def _line_readers(written: list[str]) -> list[tuple[str, _Reader]]:
    tables: list[tuple[str, _Reader]] = [
        (delimited.name_of(delimiter), partial(delimited.records, delimiter=delimiter))
        for delimiter in delimited.delimiters_in(written)
    ]
    others: list[tuple[str, _Reader]] = [
        ("one to a line", partial(delimited.records, delimiter=None)),
        ("fields parted by spaces", spaced.records),
    ]
    # A space is likelier to be an empty square than a gap, unless it follows every sign.
    is_gapped = most(" " in line and all(map(is_sign, line.split())) for line in written)
    return tables + (others[::-1] if is_gapped else others)
