"""Likely causes, where the faults form a clear pattern."""

from collections.abc import Callable

from tictable._evaluation import best_squares
from tictable._game import Game
from tictable._words import counted
from tictable.audit._bots import Place
from tictable.audit._findings import FAILING_KINDS, Answer, judged
from tictable.audit._survey import Survey

_ENOUGH = 5  # Fewer faults than this are no pattern.


def likely_causes(survey: Survey) -> list[str]:
    answers = [answer for answers in survey.answers.values() for answer in answers]
    failing = [answer for answer in answers if answer.kind in FAILING_KINDS]
    # A wrong adapter or a wrong mark explains everything else, and so comes alone.
    cause = _adapter(survey.game, answers, failing) or _one_mark(answers, failing)
    causes = [cause] if cause else [_no_move(answers, failing), _search(answers)]
    if changed := sum(answer.reply.changed_board for answer in answers):
        causes.append(
            f"It changed the board that it was given, in {counted(changed, 'call')}. Here each "
            "call gets a fresh one; in a real game, undo each trial move or work on a copy."
        )
    return [cause for cause in causes if cause]


def _adapter(game: Game, answers: list[Answer], failing: list[Answer]) -> str | None:
    """Whether reading the answers in another way makes most of the failures go away."""

    def from_one(place: Place) -> Place:
        return place - 1 if isinstance(place, int) else (place[0] - 1, place[1] - 1)

    def swapped(place: Place) -> Place:
        return divmod(place, game.rows)[::-1] if isinstance(place, int) else place[::-1]

    def mends(reread: Callable[[Place], Place]) -> bool:
        illegal = sum(answer.kind == "illegal" for answer in answers)
        places = [(a, a.reply.place) for a in answers if a.reply.place is not None]
        if illegal < _ENOUGH or len(places) < illegal:
            return False
        rereads = (judged(a.position, a.reply._replace(place=reread(p))) for a, p in places)
        return 10 * sum(answer.kind == "illegal" for answer in rereads) < illegal

    if failing and mends(from_one):
        return (
            "Its answers fit counting from 1, so the adapter is wrong: squares, rows and columns "
            "count from 0 here. Subtract 1."
        )
    if failing and mends(swapped):
        return (
            "Its answers fit with rows and columns swapped, so the adapter is wrong: "
            "return (row, col), or row * columns + col."
        )
    return None


def _one_mark(answers: list[Answer], failing: list[Answer]) -> str | None:
    asked = {answer.position.turn for answer in answers}
    faulty = {answer.position.turn for answer in failing}
    if len(asked) == 2 and len(faulty) == 1 and len(failing) >= _ENOUGH:
        (bad,), (good,) = faulty, asked - faulty
        return f"It fails only as {bad}. If it was written to play {good}, use --plays {good}."
    return None


def _no_move(answers: list[Answer], failing: list[Answer]) -> str | None:
    stuck = [answer for answer in failing if answer.kind in ("illegal", "crash")]
    if len(stuck) >= _ENOUGH and all(answer.position.outcome == "loss" for answer in stuck):
        return (
            "It gives up when lost: it finds no move only where every move loses. "
            "Start the best score so far below the score of a loss."
        )
    if stuck and not any(answer.move for answer in answers):
        if any(answer.reply.changed_board for answer in stuck):
            return "It seems to place its mark on the board. Return the square as well."
        if all(answer.kind == "illegal" and answer.reply.place is None for answer in stuck):
            return (
                "It never answers with a square. Return only a square or (row, col), without a "
                "score. A command must write anything else to standard error."
            )
        return (
            "It never gives a legal move. Check that it gets the board in its own form (--style)."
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
    horizon = min(answer.shows_in for answer in blunders)
    if horizon > 1:
        return (
            f"Its blunders show only {horizon} or more moves ahead, its own included, so it seems "
            f"to look {counted(horizon - 1, 'move')} ahead. Search to the end of the game."
        )
    if all(a.move and a.move.square > best_squares(a.position)[0] for a in blunders):
        return (
            "Each blunder lies after a best square in reading order. With alpha-beta, a pruned "
            "move's score is only a bound, and can tie with the best: replace the best move only "
            "on a strictly higher score (>, not >=), and do not choose at random among ties."
        )
    return None
