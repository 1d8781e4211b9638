"""Trying one guess at a convention on a few late positions."""

import random
import sys
import time
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from itertools import chain, zip_longest
from types import CodeType, FrameType
from typing import Any, NamedTuple

from tictable._analysis.evaluation import Evaluation
from tictable._analysis.table import Table
from tictable._errors import quote
from tictable._rules.position import OTHER, Mark
from tictable.audit._adapters.convention import Convention, Reading
from tictable.audit._adapters.forms import cells_of, changed_square
from tictable.audit._adapters.running import Adapter, own_traceback
from tictable.audit._adapters.watching import watching
from tictable.audit._bots.bot import Reply, reply_of
from tictable.audit._discovery.calls import Guess
from tictable.audit._discovery.limit import limited
from tictable.audit._discovery.readings import readings
from tictable.audit._discovery.script import Script
from tictable.audit._discovery.sides import sides_of
from tictable.audit._findings.answers import Answer, Question, judged, question_of
from tictable.audit._findings.survey import SIDES
from tictable.audit._findings.values import valuing_of
from tictable.audit._scripts.stand_ins import TooLongError

_PROBES = 40  # For each pairing.
_FEWEST_PROBES = 12
_MAX_EMPTY = 6
_SECONDS_FOR_PROBES = 1
_SECONDS_FOR_A_CALL = 1
_VALUES = Reading(words="chosen by the values that it returns")


class Fit(NamedTuple):
    """A convention under which the bot gives legal answers."""

    convention: Convention
    doubts: tuple[str, ...]
    answers: dict[Question, Answer]
    follows_turn: bool

    @property
    def gives_values(self) -> bool:
        return self.convention.reading is _VALUES


class MissError(Exception):
    """A convention does not fit. The higher ``closeness`` is, the further it got."""

    def __init__(self, convention: Convention, closeness: int, why: str) -> None:
        super().__init__(why)
        self.convention = convention
        self.closeness = closeness


