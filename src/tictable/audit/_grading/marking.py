"""Auditing every submission in a folder, several at a time and each in a scratch copy."""

import json
import os
import re
import shutil
import sys
from collections.abc import Generator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory

from tictable._progress import Progress
from tictable.audit._bots.bot import BotError
from tictable.audit._bots.process import LineProcess
from tictable.audit._grading.row import Row, failed
from tictable.audit._grading.worker import Options
from tictable.audit._reports.page import failure_page

_CLUTTER = (".*", "__pycache__", "__MACOSX", "Thumbs.db", "desktop.ini", "venv", "node_modules")
_IMPORTS = re.compile(rb"^\s*(?:from|import)\s+(\w+)", re.MULTILINE)


def submissions_in(folder: Path, out: Path | None) -> list[Path]:
    return sorted(
        (
            path
            for path in folder.iterdir()
            if not any(map(path.match, _CLUTTER))
            and not (out and out.resolve().is_relative_to(path.resolve()))
        ),
        key=lambda path: (path.name.casefold(), path.name),
    )


def cores() -> int:
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


class Marking:
    def __init__(self, options: Options, seconds: float) -> None:
        """``seconds`` is the limit for one whole submission."""
        self._options, self._seconds = options, seconds
        self._running: set[LineProcess] = set()

    def run(
        self, paths: list[Path], jobs: int, progress: Progress
    ) -> Generator[tuple[Row, str], None, None]:
        """Each submission's row and page, in order. Closing this stops whatever is running."""
        pool = ThreadPoolExecutor(jobs)
        try:
            with progress(len(paths)) as advance:
                futures = [pool.submit(self._grade, path) for path in paths]
                for future in futures:
                    future.add_done_callback(lambda done: done.cancelled() or advance(1))
                yield from (future.result() for future in futures)
        finally:
            pool.shutdown(wait=False, cancel_futures=True)
            for process in list(self._running):
                process.kill()
            pool.shutdown()

    def _grade(self, path: Path) -> tuple[Row, str]:
        try:
            with TemporaryDirectory(prefix="tictable-", ignore_cleanup_errors=True) as scratch:
                return self._in_scratch(path, Path(scratch))
        except (BotError, OSError) as error:
            failure = error if isinstance(error, BotError) else BotError(f"Cannot copy it: {error}")
            return failed(path.name, failure), failure_page(path.name, str(failure))

    def _in_scratch(self, path: Path, scratch: Path) -> tuple[Row, str]:
        copy, page = scratch / "copy", scratch / "page.html"
        _copy(path, copy)
        job = json.dumps([path.name, str(page), self._options])
        worker = [sys.executable, "-P", "-m", "tictable.audit._grading.worker", job]
        process = LineProcess(worker, copy)
        self._running.add(process)
        try:
            line = process.receive(self._seconds)
        except TimeoutError:
            why = f"Its audit had not finished after {self._seconds:g} s. Raise --limit."
            raise BotError(why) from None
        finally:
            self._running.discard(process)
            errors = process.stop()
        if not line:
            raise BotError(f"Its audit ended without a result. {errors}")
        return Row(*json.loads(line)), page.read_text("utf-8")


def _copy(path: Path, folder: Path) -> None:
    """A file comes with those beside it that it imports, such as the course's own helpers."""
    folder.mkdir()
    if path.is_dir():
        clutter = shutil.ignore_patterns(*_CLUTTER)
        shutil.copytree(path, folder / path.name, ignore=clutter, ignore_dangling_symlinks=True)
        return
    shutil.copyfile(path, folder / path.name)
    for name in _IMPORTS.findall(path.read_bytes()) if path.suffix == ".py" else []:
        helper = path.with_name(f"{name.decode()}.py")
        # A classmate's random.py must not take the place of Python's.
        if helper.is_file() and helper.stem not in sys.stdlib_module_names:
            shutil.copyfile(helper, folder / helper.name)
