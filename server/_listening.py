"""What the system lets us have: an address to listen on, and so many connections."""

import errno
import socket
import sys
from contextlib import suppress

from tictable._errors import TictableError

MAX_CONNECTIONS = 2000

#: On Windows, Python's select() takes 512 sockets, and the server has two of its own.
_WINDOWS_CONNECTIONS = 500
#: Files left for tables, and for the long bodies and answers that wait on disk.
_SPARE_FILES = 96


def connection_limit() -> int:
    """How many connections this process can hold, once it has asked for enough open files."""
    if sys.platform == "win32":
        return _WINDOWS_CONNECTIONS
    import resource

    wanted = 2 * MAX_CONNECTIONS + _SPARE_FILES
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    files, most = (wanted if n == resource.RLIM_INFINITY else min(n, wanted) for n in (soft, hard))
    if files < most:
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (most, hard))
            files = most
    return min(MAX_CONNECTIONS, max(files - _SPARE_FILES, files // 2))


def listen(host: str, port: int) -> socket.socket:
    """A socket bound to the address. Raises TictableError."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host.strip("[]"), port), family=family)
    except (OSError, TypeError) as error:  # A name that cannot be encoded is a TypeError.
        if isinstance(error, OSError) and error.errno == errno.EADDRINUSE:
            raise TictableError(
                f"Port {port} is already in use on {host}. Stop the program that has it, "
                f"or choose another with --port {port + 1} (make serve PORT={port + 1})."
            ) from None
        reason = getattr(error, "strerror", error)
        raise TictableError(f"Cannot listen on {host}, port {port}: {reason}.") from None
