"""The process that audits one submission. It leaves its result in its own folder."""

import os
import pickle
import re
import sys
from pathlib import Path
from shutil import copyfile
from subprocess import DEVNULL, call
from tempfile import TemporaryFile
from typing import NamedTuple

from tictable._progress import no_progress
from tictable.audit._bots.bot import BotError, NoVerdictError
from tictable.audit._bots.job import unpacked
from tictable.audit._grading.download import Submission, gather
from tictable.audit._grading.row import Result, failed, row_of
from tictable.audit._reports.page import page_of
from tictable.audit._scope import Scope
from tictable.audit._scripts.files import code_in, is_python
from tictable.audit._targets import Target, audit_program

RESULT, ADAPTER = "result.pickle", "adapter.py"
_KEPT_BUILD_BYTES = 4000
_IMPORTS = re.compile(rb"^\s*(?:from|import)\s+(\w+)", re.MULTILINE)


class Options(NamedTuple):
    """What is the same for the whole class."""

    scope: Scope
    strict: bool
    adapter: Path | None
    command: str | None
    build: str | None


def grade(submission: Submission, options: Options, scratch: Path) -> Result:
    name, target, folder = submission.name, None, scratch / "copy"

    def tidy(text: str) -> str:
        places = folder, folder.parent, (options.adapter or scratch / RESULT).parent
        return re.sub("|".join(re.escape(f"{at}{os.sep}") for at in places), "", text)

    try:
        words = re.findall(r"[\w-]+", f"{options.build or ''} {options.command or ''}")
        folder = gather(submission, folder, words)
        os.chdir(folder)
        if options.build:
            _build(options.build)
        if options.command:
            report = audit_program(options.command, options.scope, no_progress)
        else:
            scripts = _scripts(folder, next(iter(submission.parts)).parent)
            bot = options.adapter or (scripts[0] if len(scripts) == 1 else folder)
            given = scripts if options.adapter else ()
            target = Target(str(bot), options.scope, None, folder.parent / ADAPTER, given)
            report = target.audit(no_progress)
    except OSError as error:
        return failed(name, BotError(tidy(f"Cannot copy it: {error}")))
    except BotError as error:
        error.args = (tidy(str(error)),)
        result = failed(name, error)
        if isinstance(error, NoVerdictError) and target and target.adapter and not options.adapter:
            result.files[ADAPTER] = target.adapter.encode(errors="replace")
            for script in filter(is_python, folder.rglob("*")):
                result.files[script.relative_to(folder.parent).as_posix()] = script.read_bytes()
        return result
    return Result(row_of(name, report, options.strict), tidy(page_of(name, report)), {})


def _build(command: str) -> None:
    """It is in this process's group, and so ends with it."""
    with TemporaryFile() as log:  # A build's daemon would hold a pipe open.
        if status := call(command, shell=True, stdin=DEVNULL, stdout=log, stderr=log):
            log.seek(0)
            output = log.read(_KEPT_BUILD_BYTES).decode(errors="replace")
            raise BotError(f"`{command}` failed with status {status}.\n{output}")


def _scripts(folder: Path, download: Path) -> tuple[Path, ...]:
    """Its Python files. A lone one gets the course's helpers."""
    files = sorted(filter(Path.is_file, folder.rglob("*")))
    scripts = list(filter(is_python, files))
    if len(files) == 1 and files[0].suffix.lower() in ("", ".py", ".pyw"):
        scripts = files
    if not scripts:
        held = ", ".join(file.name for file in files[:5]) or "nothing"
        raise BotError(f"It holds {held}, and no Python. For another language, give --command.")
    if len(scripts) == 1:
        _copy_imports(scripts[0], download)
    return tuple(scripts)


def _copy_imports(script: Path, source: Path) -> None:
    """Put beside a script the files that it imports from that folder, and those that they do."""
    for name in _IMPORTS.findall(code_in(script)):
        helper = source / f"{name.decode()}.py"
        copy = script.with_name(helper.name)
        # A classmate's random.py must not take the place of Python's.
        if helper.is_file() and not copy.exists() and helper.stem not in sys.stdlib_module_names:
            _copy_imports(copyfile(helper, copy), source)


if __name__ == "__main__":
    here = Path.cwd()
    given, for_all = unpacked(sys.argv[1])
    (here / RESULT).write_bytes(pickle.dumps(grade(given, for_all, here)))
    print("done", flush=True)
