"""Putting an evaluation together, from the stored scores and the rules."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from tictable._analysis.evaluation import Evaluation, Move
from tictable._rules.game import Game, Tag
from tictable._rules.position import OTHER, Mark, Position, Square
from tictable._rules.scores import Outcome, Score, outcome_of
from tictable._storage.reader import Reader

#: Enough for every position of 3×3, and still little memory on a board with 25 moves in each.
_CACHED_MOVES = 8192

_Rank = tuple[float, ...]


class _Facts(NamedTuple):
    """The fields of a Move that rotating the board leaves unchanged."""

    score: Score
    outcome: Outcome
    plies: int
    traps: int
    chance: float | None
    tags: tuple[Tag, ...]


def _rank(move: _Facts) -> _Rank:
    """Sorts moves best first. The lowest square breaks the ties that remain."""
    return -move.score, "blocks" not in move.tags, -(move.chance or 0), -move.traps


class Evaluator:
    """Safe to share between threads."""

    def __init__(self, game: Game, reader: Reader) -> None:
        self._game = game
        self._reader = reader
        self._places = [(square, *divmod(square, game.cols)) for square in range(game.size)]
        # One analysis serves all the rotations and reflections of a position.
        self.analyse = lru_cache(_CACHED_MOVES // game.size)(self._analyse)

    def evaluate(self, position: Position, turn: Mark) -> Evaluation:
        game = self._game
        board = game.board_of(position, turn)
        value = game.final_value(position)
        if value is not None:
            winner = None if value == 0 else turn if value > 0 else OTHER[turn]
            line = tuple(game.final_line(position))
            return Evaluation(game.id, board, None, True, winner, line, None, None, None, ())

        canonical, sources = game.turn_to_canonical(position)
        ranked = sorted(
            (rank, self._places[sources[square]], facts)
            for rank, square, facts in self.analyse(canonical)
        )
        moves = tuple([Move._make(place + facts) for _, place, facts in ranked])
        best = moves[0]
        return Evaluation(
            game.id, board, turn, False, None, (), best.score, best.outcome, best.plies, moves
        )

    def _analyse(self, position: Position) -> list[tuple[_Rank, Square, _Facts]]:
        """Each move in a canonical position."""
        game, reader = self._game, self._reader
        traps: dict[Position, int] = {}  # Symmetric moves leave the same position.
        analysis = []
        for square, score, chance in zip(
            game.moves(position), reader.scores(position), reader.chances(position), strict=True
        ):
            plies = game.plies_of(score, position)
            after = game.canonical(game.after(position, square))
            if after not in traps:
                traps[after] = 0 if plies == 1 else _mistakes(reader.scores(after))
            tags = game.tags(position, square)
            facts = _Facts(score, outcome_of(score), plies, traps[after], chance, tags)
            analysis.append((_rank(facts), square, facts))
        return analysis


def _mistakes(scores: Sequence[Score]) -> int:
    """How many of these moves have a worse outcome than the best of them."""
    return len(scores) - list(map(outcome_of, scores)).count(outcome_of(max(scores)))
