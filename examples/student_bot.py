"""A first minimax player, with the fault that docs/audit.md finds and mends."""

from functools import cache

LINES = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]


@cache
def worth(board: str, square: int, turn: str) -> int:
    """What a move is worth to the player who makes it."""
    board = board[:square] + turn + board[square + 1 :]
    if any(all(board[n] == turn for n in line) for line in LINES):
        return 1
    other = "O" if turn == "X" else "X"
    return -max((worth(board, n, other) for n in range(9) if board[n] == "."), default=0)


def best_move(board: str, turn: str) -> int:
    return max((n for n in range(9) if board[n] == "."), key=lambda n: worth(board, n, turn))
