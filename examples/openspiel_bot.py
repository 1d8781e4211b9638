"""OpenSpiel's searches as bots: tictable audit examples/openspiel_bot.py:alpha_beta"""

from itertools import zip_longest
from typing import Any

import pyspiel
from open_spiel.python.algorithms.minimax import alpha_beta_search

GAME = pyspiel.load_game("tic_tac_toe")
MCTS = pyspiel.MCTSBot(GAME, pyspiel.RandomRolloutEvaluator(1, 0), 2, 1000, 100, True, 0, False)


def state_of(board: str) -> Any:
    """Replay a board that X started. Any order will do, as the game is not over."""
    state = GAME.new_initial_state()
    crosses, noughts = ([n for n, sign in enumerate(board) if sign == mark] for mark in "XO")
    for pair in zip_longest(crosses, noughts):
        for square in pair:
            if square is not None:
                state.apply_action(square)
    return state


def alpha_beta(board: str) -> int:
    return int(alpha_beta_search(GAME, state_of(board))[1])


def mcts(board: str) -> int:
    """1,000 simulations a move, with solved branches backed up."""
    return int(MCTS.step(state_of(board)))
