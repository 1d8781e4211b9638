"""Reading a file of boards: CSV, JSON Lines, or one board to a line. See docs/boards.md."""

import json
import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import IO, Any

from tictable._errors import BadRequestError, TooLargeError
from tictable._reading.files.header import BOARD_NAMES, GAME_NAMES, TURN_NAMES, plain_name
from tictable._reading.files.record import Record, is_board, is_remark
from tictable._reading.files.spreadsheet import spreadsheet_records
from tictable._reading.files.text import MAX_LINE, bounded_lines, decoded
from tictable._rules.game import Game

__all__ = ["Record", "read_records"]

_SAMPLE_LINES = 200
_JSON_OBJECT = re.compile(r"""\s*\{\s*["'][^"']*["']\s*:""")


def read_records(file: IO[Any], game: Game | None, columns: str | None = None) -> Iterator[Record]:
    """Stream a file's boards. Its first lines decide its form. Raises BadRequestError."""
    rest = bounded_lines(decoded(file))
    sample = list(islice(rest, _SAMPLE_LINES))
    lines = chain(sample, rest)
    written = [line.rstrip("\n") for line in sample if not _is_skipped(line)]
    if not written:
        raise BadRequestError("The file has no boards.")
    if written[0].strip() in ("[", "{"):
        raise BadRequestError("The file is one JSON document. Write one board to a line instead.")
    brackets = sum(line.lstrip().startswith(("[", "{")) for line in written)
    has_header = written[0].strip(' "').lower() in BOARD_NAMES
    is_listed = 2 * brackets >= len(written) and not has_header
    records = (
        None if is_listed and not columns else spreadsheet_records(sample, lines, game, columns)
    )
    return _line_records(lines, game) if records is None else records


def _is_skipped(line: str) -> bool:
    """Whether a line is blank or a comment. Nine spaces are a board."""
    if line.strip():
        return is_remark(line)
    return "\t" in line or not is_board(line, None)


def _line_records(lines: Iterable[str], game: Game | None) -> Iterator[Record]:
    for number, line in enumerate(lines, start=1):
        typed = line.rstrip("\n")
        if _is_skipped(line) and not (game and is_board(typed, game)):
            continue
        if len(typed) > MAX_LINE:
            error = TooLargeError(f"The line is longer than {MAX_LINE:,} characters.")
            yield Record(number, typed, error=error)
        elif _JSON_OBJECT.match(typed):
            yield _json_record(number, typed)
        else:
            yield Record(number, typed, typed)


def _json_record(number: int, typed: str) -> Record:
    try:
        fields = {plain_name(name): value for name, value in json.loads(typed).items()}
    except (ValueError, RecursionError) as error:
        reason = error.msg if isinstance(error, json.JSONDecodeError) else "it is past a limit"
        return Record(number, typed, error=BadRequestError(f"The line is not JSON: {reason}."))
    board, turn, game = (
        next((fields[name] for name in names if name in fields), None)
        for names in (BOARD_NAMES, TURN_NAMES, GAME_NAMES)
    )
    if board is None:
        return Record(number, typed, error=BadRequestError('The object has no "board".'))
    game = game or None if isinstance(game, str) else None  # A number is no game id.
    return Record(number, typed, board, None if turn == "" else turn, game)
