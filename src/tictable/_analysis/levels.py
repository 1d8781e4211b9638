"""The computer's levels. Each narrows the legal moves, then picks one of them at random."""

import random
from collections.abc import Callable, Sequence
from operator import index
from typing import Any

from tictable._analysis.evaluation import Evaluation, Move, best_moves
from tictable._errors import BadRequestError, GameOverError, quote

DEFAULT_LEVEL = "unbeatable"


def _easy(moves: Sequence[Move]) -> list[Move]:
    return list(moves)


def _medium(moves: Sequence[Move]) -> list[Move]:
    return _still_fighting(_highest(moves, lambda move: move.score if move.plies in (1, 2) else 0))


def _unbeatable(moves: Sequence[Move]) -> list[Move]:
    best = _still_fighting(best_moves(moves))
    return _highest(best, lambda move: move.outcome == "draw" and move.traps > 0)


def _ruthless(moves: Sequence[Move]) -> list[Move]:
    best = _still_fighting(best_moves(moves))
    return _highest(best, lambda move: move.traps if move.chance is None else move.chance)


def _highest(moves: Sequence[Move], merit: Callable[[Move], float]) -> list[Move]:
    most = max(map(merit, moves))
    return [move for move in moves if merit(move) == most]


def _still_fighting(moves: list[Move]) -> list[Move]:
    """If all of these moves lose, the blocks among them: ignoring a threat looks like giving up."""
    if any(move.outcome != "loss" for move in moves):
        return moves
    return _highest(moves, lambda move: "blocks" in move.tags)


LEVELS = {"easy": _easy, "medium": _medium, "unbeatable": _unbeatable, "ruthless": _ruthless}


def parse_level(level: object) -> str:
    name = level.strip().lower() if isinstance(level, str) else None
    if name not in LEVELS:
        raise BadRequestError(f"The level must be one of {', '.join(LEVELS)}, not {quote(level)}.")
    return name


def candidates(position: Evaluation, level: str) -> list[Move]:
    """The moves that a level may play, by square. Raises GameOverError if there are none."""
    narrow = LEVELS[parse_level(level)]
    if position.over:
        raise GameOverError(f"There is no move to make on {position.board}: the game is over.")
    return sorted(narrow(position.moves))


def pick(position: Evaluation, level: str, seed: Any = None) -> Move:
    moves = candidates(position, level)
    if seed is None:
        return random.choice(moves)
    try:
        # With the board mixed in, one seed for a whole game does not always lean the same way.
        dice = random.Random(f"{index(seed):x} {position.board}")
    except TypeError:
        raise BadRequestError(f"The seed must be an integer, not {quote(seed)}.") from None
    # Python promises that random() stays the same across versions, but not that choice() does.
    return moves[int(dice.random() * len(moves))]
