"""Evaluating many positions in one request."""

from collections import Counter

from tictable._analysis.open_tables import OpenTables
from tictable._analysis.table import Table
from tictable._errors import (
    BadRequestError,
    DamagedTableError,
    InputError,
    TictableError,
    TooLargeError,
    problem_for,
    quote,
)
from tictable._json import to_json
from tictable._reading.batch import board_and_turn
from tictable._reading.board import read_board
from tictable._rules.game import Game
from tictable._rules.ids import parse_game
from tictable._rules.position import Mark
from tictable._storage.reader import MAX_BATCH

from ._answers import answer


def batch_json(open_tables: OpenTables, positions: object, game_id: object) -> str:
    """The answer to a batch. A bad position gives a problem in its place."""
    if not isinstance(positions, list):
        raise BadRequestError(f"positions must be a list, not {quote(positions)}.")
    if len(positions) > MAX_BATCH:
        raise _too_many(len(positions), MAX_BATCH, "A batch")
    named = None if game_id in (None, "") else parse_game(game_id)
    # Each table is fetched once, so that one batch never mixes an old file with a new one.
    tables: dict[Game, Table | TictableError] = {named: open_tables.table(named)} if named else {}

    questions: list[tuple[Table, str, Mark | None] | TictableError] = []
    for position in positions:
        try:
            board, turn = board_and_turn(position)
            game, canonical = read_board(board, named)
            if game not in tables:
                tables[game] = _table_or_error(open_tables, game)
            table = tables[game]
            questions.append((table, canonical, turn) if isinstance(table, Table) else table)
        except InputError as error:
            questions.append(error.with_traceback(None))
    damage = [table for table in tables.values() if isinstance(table, DamagedTableError)]
    # If any table is sound, its positions are still answered.
    if damage and len(damage) == len(tables):
        raise damage[0]
    for table, count in Counter(q[0] for q in questions if isinstance(q, tuple)).items():
        if count > table.batch_limit:
            raise _too_many(count, table.batch_limit, f"A batch on {table.game}")

    return f'{{"results":[{",".join(map(_result_json, questions))}]}}'


def _table_or_error(open_tables: OpenTables, game: Game) -> Table | TictableError:
    try:
        return open_tables.table(game)
    except TictableError as error:
        return error


def _result_json(question: tuple[Table, str, Mark | None] | TictableError) -> str:
    if isinstance(question, TictableError):
        return to_json({"error": problem_for(question)})
    try:
        return answer(*question)
    except InputError as error:
        return _result_json(error)


def _too_many(count: int, limit: int, what: str) -> TooLargeError:
    return TooLargeError(f"{what} takes up to {limit:,} positions, and this one has {count:,}.")
