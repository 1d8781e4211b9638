"""How long work reports its progress, without knowing who shows it."""

from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext

#: Hears of each amount of work that is done.
Advance = Callable[[int], None]
#: Given the amount of work, opens a display for as long as the work lasts.
Progress = Callable[[int], AbstractContextManager[Advance]]


def no_progress(_total: int) -> AbstractContextManager[Advance]:
    return nullcontext(lambda _done: None)
