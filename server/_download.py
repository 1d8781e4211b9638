"""Sending a table's file, whole or in part. Only bytes that have been checked are sent."""

import errno
from collections.abc import Iterator
from functools import partial

from flask import Response, current_app, request

from tictable._analysis.open_tables import OpenTable
from tictable._errors import DamagedTableError

from ._clients import Client
from ._responses import MAX_AGE_SECONDS, file_response, table_tag
from ._turns import Turns


def table_download(source: OpenTable, downloads: Turns) -> Response:
    """It reads from the file that is open, so a table that replaces it cannot get mixed in."""
    response = file_response(
        partial(_started, source, downloads),
        size=source.file.size,
        etag=table_tag(source.table),
        modified=source.file.modified,
        mimetype="application/vnd.msgpack",
    )
    response.headers.set("Content-Disposition", "attachment", filename=source.file.path.name)
    response.headers.set("Cache-Control", f"public, max-age={MAX_AGE_SECONDS}")
    return response


def _started(source: OpenTable, downloads: Turns, start: int, stop: int) -> Iterator[bytes]:
    """The body, run as far as it can be while a failure may still become a problem."""
    client, log = Client(request.environ), current_app.logger

    def body() -> Iterator[bytes]:
        with downloads.turn(client):
            pieces = source.file.reader.contents(start, stop)
            first = next(pieces)
            yield b""
            yield first
            try:
                yield from pieces
            except DamagedTableError as error:
                log.error("%s", error)
                # It is too late for a status. This makes a server hang up, with no traceback.
                raise ConnectionResetError(errno.ECONNRESET, "The download broke off") from None

    started = body()
    next(started)
    return started
