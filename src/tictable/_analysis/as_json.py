"""Compact JSON for evaluations, shared by the server and the commands."""

import json
from functools import lru_cache

from tictable._analysis.evaluation import Evaluation, Move

to_json = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode


def evaluation_json(position: Evaluation) -> str:
    """The same text as ``to_json(position.as_dict())``, in a fraction of the time."""
    fields = position._asdict()
    moves = ",".join(map(_move_json, fields.pop("moves")))
    return f'{to_json(fields)[:-1]},"moves":[{moves}]}}'


@lru_cache(maxsize=8192)
def _move_json(move: Move) -> str:
    """Moves are most of the text, and the same few recur in position after position."""
    return to_json(move.as_dict())
