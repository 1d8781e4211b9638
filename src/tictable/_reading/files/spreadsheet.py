"""Reading boards from CSV, with any usual delimiter."""

import csv
import re
from collections.abc import Iterable, Iterator
from itertools import islice

from tictable._errors import BadRequestError
from tictable._reading.files.columns import Columns, find_columns
from tictable._reading.files.header import BOARD_NAMES, is_blank, plain_name
from tictable._reading.files.record import Record, is_board, is_remark
from tictable._rules.game import Game
from tictable._text import counted

_DELIMITERS = ",;\t|"
_DECLARATION = re.compile(r'"?sep=(.)"?\s*', re.IGNORECASE)
_MARKDOWN_RULE = re.compile(r"\|( ?:?-{3,}:? ?\|)+")
_MAX_ROW_LINES = 20  # A drawn board in one quoted field takes up to 17.

#: The number of a row's first line, that row as typed, and its fields.
_Row = tuple[int, str, list[str]]


def spreadsheet_records(
    sample: list[str], lines: Iterable[str], game: Game | None, chosen: str | None
) -> Iterator[Record] | None:
    """The records in ``lines``, which start with ``sample``; or None if that shows no table."""
    delimiter = _delimiter(sample)
    lines = ("\n" if _DECLARATION.fullmatch(line) else line for line in lines)
    rows = [fields for _, _, fields in _rows(sample, delimiter)]
    rows[0] = [] if _DECLARATION.fullmatch(sample[0]) else rows[0]
    columns = find_columns(rows, game, chosen)
    if columns is None:
        return None
    if not columns.header and not chosen:
        # Lines in mixed forms are each read for themselves, if more of them work that way.
        as_lines = sum(is_board(line, game) for line in sample if line.strip(" \n" + _DELIMITERS))
        as_rows = sum(is_board(_board(row, columns), game) for row in rows if not is_blank(row))
        if as_lines > as_rows or (as_lines == as_rows and columns.width == 1):
            return None
    return _records(_rows(lines, delimiter), columns)


def _delimiter(sample: list[str]) -> str:
    """The declared delimiter, or else the one that most lines have, or else the most frequent."""
    if declared := _DECLARATION.fullmatch(sample[0]):
        return declared[1]
    if plain_name(sample[0]) in BOARD_NAMES and not set(sample[0]) & set(_DELIMITERS):
        return "\x1f"  # There is one column, so any separators belong to the boards.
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
    needed = max(columns.board) + 1
    blank_rows: list[Record] = []  # Empty boards if more rows follow, and padding otherwise.
    for index, (line, typed, fields) in enumerate(islice(rows, columns.first_row, None)):
        if index == 0 and columns.header and _MARKDOWN_RULE.fullmatch(typed):
            continue
        board = _board(fields, columns)
        if is_blank(fields) and not (isinstance(board, str) and is_board(board, None)):
            if columns.has_blank_squares and len(fields) >= needed:
                blank_rows.append(Record(line, typed, board))
            continue
        if fields == columns.header or (is_remark(typed) and len(fields) < max(2, needed)):
            continue
        yield from blank_rows
        blank_rows.clear()
        # A field too many or too few would shift the squares.
        is_long = len(columns.board) > 1 and not is_blank(fields[max(columns.width, needed) :])
        if is_long or len(fields) < needed:
            fault = (
                f"The row has {counted(len(fields), 'column')}, not {max(columns.width, needed)}."
            )
            yield Record(line, typed, error=BadRequestError(fault))
            continue
        turn, game = (
            None if column is None or column >= len(fields) else fields[column].strip() or None
            for column in (columns.turn, columns.game)
        )
        yield Record(line, typed, board, turn, game)


def _board(fields: list[str], columns: Columns) -> object:
    squares = [fields[column] for column in columns.board if column < len(fields)]
    return squares[0] if len(squares) == 1 else squares
