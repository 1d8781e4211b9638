"""Auditing what the user named: a command, an adapter, a function, or only a file or a folder."""

import re
from contextlib import closing
from pathlib import Path

from tictable._progress import Progress
from tictable._rules.position import OTHER
from tictable.audit._adapters.forms import Form
from tictable.audit._adapters.named import split_target
from tictable.audit._bots.bot import BotError, BotProfile, NoVerdictError
from tictable.audit._bots.file_bot import FileBot, SlowLoadError
from tictable.audit._bots.job import Job
from tictable.audit._bots.subprocess_bots import CommandBot
from tictable.audit._findings.analysis import Analysis
from tictable.audit._findings.games import goes_wrong
from tictable.audit._findings.patterns import SIDE_WORDS, failing_side
from tictable.audit._reports.report import Report
from tictable.audit._running import run_audit
from tictable.audit._scope import Scope
from tictable.audit._scripts.files import is_adapter
from tictable.audit._scripts.loading import is_path

#: What Python says when a string is taken for another board, or another blank is sought in it.
_NO_STRING = re.compile(r"^\w+Error: .*(\b(sub)?str(ing)?\b|empty sequence)")
_OTHER_LANGUAGES = {".js": "node", ".mjs": "node", ".cjs": "node", ".ts": "node", ".rb": "ruby"}


class Target:
    def __init__(
        self,
        target: str,
        scope: Scope,
        form: Form | None = None,
        adapter_file: Path | None = None,
        submission: tuple[Path, ...] = (),
    ) -> None:
        """``adapter_file`` is where the caller means to write ``adapter``."""
        script, name = split_target(target)
        self._path = Path(script).expanduser()
        script = script if is_path(script) or name or not self._path.exists() else f"./{script}"
        adapter_file = (adapter_file or self._path.parent / "adapter.py").absolute()
        self._job = Job("named", script, name, scope, form, adapter_file, submission=submission)
        #: The text of the adapter that ran, or of the closest guess; once there is one.
        self.adapter = ""

    def audit(self, progress: Progress) -> Report:
        """Raises BotError."""
        path, job = self._path, self._job
        if runner := _OTHER_LANGUAGES.get(path.suffix.lower()) if is_path(job.script) else None:
            raise BotError(
                f"{path.name} is not Python. Make it read a line such as `XO....... X` and print "
                f'a square, and use --command "{runner} {path.name}". docs/audit.md has a '
                "complete bot in JavaScript."
            )
        if job.name in ("", "move") and not job.form and is_adapter(path):
            self.adapter = path.read_text("utf-8-sig", "replace")
            return self._adapted(job._replace(adapter_file=path.absolute()), progress)
        if not is_path(job.script) or (job.name and job.form):
            return self._named(progress)
        return self._named_or_discovered(progress) if job.name else self._discovered(progress)

    def _named_or_discovered(self, progress: Progress) -> Report:
        """A named function is taken in the string style, unless another plainly fits better."""
        report = None
        try:
            report = self._named(progress)
            if not (failures := _failures(report._analysis)):
                return report
        except BotError as error:
            if isinstance(error, SlowLoadError) or not self._path.is_file():
                raise
            failure = error
        if report and any(map(_NO_STRING.search, failures)):  # Then the failures are ours.
            return self._discovered(progress)
        adapter = self.adapter
        try:
            return self._discovered(progress)
        except NoVerdictError as error:
            if error.is_close:
                raise
            if not report:  # Then it may help to know which argument was not understood.
                failure.args = (f"{failure}\n{error}",)
        except BotError:
            pass
        self.adapter = adapter or self.adapter
        if report:
            return report
        raise failure

    def _named(self, progress: Progress) -> Report:
        report = run_audit(FileBot(self._job), self._job.scope, progress)
        self.adapter = report._analysis.profile.adapter
        return report

    def _discovered(self, progress: Progress) -> Report:
        """One process finds the adapter, and a fresh one runs just that."""
        try:
            with closing(FileBot(self._job._replace(kind="discover"))) as finder:
                found = finder.profile()
            self.adapter = found.adapter
            report = self._adapted(self._job._replace(adapter=found.adapter), progress, found)
            _refuse_if_in_doubt(report)
        except NoVerdictError as error:
            self.adapter = error.adapter or self.adapter
            error.args = (f"No verdict on {self._path.resolve().name}. {error}",)
            raise
        return report

    def _adapted(self, job: Job, progress: Progress, found: BotProfile | None = None) -> Report:
        with closing(FileBot(job._replace(kind="adapter"))) as bot:
            own = bot.profile()
            scope = job.scope.completed(own.plays, own.starts)
            profile = (found or own)._replace(adapter=self.adapter)
            return run_audit(bot, scope, progress, profile)


def audit_program(command: str, scope: Scope, progress: Progress) -> Report:
    parts = "a board, a turn and an order" if scope.table.rules.has_order else "a board and a turn"
    profile = BotProfile(f"Ran `{command}`, with {parts} on each line.")
    return run_audit(CommandBot(command, scope.timeout), scope, progress, profile)


def _failures(analysis: Analysis) -> list[str]:
    """The last line of each, if they are a quarter of the answers or more."""
    answers = analysis.survey.all_answers()
    failures = [each.reply.detail for each in answers if each.kind in ("illegal", "crash")]
    return [e.rpartition("\n")[2] for e in failures if 4 * len(failures) >= len(answers)]


def _refuse_if_in_doubt(report: Report) -> None:
    """A fail must not rest on a side or a level that the bot may never have been meant for."""
    survey, doubts = report._analysis.survey, report._analysis.profile.doubts
    if "level" in doubts and not report.passed():
        why = "It goes wrong, but that may not be its hardest level. Set that in the adapter."
        raise NoVerdictError(f"{report.convention} {why}", is_close=True)
    for option in filter(SIDE_WORDS.get, doubts):
        bad = {
            bot if option == "plays" else first
            for first, bot in survey.scope.pairings()
            if goes_wrong(survey, first, bot)
        }
        side = failing_side(survey.all_answers())
        if side and side.option == option:
            bad = {side.mark}
        elif not survey.is_complete:  # A sample may just have missed the other side's loss.
            continue
        if len(bad) == 1:
            mark, words = bad.pop(), SIDE_WORDS[option]
            raise NoVerdictError(
                f"It goes wrong only {words} {mark}, and the file does not show whether it was "
                f"written for that. Say --{option} {OTHER[mark]} or --{option} both.",
                is_close=True,
            )
