"""A game as beginners write it, with the fault that docs/audit.md finds."""

LINES = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8)]
board = [" "] * 9


def has_won(mark: str) -> bool:
    return any(board[a] == board[b] == board[c] == mark for a, b, c in LINES)


def minimax(square: int, mark: str) -> int:
    """What a move is worth to the player who makes it."""
    board[square] = mark
    free = [n for n in range(9) if board[n] == " "]
    if has_won(mark):
        score = 1 + len(free)
    else:
        score = -max([minimax(n, "O" if mark == "X" else "X") for n in free], default=0)
    board[square] = " "
    return score


def computer_move() -> None:
    free = [n for n in range(9) if board[n] == " "]
    board[max(free, key=lambda n: minimax(n, "O"))] = "O"


while " " in board and not has_won("O"):
    print(*("|".join(board[start : start + 3]) for start in (0, 3, 6)), sep="\n")
    board[int(input("Your square, from 0 to 8: "))] = "X"
    if has_won("X") or " " not in board:
        break
    computer_move()
print("You win." if has_won("X") else "I win." if has_won("O") else "A draw.")
