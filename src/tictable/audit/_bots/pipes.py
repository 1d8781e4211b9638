"""Reading a child process's pipes without ever waiting for it indefinitely."""

import os
import queue
import select
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from typing import IO

_CHUNK = 1 << 16


def drain(pipe: IO[bytes], keep: Callable[[bytes], None]) -> threading.Thread:
    """Read a pipe in the background. ``keep`` gets each piece, and then b"" at the end."""

    def read() -> None:
        with pipe:
            while piece := os.read(pipe.fileno(), _CHUNK):
                keep(piece)
        keep(b"")

    reader = threading.Thread(target=read, daemon=True)
    reader.start()
    return reader


class LineReader:
    def __init__(self, pipe: IO[bytes]) -> None:
        self._pipe = pipe
        self._unread = b""
        # Windows cannot wait on a pipe. Elsewhere a thread in between would double the delay.
        self._relayed: queue.Queue[bytes] = queue.Queue(maxsize=16)
        if sys.platform == "win32":
            drain(pipe, self._relayed.put)

    def line(self, timeout: float) -> str:
        """The next line that is not blank, or "" at the end. Raises TimeoutError."""
        deadline = time.monotonic() + timeout
        while b"\n" not in self._unread and len(self._unread) < _CHUNK:
            piece = self._piece(deadline - time.monotonic())
            self._unread = (self._unread + piece).lstrip()
            if not piece:
                break
        line, _, rest = self._unread.partition(b"\n")
        self._unread = rest.lstrip()
        return line.decode(errors="replace").removeprefix("\ufeff")

    def has_unread(self) -> bool:
        """Whether anything but blank space has arrived and not been read."""
        with suppress(TimeoutError):
            self._unread = (self._unread + self._piece(0)).lstrip()
        return bool(self._unread)

    def close(self) -> None:
        if sys.platform != "win32":
            self._pipe.close()

    def _piece(self, timeout: float) -> bytes:
        if timeout >= 0 and sys.platform == "win32":
            with suppress(queue.Empty):
                return self._relayed.get(timeout=timeout)
        elif timeout >= 0 and select.select([self._pipe], [], [], timeout)[0]:
            return os.read(self._pipe.fileno(), _CHUNK)
        raise TimeoutError
