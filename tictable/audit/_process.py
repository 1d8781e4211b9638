"""A child process that is spoken to in lines, and that never outlives the audit."""

import os
import queue
import signal
import subprocess
import sys
import threading
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from typing import IO

from tictable.audit._bots import BotError

_MAX_LINE = 1 << 16
_MAX_UNREAD_LINES = 100


class LineProcess:
    def __init__(self, command: list[str] | str) -> None:
        """A string is run by the shell. Raises BotError if the process cannot start."""
        try:
            self._process = subprocess.Popen(
                command,
                shell=isinstance(command, str),
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
                env=os.environ | {"PYTHONUNBUFFERED": "1"},
                start_new_session=True,  # So that whatever it starts can be stopped with it.
            )
        except (OSError, ValueError) as error:
            raise BotError(f"The bot cannot be started: {error}.") from None
        self._lines: queue.SimpleQueue[str] = queue.SimpleQueue()
        self._errors: deque[str] = deque(maxlen=30)
        self._readers = [
            _drain(self._process.stdout, self._keep_line),
            _drain(self._process.stderr, self._errors.append),
        ]
        assert self._process.stdin
        if sys.platform != "win32":  # A bot that never reads must not block us on a full pipe.
            os.set_blocking(self._process.stdin.fileno(), False)

    def send(self, line: str) -> None:
        assert self._process.stdin
        with suppress(OSError):  # If it has ended, the next receive says so.
            os.write(self._process.stdin.fileno(), f"{line}\n".encode())

    def receive(self, timeout: float) -> str:
        """The next line, or "" once the output has ended. Raises TimeoutError."""
        try:
            return self._lines.get(timeout=timeout)
        except queue.Empty:
            raise TimeoutError from None

    def exit_status(self) -> int | None:
        """Of a process whose output has ended. None if it runs on regardless."""
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(1)
        return self._process.returncode

    def stop(self) -> str:
        """Kill the process and all that it started. Returns the end of its standard error."""
        if sys.platform == "win32":
            tree = ["taskkill", "/F", "/T", "/PID", str(self._process.pid)]
            subprocess.run(tree, capture_output=True, check=False)
        else:
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(self._process.pid, signal.SIGKILL)
        self._process.wait()
        assert self._process.stdin
        self._process.stdin.close()
        for reader in self._readers:
            reader.join(0.5)
        return "".join(list(self._errors)).rstrip()[-4000:]

    def _keep_line(self, line: str) -> None:
        if not line or (line.strip() and self._lines.qsize() < _MAX_UNREAD_LINES):
            self._lines.put(line)


def _drain(pipe: IO[bytes] | None, keep: Callable[[str], None]) -> threading.Thread:
    """Read a pipe in the background. ``keep`` gets each line, and then "" at the end."""

    def read() -> None:
        assert pipe
        with pipe:
            while line := pipe.readline(_MAX_LINE):
                keep(line.decode(errors="replace"))
        keep("")

    reader = threading.Thread(target=read, daemon=True)
    reader.start()
    return reader
