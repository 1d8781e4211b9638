"""Calling a Python function with the board in the form that it expects."""

import inspect
import sys
import traceback
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from tictable._errors import BadRequestError, quote
from tictable._rules.position import OTHER, Mark
from tictable.audit._bots.bot import BotError, Reply, reply_of

STYLES = ("string", "grid", "list", "flat", "signed")
#: As the value of ``empty``: whatever the style has for a blank.
USUAL_BLANK: Any = ...

_TURN_NAMES = ("turn", "player", "mark")


class Style(NamedTuple):
    name: str
    cols: int
    empty: Any = USUAL_BLANK

    def check(self) -> None:
        if self.name not in STYLES:
            names = ", ".join(STYLES)
            raise BadRequestError(f"The style must be one of {names}, not {quote(self.name)}.")
        if self.empty is not USUAL_BLANK and self.name not in ("grid", "list"):
            raise BadRequestError("Only the styles grid and list take another sign for empty.")

    def arguments(self, board: str, turn: Mark) -> tuple[Any, Any]:
        """A fresh board, and the turn, in this style."""
        # Interned, because some bots compare marks with `is`.
        signs: dict[str, Any] = {"X": sys.intern("X"), "O": sys.intern("O")}
        if self.name == "string":
            return board, signs[turn]
        if self.name == "flat":
            signs = {"X": 1, "O": 2, ".": 0}
        elif self.name == "signed":
            signs = {turn: 1, OTHER[turn]: -1, ".": 0}
        elif self.empty is USUAL_BLANK:
            signs["."] = None if self.name == "grid" else " "
        else:
            signs["."] = sys.intern(self.empty) if type(self.empty) is str else self.empty
        squares = [signs[sign] for sign in board]
        if self.name in ("list", "flat"):
            return squares, signs[turn]
        return [squares[n : n + self.cols] for n in range(0, len(board), self.cols)], signs[turn]


class StyledFunction:
    """A function as a bot, with no time limit of its own."""

    def __init__(self, function: Callable[..., object], style: Style) -> None:
        self._call = _with_turn_if_wanted(function)
        self._style = style

    def __call__(self, board: str, turn: Mark) -> Reply:
        argument, mark = self._style.arguments(board, turn)
        try:
            reply = reply_of(self._call(argument, mark))
        except BaseException as error:  # A bot may well call sys.exit().
            return Reply(failure="crash", detail=own_traceback(error))
        with suppress(Exception):  # What the bot put there may refuse to be compared.
            if argument == self._style.arguments(board, turn)[0]:
                return reply
        return reply._replace(changed_board=True)


def own_traceback(error: BaseException) -> str:
    """An error's traceback, with the bot's frames only."""
    shown = traceback.TracebackException.from_exception(error)
    ours = (str(Path(__file__).parent), "<frozen", str(Path(inspect.__file__).parent / "importlib"))
    shown.stack[:] = [frame for frame in shown.stack if not frame.filename.startswith(ours)][-20:]
    return "".join(shown.format()).rstrip()[-4000:]


def signature_of(function: Callable[..., object]) -> inspect.Signature:
    """Without evaluating annotations, which may name what only a type checker imports."""
    if sys.version_info >= (3, 14):
        from annotationlib import Format

        return inspect.signature(function, annotation_format=Format.STRING)
    return inspect.signature(function)


def _with_turn_if_wanted(function: Callable[..., object]) -> Callable[[Any, Any], object]:
    try:
        signature = signature_of(function)
    except ValueError:  # Some compiled functions do not say what they take.
        return lambda board, _: function(board)
    if next(iter(signature.parameters), None) == "self":
        raise BotError("The bot is a method. Make an instance, and name that: bot.py:player.move")
    second = next(iter(list(signature.parameters.values())[1:]), None)
    wanted = (
        second is not None
        and second.kind not in (second.VAR_POSITIONAL, second.VAR_KEYWORD)
        and (second.default is second.empty or second.name in _TURN_NAMES)
    )

    def call(target: Callable[..., object], board: Any, turn: Any) -> object:
        if second is None or not wanted:
            return target(board)
        if second.kind == second.KEYWORD_ONLY:
            return target(board, **{second.name: turn})
        return target(board, turn)

    try:
        call(signature.bind, None, None)
    except TypeError:
        raise BotError(
            f"The bot takes {signature}, but it can be given only a board and a turn. "
            "Audit a small function that calls it with the rest."
        ) from None
    return lambda board, turn: call(function, board, turn)
