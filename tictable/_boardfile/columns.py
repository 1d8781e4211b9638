"""Finding the board's columns in a table, from its header if it has one and from its values."""

import re
from collections.abc import Callable, Sequence
from itertools import groupby
from typing import NamedTuple

from tictable._boardfile.record import is_board
from tictable._errors import BadRequestError, quote
from tictable._game import MIN_SIDE, Game, parse_game
from tictable._notation import USUAL_GAMES
from tictable._notation.signs import is_sign, is_written_empty, meaning, visible

BOARD_NAMES = ("board", "boards", "position", "positions", "state", "boardstate", "grid")
TURN_NAMES = ("turn", "tomove", "sidetomove", "playertomove", "nextplayer")
GAME_NAMES = ("game",)

#: Columns whose values may look like squares.
_LABEL_NAME = re.compile(
    r"id|index|no?|row|line|y|class|label|target|winner|win|result|outcome|score|value|player|"
    r"(best|next)?move|best|notes?|comments?|unnamed0"
)
_PLACE_NAME = re.compile(r"(top|middle|bottom|[tmb])(left|middle|cent(?:er|re)|right|[lmcr])\w*")
_THIRDS = {"t": 0, "l": 0, "m": 1, "c": 1, "b": 2, "r": 2}
_FEWEST_SQUARES = MIN_SIDE**2

Rows = list[list[str]]


class Columns(NamedTuple):
    """Where things are in a row, counting from 0, and the first row that holds a board."""

    board: Sequence[int]
    turn: int | None
    game: int | None
    first_row: int
    header: list[str]


def plain_name(name: str) -> str:
    return re.sub(r"[\W_]", "", visible(name).lower())


def is_blank(row: list[str]) -> bool:
    return not any(map(str.strip, row))


def find_columns(rows: Rows, game: Game | None, chosen: str | None) -> Columns | None:
    """None if these rows are no table of boards. Raises BadRequestError if it is unclear."""
    first_row = next((n for n, row in enumerate(rows) if _holds_board(row, game)), len(rows))
    headers = [n for n, row in enumerate(rows[:first_row]) if _is_header(row, rows[first_row:])]
    # Titles may stand above a header, but a bad row below it is to be reported.
    named = [n for n in headers if set(map(plain_name, rows[n])) & set(BOARD_NAMES)]
    header_row = (named or headers or [-1])[-1]
    header = rows[header_row] if headers else []
    if headers or first_row == len(rows):
        first_row = header_row + 1
    else:
        first_row = next(n for n, row in enumerate(rows) if n == first_row or _is_attempt(row))
    names = list(map(plain_name, header))
    data = [row for row in rows[first_row:] if not is_blank(row)]

    game_column = _named(names, GAME_NAMES)
    if game_column is not None and not _mostly(data, game_column, _is_game_id):
        game_column = None  # Perhaps a game's number.
    if chosen:
        board: Sequence[int] | None = _chosen_columns(chosen, names)
    elif (column := _named(names, BOARD_NAMES)) is not None:
        board = range(column, column + 1)
    elif squares := _square_columns(data, names, game):
        board = _in_reading_order(squares, names)
    else:
        board = _board_column(data, game) if data else range(1)
    if board is None:
        return None
    return Columns(board, _named(names, TURN_NAMES), game_column, first_row, header)


def _holds_board(row: list[str], game: Game | None) -> bool:
    if is_blank(row) or _is_numbering(row):
        return False
    signs = [field for field in row if is_sign(field)]
    written = sum(bool(field.strip()) for field in signs)
    words = len(row) - len(signs)
    has_squares = len(signs) >= _FEWEST_SQUARES and (written > words or _has_mark(signs))
    return has_squares or any(is_board(field, game) for field in row)


def _has_mark(fields: list[str]) -> bool:
    return any(meaning(field) in ("X", "O") for field in fields)


def _is_numbering(row: list[str]) -> bool:
    """Whether the row numbers its columns, as pandas does when they have no names."""
    text = ",".join(field.strip() for field in row)
    return "1,2,3,4,5,6,7,8" in text


def _is_header(row: list[str], data: Rows) -> bool:
    names = [name for name in map(plain_name, row) if name]
    if set(names) & set(BOARD_NAMES) or _is_numbering(row):
        return True
    words = [name for name in names if not is_sign(name)]
    width = sum(bool(field.strip()) for field in data[0]) if data else _FEWEST_SQUARES
    return len(words) >= max(2, width - 2) and not _is_attempt(row)


