"""Opening a table file of either layout."""

import os
from pathlib import Path
from typing import NamedTuple

from tictable._errors import DamagedTableError, UnknownGameError
from tictable._rules.game import Game
from tictable._rules.ids import parse_game
from tictable._storage.header import read_header
from tictable._storage.plain import PlainReader
from tictable._storage.reader import COUNT_NAMES, Reader


class TableFile(NamedTuple):
    path: Path
    game: Game
    reader: Reader
    counts: dict[str, tuple[int, ...]]
    checksum: str


def open_table_file(path: Path, expected: Game | None = None) -> TableFile:
    """Raises UnknownGameError if there is no such file, DamagedTableError if it is unsound."""
    try:
        with path.open("rb") as file:
            header, end = read_header(file, path)
            game = parse_game(header["game"])
            if expected not in (None, game):
                raise DamagedTableError(path, f"holds another game, {game.id}")
            surplus = os.fstat(file.fileno()).st_size - header.get("file_size", end)
            if surplus:
                fault = "is cut short" if surplus < 0 else "has stray bytes at its end"
                raise DamagedTableError(path, fault)
            reader: Reader
            if header["layout"] == "plain":
                reader = PlainReader(path, game, header["positions"])
            else:
                from tictable._storage.packed import (
                    PackedReader,  # Spares plain tables the zstd import.
                )

                reader = PackedReader(path, game, file, header, end)
            counts = {name: tuple(header["counts"][name]) for name in COUNT_NAMES}
    except FileNotFoundError:
        raise UnknownGameError(f"There is no table file {path}.") from None
    except OSError as error:
        remedy = "Check the path and its permissions."
        raise DamagedTableError(path, f"cannot be read ({error.strerror})", remedy) from None
    except (LookupError, TypeError, ValueError):
        raise DamagedTableError(path, "lacks a field that every table has") from None
    return TableFile(path, game, reader, counts, header["checksum"].hex())
