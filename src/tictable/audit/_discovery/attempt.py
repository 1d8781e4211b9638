"""Looking for the one way to call a function, and saying how near the closest came."""

from pathlib import Path
from textwrap import fill, indent

from tictable.audit._adapters.convention import Call, Convention
from tictable.audit._adapters.forms import STYLES, Form
from tictable.audit._adapters.running import Adapter, error_line, loaded
from tictable.audit._bots.bot import BotError, NoVerdictError
from tictable.audit._bots.job import Job
from tictable.audit._discovery.calls import guesses
from tictable.audit._discovery.fits import Fit, MissError, Stage, the_one
from tictable.audit._discovery.probing import Probe
from tictable.audit._discovery.script import Script
from tictable.audit._scripts.loading import load_script, loading_code
from tictable.audit._scripts.source import Function, Source


class Attempt:
    """``fit`` is the way that was found. Without one, ``miss`` is the closest."""

    def __init__(self, source: Source, function: Function, path: Path, job: Job) -> None:
        self.function, self._job, self._game = function, job, job.scope.table.rules
        file = path if job.name else function.file  # Its own, where its globals are.
        self._loading = loading_code(str(file), job.adapter_file)
        where = f" in {file.relative_to(path).as_posix()}" if path in file.parents else ""
        call = Call(f"bot.{function}(cells)", ("cells",))
        guess = Convention(f"{function}{where}", STYLES["list"], call)
        self._misses = [MissError(guess, Stage.NO_BOARD, "Where it gets its board was not found.")]
        self.fit: Fit | None = None
        try:
            module = loaded(lambda: load_script(str(file)))
        except BotError as error:
            self._misses = [MissError(guess, Stage.NOT_LOADED, f"In {file.name}: {error}")]
            return
        self.script = Script(module, source, self._game, job.name.rpartition(".")[0])
        if game := self.script.other_game():
            why = f"Its board is not that of {self._game.id}: try --game {game}."
            raise NoVerdictError(why, self.text(guess))
        self.fit = self._search()

    def _search(self) -> Fit | None:
        script, given = self.script, self._job.form
        for forms in [[given]] if given else script.forms(self.function):
            fits = self._probed(forms)
            if not fits and not given:
                shown = [script.with_signs(e.convention.form, e.written) for e in self._misses]
                fits = self._probed([form for each in shown for form in each])
            try:
                if fits:
                    return the_one(fits)
            except MissError as miss:
                self._misses.append(miss)
            if self.miss.is_near:
                break  # A form with less evidence must not take the place of one that nearly fits.
        return None

    def _probed(self, forms: list[Form]) -> list[Fit]:
        """The ways to call it on these forms that fit. The others join the misses."""
        fits, tried = [], {miss.convention.form for miss in self._misses[1:]}
        for form in (form for form in dict.fromkeys(forms) if form not in tried):
            has_twin = form.twin in forms
            for call in guesses(self.script, self.function, form):
                guess = Convention(self._misses[0].convention.name, form, call)
                try:
                    adapter = self._run(guess)
                    probe = Probe(self.script, self._job.scope, self.function, guess, adapter)
                    fits.append(probe.fit(has_twin))
                except MissError as miss:
                    self._misses.append(miss)
        return fits

    def _run(self, guess: Convention) -> Adapter:
        if names := guess.call.unknown:
            why = " ".join(f"Its argument {name} was not understood." for name in names[:3])
            raise MissError(guess, Stage.NO_ARGUMENT, why)
        try:
            return Adapter(self.text(guess), __file__=str(self._job.adapter_file))
        except (Exception, SystemExit) as error:
            raise MissError(guess, Stage.CRASHES, f"It raised {error_line(error)}.") from None

    def text(self, convention: Convention) -> str:
        return convention.adapter(self._game, self._loading)

    @property
    def miss(self) -> MissError:
        """A string is tried for want of anything better, so a few legal answers mean little."""
        likely = (e for e in self._misses if e.is_near or e.convention.form != STYLES["string"])
        return max(likely, key=lambda miss: miss.stage)

    def refusal(self) -> BotError:
        miss, guess = self.miss, self.miss.convention
        if miss.stage is Stage.NOT_LOADED:
            return BotError(str(miss))
        is_close = miss.stage >= Stage.AMBIGUOUS
        start = "It fits, but not for certain." if is_close else "No way of calling it fits."
        why = f"{start} The closest was {guess.name}, on {guess.form}. {miss}"
        if Stage.CRASHES <= miss.stage < Stage.AMBIGUOUS:
            given = ", ".join(self.function.parameters or guess.call.unsettable) or "its board"
            why += f" The fault may lie in a wrong guess at {given} or its set-up, not in the bot."
        if miss.stage < Stage.NEEDS_OPTION:
            lines = [line.strip() for line in self.text(guess).split("\n")]
            sought = ("...,", "...)", "...  #", guess.call.code)  # Dots stand for the unknown.
            n = next(n for n, e in enumerate(lines) if any(map(e.__contains__, sought)))
            why += f" Edit line {n + 1} of the adapter, `{lines[n]}`, or the lines above it."
        warning = fill(f"Only a guess, which may play as another bot would. {miss}", 98)
        return NoVerdictError(why, f"{self.text(guess)}\n\n{indent(warning, '# ')}\n", is_close)
