"""easyAI's Negamax as a bot: tictable audit examples/easyai_bot.py:depth_2 --style flat"""

from easyAI import AI_Player, Negamax
from easyAI.games import TicTacToe


def negamax(board: list[int], player: int, depth: int) -> int:
    search = Negamax(depth)
    game = TicTacToe([AI_Player(search), AI_Player(search)])
    game.board, game.current_player = board, player
    return int(search(game)) - 1  # easyAI counts squares from 1.


def depth_2(board: list[int], player: int) -> int:
    return negamax(board, player, 2)


def depth_9(board: list[int], player: int) -> int:
    return negamax(board, player, 9)
