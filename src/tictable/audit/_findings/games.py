"""What a bot's answers add up to in whole games."""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from functools import cache
from typing import NamedTuple

from tictable._analysis.evaluation import Evaluation, Move
from tictable._analysis.levels import candidates
from tictable._rules.position import OTHER, Mark, Position, Square
from tictable.audit._bots.bot import Question
from tictable.audit._findings.answers import question_of
from tictable.audit._findings.survey import Survey


class LosingGame(NamedTuple):
    """A game that the bot loses: who starts, the bot's mark, and both sides' squares."""

    first: Mark
    bot: Mark
    moves: tuple[Square, ...]


class Rates(NamedTuple):
    """How games against a random player end. In ``no_move`` the bot fails to make a legal one."""

    win: Fraction
    draw: Fraction
    loss: Fraction
    no_move: Fraction


@cache
def _certain(end: str) -> Rates:
    return Rates(*(Fraction(name == end) for name in Rates._fields))


def is_lost_from_the_start(survey: Survey, first: Mark, bot: Mark) -> bool:
    return survey.start(first).outcome == ("loss" if first == bot else "win")


def own_games(survey: Survey) -> tuple[set[Question], LosingGame | None]:
    """The positions that the bot's own play leads to, and a shortest game that it need not lose."""
    reached = set()
    losses = []
    for first, bot in survey.scope.pairings():
        for position, moves in walk(survey, first, bot):
            if position.turn == bot:
                reached.add(question_of(position))
            elif position.winner == OTHER[bot] and not is_lost_from_the_start(survey, first, bot):
                losses.append(LosingGame(first, bot, moves))
    return reached, min(losses, key=lambda game: len(game.moves), default=None)


def goes_wrong(survey: Survey, first: Mark, bot: Mark) -> bool:
    """Whether in some game it loses needlessly, or fails to move."""
    may_lose = is_lost_from_the_start(survey, first, bot)
    return any(
        None in _bot_moves(survey, position)
        if position.turn == bot
        else position.winner == OTHER[bot] and not may_lose
        for position, _ in walk(survey, first, bot)
    )


def walk(survey: Survey, first: Mark, bot: Mark) -> Iterator[tuple[Evaluation, tuple[Square, ...]]]:
    """Each position that the bot's known answers allow, with a way there, breadth first."""
    game = survey.game
    waiting: deque[tuple[Position, Mark, tuple[Square, ...]]] = deque([(game.start, first, ())])
    seen = set()
    while waiting:
        position, turn, path = waiting.popleft()
        evaluation = survey.evaluation(position, turn)
        yield evaluation, path
        is_bots_turn = evaluation.turn == bot
        for move in _bot_moves(survey, evaluation) if is_bots_turn else evaluation.moves:
            if move is None or (after := (game.after(position, move.square), OTHER[turn])) in seen:
                continue
            # In a sample, most replies lead to positions that the bot was not asked about.
            if is_bots_turn or move.plies == 1 or survey.question(*after) in survey.answers:
                seen.add(after)
                waiting.append((*after, (*path, move.square)))


def _bot_moves(survey: Survey, position: Evaluation) -> list[Move | None]:
    return [answer.move for answer in survey.answers.get(question_of(position), [])]


def bot_rates(survey: Survey, first: Mark, bot: Mark) -> Rates:
    """Exact for a bot that always answers alike; otherwise it weighs the answers that were seen."""
    return _rates(survey, first, bot, lambda position: _bot_moves(survey, position))


def best_rates(survey: Survey, first: Mark, bot: Mark) -> Rates:
    """The rates of the perfect player who wins most often."""
    return _rates(survey, first, bot, lambda position: candidates(position, "ruthless")[:1])


def _rates(
    survey: Survey, first: Mark, bot: Mark, choices: Callable[[Evaluation], Sequence[Move | None]]
) -> Rates:
    @cache
    def rates_at(position: Position, turn: Mark) -> Rates:
        evaluation = survey.evaluation(position, turn)
        if evaluation.over:
            return _certain({bot: "win", OTHER[bot]: "loss", None: "draw"}[evaluation.winner])
        branches = [
            rates_at(survey.game.after(position, move.square), OTHER[turn])
            if move
            else _certain("no_move")
            for move in (choices(evaluation) if turn == bot else evaluation.moves)
        ]
        if len(branches) == 1:
            return branches[0]
        totals = (sum(filter(None, shares)) for shares in zip(*branches, strict=True))
        return Rates(*(Fraction(total, len(branches)) for total in totals))

    return rates_at(survey.game.start, first)
