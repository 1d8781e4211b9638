"""Trying one guess at a convention on a few late positions."""

import random
import sys
import time
from collections.abc import Sequence
from contextlib import suppress
from functools import cache, partial
from itertools import chain
from types import CodeType
from typing import Any

from tictable._analysis.evaluation import Evaluation
from tictable._errors import quote
from tictable._rules.position import OTHER, Mark
from tictable.audit._adapters.convention import Convention, Reading
from tictable.audit._adapters.forms import changed_square
from tictable.audit._adapters.running import UNWRITTEN, Adapter, error_line
from tictable.audit._bots.bot import Reply, reply_of
from tictable.audit._discovery.candidates import is_a_player
from tictable.audit._discovery.fits import VALUES, Fit, MissError, Stage
from tictable.audit._discovery.limit import limited
from tictable.audit._discovery.positions import probes, quietness
from tictable.audit._discovery.readings import readings
from tictable.audit._discovery.script import Script
from tictable.audit._discovery.sides import opens_for_it, sides_of
from tictable.audit._discovery.trials import signs_written
from tictable.audit._findings.answers import Answer, judged, question_of
from tictable.audit._findings.values import value_meaning_of
from tictable.audit._scope import Scope
from tictable.audit._scripts.source import Function
from tictable.audit._scripts.stand_ins import TooLongError

_FEWEST_PROBES = 12
_SECONDS_FOR_PROBES = 1
_SECONDS_FOR_A_CALL = 1


