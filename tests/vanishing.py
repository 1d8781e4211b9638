"""The vanishing game, written a second time and solved in another way, to check the table by."""

from functools import cache

LINES = [{0, 1, 2}, {3, 4, 5}, {6, 7, 8}, {0, 3, 6}, {1, 4, 7}, {2, 5, 8}, {0, 4, 8}, {2, 4, 6}]
GAME = "3x3-vanishing"


def play(order, square):
    return (*order[len(order) == 6 :], square)


def has_ended(order):
    return set(order[::-2]) in LINES


def free(order):
    return [square for square in range(9) if square not in order]


def board_of(order, turn):
    marks = dict(zip(order[::-1], ("OX" if turn == "X" else "XO") * 3, strict=False))
    return "".join(marks.get(square, ".") for square in range(9))


@cache
def solved():
    """For each order that games reach, in how many moves it ends: odd if the mover wins.

    Round n finds the positions that end in n moves. None is a draw.
    """
    children, waiting = {}, [()]
    while waiting:
        order = waiting.pop()
        if order not in children:
            children[order] = [] if has_ended(order) else [play(order, n) for n in free(order)]
            waiting += children[order]
    plies = {order: 0 for order, below in children.items() if not below}
    for n in range(1, 30):
        if n % 2:
            found = [o for o, below in children.items() if n - 1 in map(plies.get, below)]
        else:
            won = {order for order, length in plies.items() if length % 2}
            found = [o for o, below in children.items() if won.issuperset(below)]
        plies = dict.fromkeys(found, n) | plies
    return {order: plies.get(order) for order in children}


def score(order, square):
    rest = solved()[play(order, square)]
    return 0 if rest is None else (19 - rest) * (-1 if rest % 2 else 1)


def could_win_on(order):
    """Where the side that has just moved could win with its next mark, after some reply."""
    replies = [play(order, reply) for reply in free(order)]
    return {n for after in replies for n in free(after) if has_ended(play(after, n))}
