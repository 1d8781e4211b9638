"""What an evaluation holds, and how it is put together from stored scores."""

from collections.abc import Sequence
from functools import lru_cache, reduce
from operator import or_
from typing import Any, Literal, NamedTuple

from tictable._rules.boards import OTHER, Mark, position_of
from tictable._rules.game import Game, squares_in
from tictable._rules.scores import Outcome, outcome_of, plies_of
from tictable._storage.reader import MAX_PLAIN_SQUARES, Store

Tag = Literal["wins", "blocks", "threatens", "forks"]


class Move(NamedTuple):
    """A legal move, judged for the player who makes it. Read its fields by name."""

    square: int
    row: int
    col: int
    score: int
    outcome: Outcome
    plies: int
    traps: int
    chance: float | None
    tags: tuple[Tag, ...]

    def as_dict(self) -> dict[str, Any]:
        """The move as the HTTP API gives it."""
        return self._asdict() | {"tags": list(self.tags)}


class Evaluation(NamedTuple):
    """A position, judged for the player to move, with its moves best first. Read fields by name."""

    game: str
    board: str
    turn: Mark | None
    over: bool
    winner: Mark | None
    line: tuple[int, ...]
    score: int | None
    outcome: Outcome | None
    plies: int | None
    moves: tuple[Move, ...]

    def as_dict(self) -> dict[str, Any]:
        """The evaluation as the HTTP API gives it."""
        return self._asdict() | {
            "line": list(self.line),
            "moves": [move.as_dict() for move in self.moves],
        }


class _Facts(NamedTuple):
    """The fields of a Move that rotating the board leaves unchanged."""

    score: int
    outcome: Outcome
    plies: int
    traps: int
    chance: float | None
    tags: tuple[Tag, ...]


def _order(move: _Facts) -> tuple[float, ...]:
    """Sorts moves best first. The lowest square breaks the ties that remain."""
    return -move.score, "blocks" not in move.tags, -(move.chance or 0), -move.traps


def best_moves(moves: Sequence[Move]) -> list[Move]:
    """Those of an evaluation's moves that have the best score."""
    return [move for move in moves if move.score == moves[0].score]


def best_squares(position: Evaluation) -> tuple[int, ...]:
    """The squares with the best score, ascending."""
    return tuple(sorted(move.square for move in best_moves(position.moves)))


class Evaluator:
    """Evaluates canonical boards. Safe to share between threads."""

    def __init__(self, game: Game, store: Store) -> None:
        self._game = game
        self._store = store
        self._places = [(square, *divmod(square, game.cols)) for square in range(game.size)]
        # One analysis serves all the rotations and reflections of a position.
        # Small games meet the same positions again and again; large ones seldom do.
        self.analyse = lru_cache(2048 if game.size <= MAX_PLAIN_SQUARES else 128)(self._analyse)

    def evaluate(self, board: str, turn: Mark | None) -> Evaluation:
        game = self._game
        mover, opponent, turn = position_of(game, board, turn)
        value = game.final_value(mover, opponent)
        if value is not None:
            winner = None if value == 0 else turn if value > 0 else OTHER[turn]
            line = tuple(squares_in(reduce(or_, game.completed_lines(opponent), 0)))
            return Evaluation(game.id, board, None, True, winner, line, None, None, None, ())

        mover, opponent, symmetry = game.symmetry.canonical(mover, opponent)
        sources = game.symmetry.sources[symmetry]
        ranked = sorted(
            [
                (order, self._places[sources[square]], facts)
                for order, square, facts in self.analyse(mover, opponent)
            ]
        )
        moves = tuple([Move._make(place + facts) for _, place, facts in ranked])
        best = moves[0]
        return Evaluation(
            game.id, board, turn, False, None, (), best.score, best.outcome, best.plies, moves
        )

    def _analyse(self, mover: int, opponent: int) -> list[tuple[tuple[float, ...], int, _Facts]]:
        """The sort key, square and facts of each move in a canonical position."""
        game, store = self._game, self._store
        marks = (mover | opponent).bit_count()
        traps: dict[tuple[int, int], int] = {}  # Symmetric moves leave the same position.
        analysis = []
        for square, score, chance in zip(
            game.empty_squares(mover, opponent),
            store.scores(mover, opponent),
            store.chances(mover, opponent),
            strict=True,
        ):
            plies = plies_of(score, game.size, marks)
            after = game.symmetry.canonical(opponent, mover | 1 << square)[:2]
            if after not in traps:
                traps[after] = 0 if plies == 1 else _mistakes(store.scores(*after))
            tags = _tags(game, mover, opponent, square)
            facts = _Facts(score, outcome_of(score), plies, traps[after], chance, tags)
            analysis.append((_order(facts), square, facts))
        return analysis


def _mistakes(scores: Sequence[int]) -> int:
    """How many of these moves have a worse outcome than the best of them."""
    return len(scores) - list(map(outcome_of, scores)).count(outcome_of(max(scores)))


def _tags(game: Game, mover: int, opponent: int, square: int) -> tuple[Tag, ...]:
    if game.misere:
        return ()
    played = 1 << square
    blocks: tuple[Tag, ...] = ("blocks",) if game.completing_squares(opponent) & played else ()
    if game.completing_squares(mover) & played:
        return ("wins", *blocks)
    threats = (game.completing_squares(mover | played) & ~opponent).bit_count()
    if threats == 0:
        return blocks
    return (*blocks, "threatens" if threats == 1 else "forks")
