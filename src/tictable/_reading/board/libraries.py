"""Boards as OpenSpiel and PettingZoo hold them. They are known by their shape, not imported."""

from collections.abc import Mapping
from typing import Any

from tictable._errors import BadBoardError, quote
from tictable._rules.game import Game
from tictable._rules.position import OTHER, Mark, squares_with


def is_observation(value: object) -> bool:
    return isinstance(value, Mapping) and "observation" in value


def library_board(value: Any, game: Game, turn: Mark | None) -> str | None:
    """The board in a state or an observation, or None if the value is neither."""
    if hasattr(value, "get_game") and hasattr(value, "current_player"):
        return _openspiel_board(value, game)
    if is_observation(value):
        return _pettingzoo_board(value["observation"], value.get("action_mask"), game, turn)
    if len(getattr(value, "shape", ())) == 3:
        return _pettingzoo_board(value, None, game, turn)
    return None


def _openspiel_board(state: Any, game: Game) -> str:
    played = state.get_game()
    name, parameters = played.get_type().short_name, played.get_parameters()
    misere = name == "misere"
    if misere:
        parameters = parameters["game"]
        name = parameters["name"]
    k = {"tic_tac_toe": 3, "mnk": parameters.get("k")}.get(name)
    if (k, misere) != (game.k, game.misere):
        raise BadBoardError(f"The state is of the game {played}, which is not {game.id}.")
    # On larger boards the rows and columns are labelled.
    rows = ("".join(filter("xo.".__contains__, line)) for line in str(state).splitlines())
    return "\n".join(filter(None, rows))


def _pettingzoo_board(planes: Any, mask: Any, game: Game, turn: Mark | None) -> str:
    """The planes hold the observer's marks and the opponent's. A square's number is its action."""
    rows = planes.tolist() if getattr(planes, "shape", ()) == (game.rows, game.cols, 2) else planes
    seen = {(0, 0): ".", (1, 0): "X", (0, 1): "O"}  # As if the observer were X.
    try:
        board = "".join(seen[tuple(pair)] for row in rows for pair in row)
        fits = (len(rows), len(board)) == (game.rows, game.size)
    except (KeyError, TypeError):
        fits = False
    if not fits:
        raise BadBoardError(
            f"An observation of {game.id} is {game.rows} rows of {game.cols} pairs of 0 and 1, "
            f"for the observer's mark and the opponent's, not {quote(planes)}."
        )

    own, other = board.count("X"), board.count("O")
    if own != other:
        is_to_move = own < other
    elif won := [mark for mark in OTHER if game.lines.completed(squares_with(mark, board))]:
        is_to_move = won == ["O"]
    else:
        is_to_move = mask is None or any(mask)
    mover = turn or ("X" if own == other else "O")  # In PettingZoo, X starts.
    is_x = is_to_move == (mover == "X")
    return board if is_x else board.translate(str.maketrans("XO", "OX"))
