"""Likely causes, where the faults form a clear pattern."""

from collections.abc import Callable

from tictable._analysis.evaluation import best_squares
from tictable._rules.game import Game
from tictable._rules.position import OTHER, Mark
from tictable._text import counted
from tictable.audit._bots.bot import Place
from tictable.audit._findings.answers import FAILING_KINDS, Answer, judged, shows_in
from tictable.audit._findings.survey import Survey

_ENOUGH = 5  # Fewer faults than this are no pattern.


def likely_causes(survey: Survey) -> list[str]:
    answers = [answer for answers in survey.answers.values() for answer in answers]
    failing = [answer for answer in answers if answer.kind in FAILING_KINDS]
    stuck = [answer for answer in answers if answer.move is None]
    # A wrong adapter or a wrong side explains everything else, and so comes alone.
    cause = _adapter(survey.game, answers) or _one_side(answers, failing)
    causes: list[str | None] = [cause] if cause else [_no_move(answers, stuck), _slowness(stuck)]
    if not cause and 4 * len(stuck) < len(answers):
        causes.append(_search(answers))
    if changed := sum(answer.reply.changed_board for answer in answers):
        causes.append(
            f"It changed the board that it was given, in {counted(changed, 'call')}. Here each "
            "call gets a fresh one; in a real game, undo each trial move or work on a copy."
        )
    return [cause for cause in causes if cause]


def _adapter(game: Game, answers: list[Answer]) -> str | None:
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
            return (
                f"Its answers fit {name}, so the adapter is wrong. Return only a square or "
                "(row, col), counted from 0."
            )
    return None


def _one_side(answers: list[Answer], failing: list[Answer]) -> str | None:
    """Whether it fails with only one mark, or only when one mark has started."""

    def starter(answer: Answer) -> Mark:
        board, turn = answer.question
        return OTHER[turn] if board.count("X") != board.count("O") else turn

    # One stage of the game falls to one side anyway, so a fault there says nothing about sides.
    if len(failing) < _ENOUGH or len({a.position.board.count(".") for a in failing}) < 2:
        return None
    sides: dict[tuple[str, str], Callable[[Answer], Mark]] = {
        ("as", "--plays"): lambda answer: answer.question[1],
        ("in games started by", "--starts"): starter,
    }
    for (words, option), side in sides.items():
        bad, *others = set(map(side, failing))
        if not others and any(side(answer) != bad for answer in answers):
            remedy = f"If it was not written for that, use {option} {OTHER[bad]}."
            return f"It fails only {words} {bad}. {remedy}"
    return None


def _no_move(answers: list[Answer], stuck: list[Answer]) -> str | None:
    stuck = [answer for answer in stuck if answer.kind != "timeout"]
    if len(stuck) < _ENOUGH:
        return None
    if len(stuck) == len(answers):
        if any(answer.kind == "crash" for answer in stuck):
            return None  # Its own traceback says more than we could.
        if any(answer.reply.changed_board for answer in stuck):
            return "It seems to place its mark on the board. Return the square as well."
        if all(answer.reply.detail == "None" for answer in stuck):
            return (
                "It always returns None. Either a `return` is missing, or it finds no empty "
                "square in this form of board: see --style and --empty."
            )
        return (
            "It never answers with a square. A function returns only a square or (row, col). "
            "A command prints only that, and all else to standard error. An address answers "
            'with a square, {"square": 4} or the new board.'
        )
    outcomes = {answer.position.outcome for answer in stuck}
    if outcomes == {"loss"}:
        return (
            "It gives up when lost: it finds no move only where every move loses. "
            "Start the best score so far below the score of a loss."
        )
    if all((answer.move is None) == (answer.position.outcome != "win") for answer in answers):
        return "It finds a move only where it can win. Start the best score so far below 0."
    if all(0 in best_squares(answer.position) for answer in stuck) and not any(
        answer.reply.place == 0 for answer in answers
    ):
        return "It never plays square 0. In Python `if move:` is false for 0: test `is not None`."
    return None


def _slowness(stuck: list[Answer]) -> str | None:
    boards = [answer.position.board for answer in stuck if answer.kind == "timeout"]
    if boards and all(3 * board.count(".") >= 2 * len(board) for board in boards):
        return (
            "It runs out of time only early in the game, where there is most to search. "
            "Raise --timeout, or prune and remember positions."
        )
    return None


def _search(answers: list[Answer]) -> str | None:
    """A fault in the search itself."""
    kinds = {answer.kind for answer in answers}
    blunders = [answer for answer in answers if answer.kind == "blunder"]
    if not blunders and kinds & {"slow_win", "fast_loss"}:
        symptom = "passes over a quicker win" if "slow_win" in kinds else "gives up when lost"
        return (
            f"It never throws a result away but {symptom}, so it ignores depth. "
            "Score a win as 10 - depth and a loss as depth - 10, with a larger 10 on larger boards."
        )
    if len(blunders) < _ENOUGH:
        return None
    if all(answer.shows_in == answer.position.board.count(".") for answer in blunders):
        return (
            "It misses only results that come on the very last square. "
            "Test for a line before you test for a full board."
        )
    sight = min(answer.shows_in for answer in blunders) - 1
    if sight and _is_no_better_than_chance(answers, sight):
        return (
            f"It makes no blunder that shows within {counted(sight, 'move')}, its own included, "
            f"and many beyond, so it seems to look {counted(sight, 'move')} ahead. "
            "Search to the end of the game."
        )
    if all(a.move and a.move.square > best_squares(a.position)[0] for a in blunders):
        return (
            "Each blunder lies after a best square in reading order. If it uses alpha-beta: a "
            "pruned move's score is only a bound, and can tie with the best. Replace the best "
            "move only on a strictly higher score (>, not >=), and never pick at random among ties."
        )
    return None


def _is_no_better_than_chance(answers: list[Answer], sight: int) -> bool:
    """Whether it blunders nearly as often as one who sees so many moves ahead and then guesses."""
    expected = 0.0
    for position in (answer.position for answer in answers):
        plausible = [
            move
            for move in position.moves
            if move.score == position.score or shows_in(move, position) > sight
        ]
        expected += sum(move.outcome != position.outcome for move in plausible) / len(plausible)
    return sum(answer.kind == "blunder" for answer in answers) > 0.75 * expected
