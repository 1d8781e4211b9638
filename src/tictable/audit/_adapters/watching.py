"""Seeing which functions a bot calls, and with what, while it thinks."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from types import FrameType

_MAX_CALLS = 1000
#: One deep copy of a board makes hundreds of calls in these.
_PLUMBING = ("copy", "copyreg")


@contextmanager
def watching(see: Callable[[FrameType], None]) -> Iterator[None]:
    """Show ``see`` the frame of each of the first calls, as it starts."""
    calls = 0

    def profile(frame: FrameType, event: str, _argument: object) -> None:
        nonlocal calls
        if event == "call" and frame.f_globals.get("__name__") not in _PLUMBING:
            calls += 1
            with suppress(Exception):  # A bot's objects may be half made.
                see(frame)
            if calls == _MAX_CALLS:
                sys.setprofile(None)

    sys.setprofile(profile)
    try:
        yield
    finally:
        sys.setprofile(None)
