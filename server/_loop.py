"""The server's main loop: which connections are let in, listened to and dropped, and stopping."""

import signal
import socket
import sys
import time
from selectors import EVENT_READ, DefaultSelector

from flask import Flask

from ._waitress import Connection, Waitress

#: A client that neither sends nor reads for so long is dropped.
SILENCE_SECONDS = 120
#: How long the requests in hand get, once the server has been told to stop.
FINISHING_SECONDS = 30

_TICK_SECONDS = 0.1
_FIRST_WORD_SECONDS = 0.1  # A new client gets so long to speak before it counts as idle.
_SILENCE_WHEN_STOPPING_SECONDS = 2


class Loop:
    """A turn of the loop looks only at the active connections, so idle ones slow nothing down."""

    def __init__(self, app: Flask, listener: socket.socket, max_connections: int) -> None:
        self._waitress = Waitress(app, listener)
        self._listener = listener
        self._max_connections = max_connections
        self._selector = DefaultSelector()
        self._descriptors: dict[Connection, int] = {}
        #: Those with a request in hand or an answer on its way. The others are idle.
        self._active: set[Connection] = set()
        self._next_tick = self._next_sweep = 0.0
        self._stop_requests = 0

    def run(self) -> None:
        """Serve until Ctrl-C or SIGTERM, then finish the requests in hand unless it comes again."""
        for name in ("SIGINT", "SIGTERM", "SIGBREAK"):
            if hasattr(signal, name) and signal.getsignal(getattr(signal, name)) != signal.SIG_IGN:
                signal.signal(getattr(signal, name), self._request_stop)
        self._watch(self._waitress.bell, EVENT_READ)
        while not self._stop_requests:
            self._turn()
        self._finish()

    def _request_stop(self, *_: object) -> None:
        self._stop_requests += 1

    def _finish(self) -> None:
        self._watch(self._listener.fileno(), 0)
        self._listener.close()
        self._turn()  # For the requests that have come but have not been read.
        self._drop_finished()
        if self._descriptors:
            print("Finishing the requests in hand. Ctrl-C stops at once.", file=sys.stderr)
        deadline = time.monotonic() + FINISHING_SECONDS
        while self._descriptors and self._stop_requests == 1 and time.monotonic() < deadline:
            self._turn()
            self._drop_finished()

    def _drop_finished(self) -> None:
        for each in self._descriptors.keys() - self._active:
            if not each.is_receiving() or each.silent_seconds() > _SILENCE_WHEN_STOPPING_SECONDS:
                self._drop(each)

    def _turn(self) -> None:
        someone_knocks = False
        for key, events in self._selector.select(_TICK_SECONDS):
            if key.data:
                key.data.handle(events)
                self._active.add(key.data)
            elif key.fd == self._waitress.bell:
                self._waitress.clear_bell()
            else:
                someone_knocks = True
        for connection in list(self._active):
            self._update(connection)
        if time.monotonic() >= self._next_tick:
            self._tick()
        if someone_knocks and not self._admit():
            self._watch(self._listener.fileno(), 0)  # The system holds newcomers until a tick.

    def _tick(self) -> None:
        self._next_tick = time.monotonic() + _TICK_SECONDS
        if not self._stop_requests:
            self._watch(self._listener.fileno(), EVENT_READ)
        if time.monotonic() >= self._next_sweep:
            self._next_sweep = time.monotonic() + SILENCE_SECONDS / 20
            for each in list(self._descriptors):
                is_our_move = each.is_working() and not each.is_sending()
                if not is_our_move and each.silent_seconds() > SILENCE_SECONDS:
                    self._drop(each)

    def _admit(self) -> bool:
        """Let one client in, if need be in place of another. False if there is no room."""
        if len(self._descriptors) >= self._max_connections and not self._make_room():
            return False
        try:
            accepted, address = self._listener.accept()
            connection = self._waitress.connect(accepted, address)
        except (BlockingIOError, ConnectionError):  # It has gone again.
            return True
        except OSError:  # Most likely, the files have run out before the connections.
            return self._make_room()
        self._descriptors[connection] = accepted.fileno()
        self._update(connection)
        return True

    def _make_room(self) -> bool:
        """Drop the longest idle client, or failing that the one that is slowest to read."""
        idle = self._descriptors.keys() - self._active
        candidates = idle or {each for each in self._active if not each.is_working()}
        quietest = max(candidates, key=Connection.silent_seconds, default=None)
        if quietest is None or quietest.silent_seconds() < _FIRST_WORD_SECONDS:
            return False
        self._drop(quietest)
        return True

    def _drop(self, connection: Connection) -> None:
        connection.drop()
        self._update(connection)

    def _update(self, connection: Connection) -> None:
        """Threads change only a working connection, so any other stays as we find it here."""
        if not connection.is_open():
            self._active.discard(connection)
            self._watch(self._descriptors.pop(connection), 0)
            return
        if not connection.is_working() and not connection.is_sending():
            self._active.discard(connection)
        self._watch(self._descriptors[connection], connection.awaited_events(), connection)

    def _watch(self, descriptor: int, events: int, connection: Connection | None = None) -> None:
        known = self._selector.get_map().get(descriptor)
        if known and (known.events, known.data) == (events, connection):
            return
        if known:
            self._selector.unregister(descriptor)
        if events:
            self._selector.register(descriptor, events, connection)
