"""The JSON of evaluations, remembered for each table: a few positions get most of the requests."""

from weakref import WeakKeyDictionary

from tictable._json import evaluation_json
from tictable._position import Mark
from tictable._table import Table

_BYTES_PER_TABLE = 8 << 20
_BYTES_PER_SQUARE = 100

# A table that has been replaced takes its answers with it.
_answers: WeakKeyDictionary[Table, dict[tuple[str, Mark | None], str]] = WeakKeyDictionary()


def answer(table: Table, board: str, turn: Mark | None) -> str:
    """The evaluation of a canonical board, as JSON."""
    known = _answers.setdefault(table, {})
    text = known.get((board, turn))
    if text is None:
        if len(known) * len(board) * _BYTES_PER_SQUARE > _BYTES_PER_TABLE:
            known.clear()
        text = known[board, turn] = evaluation_json(table.evaluate(board, turn))
    return text
