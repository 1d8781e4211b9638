"""One entry of a file of boards."""

from typing import NamedTuple

from tictable._errors import InputError
from tictable._reading.board import read_board
from tictable._rules.game import Game


class Record(NamedTuple):
    """What a line holds, still unchecked, or the error that kept it from being read."""

    line: int
    typed: str
    board: object = None
    turn: object = None
    game: object = None
    error: InputError | None = None


def is_remark(line: str) -> bool:
    """Whether a line is a comment or a Markdown fence. A spreadsheet's #N/A is neither."""
    return line.startswith(("# ", "// ", "```")) and not is_board(line, None)


def is_board(value: object, game: Game | None) -> bool:
    try:
        read_board(value, game)
    except InputError:
        return False
    return True