def _is_attempt(row: list[str]) -> bool:
    """Whether a row that holds no board was meant to, and so is no title or header."""
    signs = [field for field in row if field.strip() and is_sign(field)]
    return len(signs) > len(row) // 2 or any(map(_is_mostly_signs, row))


def _is_mostly_signs(field: str) -> bool:
    return len(field) >= MIN_SIDE and 2 * sum(char in "xXoO.-_" for char in field) > len(field)


def _square_columns(data: Rows, names: list[str], game: Game | None) -> range | None:
    """The longest run of columns that hold one square each."""
    written_empties = any(is_written_empty(field) or field == "0" for row in data for field in row)

    def is_square(column: int) -> bool:
        name = names[column] if column < len(names) else ""
        if _LABEL_NAME.fullmatch(name) or name in TURN_NAMES + GAME_NAMES or (names and not name):
            return False
        values = [row[column] for row in data if column < len(row)]
        if not names and written_empties and 2 * sum(map(bool, values)) < len(values):
            return False  # Spreadsheets save the unused columns at the edges too.
        if len(values) > 2 and _counts_up(values):
            return False
        return _mostly(data, column, is_sign)

    width = max(map(len, data), default=0)
    runs = [list(run) for square, run in groupby(range(width), is_square) if square]
    run = max(runs, key=len, default=[])
    if len(run) < _FEWEST_SQUARES:
        return None
    if len(run) not in ([game.size] if game else USUAL_GAMES):
        wanted = f"{game.id} has {game.size}" if game else "a board without --game has 9, 12 or 16"
        last = run[0] + (game.size if game else _FEWEST_SQUARES)
        raise BadRequestError(
            f"Columns {run[0] + 1} to {run[-1] + 1} look like {len(run)} squares, but {wanted}. "
            f"Say which columns hold the board, such as --columns {run[0] + 1}-{last}."
        )
    return range(run[0], run[-1] + 1)


def _in_reading_order(columns: range, names: list[str]) -> Sequence[int]:
    """The columns, sorted by their names if those say plainly where each square is."""
    places: dict[tuple[int, ...], int] = {}
    stems = set()
    for column in columns if names else ():
        if named := _PLACE_NAME.fullmatch(names[column]):
            row, col = (_THIRDS[part[0]] for part in named.groups())
            places[row, col] = column
        else:
            places[tuple(map(int, re.findall("[0-9]{1,4}", names[column])))] = column
            stems.add(re.sub("[0-9]", "", names[column]))
    if len(places) != len(columns) or len(stems) > 1:
        return columns
    return [places[place] for place in sorted(places)]


def _counts_up(values: list[str]) -> bool:
    first = meaning(values[0])
    numbers = range(first, first + len(values)) if isinstance(first, int) else ()
    return [value.strip() for value in values] == list(map(str, numbers))


def _board_column(data: Rows, game: Game | None) -> range | None:
    """The one column that holds whole boards."""
    found = [
        column
        for column in range(max(map(len, data), default=0))
        if _mostly(data, column, lambda field: is_board(field, game))
    ]
    if len(found) > 1:
        raise BadRequestError(
            f"Columns {found[0] + 1} and {found[1] + 1} both hold boards. "
            f"Choose one, such as --columns {found[0] + 1}."
        )
    return range(found[0], found[0] + 1) if found else None


def _chosen_columns(chosen: str, names: list[str]) -> range:
    def place(name: str) -> int | None:
        if re.fullmatch(r"\s*[1-9][0-9]{0,3}\s*", name):
            return int(name) - 1
        return _named(names, (plain_name(name),))

    splits = [(chosen[:n], chosen[n + 1 :]) for n, char in enumerate(chosen) if char in "-:"]
    for first, last in [(chosen, chosen), *splits]:
        start, end = place(first), place(last)
        if start is not None and end is not None and start <= end:
            return range(start, end + 1)
    raise BadRequestError(
        f"The file has no columns {quote(chosen)}. Give one column or FIRST-LAST, "
        "by the header's names or by numbers from 1."
    )


def _named(names: list[str], wanted: tuple[str, ...]) -> int | None:
    return next((names.index(name) for name in wanted if name in names), None)


def _mostly(data: Rows, column: int, test: Callable[[str], bool]) -> bool:
    passed = sum(column < len(row) and test(row[column]) for row in data)
    return passed > 0 and 2 * passed >= len(data)


def _is_game_id(field: str) -> bool:
    try:
        parse_game(field)
    except BadRequestError:
        return False
    return True
