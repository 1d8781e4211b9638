"""What the solvers of plain tables have in common: the entries, the counts and the file."""

from tictable._rules.game import Game
from tictable._rules.position import Position
from tictable._storage.header import encode_header
from tictable._storage.plain import Entry
from tictable._storage.reader import COUNT_NAMES


class Solution:
    def __init__(self, game: Game) -> None:
        self.game = game
        self.entries: dict[str, Entry] = {}
        self.counts = {name: [0] * (game.most_marks + 1) for name in COUNT_NAMES}

    def count(self, position: Position, result: int) -> None:
        """Count a distinct position. The sign of ``result`` says whether the mover wins it."""
        marks = position.mark_count
        turns = self.game.turns("X", marks)
        self.counts["positions"][marks] += len(self.game.images(position)) * len(turns)
        self.counts["distinct"][marks] += 1
        if result:
            first_wins = (result > 0) == (turns[0] == "X")
            self.counts["first_wins" if first_wins else "second_wins"][marks] += 1

    def encode(self) -> bytes:
        """The table file. The same game always gives the same bytes."""
        positions = dict(sorted(self.entries.items()))
        return encode_header(self.game, "plain", {"counts": self.counts, "positions": positions})
