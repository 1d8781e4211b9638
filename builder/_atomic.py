"""Replacing a file all at once, or not at all."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """A file to write, which takes the place of ``path`` only if the block ends without error."""
    path.parent.mkdir(parents=True, exist_ok=True)
    _remove_abandoned(path)
    part = path.with_name(f".{path.name}.{os.urandom(4).hex()}.part")
    try:
        with part.open("xb") as file:
            _claim(file)
            yield file
            file.flush()
            os.fsync(file.fileno())
        part.replace(path)
    finally:
        part.unlink(missing_ok=True)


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
