"""What every way of reaching a bot has in common."""

import operator
import re
from typing import Any, Literal, NamedTuple, Protocol

from tictable._errors import TictableError, quote
from tictable._rules.position import Mark

#: A square, or a row and a column. Either may be off the board.
Place = int | tuple[int, int]

_SQUARE = re.compile(r"\s*(-?[0-9]{1,6})\s*")
_PAIR = re.compile(r"\s*[(\[]?\s*(-?[0-9]{1,6})[\s,]+(-?[0-9]{1,6})\s*[)\]]?\s*")


class BotError(TictableError):
    """The bot cannot be loaded, started or reached."""

    code = "bad_bot"


class Reply(NamedTuple):
    """What came of one question. With neither a place nor a failure, the answer was nonsense."""

    place: Place | None = None
    failure: Literal["crash", "timeout"] | None = None
    detail: str = ""  # The answer as the bot gave it, or its traceback.
    changed_board: bool = False


class Bot(Protocol):
    def start(self) -> None:
        """Begin to load, without waiting, so that this overlaps with the audit's own start."""

    def ask(self, board: str, turn: Mark) -> Reply:
        """Whatever the bot does, this returns within its time limit. May raise BotError."""

    def close(self) -> None:
        """Stop everything that was started for the bot."""


def reply_of(answer: object) -> Reply:
    return Reply(_place(answer), detail=quote(answer))


def timed_out(seconds: float, advice: str = "") -> Reply:
    return Reply(failure="timeout", detail=f"No answer in {seconds:g} s. {advice}".strip())


def _place(answer: Any) -> Place | None:
    if isinstance(answer, str):
        if pair := _PAIR.fullmatch(answer):
            return int(pair[1]), int(pair[2])
        return int(answer) if _SQUARE.fullmatch(answer) else None
    if hasattr(answer, "tolist"):
        answer = answer.tolist()
    try:
        if isinstance(answer, list | tuple):
            row, col = map(_integer, answer)
            return row, col
        return _integer(answer)
    except (TypeError, ValueError):
        return None


def _integer(value: Any) -> int:
    if isinstance(value, bool) or abs(operator.index(value)) > 999_999:
        raise TypeError(value)
    return operator.index(value)
