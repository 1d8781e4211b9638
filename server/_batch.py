"""Evaluating many positions in one request."""

from collections import Counter
from collections.abc import Callable
from typing import IO, NamedTuple

from flask import request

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
from tictable._reading.batch import parts_of
from tictable._reading.board import read_board
from tictable._rules.game import Game
from tictable._rules.ids import parse_game
from tictable._rules.position import Mark, Order
from tictable._storage.reader import MAX_BATCH

from ._bodies import json_fields, whole_body
from ._clients import Client
from ._evaluations import answer
from ._pace import Pace
from ._turns import Turns

#: A batch within both of these counts as a lookup. The page asks so for a game's positions.
SMALL_BATCH_POSITIONS = 32
SMALL_BATCH_BYTES = 8192

_RESULTS_PER_PIECE = 200

_Question = tuple[Table, str, Mark | None, Order | None] | TictableError


class _Batch(NamedTuple):
    positions: list[object]
    game_id: object


def batch_answer(open_tables: OpenTables, batches: Turns, pace: Pace) -> list[bytes]:
    """The JSON for the request's batch, in pieces. A bad position gives a problem in its place."""
    with whole_body() as body:
        client = Client(request.environ)
        # A long body is parsed only in its turn, since it may take much more room after that.
        is_short = 0 < (request.content_length or 0) <= SMALL_BATCH_BYTES
        batch = _parsed(body) if is_short else None
        if batch and len(batch.positions) <= SMALL_BATCH_POSITIONS:
            pace.note_lookup()
            return _pieces(_questions(open_tables, batch, client.check), client.check)

        with batches.turn(client), pace.giving_way() as rest_if_due:

            def pause() -> None:
                client.check()
                rest_if_due()

            return _pieces(_questions(open_tables, batch or _parsed(body), pause), pause)


def _parsed(body: IO[bytes]) -> _Batch:
    fields = json_fields(body, ["positions"], ["game"])
    if not isinstance(fields["positions"], list):
        raise BadRequestError(f"positions must be a list, not {quote(fields['positions'])}.")
    return _Batch(fields["positions"], fields.get("game"))


def _questions(
    open_tables: OpenTables, batch: _Batch, pause: Callable[[], None]
) -> list[_Question]:
    positions, game_id = batch
    if len(positions) > MAX_BATCH:
        raise _too_many(len(positions), MAX_BATCH, "A batch")
    named = None if game_id in (None, "") else parse_game(game_id)
    # Each table is fetched once, so that one batch never mixes an old file with a new one.
    tables: dict[Game, Table | TictableError] = {named: open_tables.table(named)} if named else {}

    questions: list[_Question] = []
    for position in positions:
        pause()
        try:
            board, turn, order = parts_of(position)
            game, canonical = read_board(board, named)
            if game not in tables:
                tables[game] = _table_or_error(open_tables, game)
            table = tables[game]
            questions.append((table, canonical, turn, order) if isinstance(table, Table) else table)
        except InputError as error:
            questions.append(error.with_traceback(None))
    damage = [table for table in tables.values() if isinstance(table, DamagedTableError)]
    # If any table is sound, its positions are still answered.
    if damage and len(damage) == len(tables):
        raise damage[0]
    for table, count in Counter(q[0] for q in questions if isinstance(q, tuple)).items():
        if count > table.batch_limit:
            raise _too_many(count, table.batch_limit, f"A batch on {table.game}")
    return questions


def _pieces(questions: list[_Question], pause: Callable[[], None]) -> list[bytes]:
    """Answers are cached as JSON, so they are joined as text.

    That goes in pieces, as joining megabytes at one go would stop every other thread meanwhile.
    """
    pieces = [b'{"results":[']
    for first in range(0, len(questions), _RESULTS_PER_PIECE):
        results = []
        for question in questions[first : first + _RESULTS_PER_PIECE]:
            pause()
            results.append(_result_json(question))
        pieces.append((("," if first else "") + ",".join(results)).encode())
    return [*pieces, b"]}"]


def _table_or_error(open_tables: OpenTables, game: Game) -> Table | TictableError:
    try:
        return open_tables.table(game)
    except (InputError, DamagedTableError) as error:
        return error


def _result_json(question: _Question) -> str:
    if isinstance(question, TictableError):
        return to_json({"error": problem_for(question)})
    try:
        return answer(*question)
    except InputError as error:
        return _result_json(error)


def _too_many(count: int, limit: int, what: str) -> TooLargeError:
    return TooLargeError(f"{what} takes up to {limit:,} positions, and this one has {count:,}.")
