"""The process that audits one submission, in its scratch copy. It prints a Row as JSON."""

import json
import os
import sys
from pathlib import Path
from typing import NamedTuple

from tictable._analysis.table import Table
from tictable._progress import no_progress
from tictable._storage.opening import open_table_file
from tictable.audit._audit import checked_scope
from tictable.audit._bots.bot import BotError
from tictable.audit._bots.process import end_with_parent
from tictable.audit._grading.row import Row, failed, row_of
from tictable.audit._reports.page import failure_page, report_page
from tictable.audit._targets import Target


class Options(NamedTuple):
    """What is the same for the whole class."""

    table_file: str
    plays: str | None
    starts: str | None
    timeout: float
    strict: bool


def grade(name: str, options: Options) -> tuple[Row, str]:
    """The submission's row and its page."""
    table = Table(open_table_file(Path(options.table_file)))
    scope = checked_scope(options.plays, options.starts, 1, options.timeout, None, 0)
    try:
        report = Target(f"./{name}", table, scope, options.timeout).audit(no_progress)
    except BotError as error:
        message = str(error).replace(f"{Path.cwd()}{os.sep}", "").replace(f"./{name}", name)
        error.args = (message,)
        return failed(name, error), failure_page(name, message)
    page = report_page(name, report._analysis).replace(f"{Path.cwd()}{os.sep}", "")
    return row_of(name, report, options.strict), page


if __name__ == "__main__":
    end_with_parent()
    submission, page_file, given = json.loads(sys.argv[1])
    row, page = grade(submission, Options(*given))
    Path(page_file).write_text(page, "utf-8")
    print(json.dumps(row), flush=True)
