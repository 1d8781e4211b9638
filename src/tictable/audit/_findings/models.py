"""Faulty players. Each is minimax with one mistake, and says which moves it might choose."""

import math
from functools import cache
from typing import Literal, NamedTuple

from tictable._rules.game import Game
from tictable._rules.position import Position, Square, Squares, squares_in

WIN = 100


class Faults(NamedTuple):
    """How a search departs from the right one. Scores are from the bot's side."""

    #: 1 hurries to win, 0 does not care, and -1 takes its time.
    haste: int = 1
    horizon: float = math.inf
    unseen_lines: tuple[Squares, ...] = ()
    #: What the other side's line means: a `loss`, a `draw`, or `nothing`, so that play goes on.
    their_line: Literal["loss", "draw", "nothing"] = "loss"
    #: -1 if wins count as losses and losses as wins.
    sign: int = 1
    opponent_helps: bool = False
    opponent_uses_our_mark: bool = False
    picks_lowest: bool = False
    plays_other_mark: bool = False
    moves_twice: bool = False
    #: What a full board is worth to the side that would move next.
    full_board: int = 0
    tests_full_first: bool = False
    trusts_bounds: bool = False


class Model:
    def __init__(self, game: Game, faults: Faults) -> None:
        self._faults = faults
        self._all = (1 << game.size) - 1
        lines = [line for line in game.lines.all if line not in faults.unseen_lines]
        self._has_line = cache(lambda marks: any(line & marks == line for line in lines))
        self._value = cache(self._minimax)

    def choices(self, position: Position) -> list[Square]:
        """The moves that tie for its best score."""
        faults = self._faults
        mine, theirs = position.mover, position.opponent
        if faults.plays_other_mark:
            mine, theirs = theirs, mine
        scores, alpha, sight = {}, -math.inf, faults.horizon - 1
        for square in squares_in(self._all ^ position.occupied):
            after = mine | 1 << square
            scores[square] = self._value(after, theirs, faults.moves_twice, sight, alpha, math.inf)
            alpha = max(scores.values()) if faults.trusts_bounds else alpha
        chosen = (min if faults.picks_lowest else max)(scores.values())
        return [square for square, score in scores.items() if score == chosen]

    def _final(self, mine: Squares, theirs: Squares, is_mine: bool) -> float | None:
        faults = self._faults
        empty = (self._all ^ (mine | theirs)).bit_count()
        win = faults.sign * (WIN + faults.haste * empty)
        if empty or not faults.tests_full_first:
            if self._has_line(mine):
                return win
            if faults.their_line != "nothing" and self._has_line(theirs):
                return -win if faults.their_line == "loss" else 0
        return None if empty else faults.full_board * (1 if is_mine else -1)

    def _children(self, mine: Squares, theirs: Squares, is_mine: bool) -> list[tuple[int, int]]:
        free = [1 << square for square in squares_in(self._all ^ (mine | theirs))]
        if is_mine or self._faults.opponent_uses_our_mark:
            return [(mine | square, theirs) for square in free]
        return [(mine, theirs | square) for square in free]

    def _minimax(
        self, mine: Squares, theirs: Squares, is_mine: bool, sight: float, alpha: float, beta: float
    ) -> float:
        """It prunes only if it trusts bounds. Then a result outside the window is only a bound."""
        final = self._final(mine, theirs, is_mine)
        if final is not None or sight == 0:
            return final or 0
        values = []
        for child in self._children(mine, theirs, is_mine):
            values.append(value := self._value(*child, not is_mine, sight - 1, alpha, beta))
            if self._faults.trusts_bounds:
                alpha, beta = (max(alpha, value), beta) if is_mine else (alpha, min(beta, value))
            if alpha >= beta:
                break
        return max(values) if is_mine or self._faults.opponent_helps else min(values)
