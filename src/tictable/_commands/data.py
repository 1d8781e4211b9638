"""The commands ``stats`` and ``export``."""

import click

from tictable._analysis.open_tables import load
from tictable._analysis.words import result_of
from tictable._commands.options import format_option, json_option, side_option, tables_option
from tictable._commands.records import CsvWriter, JsonLinesWriter
from tictable._json import to_json
from tictable._storage.reader import COUNT_NAMES
from tictable._text import signed


@click.command("stats")
@click.argument("game")
@json_option
@tables_option
def stats_command(game: str, as_json: bool, tables: str | None) -> None:
    """Count a game's positions by number of marks, in games that X starts."""
    table = load(game, tables=tables)
    stats = table.stats()
    if as_json:
        click.echo(to_json(stats._asdict()))
        return
    result = result_of(table.evaluate(table.rules.empty_board))
    click.echo(f"{stats.game}: the first player {result} (score {signed(stats.score)}).\n")
    columns = [["marks", *map(str, range(len(stats.positions))), "all"]]
    for name in COUNT_NAMES:
        counts = getattr(stats, name)
        columns.append([name.replace("_", " "), *(f"{n:,}" for n in (*counts, sum(counts)))])
    widths = [max(map(len, column)) for column in columns]
    for row in zip(*columns, strict=True):
        click.echo("  ".join(map(str.rjust, row, widths)))
    click.echo("\nDistinct is up to symmetry. Wins are distinct positions won under perfect play.")


@click.command("export")
@click.argument("game")
@format_option
@click.option("--distinct", is_flag=True, help="One position for all its rotations and mirrors.")
@side_option("--starts", "X", "Who moves first.")
@tables_option
def export_command(
    game: str, output_format: str | None, distinct: bool, starts: str, tables: str | None
) -> None:
    """Write every reachable position with its labels, on boards of up to 16 squares."""
    table = load(game, tables=tables)
    starters = "XO" if starts == "both" else starts
    streams = [table.positions(distinct=distinct, first=first) for first in starters]
    writer = JsonLinesWriter() if output_format == "jsonl" else CsvWriter(table.rules.size)
    for positions in streams:
        for position in positions:
            writer.write(position)