class Probe:
    def __init__(self, script: Script, table: Table, guess: Guess, adapter: Adapter) -> None:
        self._script, self._table, self._guess, self._adapter = script, table, guess, adapter
        self._convention = guess.convention
        self._names = adapter.names | {"changed_square": changed_square}

    def fit(self, plays: str | None, starts: str | None) -> Fit:
        """``plays`` and ``starts`` are the user's, and outrank ours. Raises MissError."""
        tried = self._tried_marks()
        follows_turn = tried == {"X": "X", "O": "O"}
        if "turn ==" in self._convention.call.code and tried and not follows_turn:
            raise MissError(self._convention, 1, "It searches for the wrong side.")
        if tried == {"X": "O", "O": "X"} and "mine" in str(self._convention):
            raise MissError(
                self._convention, 4, "It tries the other mark than the one it is given."
            )
        sides = sides_of(self._script, self._guess, tried)
        given = {"plays": plays, "starts": starts}
        plays, starts = plays or sides.plays, starts or sides.starts
        self._convention = self._convention._replace(plays=plays, starts=starts)

        pairings = [(a, b) for a in SIDES[starts.lower()] for b in SIDES[plays.lower()]]
        positions = zip(*(_probes(self._table, *pairing) for pairing in pairings), strict=False)
        reading, answers = self._best_reading(list(chain(*positions)))
        convention = self._convention._replace(reading=reading)
        if self._guess.unkept:
            names = " and ".join(self._guess.unkept)
            raise MissError(convention, 5, f"Its move depends on {names}, which its game sets.")
        doubts = tuple(doubt for doubt in sides.doubts if not given[doubt])
        return Fit(convention, doubts, {each.question: each for each in answers}, follows_turn)

    def _call(self, position: Evaluation) -> object:
        """The answer, or the exception. Rivals get the same dice, so that they can be compared."""
        random.seed(position.board)
        if numpy := sys.modules.get("numpy.random"):
            numpy.seed(position.board.index("."))
        try:
            with limited(_SECONDS_FOR_A_CALL):
                return self._adapter.answer(*question_of(position))
        except TooLongError:
            why = f"It had not answered for {position.board} after {_SECONDS_FOR_A_CALL} s."
            raise MissError(self._convention, 1, why) from None
        except BaseException as error:
            return error

    def _tried_marks(self) -> dict[Mark, Mark]:
        """For each turn, the first mark that it tries. Any sign but ours shows a wrong form."""
        marks = {mark: self._names["SIGNS"][mark] for mark in OTHER}
        tried, errors = {}, []
        for turn in OTHER:
            position = max(_probes(self._table, "X", turn), key=_is_quiet)
            signs, answer = self._signs_written(position)
            if isinstance(answer, Exception):
                errors.append(answer)
            if foreign := [sign for sign in signs if sign not in marks.values()]:
                raise MissError(self._convention, 1, f"It writes the sign {quote(foreign[0])}.")
            if len(set(signs)) == 1 and self._sets_its_marks():
                raise MissError(self._convention, 1, "With its marks set so, it tries only one.")
            if signs:
                tried[turn] = "X" if signs[0] == marks["X"] else "O"
        if len(errors) == len(OTHER):
            raise MissError(self._convention, 0, own_traceback(errors[0]))
        return tried  # type: ignore[return-value]

    def _sets_its_marks(self) -> bool:
        """Whether we write to variables of a search that only their names call marks."""
        writes = any(line.endswith(("= mine", "= theirs")) for line in self._convention.call.before)
        return writes and self._script.source.searches(self._guess.function)

    def _signs_written(self, position: Evaluation) -> tuple[list[object], object]:
        """What it puts in the empty squares of its board or of copies, in order; and its answer."""
        before = cells_of(self._adapter.their_board(position.board))
        taken = [sign != "." for sign in position.board.rjust(len(before), "#")]
        signs: list[object] = []

        def look_at(board: Any) -> None:
            if isinstance(board, list | tuple | dict | str) or getattr(board, "ndim", 0):
                cells = cells_of(board) if len(board) <= len(before) else []
                pairs = list(zip_longest(before, cells, taken))
                if len(cells) == len(before) and all(a == b for a, b, held in pairs if held):
                    new = [b for a, b, _ in pairs if a != b]
                    is_translated = new == new[:1] * taken.count(False)  # To another blank.
                    signs.extend([] if is_translated else new)

        def see(frame: FrameType) -> None:
            look_at(self._adapter.boards[0][1])
            for value in frame.f_locals.values():
                for each in [value, *getattr(value, "__dict__", {}).values()][:20]:
                    if each is not position.board:
                        look_at(each)

        with watching(see):
            answer = self._call(position)
        placed, signs = signs, []
        with suppress(Exception):
            look_at(self._adapter.boards[0][1])
        return (signs if len(signs) == 1 else []) + placed, answer

    def _best_reading(self, positions: list[Evaluation]) -> tuple[Reading, list[Answer]]:
        """The reading under which most answers are legal."""
        raw: list[object] = []
        read: dict[Reading, list[Answer]] = {}
        started = time.process_time()
        for position in positions:
            raw.append(self._call(position))
            for reading in readings(self._guess, raw[-1:]):
                reply = self._read(reading, position, raw[-1])
                read.setdefault(reading, []).append(judged(self._table.rules, position, reply))
            if len(raw) >= _FEWEST_PROBES and time.process_time() > started + _SECONDS_FOR_PROBES:
                break
        given = [each for each in raw if not isinstance(each, BaseException)]
        options = [each for each in readings(self._guess, given) if each in read]
        best = max(options, key=lambda reading: _legal(read[reading]))
        answers = read[best]

        if valuing_of(read[Reading()]) and self._convention.plays == "both":
            return _VALUES, read[Reading()]
        convention = self._convention._replace(reading=best if _legal(answers) else Reading())
        self._refuse_unless_legal(convention, answers, len(raw))
        for rival in options:
            if _legal(read[rival]) == _legal(answers) and _squares(read[rival]) != _squares(
                answers
            ):
                why = f"Its move could be {best.words}, or {rival.words}."
                raise MissError(convention, 4, why)
        is_pair = any(isinstance(answer.reply.place, tuple) for answer in answers)
        words = best.words.replace(
            "a square or (row, col),", "(row, col)," if is_pair else "a square"
        )
        return best._replace(words=words), answers

    def _refuse_unless_legal(self, convention: Convention, answers: list[Answer], n: int) -> None:
        """A bot may give up when it is lost, and a search may find nothing good enough."""
        legal = _legal(answers)
        bad = [each for each in answers if not each.move and each.position.outcome != "loss"]
        crashes = [each for each in bad if each.reply.failure]
        only_declines = self._script.source.searches(self._guess.function) and all(
            each.reply.detail in ("None", "-1", "(-1, -1)", "(None, None)") for each in bad
        )
        if crashes or legal < n * 0.4 or (len(bad) > n * 0.15 and not only_declines):
            shown = (crashes or bad or answers)[0]
            what = "failed:\n" if shown.reply.failure else "gave "
            why = f"{legal} of {n} answers were legal. On {shown.position.board} it {what}"
            raise MissError(convention, 2 + (legal > n / 2), why + shown.reply.detail)

    def _read(self, reading: Reading, position: Evaluation, answer: object) -> Reply:
        if isinstance(answer, BaseException):
            if not (reading.is_placed and isinstance(answer, SystemExit)):
                return Reply(failure="crash", detail=own_traceback(answer))
            answer = None
        if answer is None and "answer" in reading.code:
            return reply_of(None)
        names = self._names | {"answer": answer, "board": position.board}
        try:
            names["cells"] = self._adapter.boards[0][1]
            if "machines" in names:
                names["machine"] = names["machines"][names["SIGNS"][position.turn]]
            return reply_of(eval(_compiled(reading.code), names))
        except Exception as error:
            return Reply(failure="crash", detail=f"{error} It returned {quote(answer)}.")


@cache
def _compiled(code: str) -> CodeType:
    return compile(code, "<reading>", "eval")


def _legal(answers: list[Answer]) -> int:
    return sum(answer.move is not None for answer in answers)


def _squares(answers: list[Answer]) -> list[object]:
    return [answer.move for answer in answers]


def _is_quiet(position: Evaluation) -> tuple[bool, bool]:
    """Whether a bot has to think here, though not for long."""
    is_urgent = any({"wins", "blocks"} & set(move.tags) for move in position.moves)
    return len(position.moves) in (3, 4, 5), not is_urgent


@cache
def _probes(table: Table, first: Mark, mark: Mark) -> list[Evaluation]:
    """Always the same ones, from random games."""
    found: dict[str, Evaluation] = {}
    for position in _random_play(table, first):
        if position.turn == mark and len(position.moves) <= _MAX_EMPTY:
            found[position.board] = position
        if len(found) == _PROBES:
            break
    return list(found.values())


def _random_play(table: Table, first: Mark) -> Iterator[Evaluation]:
    dice = random.Random(0)
    for _ in range(20 * _PROBES):
        position = table.evaluate(table.rules.empty_board, first)
        while not position.over:
            yield position
            # Where it can, it plays on, or a large board would never get this full.
            moves = [move for move in position.moves if move.plies > 1] or position.moves
            position = table.after(position, dice.choice(moves).square)
