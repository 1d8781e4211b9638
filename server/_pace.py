"""Making a batch give way to lookups. Python runs one thread at a time, and has no priorities."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

#: Python's own setting is 5 ms, which a lookup would wait at each of its dozen system calls.
_SWITCH_SECONDS = 0.0001
_STINT_SECONDS = 0.0005
_LONGEST_REST_SECONDS = 0.01
_QUIET_SECONDS = 0.05


class Pace:
    """While lookups keep coming, a batch rests for as long as it works."""

    def __init__(self) -> None:
        self._last_lookup = self._stint_began = 0.0

    def note_lookup(self) -> None:
        self._last_lookup = time.perf_counter()

    @contextmanager
    def giving_way(self) -> Iterator[Callable[[], None]]:
        """For one batch at a time, which calls the given function between its positions."""
        usual = sys.getswitchinterval()
        sys.setswitchinterval(_SWITCH_SECONDS)
        self._stint_began = time.perf_counter()
        try:
            yield self._rest_if_due
        finally:
            sys.setswitchinterval(usual)

    def _rest_if_due(self) -> None:
        now = time.perf_counter()
        worked = now - self._stint_began
        if worked >= _STINT_SECONDS:
            if now - self._last_lookup < _QUIET_SECONDS:
                time.sleep(min(worked, _LONGEST_REST_SECONDS))
            self._stint_began = time.perf_counter()
