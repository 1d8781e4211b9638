"""Alpha–beta search.

Minimax says that a position is worth what its best move is worth, and that a move is worth the
position it leaves, with the sign turned round: what is good for the opponent is bad for us.

Alpha–beta finds the same value while skipping most of the tree. It carries two numbers down:

    alpha   a value that we can already force, by some move tried earlier
    beta    a value that the opponent can already hold us to, by avoiding this position

Once a move reaches beta, the opponent will never let the game come here, so the remaining moves
do not matter. The price is that a search which was cut off knows only a bound, not the value.
"""

from tictable._rules.game import Game
from tictable._rules.scores import score_of, win_value


class Search:
    """Searches one game, and remembers what it learns. tictable/_scores.py defines values."""

    def __init__(self, game: Game) -> None:
        self._game = game
        self._limit = win_value(game.size)  # No value gets this far from zero.
        # Many orders of moves lead to one position. Keeping the least and the most that it can be
        # worth, and not a single number, is what stops a bound being taken for the exact value.
        self._bounds: dict[tuple[int, int], tuple[int, int]] = {}

    def scores(self, mover: int, opponent: int) -> tuple[int, ...]:
        """The exact score of each empty square, in reading order.

        Every square gets the full window. With one window shared between them, as in a player
        that wants only the best move, the others would come back as bounds.
        """
        marks = (mover | opponent).bit_count()
        return tuple(
            score_of(-self.value(opponent, mover | 1 << square, -self._limit, self._limit), marks)
            for square in self._game.empty_squares(mover, opponent)
        )

    def value(self, mover: int, opponent: int, alpha: int, beta: int) -> int:
        """The position's value for the mover, as far as the window needs it.

        A result between alpha and beta is exact.
        A result <= alpha means that the value is at most that.
        A result >= beta means that the value is at least that.
        """
        final = self._game.final_value(mover, opponent)
        if final is not None:
            return final

        key = self._game.symmetry.canonical(mover, opponent)[:2]
        at_least, at_most = self._bounds.get(key, (-self._limit, self._limit))
        if at_least >= beta or at_least == at_most:
            return at_least
        if at_most <= alpha:
            return at_most

        best = -self._limit
        for square in self._game.empty_squares(mover, opponent):
            # The players change places, and so the window turns round.
            reply = self.value(opponent, mover | 1 << square, -beta, -max(alpha, best))
            best = max(best, -reply)
            if best >= beta:
                break

        if best > alpha:
            at_least = max(at_least, best)
        if best < beta:
            at_most = min(at_most, best)
        self._bounds[key] = at_least, at_most
        return best
