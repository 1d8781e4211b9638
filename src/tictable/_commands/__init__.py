"""The ``tictable`` command group, and the one place where errors become messages."""

import errno
import io
import signal
import sys
from importlib import import_module
from typing import Any

import click

from tictable._errors import TictableError
from tictable._version import VERSION

# Loaded on demand, so that `tictable eval` does not wait for Flask or Numba.
_MODULES = {
    "serve": "tictable.server._command",
    "eval": "tictable._commands.evaluate",
    "audit": "tictable._commands.audit",
    "grade": "tictable._commands.grade",
    "build": "tictable.builder._commands",
    "verify": "tictable.builder._commands",
    "stats": "tictable._commands.data",
    "export": "tictable._commands.data",
}


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_MODULES)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _MODULES:
            return None
        command: click.Command = getattr(import_module(_MODULES[cmd_name]), f"{cmd_name}_command")
        return command

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except TictableError as error:
            raise click.ClickException(str(error)) from None
        except OSError as error:
            if error.errno == errno.EPIPE:
                raise  # Click ends quietly when a reader such as `head` has had enough.
            raise click.ClickException(str(error)) from None


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(VERSION, prog_name="tictable")
@click.option("--tables", metavar="DIR", hidden=True)
@click.pass_context
def main(ctx: click.Context, tables: str | None) -> None:
    """Tic-tac-toe, solved: play it, look positions up, build tables and audit bots."""
    ctx.default_map = {name: {"tables": tables} for name in _MODULES} if tables else None
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # Echoed input may be in any script.


def stop_cleanly_on_signals() -> None:
    """Make a polite kill unwind like Ctrl-C, so that files and child processes are tidied away."""
    for name in ("SIGTERM", "SIGHUP"):
        if hasattr(signal, name) and signal.getsignal(getattr(signal, name)) == signal.SIG_DFL:
            signal.signal(getattr(signal, name), lambda number, _: sys.exit(128 + number))
