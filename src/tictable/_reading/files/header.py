"""Telling a table's title and header from its rows of boards."""

import re
from collections.abc import Collection

from tictable._reading.board.signs import is_sign, meaning, visible
from tictable._reading.files.record import is_board, is_remark
from tictable._rules.game import Game
from tictable._rules.ids import MIN_SIDE

BOARD_NAMES = ("board", "boards", "position", "positions", "state", "boardstate", "grid")
TURN_NAMES = ("turn", "tomove", "sidetomove", "playertomove", "nextplayer", "currentplayer", "side")
GAME_NAMES = ("game",)
FEWEST_SQUARES = MIN_SIDE**2

Rows = list[list[str]]


def plain_name(name: str) -> str:
    return re.sub(r"[\W_]", "", visible(name).lower())


def is_blank(row: list[str]) -> bool:
    return not any(map(str.strip, row))


def find_header(rows: Rows, game: Game | None, known: Collection[str]) -> tuple[list[str], int]:
    """The header (empty if there is none), and the number of rows that come before the data.

    A row that is not plainly a title or a header counts as data, so that a bad one is reported.
    """
    first_board = next((n for n, row in enumerate(rows) if _holds_board(row, game)), len(rows))
    above = [n for n in range(first_board) if not is_remark(",".join(rows[n]))]
    width = max(map(len, rows[first_board:]), default=0)
    named = [n for n in above if set(map(plain_name, rows[n])) & set(known)]
    likely = [n for n in above if _is_header(rows[n], rows[first_board:], width)]
    if named or likely:
        place = named[-1] if named else max(likely, key=lambda n: sum(map(bool, rows[n])))
        return rows[place], place + 1
    titles = [n for n in above if _is_title(rows[n], rows[n + 1 :], width)]
    skipped = max(titles, default=-1) + 1
    while titles and skipped < first_board and is_blank(rows[skipped]):
        skipped += 1
    return [], skipped


def _holds_board(row: list[str], game: Game | None) -> bool:
    if is_blank(row) or _is_numbering(row):
        return False
    signs = [field for field in row if is_sign(field)]
    written = sum(bool(field.strip()) for field in signs)
    words = len(row) - len(signs)
    has_squares = len(signs) >= FEWEST_SQUARES and (_has_mark(signs) or written > words)
    return has_squares or any(is_board(field, game) for field in row)


def _is_numbering(row: list[str]) -> bool:
    """Whether the row numbers its columns, as pandas does when they have no names."""
    numbers = ",".join(map(str.strip, row))
    return "1,2,3,4,5,6,7,8" in numbers and not _has_mark(row[:FEWEST_SQUARES])


def _has_mark(fields: list[str]) -> bool:
    return any(meaning(field) in ("X", "O") for field in fields)


def _is_header(row: list[str], data: Rows, width: int) -> bool:
    words = [field for field in row if not is_sign(field)]
    filled = sum(bool(field.strip()) for field in data[0]) if data else FEWEST_SQUARES
    fits = len(words) >= max(2, filled - 2) and width != 1
    return _is_numbering(row) or (fits and all(map(_is_name, words)))


def _is_title(row: list[str], below: Rows, width: int) -> bool:
    """Words in the first cell alone, in a row that a spreadsheet padded or above a blank one."""
    stands_apart = len(row) == width or (bool(below) and is_blank(below[0]))
    is_prose = len(re.findall(r"[^\W\d]{2,}", "".join(row[:1]))) > 1
    return width > 1 and stands_apart and is_prose and is_blank(row[1:])


def _is_name(field: str) -> bool:
    """Whether a field could name a column, and is no attempt at a board or a missing value."""
    signs = sum(char in "xXoO.-_" for char in field)
    is_board_like = len(field) >= MIN_SIDE and 2 * signs > len(field)
    return not is_board_like and not re.fullmatch(r"[\W\d]*|#?n/a", field.strip().lower())
