"""Long jobs take turns, so that they can neither crowd lookups out nor use up the memory."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

from tictable._errors import BusyError

from ._clients import Client

BATCHES_AT_ONCE = 1  # Python computes on one core, so more would only slow each other down.
DOWNLOADS_AT_ONCE = 8
MAX_WAITING = 64
RETRY_AFTER_SECONDS = 5

_SECONDS_BETWEEN_LOOKS = 0.25


class Turns:
    """A line, first come first served, of which the first ``at_once`` are at work."""

    def __init__(self, jobs: str, at_once: int) -> None:
        self._jobs = jobs
        self._at_once = at_once
        self._line: dict[Client, threading.Event] = {}
        self._lock = threading.Lock()

    @contextmanager
    def turn(self, client: Client) -> Iterator[None]:
        """Wait for a turn. Raises BusyError if the line is full, or as ``client.check`` does."""
        called = self._join(client)
        try:
            while not called.is_set():
                called.wait(_SECONDS_BETWEEN_LOOKS)
                client.check()
            yield
        finally:
            with self._lock:
                del self._line[client]
                self._call_the_first()

    def _join(self, client: Client) -> threading.Event:
        with self._lock:
            waiting = list(self._line)[self._at_once :]
            # Those who have gone leave the line only at their next look.
            if len(waiting) >= MAX_WAITING and _count_present(waiting) >= MAX_WAITING:
                raise BusyError(
                    f"{MAX_WAITING} {self._jobs} are waiting already. "
                    f"Try again in {RETRY_AFTER_SECONDS} seconds."
                )
            called = self._line[client] = threading.Event()
            self._call_the_first()
            return called

    def _call_the_first(self) -> None:
        for called in list(self._line.values())[: self._at_once]:
            called.set()


def _count_present(clients: list[Client]) -> int:
    return sum(not client.has_gone() for client in clients)
