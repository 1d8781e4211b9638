"""The command ``eval``."""

import sys

import click

from tictable._analysis.evaluation import Evaluation, best_moves
from tictable._analysis.open_tables import OpenTables
from tictable._analysis.words import deeds_of, result_of
from tictable._commands.options import format_option, json_option, tables_option
from tictable._reading.board import MAX_BOARD_BYTES
from tictable._reading.board.signs import is_sign
from tictable._storage.finding import Folders
from tictable._text import drawn_grid, signed


class _BoardCommand(click.Command):
    """People write empty squares as dashes, so a board may look like an option."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        if "--" in args:
            return super().parse_args(ctx, args)
        boards = [arg for arg in args if _is_dashed_board(arg)]
        others = [arg for arg in args if arg not in boards]
        return super().parse_args(ctx, [*others, "--", *boards] if boards else others)


def _is_dashed_board(argument: str) -> bool:
    """Whether an argument is a board such as ``--X-O----``, and no option such as ``--json``."""
    if not argument.startswith("-") or argument == "-":
        return False
    name = argument.partition("=")[0].lstrip("-")
    is_word = name.isalpha() and not all(map(is_sign, name))
    return argument.startswith("---") or not is_word


@click.command("eval", cls=_BoardCommand)
@click.argument("board", required=False)
@click.option("--turn", metavar="X|O", help="Who is to move, where the counts leave it open.")
@click.option("--game", metavar="GAME", help="By default the board's shape decides.")
@json_option
@click.option("--file", metavar="FILE", help="Evaluate a file of boards; - is standard input.")
@click.option(
    "--columns",
    metavar="A[-B]",
    help="The board's column in a CSV file, or its first and last, by name or number from 1.",
)
@format_option
@tables_option
def eval_command(
    board: str | None,
    turn: str | None,
    game: str | None,
    as_json: bool,
    file: str | None,
    columns: str | None,
    output_format: str | None,
    tables: str | None,
) -> None:
    """Draw a board with the score of every empty square.

    BOARD is X, O and a dot for each empty square, such as OXO.X..O. Most other ways to write a
    board work too. With - it is read from standard input.
    """
    if (board is None) == (file is None):
        raise click.UsageError("Give either a BOARD or --file FILE.")
    open_tables = OpenTables(Folders(tables))
    if file is not None:
        from tictable._commands.evaluate_file import evaluate_file

        as_json = output_format == "jsonl" if output_format else as_json
        raise SystemExit(0 if evaluate_file(open_tables, file, columns, turn, game, as_json) else 1)
    if columns or output_format:
        raise click.UsageError("--columns and --format go with --file.")

    if board == "-":
        from tictable._reading.files.text import decoded

        board = decoded(sys.stdin.buffer).read(MAX_BOARD_BYTES + 1)
    table, canonical = open_tables.table_and_board(board, game)
    position = table.evaluate(canonical, turn)
    if as_json:
        from tictable._json import to_json

        click.echo(to_json(position.as_dict()))
    else:
        click.echo("\n".join(_picture(position, table.rules.cols)))


def _picture(position: Evaluation, cols: int) -> list[str]:
    cells = [f"[{sign}]" if i in position.line else sign for i, sign in enumerate(position.board)]
    best = best_moves(position.moves)
    for move in position.moves:
        cells[move.square] = signed(move.score) + "*" * (move in best)
    grid = [line.rstrip() for line in drawn_grid(cells, cols)]
    lines = [f"{position.game}  {position.board}", "", *grid, ""]
    if position.over:
        return [*lines, f"{position.winner} has won." if position.winner else "It is a draw."]

    lines += [
        f"{position.turn} is to move, and {result_of(position)}. * marks the best score.",
        "",
        "square  score  result             traps  chance  what it does",
    ]
    for move in position.moves:
        chance = "-" if move.chance is None else f"{move.chance:.1%}"
        lines.append(
            f"{move.square:6}  {signed(move.score):>5}  {result_of(move):17}  "
            f"{move.traps:5}  {chance:>6}  {', '.join(deeds_of(move, position))}".rstrip()
        )
    return lines
