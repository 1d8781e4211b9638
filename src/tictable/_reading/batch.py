"""One item of a batch."""

from collections.abc import Mapping

from tictable._errors import BadRequestError, quote
from tictable._reading.order import parse_order
from tictable._rules.position import Mark, Order, parse_turn


def parts_of(position: object) -> tuple[object, Mark | None, Order | None]:
    """From a board, or from a mapping with a board and perhaps a turn and an order."""
    if isinstance(position, str) or not isinstance(position, Mapping):
        return position, None, None
    for key in position:
        if key not in ("board", "turn", "order"):
            raise BadRequestError(
                f"A position has a board, a turn and an order, but no {quote(key)}."
            )
    if "board" not in position:
        raise BadRequestError("The position has no board.")
    turn = position.get("turn")
    turn = None if isinstance(turn, str) and not turn else parse_turn(turn)
    return position["board"], turn, parse_order(position.get("order"))
