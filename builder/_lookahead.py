"""Alpha–beta to a fixed depth, which ends even in a game that does not."""

from tictable._rules.game import Game
from tictable._rules.position import Position
from tictable._rules.scores import Score

from ._alphabeta import INFINITY


def scores_within(game: Game, position: Position, horizon: int) -> list[Score]:
    """Each move's score if its win or loss comes within so many moves, and otherwise 0."""

    def search(position: Position, depth: int, alpha: Score, beta: Score) -> Score:
        """Ends are scored by their depth, so a score only changes its sign on the way up."""
        final = game.final_value(position)
        if final is not None or depth == horizon:
            return game.scale.score(final or 0, depth)
        for square in game.moves(position):
            alpha = max(alpha, -search(game.after(position, square), depth + 1, -beta, -alpha))
            if alpha >= beta:
                break
        return alpha

    children = (game.after(position, square) for square in game.moves(position))
    return [-search(child, 1, -INFINITY, INFINITY) for child in children]
