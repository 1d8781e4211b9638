"""Options that several commands share."""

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
