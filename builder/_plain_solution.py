"""Solving a small game by alpha–beta, into a plain table."""

from tictable._rules.game import Game
from tictable._rules.position import Position
from tictable._rules.reachable import distinct_positions
from tictable._rules.scores import chance_denominator
from tictable._storage.header import encode_header
from tictable._storage.plain import Entry
from tictable._storage.reader import COUNT_NAMES

from ._alphabeta import Search


class PlainSolution:
    """Every distinct position of a game, solved from the full board back to the empty one."""

    def __init__(self, game: Game) -> None:
        self._game = game
        self._search = Search(game)
        # Chances are numerators, so that equal chances are exactly equal.
        self._chance_to_move: dict[Position, int] = {}
        self._chance_after_move: dict[Position, int] = {}
        self.entries: dict[str, Entry] = {}
        self.counts = {name: [0] * (game.size + 1) for name in COUNT_NAMES}
        for marks in reversed(range(game.size + 1)):
            for position in distinct_positions(game, marks):
                self._count(position, self._solve(position))

    def encode(self) -> bytes:
        """The table file. The same game always gives the same bytes."""
        positions = dict(sorted(self.entries.items()))
        return encode_header(self._game, "plain", {"counts": self.counts, "positions": positions})

    def _solve(self, position: Position) -> int:
        """Record a position whose children are done. The result's sign says who wins it."""
        game = self._game
        squares = game.moves(position)
        final = game.final_value(position)
        if final is not None:
            self._chance_to_move[position] = (final > 0) * chance_denominator(len(squares))
            self._chance_after_move[position] = (final < 0) * chance_denominator(len(squares) + 1)
            return final

        children = [game.canonical(game.after(position, square)) for square in squares]
        scores = self._search.scores(position)
        chances = tuple(self._chance_after_move[child] for child in children)
        self.entries[game.board_of(position)] = scores, chances
        # On our turn we take the best chance among the best scores. On theirs, any reply may come.
        best_score, self._chance_to_move[position] = max(zip(scores, chances, strict=True))
        self._chance_after_move[position] = sum(self._chance_to_move[child] for child in children)
        return best_score

    def _count(self, position: Position, result: int) -> None:
        marks = position.mark_count
        self.counts["positions"][marks] += len(self._game.images(position))
        self.counts["distinct"][marks] += 1
        if result:
            first_wins = (result > 0) == (marks % 2 == 0)
            self.counts["first_wins" if first_wins else "second_wins"][marks] += 1
