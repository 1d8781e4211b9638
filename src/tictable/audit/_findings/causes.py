"""Likely causes, where the faults form a clear pattern; and otherwise what was seen."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from tictable._analysis.evaluation import best_squares
from tictable._rules.game import Game
from tictable._rules.position import OTHER, Mark
from tictable._text import counted
from tictable.audit._bots.bot import Place, RuleCheck
from tictable.audit._findings.answers import FAILING_KINDS, Answer, judged
from tictable.audit._findings.diagnosis import diagnose
from tictable.audit._findings.steadiness import Behaviour
from tictable.audit._findings.survey import Survey

_ENOUGH = 5  # Fewer faults than this are no pattern.
#: The faults of a search that a wrong rules function also brings about.
_FROM_RULES = ("missing_line", "full_before_line", "ignores_opponent_lines", "no_draw_case")


class Cause(NamedTuple):
    code: str
    text: str


class Side(NamedTuple):
    """The only side on which a bot fails, such as `plays`, `as`, `X`; and its answers there."""

    option: str
    words: str
    mark: Mark
    answers: list[Answer]


def likely_causes(
    survey: Survey,
    rules: Sequence[RuleCheck],
    techniques: Sequence[str] | None,
    behaviour: Behaviour,
) -> list[Cause]:
    answers = survey.all_answers()
    stuck = [answer for answer in answers if answer.move is None]
    causes: list[Cause | None] = [_adapter(survey.game, answers) or _constant(answers)]
    if not causes[0]:  # Which would explain everything else.
        side = failing_side(answers)
        search = _search(survey.game, answers, techniques, behaviour)
        explains_both = search and not search.code.endswith("_depth")
        one_side = _one_side(side) if side and not explains_both else None
        if side and not search:
            search = _search(survey.game, side.answers, techniques, behaviour)
            search = search and search._replace(
                text=f"{side.words.capitalize()} {side.mark}: {search.text}"
            )
        wrong_rules = _wrong_rules(rules)
        if wrong_rules and search and search.code not in (*_FROM_RULES, "ignores_depth"):
            search = None
        no_move = None if search and search.code == "no_draw_case" else _no_move(answers, stuck)
        causes = [wrong_rules, one_side, search, None if one_side else no_move, _slowness(stuck)]
    if changed := sum(answer.reply.changed_board for answer in answers):
        text = (
            f"It changed the board that it was given, in {counted(changed, 'call')}. Here each "
            "call gets a fresh one; in a real game, undo each trial move or work on a copy."
        )
        causes.append(Cause("changes_board", text))
    return [cause for cause in causes if cause]


def observation(survey: Survey) -> str | None:
    """What its mistakes have in common, for when no cause is known."""
    answers = survey.all_answers()
    blunders = [answer for answer in answers if answer.kind == "blunder"]
    if not blunders:
        is_slow = any(answer.kind in ("slow_win", "fast_loss") for answer in answers)
        return "It never throws a result away, but is not always the quickest." if is_slow else None
    wins = sum(
        answer.position.plies == 1 and answer.position.outcome == "win" for answer in blunders
    )
    blocks = sum(answer.shows_in == 2 for answer in blunders)
    return (
        f"Of its {counted(len(blunders), 'blunder')}, {wins:,} pass up a win at once, {blocks:,} "
        f"allow a loss at once, and {len(blunders) - wins - blocks:,} show only later."
    )


def _wrong_rules(rules: Sequence[RuleCheck]) -> Cause | None:
    """The other rules are usually built on the test for a win, so that comes first."""
    wrong = next((check for check in rules if check.wrong), None)
    if not wrong:
        return None
    text = f"Its function {wrong.function} is wrong on {counted(wrong.wrong, 'board')}."
    return Cause("wrong_rule", f"{text} Mend that first: no search is better than its rules.")


def _search(
    game: Game, answers: list[Answer], techniques: Sequence[str] | None, behaviour: Behaviour
) -> Cause | None:
    """A fault in the search itself."""
    suspect = diagnose(game, answers, techniques, behaviour != "steady")
    if suspect:
        return Cause(suspect.code, suspect.advice)
    blunders = any(answer.kind == "blunder" for answer in answers)
    if (
        blunders
        and behaviour in ("history", "varies")
        and {"prunes", "remembers"} <= set(techniques or ())
    ):
        text = (
            "It prunes and remembers positions, and what it was asked before changes its answers. "
            "It may be storing pruned scores, which are only bounds. Store with each whether it "
            "is exact, a lower bound or an upper bound."
        )
        return Cause("cached_bounds", text)
    return None


def _constant(answers: list[Answer]) -> Cause | None:
    places = {answer.reply.place for answer in answers}
    if len(answers) < 4 * _ENOUGH or len(places) > 1 or not any(answer.move for answer in answers):
        return None
    return Cause("fixed_square", f"It always answers {answers[0].reply.detail}, free or not.")


def _adapter(game: Game, answers: list[Answer]) -> Cause | None:
    """Whether reading the answers in another way makes nearly all of the illegal ones legal."""
    placed = [(answer, answer.reply.place) for answer in answers if answer.reply.place is not None]
    illegal = sum(answer.move is None for answer, _ in placed)
    if illegal < _ENOUGH:
        return None

    def from_one(place: Place) -> Place:
        return place - 1 if isinstance(place, int) else (place[0] - 1, place[1] - 1)

    def swapped(place: Place) -> Place:
        return divmod(place, game.rows)[::-1] if isinstance(place, int) else place[::-1]

    readings: dict[str, Callable[[Place], Place]] = {
        "counting from 1": from_one,
        "rows and columns swapped": swapped,
        "counting from 1, with rows and columns swapped": lambda place: swapped(from_one(place)),
        "(score, square)": lambda place: place if isinstance(place, int) else place[1],
        "(square, score)": lambda place: place if isinstance(place, int) else place[0],
    }
    for name, reread in readings.items():
        rereads = (judged(game, a.position, a.reply._replace(place=reread(p))) for a, p in placed)
        if 10 * sum(answer.move is None for answer in rereads) < illegal:
            return Cause(
                "wrong_adapter",
                f"Its answers fit {name}, so the adapter is wrong. Return only a square or "
                "(row, col), counted from 0.",
            )
    return None


def failing_side(answers: list[Answer]) -> Side | None:
    """Whether it fails with only one mark, or only when one mark has started."""

    def starter(answer: Answer) -> Mark:
        board, turn = answer.question
        return OTHER[turn] if board.count("X") != board.count("O") else turn

    failing = [answer for answer in answers if answer.kind in FAILING_KINDS]
    # One stage of the game falls to one side anyway, so a fault there says nothing about sides.
    if len(failing) < _ENOUGH or len({a.position.board.count(".") for a in failing}) < 2:
        return None
    sides: dict[tuple[str, str], Callable[[Answer], Mark]] = {
        ("plays", "as"): lambda answer: answer.question[1],
        ("starts", "in games started by"): starter,
    }
    for (option, words), side in sides.items():
        bad, *others = set(map(side, failing))
        there = [answer for answer in answers if side(answer) == bad]
        if not others and len(there) < len(answers):
            return Side(option, words, bad, there)
    return None


def _one_side(side: Side) -> Cause:
    remedy = f"If it was not written for that, use --{side.option} {OTHER[side.mark]}."
    return Cause("one_side", f"It fails only {side.words} {side.mark}. {remedy}")


def _no_move(answers: list[Answer], stuck: list[Answer]) -> Cause | None:
    stuck = [answer for answer in stuck if answer.kind != "timeout"]
    if len(stuck) < _ENOUGH:
        return None
    if len(stuck) == len(answers):
        if any(answer.kind == "crash" for answer in stuck):
            return None  # Its own traceback says more than we could.
        if any(answer.reply.changed_board for answer in stuck):
            return Cause(
                "no_move", "It seems to place its mark on the board. Return the square as well."
            )
        if all(answer.reply.detail == "None" for answer in stuck):
            return Cause(
                "no_move",
                "It always returns None. Either a `return` is missing, or it finds no empty "
                "square in this form of board: see --style and --empty.",
            )
        return Cause(
            "no_move",
            "It never answers with a square. A function returns only a square or (row, col). "
            "A command prints only that, and all else to standard error. An address answers "
            'with a square, {"square": 4} or the new board.',
        )
    outcomes = {answer.position.outcome for answer in stuck}
    if outcomes == {"loss"}:
        return Cause(
            "gives_up",
            "It gives up when lost: it finds no move only where every move loses. "
            "Start the best score so far below the score of a loss.",
        )
    if all((answer.move is None) == (answer.position.outcome != "win") for answer in answers):
        return Cause(
            "only_wins",
            "It finds a move only where it can win. Start the best score so far below 0.",
        )
    if all(0 in best_squares(answer.position) for answer in stuck) and not any(
        answer.reply.place == 0 for answer in answers
    ):
        return Cause(
            "skips_square_zero",
            "It never plays square 0. In Python `if move:` is false for 0: test `is not None`.",
        )
    return None


def _slowness(stuck: list[Answer]) -> Cause | None:
    boards = [answer.position.board for answer in stuck if answer.kind == "timeout"]
    if boards and all(3 * board.count(".") >= 2 * len(board) for board in boards):
        return Cause(
            "slow_opening",
            "It runs out of time only early in the game, where there is most to search. "
            "Raise --timeout, or prune and remember positions.",
        )
    return None
