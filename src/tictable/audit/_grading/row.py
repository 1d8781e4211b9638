"""What is kept of each submission's audit."""

import re
from typing import Any, Literal, NamedTuple

from tictable.audit._bots.bot import BotError
from tictable.audit._findings.answers import FAILING_KINDS, KINDS, NEVER_FINISHES
from tictable.audit._reports import words
from tictable.audit._reports.page import page_of
from tictable.audit._reports.report import Report

_MAX_ERROR_LENGTH = 600


class Row(NamedTuple):
    submission: str
    #: One of a report's verdicts, or `no_verdict` or `not_loaded`.
    verdict: str
    passed: bool = False
    positions: int | None = None
    #: In the order of KINDS.
    faults: tuple[int | None, ...] = (None,) * len(KINDS)
    cause_codes: str = ""
    cause: str = ""
    losing_game: str = ""
    convention: str = ""
    error: str = ""
    #: Undecided is no fail: the audit could not tell, so a person must.
    grade: Literal["pass", "fail", "undecided"] = "undecided"
    seats: str = ""
    student: str = ""
    id: int | str = ""
    late: bool | None = None
    reason: str = ""

    def cells(self) -> list[str | int | None]:
        cells: list[Any] = [*self[:4], *self.faults, *self[5:]]
        return [str(cell).lower() if isinstance(cell, bool) else cell for cell in cells]


class Result(NamedTuple):
    row: Row
    page: str
    #: Without a verdict: the closest adapter, and the Python files that it loads.
    files: dict[str, bytes]


HEADINGS = [*Row._fields[:4], *KINDS, *Row._fields[5:]]


def row_of(name: str, report: Report, strict: bool) -> Row:
    lost = report.losing_game
    moves = " ".join(map(str, lost.moves)) if lost else ""
    passed, faults, told = report.passed(strict=strict), report.faults, report.as_dict()
    # Running out of time may say more of the machine than of the bot.
    is_only_slow = not lost and {kind for kind in FAILING_KINDS if faults.get(kind)} == {"timeout"}
    verdict = (
        f"{line} {moves}." if line[-1] == ":" else line for line in words.verdict(report._analysis)
    )
    crashes = [each["answer"] for each in told["examples"]["crash"]]
    return Row(
        name,
        report.verdict,
        passed,
        report.positions,
        tuple(faults[kind] for kind in KINDS),
        " ".join([*report.cause_codes, *([NEVER_FINISHES] if faults.get(NEVER_FINISHES) else [])]),
        " ".join(report.causes),
        f"{lost.first} starts, bot is {lost.bot}: {moves}" if lost else "",
        report.convention,
        told["stopped_because"] or "",
        "pass" if passed else "undecided" if is_only_slow else "fail",
        report.seats,
        reason=" ".join([*verdict, *report.causes[:1], *crashes[:1]]),
    )


def failed(name: str, error: BotError) -> Result:
    """A long traceback keeps its two ends, which say what failed and how."""
    text, half = " ".join(str(error).split()), _MAX_ERROR_LENGTH // 2
    if len(text) > _MAX_ERROR_LENGTH:
        text = f"{text[:half]} ... {text[-half:]}"
    verdict = "no_verdict" if error.code == "no_verdict" else "not_loaded"
    row = Row(name, verdict, error=text, reason=re.sub(r" [~^]+(?= )", "", text))
    return Result(row, page_of(name, error), {})
