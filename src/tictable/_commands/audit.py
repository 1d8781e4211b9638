"""The command ``audit``."""

import json
import re
from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from tictable._analysis.open_tables import load
from tictable._commands import stop_cleanly_on_signals
from tictable._commands.options import json_option, tables_option
from tictable._progress import progress
from tictable._rules.ids import DEFAULT_GAME
from tictable.audit._adapters.forms import STYLES, USUAL_BLANK, styled_form
from tictable.audit._adapters.named import split_target
from tictable.audit._bots.bot import BotError, BotProfile, NoVerdictError
from tictable.audit._bots.threaded import ThreadedBot
from tictable.audit._findings.survey import DEFAULT_SAMPLE
from tictable.audit._reports.report import Report
from tictable.audit._running import run_audit
from tictable.audit._scope import DEFAULT_TIMEOUT, Scope
from tictable.audit._scripts.files import SUFFIXES
from tictable.audit._targets import Target, audit_program

_FILE = click.Path(dir_okay=False, path_type=Path)
_ADAPTER_ADVICE = "--write-adapter FILE writes the closest guess, for you to edit and audit."

game_option = click.option(
    "--game", metavar="GAME", default=DEFAULT_GAME, help="The game that the bot plays."
)
timeout_option = click.option(
    "--timeout", metavar="SECONDS", default=DEFAULT_TIMEOUT, help="For each move."
)
strict_option = click.option("--strict", is_flag=True, help="Fail on any verdict but best.")


def side_options(command: Callable[..., None]) -> Callable[..., None]:
    sides = click.Choice(["X", "O", "both"], case_sensitive=False)
    for name, text in (
        ("--starts", "Who moves first. By default as the file shows, or else X."),
        ("--plays", "The bot's mark. By default as the file shows, or else both."),
    ):
        command = click.option(name, type=sides, metavar="X|O|both", help=text)(command)
    return command


@click.command("audit", context_settings={"show_default": True})
@click.argument("target", metavar="[BOT.py[:FUNCTION]]", required=False)
@click.option(
    "--style",
    type=click.Choice(list(STYLES), case_sensitive=False),
    help="The form in which the function takes the board. By default it is found out.",
)
@click.option("--empty", metavar="SIGN", help="The blank in grid and list: text, a number or None.")
@click.option(
    "--command", help="A program that reads `BOARD TURN [ORDER]` lines and writes squares."
)
@click.option("--url", help="An address with {board}, and perhaps {turn} and {order}, in it.")
@game_option
@side_options
@click.option("--repeat", metavar="N", default=1, help="Ask N times, if it chooses at random.")
@timeout_option
@click.option(
    "--sample",
    metavar="N",
    type=int,
    help=f"Ask only N positions. Above 12 squares the default is {DEFAULT_SAMPLE}.",
)
@click.option("--seed", default=0, help="Chooses the sample, and seeds a Python bot.")
@strict_option
@click.option("--html", metavar="FILE", type=_FILE, help="Also write the report as a page.")
@click.option("--write-adapter", metavar="FILE", type=_FILE, help="Write how the bot was called.")
@json_option
@tables_option
def audit_command(
    target: str | None,
    style: str | None,
    empty: str | None,
    command: str | None,
    url: str | None,
    game: str,
    strict: bool,
    html: Path | None,
    write_adapter: Path | None,
    as_json: bool,
    tables: str | None,
    **limits: Any,
) -> None:
    """Find every mistake in a tic-tac-toe bot.

    The bot is a Python file, notebook or folder, a function in a file or module, a --command or a
    --url. Its code runs with your rights. The exit status is 1 on any blunder, illegal move, crash
    or timeout, and on a win that is never finished.
    """
    if sum(map(bool, (target, command, url))) != 1:
        raise click.UsageError("Give one of BOT.py, --command and --url.")
    if not target and (style not in (None, "string") or empty is not None or write_adapter):
        raise click.UsageError("--style, --empty and --write-adapter go with BOT.py.")
    _check_outputs(target, html, write_adapter)
    scope = Scope(load(game, tables=tables), **limits).checked()
    name = Path(target).name or target if target else command or url or ""

    stop_cleanly_on_signals()
    try:
        if target:
            form = styled_form(style, _blank(empty))
            python = Target(target, scope, form, write_adapter)
            report = _audit_python(python, write_adapter)
        elif command:
            report = audit_program(command, scope, progress("Auditing"))
        else:
            report = _audit_url(url or "", scope)
    except BotError as error:
        if as_json:
            failure = {"code": error.code, "detail": str(error)}
            click.echo(json.dumps({"game": scope.table.game, "verdict": None, "error": failure}))
        _write_page(html, name, error)
        raise
    click.echo(json.dumps(report.as_dict()) if as_json else report)
    _write_page(html, name, report)
    raise SystemExit(0 if report.passed(strict=strict) else 1)


def _write_page(file: Path | None, name: str, result: Report | BotError) -> None:
    if file:
        from tictable.audit._reports.page import page_of  # Jinja is slow to import.

        file.write_text(page_of(name, result), "utf-8")


def _check_outputs(target: str | None, html: Path | None, adapter: Path | None) -> None:
    """Before the audit, which may be long. Nobody's code is ever written over."""
    for path in filter(None, (html, adapter)):
        if not path.parent.is_dir():
            raise click.UsageError(f"There is no folder {path.parent}.")
    if adapter and adapter.exists():
        raise click.UsageError(f"{adapter} exists. Remove it, or give the adapter another name.")
    bot = Path(split_target(target)[0]).resolve() if target else None
    if html and (html.suffix in SUFFIXES or html.resolve() == bot):
        raise click.UsageError(f"--html would write over {html}. Give it a name such as bot.html.")


def _audit_python(target: Target, adapter_file: Path | None) -> Report:
    try:
        return target.audit(progress("Auditing"))
    except NoVerdictError as error:
        if target.adapter and not adapter_file:
            error.args = (f"{error}\n{_ADAPTER_ADVICE}",)
        raise
    finally:
        if target.adapter and adapter_file:
            adapter_file.write_text(target.adapter, "utf-8")
            click.echo(f"Wrote the adapter {adapter_file}.", err=True)


def _audit_url(url: str, scope: Scope) -> Report:
    from tictable.audit._bots.url import UrlAsker  # urllib is slow to import.

    bot = ThreadedBot(UrlAsker(url, scope.table.rules, scope.timeout), scope.timeout)
    return run_audit(bot, scope, progress("Auditing"), BotProfile(f"Asked {url}."))


def _blank(typed: str | None) -> object:
    if typed is None:
        return USUAL_BLANK
    if re.fullmatch(r"-?[0-9]{1,9}", typed):
        return int(typed)
    return None if typed == "None" else typed
