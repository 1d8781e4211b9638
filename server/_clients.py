"""Noticing that a client has hung up, for which WSGI has no way of its own."""

import socket
import time
from wsgiref.types import WSGIEnvironment

from werkzeug.exceptions import ClientDisconnected

_SECONDS_BETWEEN_CHECKS = 0.02
_PEEK = socket.MSG_PEEK | getattr(socket, "MSG_DONTWAIT", 0)


class Client:
    """Whoever sent a request, once its body has been read."""

    def __init__(self, environ: WSGIEnvironment) -> None:
        self._environ = environ
        self._checked_at = time.monotonic()

    def has_gone(self) -> bool:
        """Always false under a server other than waitress and gunicorn."""
        if "gunicorn.socket" in self._environ:
            return has_hung_up(self._environ["gunicorn.socket"])
        ask_waitress = self._environ.get("waitress.client_disconnected")
        return bool(ask_waitress and ask_waitress())

    def check(self) -> None:
        """Raises ClientDisconnected soon after the client has gone. Cheap enough for any loop."""
        now = time.monotonic()
        if now - self._checked_at >= _SECONDS_BETWEEN_CHECKS:
            self._checked_at = now
            if self.has_gone():
                raise ClientDisconnected("The connection was closed before the answer was ready.")


def has_hung_up(connection: socket.socket) -> bool:
    """Whether the next thing to be read is the end of the stream. It reads nothing."""
    try:
        return not socket.socket.recv(connection, 1, _PEEK)  # A TLS socket's own takes no flags.
    except BlockingIOError:
        return False
    except OSError:
        return True
