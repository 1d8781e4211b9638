"""The plain layout: a map from each distinct unfinished board to its scores and chances."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from tictable._errors import DamagedTableError
from tictable._rules.boards import board_of
from tictable._rules.game import Game
from tictable._rules.scores import chance_of
from tictable._storage.reader import MAX_BATCH

#: The score and the chance's numerator for each empty square, in reading order.
Entry = tuple[tuple[int, ...], tuple[int, ...]]


class PlainStore:
    """A plain table, held in memory. Its keys are canonical boards with X as the mover."""

    batch_limit = MAX_BATCH

    def __init__(self, path: Path, game: Game, entries: Mapping[str, Entry]) -> None:
        self._path = path
        self._game = game
        self.entries = entries

    def scores(self, mover: int, opponent: int) -> Sequence[int]:
        return self._entry(mover, opponent)[0]

    def chances(self, mover: int, opponent: int) -> Sequence[float]:
        numerators = self._entry(mover, opponent)[1]
        return [chance_of(numerator, len(numerators)) for numerator in numerators]

    def _entry(self, mover: int, opponent: int) -> Entry:
        board = board_of(self._game, mover, opponent)
        try:
            return self.entries[board]
        except KeyError:
            raise DamagedTableError(self._path, f"has no entry for {board}") from None
