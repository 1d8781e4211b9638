"""The column that gives a move for each board: a label, a prediction, or what was played."""

import re
from collections.abc import Sequence

from tictable._errors import BadRequestError, quote
from tictable._reading.files.boards import BoardFile
from tictable._reading.files.columns import described, required_columns
from tictable._reading.files.evidence import looked_through
from tictable._reading.files.move_columns import are_rows_and_columns
from tictable._reading.files.names import plain_name
from tictable._reading.files.record import Record
from tictable._reading.files.rows import Entry
from tictable._reading.moves import Numbering, is_padding, read_move
from tictable._rules.game import Game
from tictable._rules.ids import parse_game
from tictable._rules.position import Square

#: Three numbers or more, or one in brackets. Beside these, two numbers are a list too.
_LIST = re.compile(r"\[\s*\d+\s*\]|\W*\d+(?:[\s,;]+\d+){2,}\W*")


class PlayedColumn:
    """Looks through the whole column first, to see how it counts. Raises BadRequestError."""

    def __init__(self, boards: BoardFile, chosen: str, first: int | None) -> None:
        header = boards.sheet.header
        self._columns = required_columns(chosen, boards.sheet)
        if len(self._columns) > 2:
            raise BadRequestError("A move takes one column, or two for its row and its column.")
        titles = [plain_name(header[n]) for n in self._columns if n < len(header)]
        self._order: Sequence[int] = self._columns
        if are_rows_and_columns(titles[::-1]):
            self._order = self._columns[::-1]
        # A move may name one of the board's columns.
        names = [plain_name(header[n]) for n in boards.columns if n < len(header)]
        self._named = {name: square for square, name in enumerate(names) if not name.isdecimal()}
        self._named = self._named if len(names) > 1 else {}
        self._has_lists = self._has_pairs = False
        self._numbering = Numbering()
        self.entries = looked_through(boards.entries, self._see)
        self._first = self._numbering.first() if first is None else first
        self.account = f"the move in {described(self._columns, header)}, from {self._first}"
        if self._has_pairs and not self._has_lists and self._order == self._columns:
            self.account += ", with the row before the column"

    def is_absent(self, record: Record) -> bool:
        return all(is_padding(record.field(column)) for column in self._columns)

    def square(self, record: Record, game: Game) -> Square | None:
        """None if the move is off the board. Raises BadRequestError if it is not one move."""
        text = self._text(record)
        if self._named and not text.isdecimal() and plain_name(text) in self._named:
            return self._named[plain_name(text)]
        move = read_move(text)
        if move and move.spelling == "letter":
            why = "The letter could be a row or a column, so give the square's number."
        elif move is None or (move.spelling == "name" and game.size != 9):
            why = "Write one square, such as 4 or (1, 1)."
        elif self._has_lists and move.spelling == "number" and len(move.numbers) == 2:
            why = "The column has lists of squares, so this could be two of them."
        else:
            return move.square(game, self._first)
        raise BadRequestError(f"The move {quote(text)} cannot be read. {why}")

    def _text(self, record: Record) -> str:
        return ",".join(map(record.field, self._order))

    def _see(self, entry: Entry) -> bool:
        text = self._text(entry.record)
        self._has_lists |= bool(_LIST.fullmatch(text[:200]))
        if entry.board and (move := read_move(text)):
            self._has_pairs |= move.spelling == "number" and len(move.numbers) == 2
            self._numbering.see([move], parse_game(entry.game))
        return False
