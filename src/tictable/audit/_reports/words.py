"""The sentences of a report, which its text and its page share."""

from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

from tictable._analysis.evaluation import move_at
from tictable._analysis.table import Table
from tictable._analysis.words import PASSES_UP, deeds_of, result_of
from tictable._rules.game import Game
from tictable._rules.position import Square
from tictable._text import counted
from tictable.audit._findings.analysis import Analysis
from tictable.audit._findings.answers import FAILING_KINDS, KINDS, Answer, square_of
from tictable.audit._findings.games import LosingGame, is_lost_from_the_start

MEANINGS = {
    "blunder": "throws away a win or a draw",
    "illegal": "a taken square, or no square at all",
    "crash": "raises an error or exits",
    "timeout": "does not answer in time",
    "slow_win": "still wins, but later",
    "fast_loss": "loses sooner than it must",
    "weak_draw": "advice: a sound draw, but another sets a trap",
}
_BEHAVIOURS = {
    "random": "It chooses at random",
    "history": "Its answers depend on what it was asked before",
    "varies": "It does not always answer alike",
}


class Picture(NamedTuple):
    board: str
    #: The square that was just played.
    played: Square | None = None


class Example(NamedTuple):
    title: str
    picture: Picture
    lines: list[str]
    traceback: str = ""


class Frame(NamedTuple):
    """One move of a game."""

    number: int
    mark: str
    picture: Picture
    #: Said of the move that turns the game into a loss.
    remedy: str


def verdict(analysis: Analysis) -> Iterator[str]:
    """The first line gives it, and the rest qualify it."""
    survey, lost, name = analysis.survey, analysis.losing_game, analysis.verdict
    behaviour = _BEHAVIOURS.get(analysis.behaviour)
    if survey.stopped_because:
        yield f"STOPPED EARLY: {survey.stopped_because}."
    yield from _values(analysis)
    if lost:
        yield _beaten(analysis, lost)
    elif name == "broken" and not analysis.valuing:
        stuck = counted(analysis.stuck, "position")
        where = "games that it may play" if behaviour else f"{stuck} of its own games"
        yield f"BROKEN: it fails to move in {where}."
    elif name == "no_loss_found" and survey.is_sample:
        yield "NO LOSING GAME FOUND in this sample. That is no proof that there is none."
    elif name == "no_loss_found":
        yield f"UNBEATABLE BY THE ANSWERS SEEN. {behaviour}, so a rarer choice may lose."
    elif name == "unbeatable":
        yield f"UNBEATABLE{_role(analysis)}: it cannot lose a game that was not lost from the start."
    failing = {answer.question for kind in FAILING_KINDS for answer in analysis.faults[kind]}
    if failing and survey.is_complete and name in ("unbeatable", "no_loss_found"):
        yield f"But it blunders or fails to move in {counted(len(failing), 'position')}."
    if name == "unbeatable" and survey.scope.repeat == 1:
        yield "That holds if it always answers alike, as it did here. --repeat asks more often."
    for first, bot in survey.scope.pairings():
        if is_lost_from_the_start(survey, first, bot):
            yield f"As {bot} with {first} starting, the game is lost from the start: no fault."


def _role(analysis: Analysis) -> str:
    """The limits of a verdict, unless the user has set them."""
    pairings = analysis.survey.scope.pairings()
    if len(pairings) > 1 or not analysis.introduction.is_news:
        return ""
    ((first, bot),) = pairings
    return f" as {bot}, going {'first' if first == bot else 'second'}"


def _values(analysis: Analysis) -> Iterator[str]:
    valuing, wrong = analysis.valuing, len(analysis.wrong_values)
    if not valuing:
        return
    what = "a score for each square" if valuing.by_square else "a position's value"
    if not valuing.view:
        yield f"It returns {what}. What follows is about the player who takes the highest."
        return
    right = f"WRONG VALUES in {counted(wrong, 'position')}" if wrong else "RIGHT VALUES"
    yield f"{right}. It returns {what}, above 0 where {valuing.view} wins, and not a move."
    yield "The counts are those of a player who always goes by these values."


def _beaten(analysis: Analysis, lost: LosingGame) -> str:
    role = f"as {lost.bot} with {lost.first} starting"
    start = "That player can be beaten." if analysis.valuing else "BEATABLE."
    if analysis.behaviour == "history":
        return f"{start} {_BEHAVIOURS['history']}. A game that a fresh one lost, {role}:"
    if analysis.varies:
        why = _BEHAVIOURS[analysis.behaviour]
        return f"{start} {why}, so this loss is possible but not certain, {role}:"
    if analysis.survey.is_complete:
        return f"{start} A shortest game that it loses, {role}:"
    return f"{start} The shortest loss found, {role}:"


def convention(analysis: Analysis) -> str:
    scope = analysis.survey.scope
    plays = " and as ".join(scope.plays)
    starts = scope.starts[0] if len(scope.starts) == 1 else "either side"
    return (
        f"{analysis.introduction.sentence} It was tried as {plays}, with {starts} starting.".strip()
    )


