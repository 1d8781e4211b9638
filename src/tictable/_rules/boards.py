"""Between canonical boards and positions: whose turn it is, and whether a game can get there."""

from collections.abc import Iterator
from functools import reduce
from itertools import combinations
from operator import and_
from typing import Literal

from tictable._errors import BadRequestError, ImpossiblePositionError, quote
from tictable._rules.game import Game

Mark = Literal["X", "O"]
OTHER: dict[Mark, Mark] = {"X": "O", "O": "X"}

_MARKS: dict[str, Mark] = {"x": "X", "o": "O"}
_X_BITS = bytes.maketrans(b"XO.", b"100")
_O_BITS = bytes.maketrans(b"XO.", b"010")
_SIGNS = bytes.maketrans(b"012", b".XO")


def parse_turn(turn: object) -> Mark | None:
    """``X``, ``O``, or None where the board is to decide. Raises BadRequestError."""
    if turn is None:
        return None
    mark = _MARKS.get(turn.strip().lower()) if isinstance(turn, str) else None
    if mark is None:
        raise BadRequestError(f"The turn must be X or O, not {quote(turn)}.")
    return mark


def with_mark(board: str, square: int, mark: Mark) -> str:
    return board[:square] + mark + board[square + 1 :]


def board_of(game: Game, mover: int, opponent: int, turn: Mark = "X") -> str:
    """The canonical board on which the mover's marks are ``turn``."""
    crosses, noughts = (mover, opponent) if turn == "X" else (opponent, mover)
    # Binary digits, read as hexadecimal, add up without carries: 1 for X and 2 for O.
    digits = int(f"{crosses:b}", 16) + 2 * int(f"{noughts:b}", 16)
    return (b"%0*x" % (game.size, digits))[::-1].translate(_SIGNS).decode()


def position_of(game: Game, board: str, turn: Mark | None = None) -> tuple[int, int, Mark]:
    """The mover's squares, the opponent's, and the mover's mark, on a canonical board.

    On a finished board the mover is the side that did not move last.
    Raises ImpossiblePositionError if no legal game reaches the board with that turn.
    """
    backwards = board.encode()[::-1]
    crosses = int(backwards.translate(_X_BITS), 2)
    noughts = int(backwards.translate(_O_BITS), 2)
    x_count, o_count = crosses.bit_count(), noughts.bit_count()
    x_lines, o_lines = game.completed_lines(crosses), game.completed_lines(noughts)

    if abs(x_count - o_count) > 1:
        reason = (
            f"X has {x_count} and O has {o_count}, but the counts are never more than one apart"
        )
        raise _impossible(board, reason)
    due: Mark | None = None if x_count == o_count else "X" if x_count < o_count else "O"
    why = "it has fewer marks"
    if x_lines or o_lines:
        if x_lines and o_lines:
            raise _impossible(board, "both X and O have a line, but the first line ends the game")
        last: Mark = "X" if x_lines else "O"
        if due == last:
            raise _impossible(board, f"{OTHER[last]} played on after {last} had completed a line")
        if not _one_move_completes(x_lines or o_lines):
            raise _impossible(board, f"{last} has lines that no single last move completes")
        due, why = OTHER[last], f"{last} has just completed a line"
    if turn and due and turn != due:
        raise _impossible(board, f"the turn is given as {turn}, but it falls to {due}, as {why}")

    turn = turn or due or "X"
    return (crosses, noughts, turn) if turn == "X" else (noughts, crosses, turn)


def distinct_positions(game: Game, marks: int) -> Iterator[tuple[int, int]]:
    """The canonical form of each reachable position with so many marks, finished ones too."""
    for taken in combinations([1 << square for square in range(game.size)], marks):
        occupied = sum(taken)
        if occupied > min(game.symmetry.images(occupied)):
            continue
        for mover in map(sum, combinations(taken, marks // 2)):
            opponent = occupied ^ mover
            if game.completed_lines(mover) or not _one_move_completes(
                game.completed_lines(opponent)
            ):
                continue
            if game.symmetry.canonical(mover, opponent)[0] == mover:
                yield mover, opponent


def symmetric_positions(game: Game, mover: int, opponent: int) -> list[tuple[int, int]]:
    """A position's rotations and reflections, each once, starting with itself."""
    images = game.symmetry.images
    return list(dict.fromkeys(zip(images(mover), images(opponent), strict=True)))


def reachable_boards(game: Game, first: Mark, distinct: bool = False) -> Iterator[tuple[str, Mark]]:
    """The board and turn of every position in games that ``first`` starts, fewest marks first."""
    for marks in range(game.size + 1):
        turn = OTHER[first] if marks % 2 else first
        for position in distinct_positions(game, marks):
            for image in [position] if distinct else symmetric_positions(game, *position):
                yield board_of(game, *image, turn), turn


def _one_move_completes(lines: tuple[int, ...]) -> bool:
    return reduce(and_, lines, -1) != 0


def _impossible(board: str, reason: str) -> ImpossiblePositionError:
    return ImpossiblePositionError(f"No game reaches the board {board}: {reason}.")
