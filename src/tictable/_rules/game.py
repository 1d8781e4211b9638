"""A game's id and its rules.

A set of squares is an integer with bit i for square i. On 3×3, the top row is 0b000_000_111:

    0 1 2
    3 4 5
    6 7 8

A position is two sets, ``mover`` (the player to move) and ``opponent`` (who moved last). The rules
never ask which of them is X, so one code path serves both players, whoever started.
"""

import re
from functools import cache, cached_property, lru_cache

from tictable._errors import BadRequestError, quote
from tictable._rules.scores import win_value
from tictable._rules.symmetry import Symmetry

MIN_SIDE = 3
MAX_SIDE = 8
MAX_SQUARES = 25
DEFAULT_GAME = "3x3"

_ID = re.compile(r"([0-9]{1,2})[x×]([0-9]{1,2})(?:k([0-9]{1,2}))?(-mis[eè]re)?")
_CACHED_SETS = 4096


def squares_in(squares: int) -> list[int]:
    """The members of a set of squares, ascending."""
    return [square for square in range(squares.bit_length()) if squares >> square & 1]


class Game:
    """K in a row on a rectangle. Get one from ``parse_game``, which keeps one object per game."""

    def __init__(self, rows: int, cols: int, k: int, misere: bool) -> None:
        self.rows = rows
        self.cols = cols
        self.k = k
        self.misere = misere
        self.size = rows * cols
        self.all_squares = (1 << self.size) - 1
        self.id = f"{rows}x{cols}" + f"k{k}" * (k != min(rows, cols)) + "-misere" * misere
        self.lines = _lines(rows, cols, k)
        self.completed_lines = lru_cache(_CACHED_SETS)(self._completed_lines)
        self.completing_squares = lru_cache(_CACHED_SETS)(self._completing_squares)

    @cached_property
    def symmetry(self) -> Symmetry:
        return Symmetry(self.rows, self.cols)

    def empty_squares(self, mover: int, opponent: int) -> list[int]:
        return squares_in(self.all_squares ^ mover ^ opponent)

    def final_value(self, mover: int, opponent: int) -> int | None:
        """The value for the mover if the game has ended, or None if it goes on."""
        empty = self.size - (mover | opponent).bit_count()
        if self.completed_lines(opponent):
            return win_value(empty) if self.misere else -win_value(empty)
        return None if empty else 0

    def _completed_lines(self, marks: int) -> tuple[int, ...]:
        """The lines that these marks fill."""
        return tuple(line for line in self.lines if line & marks == line)

    def _completing_squares(self, marks: int) -> int:
        """The squares, free or not, where one more of these marks would fill a line."""
        completing = 0
        for line in self.lines:
            missing = line & ~marks
            if missing.bit_count() == 1:
                completing |= missing
        return completing


def is_playable_shape(rows: int, cols: int) -> bool:
    sides_fit = min(rows, cols) >= MIN_SIDE and max(rows, cols) <= MAX_SIDE
    return sides_fit and rows * cols <= MAX_SQUARES


def parse_game(game_id: object) -> Game:
    """The game that an id such as ``4x4k3-misere`` names. Raises BadRequestError."""
    match = _ID.fullmatch(game_id.strip().lower()) if isinstance(game_id, str) else None
    if match is None:
        raise BadRequestError(
            f"{quote(game_id)} is not a game id. "
            "Write ROWSxCOLS[kK][-misere], such as 3x3, 4x4k3 or 3x3-misere."
        )
    rows, cols = int(match[1]), int(match[2])
    return _game(rows, cols, int(match[3] or min(rows, cols)), bool(match[4]))


@cache
def _game(rows: int, cols: int, k: int, misere: bool) -> Game:
    if not is_playable_shape(rows, cols):
        raise BadRequestError(
            f"There is no game on {rows}x{cols}: sides go from {MIN_SIDE} to {MAX_SIDE}, "
            f"with at most {MAX_SQUARES} squares."
        )
    if not MIN_SIDE <= k <= max(rows, cols):
        raise BadRequestError(
            f"There is no game of {k} in a row on {rows}x{cols}: "
            f"K goes from {MIN_SIDE} to the longer side, {max(rows, cols)}."
        )
    return Game(rows, cols, k, misere)


def _lines(rows: int, cols: int, k: int) -> tuple[int, ...]:
    """Every run of k squares across, down or on a diagonal."""
    return tuple(
        sum(1 << (row + step * down) * cols + col + step * across for step in range(k))
        for row in range(rows)
        for col in range(cols)
        for down, across in ((0, 1), (1, 0), (1, 1), (1, -1))
        if row + (k - 1) * down < rows and 0 <= col + (k - 1) * across < cols
    )
