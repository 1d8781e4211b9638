"""Noticing boards that are larger than 3×3 only because their gaps were counted as squares."""

import re

from tictable._errors import quote
from tictable._reading.board.signs import is_sign
from tictable._reading.files.cells import FEWEST_SQUARES, Cells, Written
from tictable._reading.files.evidence import UnclearError

#: A gap beside each square, or beside each row of three.
_GAPPED = re.compile(r"(. )*.?|( .)* ?|(... \n?){2}.{0,3} ?|( ...\n?){3}")


def check_spaces_are_squares(boards: list[Written], cells: Cells) -> None:
    """Raises UnclearError unless some board shows that its spaces cannot be gaps."""
    games = {board: game for board in boards if (game := cells.game_of(board))}
    larger = [
        board
        for board, game in games.items()
        if len(board) - board.count("\n") == game.size > FEWEST_SQUARES
    ]
    if larger and all(map(_may_have_gaps, games)):
        raise UnclearError(
            f"The spaces in {quote(larger[0])} may be empty squares, or also gaps on a 3x3 board. "
            f"Write empty squares as dots, or give --game {games[larger[0]].id} for squares."
        )


def _may_have_gaps(board: Written) -> bool:
    if not isinstance(board, str):
        return False
    fields = board.split(" ")  # An empty square may be nothing at all between two gaps.
    are_fields = len(fields) == FEWEST_SQUARES and all(map(is_sign, fields))
    return are_fields or bool(_GAPPED.fullmatch(board))
