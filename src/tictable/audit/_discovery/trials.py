"""Seeing which signs a bot tries on the board while it thinks."""

from collections.abc import Callable
from contextlib import suppress
from itertools import zip_longest
from types import FrameType
from typing import Any

from tictable.audit._adapters.forms import cells_of
from tictable.audit._adapters.running import Adapter
from tictable.audit._adapters.watching import watching


def signs_written(
    adapter: Adapter, board: str, call: Callable[[], object]
) -> tuple[list[object], object]:
    """What a call puts in empty squares, of its board or of copies, in order; and its answer.

    A mark that it leaves on the board comes first.
    """
    before = cells_of(adapter.their_board(board))
    taken = [sign != "." for sign in board.rjust(len(before), "#")]
    signs: list[object] = []

    def look_at(thing: Any) -> None:
        if isinstance(thing, list | tuple | dict | str) or getattr(thing, "ndim", False):
            cells = cells_of(thing) if len(thing) <= len(before) else []
            pairs = list(zip_longest(before, cells, taken))
            if len(cells) == len(before) and all(a == b for a, b, held in pairs if held):
                new = [b for a, b, _ in pairs if a != b]
                if len(new) < taken.count(False):  # Or else it may use another blank inside.
                    signs.extend(new)

    def see(frame: FrameType) -> None:
        look_at(adapter.boards[0][1])
        for value in frame.f_locals.values():
            for each in [value, *getattr(value, "__dict__", {}).values()][:20]:
                if each is not board:
                    look_at(each)

    with watching(see):
        answer = call()
    placed, signs = signs, []
    with suppress(Exception):
        look_at(adapter.boards[0][1])
    return (signs if len(signs) == 1 else []) + placed, answer
