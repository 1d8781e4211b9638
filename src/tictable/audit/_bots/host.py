"""The child process in which a Python bot runs, so that it can be stopped whatever it does.

It writes a JSON line that is null or says why the bot cannot be loaded. Then it answers each line
``BOARD TURN`` with a Reply as a JSON line.
"""

import importlib
import importlib.machinery
import importlib.util
import json
import os
import signal
import sys
import threading
import time
from collections.abc import Callable
from pathlib import Path
from types import ModuleType
from typing import Any, TextIO

from tictable._rules.position import parse_turn
from tictable.audit._bots.bot import BotError
from tictable.audit._bots.styles import Style, StyledFunction, own_traceback

_GUARD_ADVICE = 'Put the code that starts a game under `if __name__ == "__main__":`.'


def main(target: str, style: str) -> None:
    questions, replies = _private_streams()
    if sys.platform != "win32":
        threading.Thread(target=_follow_parent, args=[os.getppid()], daemon=True).start()
    try:
        bot = StyledFunction(_load(target), Style(*json.loads(style)))
    except BotError as error:
        print(json.dumps(str(error)), file=replies, flush=True)
        return
    print("null", file=replies, flush=True)
    for question in questions:
        board, turn = question.split()
        print(json.dumps(bot(board, parse_turn(turn) or "X")), file=replies, flush=True)


def _private_streams() -> tuple[TextIO, TextIO]:
    """Take standard input and output for ourselves. The bot reads nothing and prints to nowhere."""
    questions, replies = os.fdopen(os.dup(0)), os.fdopen(os.dup(1), "w")
    nowhere = os.open(os.devnull, os.O_RDWR)
    os.dup2(nowhere, 0)
    os.dup2(nowhere, 1)
    return questions, replies


def _follow_parent(parent: int) -> None:
    """If the audit is killed outright, nobody else will stop a bot that hangs."""
    while os.getppid() == parent:
        time.sleep(0.5)
    os.killpg(0, signal.SIGKILL)


def _load(target: str) -> Callable[..., object]:
    source, colon, name = target.rpartition(":")
    if not colon or not all(map(str.isidentifier, name.split("."))):
        source, name = target, ""
    try:
        module = _import(source)
    except BotError:
        raise
    except BaseException as error:
        if isinstance(error, EOFError):
            raise BotError(f"It reads input when it is imported. {_GUARD_ADVICE}") from None
        if isinstance(error, SystemExit):
            raise BotError(f"It exits when it is imported. {_GUARD_ADVICE}") from None
        raise BotError(f"Importing it failed:\n{own_traceback(error)}") from None

    found: Any = module
    for part in name.split("."):
        found = getattr(found, part, None)
    if not callable(found):
        own = [
            key
            for key, value in vars(module).items()
            if callable(value) and getattr(value, "__module__", None) == module.__name__
        ]
        fault = f"It has no function {name}." if name else f"Name the function: {source}:FUNCTION."
        raise BotError(f"{fault} It defines: {', '.join(own) or 'none'}.")
    function: Callable[..., object] = found
    return function


def _import(source: str) -> ModuleType:
    sys.argv = [source]
    if not source.endswith(".py") and "/" not in source and os.sep not in source:
        sys.path.insert(0, str(Path.cwd()))
        return importlib.import_module(source)
    path = Path(source).expanduser().resolve()
    if not path.is_file():
        raise BotError(f"There is no file {source}.")
    sys.path.insert(0, str(path.parent))  # For the modules that lie beside it.
    loader = importlib.machinery.SourceFileLoader(path.stem, str(path))
    spec = importlib.util.spec_from_file_location(path.stem, path, loader=loader)
    assert spec
    module = importlib.util.module_from_spec(spec)
    sys.modules.setdefault(path.stem, module)
    loader.exec_module(module)
    return module


if __name__ == "__main__":
    main(*sys.argv[1:])
