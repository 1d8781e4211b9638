"""Finding the board's columns in a table, from its header if it has one and from its values."""

import re
from collections.abc import Callable, Sequence
from itertools import groupby, pairwise
from statistics import mode
from typing import NamedTuple

from tictable._errors import BadRequestError, quote
from tictable._reading.board import USUAL_GAMES
from tictable._reading.board.signs import is_sign, is_written_empty, meaning
from tictable._reading.files.header import (
    BOARD_NAMES,
    FEWEST_SQUARES,
    GAME_NAMES,
    TURN_NAMES,
    Rows,
    find_header,
    is_blank,
    plain_name,
)
from tictable._reading.files.record import is_board
from tictable._rules.game import Game

#: Columns whose values may look like squares.
_LABEL_NAME = re.compile(
    r"id|index|no?|row|line|y|class|label|target|winner|win|result|outcome|score|value|player|"
    r"(best|next)?move|best|notes?|comments?|unnamed0"
)
_PLACE_NAME = re.compile(r"(top|middle|bottom|[tmb])(left|middle|cent(?:er|re)|right|[lmcr])\w*")
_COLUMN_FIRST = re.compile(r"(c|col|column|x)[0-9]+(r|row|y)[0-9]+")
_THIRDS = {"t": 0, "l": 0, "m": 1, "c": 1, "b": 2, "r": 2}
_LIKE_A_GAME_ID = re.compile(r"\s*[0-9]+\s*[x×]|.*mis[eè]re", re.IGNORECASE)


class Columns(NamedTuple):
    """Where things are in a row, counting from 0, and what the file's rows are like."""

    board: Sequence[int]
    turn: int | None
    game: int | None
    header: list[str]
    first_row: int
    width: int
    #: Whether an empty square is a blank field, so that a blank row can be the empty board.
    has_blank_squares: bool


def find_columns(rows: Rows, game: Game | None, chosen: str | None) -> Columns | None:
    """None if these rows are no table of boards. Raises BadRequestError if it is unclear."""
    chosen_names = [name for name in [plain_name(chosen or "")] if name and not name.isdigit()]
    header, first_row = find_header(rows, game, [*BOARD_NAMES, *chosen_names])
    names = list(map(plain_name, header))
    data = [row for row in rows[first_row:] if not is_blank(row)]
    board = _chosen_columns(chosen, names) if chosen else _board_columns(data, names, game)
    if board is None:
        return None

    game_column = _named(names, GAME_NAMES)
    if game_column is not None and not any(map(_LIKE_A_GAME_ID.match, _values(data, game_column))):
        game_column = None  # Perhaps a game's number.
    width = len(header) or mode([*map(len, data), 0])
    squares = [field for column in board for field in _values(data, column)]
    # Where rows have an id or a label, the empty board would have one too.
    is_bare = any(is_blank([f for n, f in enumerate(row) if n not in board]) for row in data)
    blanks = len(board) > 1 and is_bare and not _has_written_empties(squares)
    return Columns(board, _named(names, TURN_NAMES), game_column, header, first_row, width, blanks)


def _board_columns(data: Rows, names: list[str], game: Game | None) -> Sequence[int] | None:
    named = _named(names, BOARD_NAMES)
    if named is not None and any(is_board(field, game) for field in _values(data, named)):
        return [named]
    if squares := _square_columns(data, names, game):
        return _in_reading_order(squares, names)
    fallback = [named or 0] if named is not None or not data else None
    return _board_column(data, game) or fallback


def _square_columns(data: Rows, names: list[str], game: Game | None) -> range | None:
    """The longest run of columns that hold one square each."""
    written_empties = _has_written_empties([field for row in data for field in row])
    sizes = [game.size] if game else list(USUAL_GAMES)

    def is_square(column: int) -> bool:
        name = names[column] if column < len(names) else ""
        if _LABEL_NAME.fullmatch(name) or name in TURN_NAMES + GAME_NAMES or (names and not name):
            return False
        values = _values(data, column)
        if not names and written_empties and 2 * sum(map(bool, values)) < len(values):
            return False  # Spreadsheets save the unused columns at the edges too.
        return _mostly(data, column, is_sign)

    width = max(map(len, data), default=0)
    runs = [list(run) for square, run in groupby(range(width), is_square) if square]
    run = max(runs, key=len, default=[])
    if len(run) < FEWEST_SQUARES:
        return None
    if names:  # Labels may look like squares, but are not named like them.
        alike = max((list(n) for _, n in groupby(run, lambda n: _family(names[n]))), key=len)
        run = alike if len(alike) >= FEWEST_SQUARES else run
    elif len(run) - 1 in sizes and _counts_up([row[run[0]] for row in data if len(row) > run[-1]]):
        run = run[1:]
    if len(run) not in sizes:
        wanted = f"{game.id} has {game.size}" if game else "a board without --game has 9, 12 or 16"
        raise BadRequestError(
            f"Columns {run[0] + 1} to {run[-1] + 1} look like {len(run)} squares, but {wanted}. "
            f"Say which columns hold the board, such as --columns {run[0] + 1}-{run[0] + sizes[0]}."
        )
    return range(run[0], run[-1] + 1)


def _has_written_empties(fields: list[str]) -> bool:
    return any(is_written_empty(field) or meaning(field) == 0 for field in fields)


def _family(name: str) -> str:
    """What the names of one board's columns have in common."""
    if _PLACE_NAME.fullmatch(name):
        return "place"
    return re.sub("^[a-z](?=#?$)", "@", re.sub("[0-9]+", "#", name))


def _in_reading_order(columns: range, names: list[str]) -> Sequence[int]:
    """The columns, sorted by their names if those say plainly where each square is."""
    places: dict[tuple[int, ...], int] = {}
    stems = set()
    for column in columns if names else ():
        if named := _PLACE_NAME.fullmatch(names[column]):
            row, col = (_THIRDS[part[0]] for part in named.groups())
            places[row, col] = column
        else:
            numbers = tuple(map(int, re.findall("[0-9]{1,4}", names[column])))
            places[numbers[::-1] if _COLUMN_FIRST.search(names[column]) else numbers] = column
            stems.add(re.sub("[0-9]", "", names[column]))
    if len(places) != len(columns) or len(stems) > 1:
        return columns
    return [places[place] for place in sorted(places)]


def _counts_up(values: list[str]) -> bool:
    numbers = [int(value) for value in values if re.fullmatch(r"\s*[0-9]{1,9}\s*", value)]
    return len(numbers) == len(values) > 2 and all(a < b for a, b in pairwise(numbers))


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


def _values(data: Rows, column: int) -> list[str]:
    """A column's fields, from the rows that reach it."""
    return [row[column] for row in data if column < len(row)]


def _mostly(data: Rows, column: int, test: Callable[[str], bool]) -> bool:
    passed = sum(map(test, _values(data, column)))
    return passed > 0 and 2 * passed >= len(data)
