"""Finding the columns of a table that has one for each square."""

from collections.abc import Sequence
from itertools import groupby

from tictable._reading.board import USUAL_GAMES
from tictable._reading.board.signs import is_written_empty, meaning
from tictable._reading.files.cells import FEWEST_SQUARES, Cells
from tictable._reading.files.evidence import UnclearError, counts_up, most
from tictable._reading.files.header import Rows, Sheet, is_blank
from tictable._reading.files.names import family, in_named_order, is_label, shape_of
from tictable._rules.ids import MAX_SQUARES, is_playable_shape, parse_game


def square_columns(sheet: Sheet, cells: Cells) -> Sequence[int] | None:
    """The columns in reading order, or None if there are none. Raises UnclearError."""
    run = _longest_run(sheet, cells)
    if len(run) < FEWEST_SQUARES:
        return None
    if not sheet.header:
        return _board_within(run, sheet.data, cells)
    names = sheet.header
    # Labels may look like squares, but are not named like them.
    alike = max((list(n) for _, n in groupby(run, lambda n: family(names[n]))), key=len)
    if len(alike) >= FEWEST_SQUARES:
        run = alike
    if not shape_of([names[n] for n in run]):
        run = _board_within(run, sheet.data, cells)
    return in_named_order(run, sheet.header)


def _longest_run(sheet: Sheet, cells: Cells) -> list[int]:
    """Of neighbouring columns in which most rows have one square."""
    header = sheet.header
    data = sheet.data or [r.fields for r in sheet.sample if is_blank(r.fields)]  # Empty boards.
    writes_empties = any(is_written_empty(f) or meaning(f) == 0 for row in data for f in row)

    def holds_squares(column: int) -> bool:
        if header and is_label(header[column]) and not _continues_alphabet(header, column):
            return False
        fields = [row[column] if column < len(row) else None for row in data]
        has_marks = any(field and meaning(field) in ("X", "O") for field in fields)
        is_used = has_marks or most(field and field.strip() for field in fields)
        if writes_empties and not header and not is_used:
            return False  # Spreadsheets save the unused columns at the edges too.
        return most(field is not None and cells.is_square(field) for field in fields)

    width = len(header) or max(map(len, data), default=0)
    runs = [list(run) for holds, run in groupby(range(min(width, 1000)), holds_squares) if holds]
    return max(runs, key=len, default=[])


def _continues_alphabet(header: list[str], column: int) -> bool:
    return "".join(header[max(0, column - 1) : column + 1]).lower() in ("mn", "xy")


def _board_within(run: list[int], data: Rows, cells: Cells) -> list[int]:
    """The part of a run that is the board. An id before it or labels after it may look the same."""
    sizes = [cells.game.size] if cells.game else list(USUAL_GAMES)
    rows = [row for row in data if len(row) > run[-1]]

    def boards(columns: list[int]) -> list[tuple[str, ...]]:
        return [tuple(row[columns[0] : columns[-1] + 1]) for row in rows]

    def is_always_possible(columns: list[int]) -> bool:
        return all(map(cells.is_possible, boards(columns)))

    if len(run) - 1 in sizes and counts_up([row[run[0]].strip() for row in rows]):
        return run[1:]
    if len(run) in sizes and most(map(cells.is_possible, boards(run))):
        return run
    starts = range(min(len(run), MAX_SQUARES))
    parts = [run[n : n + size] for n in starts for size in sizes if n + size <= len(run) != size]
    readable = [part for part in parts if most(map(cells.is_board, boards(part)))]
    possible = list(filter(is_always_possible, readable))
    stands_out = len(readable) == 1 or (possible and possible == readable[:1])

    if len(run) in sizes and (not readable or most(map(cells.is_board, boards(run)))):
        if run[: sizes[0]] not in possible:
            return run  # Its rows will say what is wrong with them.
    elif stands_out and (cells.game or not _is_larger_board(boards(run), cells)):
        return readable[0]
    first = (possible or readable or [list(range(run[0], run[0] + sizes[0]))])[0]
    raise UnclearError(
        f"Columns {run[0] + 1} to {run[-1] + 1} look like {len(run)} squares, but "
        f"{_objection(len(run), cells)}. "
        f"Say which columns hold the board, such as --columns {first[0] + 1}-{first[-1] + 1}."
    )


def _is_larger_board(boards: list[tuple[str, ...]], cells: Cells) -> bool:
    """Whether the whole run could be boards of a game that needs --game, such as 5x5."""
    size = len(boards[0])
    shapes = [(rows, size // rows) for rows in range(1, size) if size % rows == 0]
    games = [parse_game(f"{r}x{c}k{max(r, c)}") for r, c in shapes if is_playable_shape(r, c)]
    return any(all(cells.is_possible(board, game) for board in boards) for game in games)


def _objection(size: int, cells: Cells) -> str:
    if cells.game:
        return f"{cells.game.id} has {cells.game.size}"
    if size in USUAL_GAMES:
        return f"no game of {USUAL_GAMES[size].id} reaches most of those boards"
    return "a board without --game has 9, 12 or 16"
