"""Waitress, with settings that suit us. No other file knows anything of its insides."""

import logging
import socket
import threading
import time
from copy import copy
from http import HTTPStatus
from selectors import EVENT_READ, EVENT_WRITE
from typing import Any, cast

from flask import Flask
from waitress import wasyncore
from waitress.channel import HTTPChannel
from waitress.server import create_server
from waitress.task import ErrorTask

from ._api import may_wait
from ._bodies import BODY_TOO_LARGE, MAX_READ_BYTES
from ._clients import has_hung_up
from ._headers import CORS
from ._problems import PROBLEM_JSON, http_problem

LOOKUP_THREADS = 8

_DOWNLOAD_AHEAD_BYTES = 1 << 19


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


class Connection(HTTPChannel):
    """One client's connection. Waitress reads its requests, and answers them in other threads."""

    error_task_class = _ProblemTask

    def check_client_disconnected(self) -> bool:  # type: ignore[override]
        """Waitress can tell only by reading ahead, and then it drops lookups from netcat too."""
        connection = self.socket
        return connection is None or has_hung_up(connection)

    def send(self, data: Any, do_close: bool = True) -> int:
        """Only the loop may close a socket, or it could be waiting on one that is gone."""
        return super().send(
            data, do_close and threading.current_thread() is threading.main_thread()
        )

    def write_soon(self, data: Any) -> int:
        """The time that a client has waited for us is not silence of its own."""
        if not self.is_sending():
            self.last_activity = time.time()
        return super().write_soon(data)

    def is_open(self) -> bool:
        return self.connected

    def is_working(self) -> bool:
        """Whether it has a request that the application has not finished with."""
        return bool(self.requests)

    def is_sending(self) -> bool:
        return bool(self.writable())

    def is_receiving(self) -> bool:
        """Whether a part of a request has come."""
        return self.request is not None

    def silent_seconds(self) -> float:
        return time.time() - self.last_activity

    def awaited_events(self) -> int:
        return EVENT_READ * self.readable() | EVENT_WRITE * self.is_sending()

    def handle(self, events: int) -> None:
        if events & EVENT_READ:
            wasyncore.read(self)
        if events & EVENT_WRITE and self.connected:
            wasyncore.write(self)

    def drop(self) -> None:
        self.handle_close()


class Waitress:
    """Waitress without its loop, which would ask every connection for news at every turn."""

    def __init__(self, app: Flask, listener: socket.socket) -> None:
        # A queue is no cause for alarm.
        logging.getLogger("waitress.queue").setLevel(logging.ERROR)
        server = create_server(
            app,
            sockets=[listener],
            threads=LOOKUP_THREADS,
            max_request_body_size=MAX_READ_BYTES,
            log_socket_errors=False,
            ident="tictable",
        )
        self._server = cast(Any, server)
        self._server.add_task = self._start
        # Waitress would copy 16 MiB of each download to disk, however little the client reads.
        self._download_settings = copy(self._server.adj)
        self._download_settings.outbuf_high_watermark = _DOWNLOAD_AHEAD_BYTES
        #: Becomes readable when a thread has news. Then call ``clear_bell``.
        self.bell: int = self._server.trigger.socket.fileno()

    def clear_bell(self) -> None:
        self._server.trigger.handle_read()

    def connect(self, accepted: socket.socket, address: Any) -> Connection:
        self._server.set_socket_options(accepted)
        return Connection(self._server, accepted, address, self._server.adj, map={})

    def _start(self, connection: Any) -> None:
        """A request that may wait its turn gets a thread to wait in. The pool is for lookups."""
        request = connection.requests[0]
        waits = not request.error and may_wait(request.command, request.path)
        is_download = waits and request.command == "GET"
        connection.adj = self._download_settings if is_download else self._server.adj
        if waits:
            threading.Thread(target=connection.service, daemon=True).start()
        else:
            self._server.task_dispatcher.add_task(connection)
