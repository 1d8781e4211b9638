"""Reading boards from CSV, with any usual delimiter."""

import csv
import re
from collections.abc import Iterable, Iterator
from itertools import islice

from tictable._boardfile.columns import Columns, find_columns, is_blank
from tictable._boardfile.record import Record, is_board, is_remark
from tictable._errors import BadRequestError
from tictable._game import Game

_DELIMITERS = ",;\t|"
_DECLARATION = re.compile(r'"?sep=(.)"?\s*', re.IGNORECASE)
_MAX_ROW_LINES = 20  # A drawn board in one quoted field takes up to 17.

#: The number of a row's first line, that row as typed, and its fields.
_Row = tuple[int, str, list[str]]


def spreadsheet_records(
    sample: list[str], lines: Iterable[str], game: Game | None, chosen: str | None
) -> Iterator[Record] | None:
    """The records in ``lines``, which start with ``sample``; or None if that shows no table."""
    delimiter = _delimiter(sample)
    rows = [fields for _, _, fields in _rows(sample, delimiter)]
    columns = find_columns(rows, game, chosen)
    if columns is None:
        return None
    if not columns.header and not chosen:
        # Lines in mixed forms are each read for themselves, if more of them work that way.
        as_lines = sum(is_board(line, game) for line in sample if line.strip(" \n" + _DELIMITERS))
        as_rows = sum(is_board(_board(row, columns), game) for row in rows if not is_blank(row))
        if as_lines > as_rows:
            return None
    return _records(_rows(lines, delimiter), columns)


def _delimiter(sample: list[str]) -> str:
    """The declared delimiter, or else the one that most lines have, or else the most frequent."""
    if declared := _DECLARATION.fullmatch(sample[0]):
        return declared[1]
    bare = [re.sub(r'"[^"]*"', "", line) for line in sample]
    return max(
        _DELIMITERS,
        key=lambda sign: (
            sum(sign in line for line in bare),
            sum(line.count(sign) for line in bare),
        ),
    )


def _rows(lines: Iterable[str], delimiter: str) -> Iterator[_Row]:
    """Split lines into fields. A quote that is never closed spoils its own line and no other."""
    numbered = enumerate(lines, start=1)
    ahead: list[tuple[int, str]] = []
    while ahead := [*ahead, *islice(numbered, _MAX_ROW_LINES - len(ahead))]:
        reader = csv.reader((text for _, text in ahead), delimiter=delimiter, strict=True)
        try:
            fields, used = next(reader), reader.line_num
        except csv.Error:
            fields, used = ahead[0][1].rstrip("\n").split(delimiter), 1
        yield ahead[0][0], "".join(text for _, text in ahead[:used]).rstrip("\n"), fields
        del ahead[:used]


def _records(rows: Iterator[_Row], columns: Columns) -> Iterator[Record]:
    width = max(columns.board) + 1
    for index, (line, typed, fields) in enumerate(rows):
        if index < columns.first_row or fields == columns.header:
            continue
        board = _board(fields, columns)
        if is_blank(fields) and not (isinstance(board, str) and is_board(board, None)):
            continue
        if is_remark(typed):
            continue
        if len(fields) < width:
            error = BadRequestError(
                f"The row ends at column {len(fields)}, but the board needs {width} columns."
            )
            yield Record(line, typed, error=error)
            continue
        turn, game = (
            None if column is None or column >= len(fields) else fields[column].strip()
            for column in (columns.turn, columns.game)
        )
        yield Record(line, typed, board, turn, game)


def _board(fields: list[str], columns: Columns) -> object:
    squares = [fields[column] for column in columns.board if column < len(fields)]
    return squares[0] if len(squares) == 1 else squares
