"""Solving a small game by alpha–beta, into a plain table."""

from tictable._rules.game import Game
from tictable._rules.position import Position
from tictable._rules.scores import chance_denominator

from ._alphabeta import Search
from ._solution import Solution


class PlainSolution(Solution):
    """Every distinct position of a game, solved from the full board back to the empty one."""

    def __init__(self, game: Game) -> None:
        super().__init__(game)
        self._search = Search(game)
        # Chances are numerators, so that equal chances are exactly equal.
        self._chance_to_move: dict[Position, int] = {}
        self._chance_after_move: dict[Position, int] = {}
        for marks in reversed(range(game.size + 1)):
            for position in game.distinct_positions(marks):
                self.count(position, self._solve(position))

    def _solve(self, position: Position) -> int:
        """Record a position whose children are done. The result's sign says who wins it."""
        game = self.game
        squares = game.moves(position)
        final = game.final_value(position)
        if final is not None:
            self._chance_to_move[position] = (final > 0) * chance_denominator(len(squares))
            self._chance_after_move[position] = (final < 0) * chance_denominator(len(squares) + 1)
            return final

        children = [game.canonical(game.after(position, square)) for square in squares]
        scores = self._search.scores(position)
        chances = tuple(self._chance_after_move[child] for child in children)
        self.entries[game.key_of(position)] = scores, chances
        # On our turn we take the best chance among the best scores. On theirs, any reply may come.
        best_score, self._chance_to_move[position] = max(zip(scores, chances, strict=True))
        self._chance_after_move[position] = sum(self._chance_to_move[child] for child in children)
        return best_score
