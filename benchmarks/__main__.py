"""Running the benchmarks by name."""

import os
import tempfile
from pathlib import Path

import click

from benchmarks import building, files, lookups, serving, strain

USUAL = {
    "http": serving.requests_and_batches,
    "mixed": strain.mixed_load,
    "library": lookups.library,
    "commands": lookups.commands,
    "sample": files.samples,
    "build": building.usual_games,
    "peer": building.beside_openspiel,
    "load": serving.sustained_load,
}
ON_REQUEST = {"files": files.long_files, "5x5k4": building.largest_game}


@click.command()
@click.argument("names", nargs=-1, type=click.Choice([*USUAL, *ON_REQUEST]))
def main(names: tuple[str, ...]) -> None:
    """Without names, runs all but files and 5x5k4. Each takes minutes, and 5x5k4 7 GB of memory."""
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # Or each command would compile itself anew.
    for name in names or USUAL:
        with tempfile.TemporaryDirectory() as folder:
            os.environ["TICTABLE_TABLES"] = folder
            click.echo(f"\n{name}")
            (USUAL | ON_REQUEST)[name](Path(folder))


main()
