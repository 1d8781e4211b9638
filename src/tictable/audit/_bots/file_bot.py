"""A Python bot in a process of its own. host.py is the other end."""

import sys
from contextlib import suppress
from typing import Any

from tictable.audit._bots.bot import BotError, BotProfile, Question, Reply, RuleCheck, timed_out
from tictable.audit._bots.job import Job, packed, unpacked
from tictable.audit._bots.process import LineProcess
from tictable.audit._bots.subprocess_bots import MIN_START_SECONDS, ProcessBot

#: Finding a convention, or checking the rules, may take this many times as long as loading.
_PATIENCE = 4


class SlowLoadError(BotError):
    pass


class FileBot(ProcessBot):
    def __init__(self, job: Job) -> None:
        host = [sys.executable, "-P", "-m", "tictable.audit._bots.host"]
        super().__init__([*host, packed(job)], job.scope.timeout)
        self._job = job
        self._start_seconds = max(job.scope.timeout, MIN_START_SECONDS)
        self._greeted: tuple[LineProcess, BotProfile] | None = None

    def profile(self) -> BotProfile:
        """Waits for the bot to load, unless it ever has. Raises BotError."""
        return (self._greeted or self._loaded())[1]

    def ask(self, question: Question) -> Reply:
        try:
            reply: Reply = self._exchange(question, self._timeout)
        except TimeoutError:
            return timed_out(self._timeout)
        return reply or self._ended()

    def restart(self) -> None:
        with suppress(TimeoutError):
            if not self._exchange("reload", self._start_seconds):
                self.close()

    def check_rules(self) -> list[RuleCheck]:
        with suppress(TimeoutError):
            return self._exchange("rules", _PATIENCE * self._start_seconds) or []
        return []

    def _exchange(self, request: object, seconds: float) -> Any:
        """The answer, or None if the process has ended."""
        self._loaded()[0].send(packed(request))
        line = self._line(seconds)
        return unpacked(line) if line else None

    def _loaded(self) -> tuple[LineProcess, BotProfile]:
        if not self._greeted or self._greeted[0] is not self._process:
            self._greeted = self.start(), self._greeting()
        return self._greeted

    def _greeting(self) -> BotProfile:
        job = self._job
        cannot_load = f"Cannot load {job.script}:{job.name}".removesuffix(":")
        seconds = self._start_seconds * (_PATIENCE if job.kind == "discover" else 1)
        try:
            line = self._line(seconds)
        except TimeoutError:
            raise SlowLoadError(
                f"{cannot_load}. It had not finished after {seconds:g} s. If it starts "
                'a game, put that under `if __name__ == "__main__":`. If it is only slow, raise '
                "--timeout."
            ) from None
        greeting: BotProfile | BotError = unpacked(line) if line else BotError(self._ended().detail)
        if isinstance(greeting, BotProfile):
            return greeting
        raise BotError(f"{cannot_load}. {greeting}") if type(greeting) is BotError else greeting
