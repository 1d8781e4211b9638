"""Running the benchmarks by name."""

import os
import subprocess
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path

import click

from benchmarks import building, files, lookups, serving, strain
from benchmarks.revision import Revision, install_revision

ON_REQUEST = ("files", "5x5k4")


def benchmarks(beside: Revision | None = None) -> dict[str, Callable[[Path], None]]:
    return {
        "http": serving.requests_and_batches,
        "mixed": strain.mixed_load,
        "library": lookups.library,
        "commands": lookups.commands,
        "sample": files.samples,
        "build": partial(building.usual_games, beside=beside),
        "peer": building.beside_openspiel,
        "load": serving.sustained_load,
        "files": files.long_files,
        "5x5k4": partial(building.largest_game, beside=beside),
    }


@click.command()
@click.argument("names", nargs=-1, type=click.Choice(list(benchmarks())))
@click.option("--beside", metavar="REVISION", help="In build and 5x5k4, time this revision too.")
def main(names: tuple[str, ...], beside: str | None) -> None:
    """Without names, runs all but files and 5x5k4, which take minutes each."""
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # Or each command would compile itself anew.
    with tempfile.TemporaryDirectory() as home:
        try:
            by_name = benchmarks(install_revision(beside, Path(home)) if beside else None)
        except subprocess.CalledProcessError:
            raise click.ClickException(f"Could not install the revision {beside}.") from None
        for name in names or [name for name in by_name if name not in ON_REQUEST]:
            with tempfile.TemporaryDirectory() as folder:
                os.environ["TICTABLE_TABLES"] = folder
                click.echo(f"\n{name}")
                by_name[name](Path(folder))


main()
