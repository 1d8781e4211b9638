"""Running an audit."""

import io
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, redirect_stdout
from pathlib import Path
from typing import Any

from tictable._analysis.open_tables import load
from tictable._analysis.table import Table
from tictable._errors import BadRequestError, quote
from tictable._progress import Progress, no_progress
from tictable._rules.ids import DEFAULT_GAME
from tictable._rules.position import Mark
from tictable._storage.finding import Folder
from tictable.audit._bots.bot import Bot, BotError
from tictable.audit._bots.styles import USUAL_BLANK, Style, StyledFunction
from tictable.audit._bots.subprocess_bots import FileBot
from tictable.audit._bots.threaded import ThreadedBot
from tictable.audit._findings.survey import MAX_SAMPLE, Scope, Survey
from tictable.audit._reports.report import Report

#: Seconds. Plain minimax in Python may need ten of them for the empty board.
DEFAULT_TIMEOUT = 30.0
MAX_TIMEOUT = 86_400
MAX_REPEAT = 1000

_SIDES: dict[str, tuple[Mark, ...]] = {"x": ("X",), "o": ("O",), "both": ("X", "O")}


def audit(
    bot: Callable[..., object] | str,
    game: str = DEFAULT_GAME,
    *,
    style: str = "string",
    empty: Any = USUAL_BLANK,
    plays: str = "both",
    starts: str = "X",
    repeat: int = 1,
    timeout: float = DEFAULT_TIMEOUT,
    sample: int | None = None,
    seed: int = 0,
    tables: Folder | None = None,
) -> Report:
    """Ask a bot for its move in every position, and judge each answer.

    ``bot`` is a function, which is called on another thread of this process with its printing
    silenced; or ``"bot.py:function"``, which runs in a process of its own. The other arguments are
    the command's options. Raises BotError if the bot cannot be loaded, InputError for a bad option.
    """
    table = load(game, tables=tables)
    scope = checked_scope(plays, starts, repeat, timeout, sample, seed)
    chosen = Style(style, table.rules.cols, empty)
    chosen.check()

    if isinstance(bot, str):
        return run_audit(FileBot(bot, chosen, timeout), table, scope, no_progress)
    if not callable(bot):
        raise BotError(f'The bot must be a function or "bot.py:function", not {quote(bot)}.')
    threaded = ThreadedBot(StyledFunction(bot, chosen), timeout)
    with _without_console():
        return run_audit(threaded, table, scope, no_progress)


def run_audit(bot: Bot, table: Table, scope: Scope, progress: Progress) -> Report:
    survey = Survey(table, scope)
    with closing(bot):
        bot.start()
        survey.run(bot, progress)
    return Report(survey)


def checked_scope(
    plays: str, starts: str, repeat: int, timeout: float, sample: int | None, seed: int
) -> Scope:
    for name, side in (("plays", plays), ("starts", starts)):
        if str(side).lower() not in _SIDES:
            raise BadRequestError(f"{name} must be X, O or both, not {quote(side)}.")
    for name, number, kind, most in (
        ("repeat", repeat, int, MAX_REPEAT),
        ("sample", 1 if sample is None else sample, int, MAX_SAMPLE),
        ("timeout", timeout, float, MAX_TIMEOUT),
    ):
        if not isinstance(number, (int, kind)) or not 0 < number <= most:
            raise BadRequestError(
                f"{name} must be above 0 and at most {most:,}, not {quote(number)}."
            )
    return Scope(_SIDES[plays.lower()], _SIDES[starts.lower()], repeat, sample, seed)


@contextmanager
def _without_console() -> Iterator[None]:
    """Thousands of calls would bury the report in printing, or wait for ever on ``input``."""
    keyboard, sys.stdin = sys.stdin, io.StringIO()
    try:
        with Path(os.devnull).open("w", encoding="utf-8") as nowhere, redirect_stdout(nowhere):
            yield
    finally:
        sys.stdin = keyboard
