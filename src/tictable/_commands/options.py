"""Options that several commands share."""

from collections.abc import Callable
from typing import Any

import click

tables_option = click.option(
    "--tables",
    metavar="DIR",
    help="The folder of your own tables, searched before the shipped ones. "
    "By default $TICTABLE_TABLES, or else tictable's folder in your settings.",
)
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
format_option = click.option(
    "--format",
    "output_format",
    type=click.Choice(["csv", "jsonl"], case_sensitive=False),
    help="Write CSV (the default) or JSON Lines.",
)


def side_option(name: str, default: str, text: str) -> Callable[[Any], Any]:
    choice = click.Choice(["X", "O", "both"], case_sensitive=False)
    return click.option(
        name, type=choice, metavar="X|O|both", default=default, show_default=True, help=text
    )