def asked(analysis: Analysis) -> str:
    survey = analysis.survey
    positions = f"{counted(len(survey.answers), 'position')} of {survey.game.id}"
    if survey.is_sample:
        positions = f"a sample of {positions} (seed {survey.scope.seed})"
    times = f", {survey.scope.repeat} times each" if survey.scope.repeat > 1 else ""
    return f"Asked {positions}{times}. Squares count from 0, in reading order."


def elsewhere(analysis: Analysis) -> str:
    if analysis.varies:
        return f"{_BEHAVIOURS[analysis.behaviour]}, so these counts are of the answers seen."
    lead = "never lead" if analysis.survey.is_complete else "were not seen to lead"
    return f"Elsewhere means in positions that its own moves {lead} to."


def counts(analysis: Analysis) -> dict[str, list[int]]:
    """For each kind: in all; and if it always answers alike, in its own games and elsewhere."""
    splits = {kind: list(map(len, analysis.split(kind))) for kind in KINDS}
    return {kind: [sum(split), *split * (not analysis.varies)] for kind, split in splits.items()}


def frames(analysis: Analysis, lost: LosingGame) -> Iterator[Frame]:
    position = analysis.survey.start(lost.first)
    for number, square in enumerate(lost.moves, start=1):
        move, right, turn = move_at(position, square), position.moves[0], position.turn
        assert move
        assert turn
        throws = turn == lost.bot and move.outcome == "loss" and position.outcome != "loss"
        position = analysis.survey.table.after(position, square)
        remedy = f"Square {right.square} {result_of(right)}." if throws else ""
        yield Frame(number, turn, Picture(position.board, square), remedy)


def sound_rules(analysis: Analysis) -> str:
    names = [check.function for check in analysis.rules if not check.wrong]
    return f"No fault was found in its rules functions {', '.join(names)}." if names else ""


def examples(analysis: Analysis) -> Iterator[Example]:
    for check in analysis.rules:
        if check.wrong:
            title = f"{check.function} is wrong on {counted(check.wrong, 'board')}. The simplest"
            returned = f"It returned {check.returned}{check.arguments}."
            right = f"{check.right[0].upper()}{check.right[1:]}."
            yield Example(title, Picture(check.board), [check.board, returned, right])
    for claim in analysis.wrong_values[:1]:
        position, where = claim.position, f" for square {claim.move.square}" if claim.move else ""
        lines = [
            f"{position.board} with {position.turn} to move",
            f"It gave {claim.number:g}{where}, which is a {claim.outcome} for {position.turn}.",
            f"With best play {position.turn} {result_of(claim.move or position)}.",
        ]
        yield Example("The simplest wrong value", Picture(position.board), lines)

    table = analysis.survey.table
    for kind in KINDS:
        own, others = analysis.split(kind)
        shown = [(answer, ", in its own games") for answer in own[: 1 if others else 2]]
        shown += [(answer, ", elsewhere") for answer in others[:1]]
        if analysis.varies:
            shown = [(answer, "") for answer in analysis.faults[kind][:1]]
        # One traceback is enough.
        for answer, where in shown[: 1 if kind in ("crash", "timeout") else None]:
            title = f"{kind}{' (advice)' * (kind == 'weak_draw')}{where}"
            traceback = answer.reply.detail if answer.reply.failure else ""
            yield Example(title, picture(table, answer), _explanation(table, answer), traceback)


def picture(table: Table, answer: Answer) -> Picture:
    if answer.move is None:
        return Picture(answer.position.board)
    return Picture(table.after(answer.position, answer.move.square).board, answer.move.square)


def _explanation(table: Table, answer: Answer) -> list[str]:
    position, move, right = answer.position, answer.move, answer.better
    better = f"Square {right.square} {result_of(right)}"
    if move is None:
        what = _failure(table.rules, answer)
    else:
        passes = f"{PASSES_UP} and " * (PASSES_UP in deeds_of(move, position))
        what = f"It played {move.square}, which {passes}{result_of(move)}"
        if move.outcome == "loss" and move.plies > 1:
            what += f", to the reply {table.after(position, move.square).moves[0].square}"
    if answer.kind == "weak_draw":
        what += ", and no reply to it loses"
        replies = len(position.moves) - 1
        better = f"Square {right.square} draws too, and {right.traps} of {replies} replies lose"
    elif right.tags and "wins" not in right.tags:
        better += f" (it {' and '.join(deeds_of(right, position))})"
    return [f"{position.board} with {position.turn} to move", f"{what}.", f"{better}."]


def _failure(game: Game, answer: Answer) -> str:
    if answer.reply.failure:
        return "It crashed" if answer.kind == "crash" else "It ran out of time"
    square = square_of(answer.reply.place, game)
    if answer.reply.place is None:
        why = "no move"
    else:
        why = "taken" if square in range(len(answer.position.board)) else "off the board"
    return f"It answered {answer.reply.detail}, which is {why}"


def rates_basis(analysis: Analysis) -> str:
    return "going by the answers seen" if analysis.varies else "exact if it always answers alike"


def percent(share: Fraction) -> str:
    return "<0.01%" if 0 < share < 0.00005 else f"{float(share):.2%}"
