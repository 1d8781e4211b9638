"""The command ``audit``."""

import json
import re
from typing import Any

import click

from tictable._analysis.open_tables import load
from tictable._commands import stop_cleanly_on_signals
from tictable._commands.options import json_option, side_option, tables_option
from tictable._commands.progress import progress
from tictable._rules.ids import DEFAULT_GAME
from tictable.audit._audit import DEFAULT_TIMEOUT, checked_scope, run_audit
from tictable.audit._bots.bot import Bot
from tictable.audit._bots.styles import STYLES, USUAL_BLANK, Style
from tictable.audit._bots.subprocess_bots import CommandBot, FileBot
from tictable.audit._bots.threaded import ThreadedBot
from tictable.audit._findings.survey import DEFAULT_SAMPLE


@click.command("audit", context_settings={"show_default": True})
@click.argument("target", metavar="[BOT.py:FUNCTION]", required=False)
@click.option(
    "--style",
    type=click.Choice(STYLES, case_sensitive=False),
    default="string",
    help="The form in which the function takes the board.",
)
@click.option("--empty", metavar="SIGN", help="The blank in grid and list: text, a number or None.")
@click.option("--command", help="A program that reads `BOARD TURN` lines and writes squares.")
@click.option("--url", help="An address with {board}, and perhaps {turn}, in it.")
@click.option("--game", metavar="GAME", default=DEFAULT_GAME, help="The game that the bot plays.")
@side_option("--plays", "both", "The bot's mark.")
@side_option("--starts", "X", "Who moves first.")
@click.option("--repeat", metavar="N", default=1, help="Ask N times, if it chooses at random.")
@click.option("--timeout", metavar="SECONDS", default=DEFAULT_TIMEOUT, help="For each move.")
@click.option(
    "--sample",
    metavar="N",
    type=int,
    help=f"Ask only N positions. Above 12 squares the default is {DEFAULT_SAMPLE}.",
)
@click.option("--seed", default=0, help="Chooses the sample.")
@click.option("--strict", is_flag=True, help="Fail on any verdict but best.")
@json_option
@tables_option
def audit_command(
    target: str | None,
    style: str,
    empty: str | None,
    command: str | None,
    url: str | None,
    game: str,
    strict: bool,
    as_json: bool,
    tables: str | None,
    **limits: Any,
) -> None:
    """Find every mistake in a tic-tac-toe bot.

    The bot is a Python function in a file or module, a --command or a --url. Its code runs with
    your rights. The exit status is 1 on any blunder, illegal move, crash or timeout.
    """
    if sum(map(bool, (target, command, url))) != 1:
        raise click.UsageError("Give one of BOT.py:FUNCTION, --command and --url.")
    if not target and (style != "string" or empty is not None):
        raise click.UsageError("--style and --empty go with BOT.py:FUNCTION.")
    table = load(game, tables=tables)
    scope = checked_scope(**limits)
    rules, timeout = table.rules, limits["timeout"]

    bot: Bot
    if target:
        chosen = Style(style, rules.cols, _blank(empty))
        chosen.check()
        bot = FileBot(target, chosen, timeout)
    elif url:
        from tictable.audit._bots.url import UrlAsker  # urllib is slow to import.

        bot = ThreadedBot(UrlAsker(url, rules, timeout), timeout)
    else:
        bot = CommandBot(command or "", timeout)

    stop_cleanly_on_signals()
    report = run_audit(bot, table, scope, progress("Auditing"))
    click.echo(json.dumps(report.as_dict()) if as_json else report)
    raise SystemExit(0 if report.passed(strict=strict) else 1)


def _blank(typed: str | None) -> object:
    if typed is None:
        return USUAL_BLANK
    if re.fullmatch(r"-?[0-9]{1,9}", typed):
        return int(typed)
    return None if typed == "None" else typed
