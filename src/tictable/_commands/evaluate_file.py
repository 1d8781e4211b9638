"""The work behind ``eval --file``."""

import click

from tictable._analysis.evaluation import Evaluation
from tictable._analysis.open_tables import OpenTables
from tictable._commands.records import CsvWriter, JsonLinesWriter
from tictable._errors import BadRequestError, InputError
from tictable._reading.files import Record, read_records
from tictable._rules.ids import parse_game
from tictable._rules.position import parse_turn


def evaluate_file(
    open_tables: OpenTables,
    name: str,
    columns: str | None,
    turn: str | None,
    game_id: str | None,
    as_json: bool,
) -> bool:
    """Write one line for each board in a file. Returns whether all of them were good."""
    game = None if game_id is None else parse_game(game_id)
    if game:
        open_tables.table(
            game
        )  # A missing table, like a bad turn, is one error and not one per row.
    turn = parse_turn(turn)

    def evaluate(record: Record) -> Evaluation:
        if record.error:
            raise record.error
        table, board = open_tables.table_and_board(record.board, record.game or game_id)
        return table.evaluate(board, parse_turn(record.turn) or turn)

    try:
        file = click.open_file(name, "rb")
    except OSError as error:
        raise BadRequestError(f"Cannot read {name}: {error.strerror}.") from None
    all_good = True
    with file:
        records = read_records(file, game, columns)
        writer = JsonLinesWriter() if as_json else CsvWriter()
        for record in records:
            try:
                writer.write(evaluate(record))
            except InputError as error:
                click.echo(f"Error on line {record.line}: {error}", err=True)
                writer.write_error(error, record.line, record.typed)
                all_good = False
    return all_good
