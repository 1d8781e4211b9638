"""The JSON of evaluations, remembered: a few positions get most of the requests."""

from functools import lru_cache
from weakref import ref

from tictable._analysis.table import Table
from tictable._json import to_json
from tictable._rules.position import Mark


def answer(table: Table, board: str, turn: Mark | None) -> str:
    """The evaluation of a canonical board, as JSON."""
    return _answer(ref(table), board, turn)


@lru_cache(maxsize=8192)
def _answer(weak_table: ref[Table], board: str, turn: Mark | None) -> str:
    """The reference is weak, so that the cache does not keep a replaced table's file open."""
    table = weak_table()
    assert table
    return to_json(table.evaluate(board, turn).as_dict())
