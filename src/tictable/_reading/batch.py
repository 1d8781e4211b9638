"""One item of a batch."""

from collections.abc import Mapping

from tictable._errors import BadRequestError, quote
from tictable._rules.position import Mark, parse_turn


def board_and_turn(position: object) -> tuple[object, Mark | None]:
    """The parts of a board, or of a mapping with a board and perhaps a turn."""
    if isinstance(position, str) or not isinstance(position, Mapping):
        return position, None
    for key in position:
        if key not in ("board", "turn"):
            raise BadRequestError(f"A position has a board and a turn, but no {quote(key)}.")
    if "board" not in position:
        raise BadRequestError("The position has no board.")
    turn = position.get("turn")
    return position["board"], None if isinstance(turn, str) and not turn else parse_turn(turn)
