"""Finding the column that says who is to move, and whether to believe it."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from tictable._errors import BadRequestError, InputError, quote
from tictable._reading.board.codes import Code
from tictable._reading.board.signs import meaning, plain_sign
from tictable._reading.files.columns import described, required_columns
from tictable._reading.files.evidence import looked_through
from tictable._reading.files.header import Sheet
from tictable._reading.files.names import (
    NEXT_NAMES,
    PLAYER_NAMES,
    TURN_NAMES,
    X_TO_MOVE_NAMES,
    named,
)
from tictable._reading.files.record import as_field
from tictable._reading.files.rows import Entry, by_key
from tictable._rules.ids import parse_game
from tictable._rules.position import OTHER, Mark

#: What each plain sign in the column stands for. None is nobody, as in a finished game.
_Sides = dict[str, Mark | None]

_LETTERS: _Sides = {"x": "X", "o": "O"}
_IS_X: _Sides = {"true": "X", "1": "X", "false": "O", "0": "O"}
_NO_TURN = ("", "-", "na", "n/a", "<na>")


class Turns(NamedTuple):
    entries: Iterator[Entry]
    #: The column that is used, if any.
    column: int | None = None
    #: Why a likely column is not.
    warning: str | None = None


def with_turns(
    entries: Iterator[Entry],
    sample: list[Entry],
    sheet: Sheet,
    code: Code | None,
    chosen: str | None,
) -> Turns:
    """The entries, each with the turn that its row gives. ``chosen`` may be ``none``."""
    if chosen is not None and chosen.lower() == "none":
        return Turns(entries)
    boards = [entry for entry in sample if entry.board]
    clear = named(sheet.header, TURN_NAMES)
    if chosen is not None:
        given = required_columns(chosen, sheet)[0]
        return _used(entries, given, _LETTERS | _numbers(_signs(boards, given), code))
    for column in (clear, named(sheet.header, NEXT_NAMES)):
        signs = _signs(boards, column)
        if column is not None and (signs & set(_LETTERS) or (column == clear and not signs)):
            return _used(entries, column, _LETTERS)

    if clear is None and (is_x := named(sheet.header, X_TO_MOVE_NAMES)) is not None:
        return _used(entries, is_x, _IS_X)

    player = named(sheet.header, PLAYER_NAMES)
    counts_moves = clear is not None and _counts_moves(boards, clear, sheet.header[clear])
    column = player if clear is None or (counts_moves and player is not None) else clear
    if column is None:
        return Turns(_used(entries, None, _LETTERS).entries)
    sides = _LETTERS | _numbers(_signs(boards, column), code)
    entries, objection = _checked(entries, column, sides)
    if objection is None:
        return _used(entries, column, sides)
    if column == clear and not counts_moves:
        return _used(entries, column, _LETTERS)  # Its rows will say what is wrong with them.
    name = quote(sheet.header[column].strip())
    why = "it counts the moves" if column == clear else objection
    return Turns(
        entries,
        warning=f"The column {name} was left out, as {why}. "
        f"If it is the side to move, give --turn-column {name}.",
    )


def unnamed_turn(sample: list[Entry], sheet: Sheet, board_columns: Sequence[int]) -> str | None:
    """A warning, if a column that was not used gives O the move where X would get it."""
    boards = [entry for entry in sample if entry.board]
    for column in range(min(sheet.width, 100)):
        if column in board_columns or not _signs(boards, column) <= set(_LETTERS):
            continue
        said = [
            (_due(e.game, e.board), _LETTERS.get(_sign(e.record.field(column)))) for e in boards
        ]
        if (None, "O") in said and not {("X", "O"), ("O", "X")} & set(said):
            return (
                f"X is taken to move on equal counts. If {described([column], sheet.header)} "
                f"is the side to move, give --turn-column {column + 1}."
            )
    return None


@lru_cache(256)
def _sign(field: str) -> str:
    mark = meaning(field)
    sign = mark.lower() if mark == "X" or mark == "O" else plain_sign(field)
    return "" if sign in _NO_TURN else sign


def _signs(boards: list[Entry], column: int | None) -> set[str]:
    return {_sign(entry.record.field(column)) for entry in boards} - {""}


def _numbers(signs: set[str], code: Code | None) -> _Sides:
    """Players are numbered as their marks are, or else from 0."""
    if code and signs <= set(code):
        return {code.x: "X", code.o: "O", code.empty or "": None}
    if "0" in signs and signs <= {"0", "1"}:
        return {"0": "X", "1": "O"}
    return {"1": "X", "2": "O", "-1": "O", "0": None}


def _counts_moves(boards: list[Entry], column: int, name: str) -> bool:
    """Whether a column has numbers that no player has, or the number of marks on each board."""
    numbered = [(_sign(entry.record.field(column)), entry.board) for entry in boards]
    if "player" in name.lower() or not all(sign.isdecimal() for sign, _ in numbered if sign):
        return False
    pairs = [(int(sign[:9]), len(board) - board.count(".")) for sign, board in numbered if sign]
    return any(number > 2 for number, _ in pairs) or all(n - marks in (0, 1) for n, marks in pairs)


@lru_cache(8192)
def _due(game_id: str, board: str) -> Mark | None:
    """Who is to move, if the board is possible and leaves no choice."""
    turns = []
    for turn in OTHER:
        try:
            turns.append(parse_game(game_id).turn_on(board, turn))
        except InputError:
            continue
    return turns[0] if len(turns) == 1 else None


def _checked(
    entries: Iterator[Entry], column: int, sides: _Sides
) -> tuple[Iterator[Entry], str | None]:
    """The entries, and what speaks against the whole column being the side to move, if anything."""
    objection: str | None = "no board with unequal counts shows what it means"

    def refutes(entry: Entry) -> bool:
        nonlocal objection
        sign = _sign(entry.record.field(column))
        if not (entry.board and sign):
            return False
        due = sides.get(sign) and _due(entry.game, entry.board)
        if sign not in sides:
            objection = f"it holds {quote(entry.record.field(column))}"
        elif due and due != sides[sign]:
            objection = f"it gives {sides[sign]} for {entry.board}, where {due} is to move"
        else:
            objection = None if due else objection
            return False
        return True

    entries = looked_through(entries, refutes)
    return entries, objection


def _used(entries: Iterator[Entry], column: int | None, sides: _Sides) -> Turns:
    def with_turn(entry: Entry) -> Entry:
        record = entry.record
        field = record.field(column)
        if not field and record.keyed:
            field = as_field(by_key(record, TURN_NAMES))
        if entry.error or not field or not (sign := _sign(field[:200])):
            return entry
        if sign in sides:
            return Entry(record, entry.game, entry.board, None, sides[sign], entry.order)
        fault = f"The turn must be X or O, not {quote(field)}. --turn-column none leaves it out."
        return Entry(record, error=BadRequestError(fault))

    return Turns(map(with_turn, entries), column)
