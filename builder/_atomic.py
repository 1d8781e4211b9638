"""Replacing a file all at once, or not at all."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from tictable._errors import TictableError


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """A file to write, which takes the place of ``path`` only if the block ends without error.

    A finished file is never thrown away. If it cannot take that place, a TictableError says where
    it is.
    """
    path.parent.mkdir(parents=True, exist_ok=True)
    _remove_abandoned(path)
    part = _hidden_beside(path)
    try:
        with part.open("xb") as file:
            _claim(file)
            yield file
            file.flush()
            os.fsync(file.fileno())
    except BaseException:
        part.unlink(missing_ok=True)
        raise
    try:
        _replace(part, path)
    except OSError as error:
        raise TictableError(
            f"Could not replace {path}: {error.strerror}. The new table is kept as "
            f"{_kept(part, path)}. Close any program that has the old one open, "
            f"and rename the new one to {path.name}."
        ) from None


def _replace(new: Path, path: Path) -> None:
    try:
        new.replace(path)
    except PermissionError:
        if not path.is_file():
            raise
        # Windows never replaces an open file, but it moves one that was opened with open_shared.
        old = path.rename(_hidden_beside(path))
        try:
            new.replace(path)
        except BaseException:
            old.rename(path)
            raise
        with suppress(OSError):
            old.unlink()


def _kept(part: Path, path: Path) -> Path:
    """Give a finished file a name that shows, and that the next build does not clear away."""
    with suppress(OSError):
        return part.replace(path.with_name(f"{path.name}.new"))
    return part


def _hidden_beside(path: Path) -> Path:
    return path.with_name(f".{path.name}.{os.urandom(4).hex()}.part")


def _remove_abandoned(path: Path) -> None:
    """A build that was killed could not tidy up, and its part may be gigabytes."""
    for part in path.parent.glob(f".{path.name}.*.part"):
        with suppress(OSError):
            with part.open("rb") as file:
                _claim(file)
            part.unlink()


def _claim(file: BinaryIO) -> None:
    """Mark a file as in use. Raises OSError if a running build has done so."""
    if sys.platform != "win32":  # Windows refuses to delete an open file anyway.
        import fcntl

        fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