class Probe:
    def __init__(
        self, script: Script, scope: Scope, function: Function, guess: Convention, adapter: Adapter
    ) -> None:
        self._script, self._scope, self._table, self._adapter = script, scope, scope.table, adapter
        self._function, self._convention, self._uses = function, guess, guess.call.uses
        self._searches = script.source.searches(function)
        self._names: dict[str, Any] = adapter.names | {"changed_square": changed_square}

    def fit(self, has_twin: bool) -> Fit:
        """Raises MissError.

        A form ``has_twin`` if its signs are also tried the other way round. Then `--plays` only
        says what the bot's own sign is called, and must not make it move for its opponent.
        """
        tried, given = self._tried_marks(), self._scope
        follows_turn = tried == {"X": "X", "O": "O"}
        if "turn" in self._uses and tried and not follows_turn:
            raise self._miss(Stage.WRONG_SIGNS, "It searches for the wrong side.")
        if tried == {"X": "O", "O": "X"} and "mine" in self._uses:
            raise self._miss(Stage.AMBIGUOUS, "It tries the other mark than the one it is given.")
        sides = sides_of(
            self._script, self._function, self._convention, tried, self._places_its_mark()
        )
        if has_twin and {given.plays, sides.plays} == {*OTHER}:
            raise self._miss(Stage.NO_BOARD, "Its own sign is the other one.")
        if has_twin and given.plays == "both" and len(set(tried.values())) < len(tried):
            why = "It always plays the same sign, which --plays X or --plays O can name."
            raise self._miss(Stage.NEEDS_OPTION, why)
        plays, starts = given.plays or sides.plays, given.starts or sides.starts
        self._convention = self._convention._replace(plays=plays, starts=starts)

        pairings = given.completed(plays, starts).pairings()
        positions = zip(*(probes(self._table, *pairing) for pairing in pairings), strict=False)
        reading, answers = self._best_reading(list(chain(*positions)))
        convention = self._convention = self._convention._replace(reading=reading)
        if names := " and ".join(convention.call.unsettable):
            raise self._miss(Stage.AMBIGUOUS, f"Its move depends on {names}, which its game sets.")
        opens = partial(opens_for_it, self._script, self._function, convention.form)
        if not given.starts and any(opens(*pairing) for pairing in pairings):
            why = "Its game makes the first move for it. Put that in an adapter, or give --starts."
            raise self._miss(Stage.NEEDS_OPTION, why)
        doubts = (*(e for e in sides.doubts if not getattr(given, e)), *convention.call.doubts)
        return Fit(convention, doubts, {each.question: each for each in answers}, follows_turn)

    def _miss(self, stage: Stage, why: str, written: Sequence[object] = ()) -> MissError:
        return MissError(self._convention, stage, why, written)

    def _call(self, position: Evaluation) -> object:
        """The answer, or the exception. Rivals get the same dice, so that they can be compared."""
        random.seed(position.board)
        if numpy := sys.modules.get("numpy.random"):
            numpy.seed(position.board.index("."))
        try:
            with limited(_SECONDS_FOR_A_CALL):
                return self._adapter.answer(question_of(position))
        except TooLongError:
            why = f"It had not answered for {position.board} after {_SECONDS_FOR_A_CALL} s."
            raise self._miss(Stage.WRONG_SIGNS, why) from None
        except BaseException as error:
            return error

    def _tried_marks(self) -> dict[Mark, Mark]:
        """For each turn, the first mark that it tries. Any sign but ours shows a wrong form."""
        marks = {mark: self._names["SIGNS"][mark] for mark in OTHER}
        tried, errors = {}, []
        for turn in OTHER:
            position = max(probes(self._table, "X", turn), key=quietness)
            signs, answer = signs_written(
                self._adapter, position.board, partial(self._call, position)
            )
            if isinstance(answer, Exception):
                errors.append(answer)
            if foreign := [sign for sign in signs if sign not in marks.values()]:
                why = f"It writes the sign {quote(foreign[0])}."
                raise self._miss(Stage.WRONG_SIGNS, why, signs)
            # Only their names say that the variables to which we write are marks.
            if len(set(map(str, signs))) == 1 and self._convention.call.marks and self._searches:
                raise self._miss(Stage.WRONG_SIGNS, "With its marks set so, it tries only one.")
            if signs:
                tried[turn] = "X" if signs[0] == marks["X"] else "O"
        if len(errors) == len(OTHER):
            raise self._miss(Stage.CRASHES, f"It raised {error_line(errors[0])}.")
        return tried  # type: ignore[return-value]

    def _places_its_mark(self) -> bool:
        """Going by the latest call."""
        with suppress(Exception):
            board, given = self._adapter.boards[0]
            return changed_square(self._adapter.their_board(board), given) is not None
        return False

    def _best_reading(self, positions: list[Evaluation]) -> tuple[Reading, list[Answer]]:
        """The reading under which most answers are legal."""
        raw: list[object] = []
        read: dict[Reading, list[Answer]] = {}
        started = time.process_time()
        for position in positions:
            raw.append(self._call(position))
            for reading in readings(self._function, self._convention, raw[-1:]):
                reply = self._read(reading, position, raw[-1])
                read.setdefault(reading, []).append(judged(self._table.rules, position, reply))
            if len(raw) >= _FEWEST_PROBES and time.process_time() > started + _SECONDS_FOR_PROBES:
                break
        given = [each for each in raw if not isinstance(each, BaseException)]
        options = [e for e in readings(self._function, self._convention, given) if e in read]
        best = max(options, key=lambda reading: _legal(read[reading]))
        answers = read[best]

        is_player = is_a_player(self._script.source, self._function)
        if is_player and value_meaning_of(read[Reading()]) and self._convention.plays == "both":
            return VALUES, read[Reading()]
        self._convention = self._convention._replace(reading=best if _legal(answers) else Reading())
        self._refuse_unless_legal(answers, len(raw))
        for rival in (each for each in options if _legal(read[each]) == _legal(answers)):
            if [each.move for each in read[rival]] != [each.move for each in answers]:
                why = f"Its move could be {best.words}, or {rival.words}."
                raise self._miss(Stage.AMBIGUOUS, why)
        is_pair = any(isinstance(answer.reply.place, tuple) for answer in answers)
        words = best.words.replace(
            "a square or (row, col),", "(row, col)," if is_pair else "a square"
        )
        return best._replace(words=words), answers

    def _refuse_unless_legal(self, answers: list[Answer], n: int) -> None:
        """A bot may give up when it is lost, and a search may find nothing good enough."""
        if self._convention.form.layout == "padded" and any(e.reply.place == -1 for e in answers):
            raise self._miss(Stage.MOSTLY_LEGAL, "It plays in item 0, so it may count from there.")
        legal = _legal(answers)
        bad = [each for each in answers if not each.move and each.position.outcome != "loss"]
        crashes = [each for each in bad if each.reply.failure]
        only_declines = self._searches and all(
            each.reply.detail in ("None", "-1", "(-1, -1)", "(None, None)") for each in bad
        )
        if crashes or legal < n * 0.4 or (len(bad) > n * 0.15 and not only_declines):
            shown = (crashes or bad or answers)[0]
            what = "raised " if shown.reply.failure else "gave "
            why = f"{legal} of {n} answers were legal. On {shown.position.board} it {what}"
            stage = Stage.MOSTLY_LEGAL if legal > n / 2 else Stage.FEW_LEGAL
            stage = Stage.NO_BOARD if legal and len({e.reply.place for e in answers}) < 2 else stage
            raise self._miss(stage, f"{why}{shown.reply.detail}.")

    def _read(self, reading: Reading, position: Evaluation, answer: object) -> Reply:
        if isinstance(answer, BaseException):
            if not (reading.is_placed and isinstance(answer, SystemExit)):
                return Reply(failure="crash", detail=error_line(answer))
            answer = None
        if answer is None and "answer" in reading.uses:
            return reply_of(None)
        names: dict[str, Any] = self._names | {"answer": answer, "board": position.board}
        try:
            names["cells"] = self._adapter.boards[0][1]
            if "machines" in names:
                names["machine"] = names["machines"][names["SIGNS"][position.turn]]
            return reply_of(eval(_compiled(reading.code), names))
        except Exception as error:
            return Reply(failure="crash", detail=f"{error_line(error)}, as we read {quote(answer)}")


@cache
def _compiled(code: str) -> CodeType:
    return compile(code, UNWRITTEN, "eval")


def _legal(answers: list[Answer]) -> int:
    return sum(answer.move is not None for answer in answers)
