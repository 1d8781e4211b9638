"""Waitress, with settings that suit us."""

import errno
import logging
import socket
import sys
from http import HTTPStatus
from typing import Any

from flask import Flask
from waitress.channel import HTTPChannel
from waitress.server import create_server
from waitress.task import ErrorTask

from tictable._errors import TictableError

from ._headers import CORS
from ._problems import PROBLEM_JSON, http_problem
from ._requests import BODY_TOO_LARGE, MAX_READ_BYTES

THREADS = 8


class _ProblemTask(ErrorTask):
    """Answers with a problem where waitress refuses a request before the application sees it."""

    def execute(self) -> None:
        request: Any = self.request
        error = request.error
        too_large = {413: BODY_TOO_LARGE, 431: "The address and headers are longer than 256 KiB."}
        status = HTTPStatus(413 if error.code in too_large else error.code)
        body = http_problem(status.value, too_large.get(error.code, error.body)).encode()
        headers = [("Content-Type", PROBLEM_JSON), *CORS]
        error.to_response = lambda _ident: (f"{status.value} {status.phrase}", headers, body)
        super().execute()


class _Channel(HTTPChannel):
    error_task_class = _ProblemTask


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


def run(app: Flask, listener: socket.socket) -> None:
    """Serve until Ctrl-C."""
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)  # A queue is no cause for alarm.
    server: Any = create_server(
        app,
        sockets=[listener],
        threads=THREADS,
        connection_limit=500,
        asyncore_use_poll=sys.platform == "linux",
        max_request_body_size=MAX_READ_BYTES,
        ident="tictable",
    )
    server.channel_class = _Channel
    server.run()
