"""Solving a small game by alpha–beta, into a plain table."""

from tictable._rules.boards import board_of, distinct_positions, symmetric_positions
from tictable._rules.game import Game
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
        self._chance_to_move: dict[tuple[int, int], int] = {}
        self._chance_after_move: dict[tuple[int, int], int] = {}
        self.entries: dict[str, Entry] = {}
        self.counts = {name: [0] * (game.size + 1) for name in COUNT_NAMES}
        for marks in reversed(range(game.size + 1)):
            for mover, opponent in distinct_positions(game, marks):
                self._count(mover, opponent, self._solve(mover, opponent))

    def encode(self) -> bytes:
        """The table file. The same game always gives the same bytes."""
        positions = dict(sorted(self.entries.items()))
        return encode_header(self._game, "plain", {"counts": self.counts, "positions": positions})

    def _solve(self, mover: int, opponent: int) -> int:
        """Record a position whose children are done. The result's sign says who wins it."""
        game, position = self._game, (mover, opponent)
        squares = game.empty_squares(mover, opponent)
        final = game.final_value(mover, opponent)
        if final is not None:
            self._chance_to_move[position] = (final > 0) * chance_denominator(len(squares))
            self._chance_after_move[position] = (final < 0) * chance_denominator(len(squares) + 1)
            return final

        children = [game.symmetry.canonical(opponent, mover | 1 << s)[:2] for s in squares]
        scores = self._search.scores(mover, opponent)
        chances = tuple(self._chance_after_move[child] for child in children)
        self.entries[board_of(game, mover, opponent)] = scores, chances
        # On our turn we take the best chance among the best scores. On theirs, any reply may come.
        best_score, self._chance_to_move[position] = max(zip(scores, chances, strict=True))
        self._chance_after_move[position] = sum(self._chance_to_move[child] for child in children)
        return best_score

    def _count(self, mover: int, opponent: int, result: int) -> None:
        marks = (mover | opponent).bit_count()
        self.counts["positions"][marks] += len(symmetric_positions(self._game, mover, opponent))
        self.counts["distinct"][marks] += 1
        if result:
            first_wins = (result > 0) == (marks % 2 == 0)
            self.counts["first_wins" if first_wins else "second_wins"][marks] += 1
