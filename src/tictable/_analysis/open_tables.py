"""Finding tables: in the user's folder first, then among the shipped ones."""

import os
import threading
from contextlib import suppress
from pathlib import Path

import click

from tictable._analysis.table import Table
from tictable._checkout import HOME
from tictable._errors import BadRequestError, DamagedTableError, UnknownGameError
from tictable._reading.board import read_board
from tictable._rules.game import Game, parse_game
from tictable._storage.header import SUFFIX, table_path
from tictable._storage.opening import open_table_file

Folder = str | os.PathLike[str]

SHIPPED = HOME / "data"


def user_folder(tables: Folder | None = None) -> Path:
    """The folder for the user's own tables."""
    folder = tables or os.environ.get("TICTABLE_TABLES") or click.get_app_dir("tictable")
    return _expanded(folder).absolute()


class Catalog:
    """The tables at hand, kept open, and opened again when their files change. Thread-safe."""

    def __init__(self, tables: Folder | None = None) -> None:
        self._folders = (user_folder(tables), SHIPPED)
        self._paths: dict[Game, list[Path]] = {}
        self._open: dict[Game, tuple[object, Table]] = {}
        self._opening = threading.Lock()

    def games(self) -> list[Game]:
        """The games that have a file, sound or not, smallest first."""
        found = set()
        for folder in self._folders:
            with suppress(OSError):
                for path in folder.glob(f"*{SUFFIX}"):
                    with suppress(BadRequestError):
                        game = parse_game(path.stem)
                        if path == table_path(folder, game):
                            found.add(game)
        return sorted(found, key=lambda game: (game.size, game.rows, game.misere, -game.k))

    def survey(self) -> tuple[list[Table], dict[str, DamagedTableError]]:
        """The tables that open and answer, and the error of each game whose table does not."""
        sound, damaged = [], {}
        for game in self.games():
            try:
                table = self.table(game)
                table.stats()
                sound.append(table)
            except DamagedTableError as error:
                damaged[game.id] = error
            except UnknownGameError:
                continue  # Removed since the folder was listed.
        return sound, damaged

    def table(self, game: Game) -> Table:
        """The table that is on disk now. Raises UnknownGameError or DamagedTableError."""
        stamp = self._stamp(game)
        known = self._open.get(game)
        if known is None or known[0] != stamp:
            with self._opening:
                known = self._open.get(game)
                if known is None or known[0] != stamp:
                    known = self._open[game] = stamp, Table(open_table_file(stamp[0], game))
        return known[1]

    def table_and_board(self, board: object, game_id: object = None) -> tuple[Table, str]:
        """The canonical board, and the table for the named game or else for the board's shape."""
        game, canonical = read_board(board, None if game_id is None else parse_game(game_id))
        try:
            return self.table(game), canonical
        except UnknownGameError as error:
            if game_id is not None:
                raise
            reading = f"The board reads as {game.rows} rows of {game.cols} ({canonical})."
            raise UnknownGameError(f"{reading} {error}") from None

    def _stamp(self, game: Game) -> tuple[Path, int, int, int, int]:
        """A game's file, with what changes when it is replaced or written to."""
        if game not in self._paths:
            self._paths[game] = [table_path(folder, game) for folder in self._folders]
        for path in self._paths[game]:
            try:
                stat = path.stat()
            except OSError:
                continue
            return path, stat.st_ino, stat.st_size, stat.st_mtime_ns, stat.st_ctime_ns
        self._open.pop(game, None)
        raise UnknownGameError(
            f"There is no table for {game.id}. Build it with `tictable build {game.id}`."
        )


def locate(source: Folder, tables: Folder | None = None) -> tuple[Path, Game | None]:
    """The file that a game id or a path stands for, and the game if it was named."""
    if not isinstance(source, os.PathLike):
        try:
            game = parse_game(source)
        except BadRequestError:
            if not isinstance(source, str) or not _looks_like_path(source):
                raise
        else:
            return Catalog(tables)._stamp(game)[0], game
    return _expanded(source), None


def _expanded(path: Folder) -> Path:
    with suppress(RuntimeError):  # There is no such user, so the tilde is part of the name.
        return Path(path).expanduser()
    return Path(path)


def _looks_like_path(text: str) -> bool:
    return "\0" not in text and (any(sign in text for sign in "./\\") or os.path.lexists(text))


def load(game: Folder = "3x3", *, tables: Folder | None = None) -> Table:
    """Open the table for a game id, or the table file at a path.

    An id is looked for in ``tables`` (by default ``$TICTABLE_TABLES``, or else the user's own
    folder), then among the shipped tables. Raises BadRequestError for a malformed id,
    UnknownGameError if there is no such table, and DamagedTableError if its file is unsound.
    """
    return Table(open_table_file(*locate(game, tables)))


def games(*, tables: Folder | None = None) -> tuple[str, ...]:
    """The ids of the games that ``load`` finds a file for, smallest first."""
    return tuple(game.id for game in Catalog(tables).games())
