"""The verdict on a move that was played, for reviews and audits alike."""

from numbers import Integral
from operator import index
from typing import Any, Literal, NamedTuple

from tictable._analysis.evaluation import Evaluation, Move, best_moves, best_squares
from tictable._errors import BadRequestError, GameOverError, quote
from tictable._rules.boards import Mark

Verdict = Literal["best", "blunder", "slow_win", "fast_loss", "weak_draw"]


class ReviewedMove(NamedTuple):
    """A move of a game. ``best`` has the squares with the best score. Read its fields by name."""

    square: int
    mark: Mark
    score: int
    best: tuple[int, ...]
    verdict: Verdict

    def as_dict(self) -> dict[str, Any]:
        """The move as the HTTP API gives it."""
        return self._asdict() | {"best": list(self.best)}


def verdict_on(move: Move, position: Evaluation) -> Verdict:
    if move.outcome != position.outcome:
        return "blunder"
    if move.score != position.score:
        return "slow_win" if move.outcome == "win" else "fast_loss"
    if move.outcome == "draw" and not move.traps:
        draws = best_moves(position.moves)
        best_chance = move.chance is not None and move.chance == max(d.chance or 0 for d in draws)
        if any(draw.traps for draw in draws) and not best_chance:
            return "weak_draw"
    return "best"


def move_at(position: Evaluation, square: int | None) -> Move | None:
    """The legal move on a square, if there is one."""
    return next((move for move in position.moves if move.square == square), None)


def review_move(position: Evaluation, square: Any, number: int) -> ReviewedMove:
    """Judge a game's move ``number``, counted from 1. Raises an InputError if it is illegal."""
    if position.turn is None:
        raise GameOverError(f"Move {number} comes after the end of the game.")
    last = len(position.board) - 1
    if (
        isinstance(square, bool)
        or not isinstance(square, Integral)
        or not 0 <= index(square) <= last
    ):
        raise BadRequestError(f"Move {number} is {quote(square)}, not a square from 0 to {last}.")
    move = move_at(position, index(square))
    if move is None:
        raise BadRequestError(f"Move {number} is square {square}, which is already taken.")
    verdict = verdict_on(move, position)
    return ReviewedMove(move.square, position.turn, move.score, best_squares(position), verdict)
