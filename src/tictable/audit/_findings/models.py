"""Faulty players. Each is minimax with one mistake, and says which moves it might choose."""

import math
from collections.abc import Iterator
from functools import cache
from typing import Literal, NamedTuple

from tictable._rules.game import Game
from tictable._rules.position import Position, Square, Squares, squares_in

_WIN = 100
_STARTING_BEST = 1000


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
        mine, theirs = position[::-1] if faults.plays_other_mark else position
        scores, best = {}, -math.inf
        for square in squares_in(self._all ^ position.occupied):
            after = mine | 1 << square
            if faults.trusts_bounds:
                scores[square] = self._bound(after, theirs, False, best, math.inf)
            else:
                scores[square] = self._value(after, theirs, faults.moves_twice, faults.horizon - 1)
            best = max(best, scores[square])
        chosen = min(scores.values()) if faults.picks_lowest else best
        return [square for square, score in scores.items() if score == chosen]

    def _final(self, mine: Squares, theirs: Squares, is_my_turn: bool) -> float | None:
        faults = self._faults
        empty = (self._all ^ (mine | theirs)).bit_count()
        win = faults.sign * (_WIN + faults.haste * empty)
        if empty or not faults.tests_full_first:
            if self._has_line(mine):
                return win
            if faults.their_line != "nothing" and self._has_line(theirs):
                return -win if faults.their_line == "loss" else 0
        return None if empty else faults.full_board * (1 if is_my_turn else -1)

    def _children(self, mine: Squares, theirs: Squares, is_my_turn: bool) -> list[tuple[int, int]]:
        free = [1 << square for square in squares_in(self._all ^ (mine | theirs))]
        if is_my_turn or self._faults.opponent_uses_our_mark:
            return [(mine | square, theirs) for square in free]
        return [(mine, theirs | square) for square in free]

    def _minimax(self, mine: Squares, theirs: Squares, is_my_turn: bool, sight: float) -> float:
        final = self._final(mine, theirs, is_my_turn) if sight >= 0 else 0
        if final is not None or sight == 0:
            return final or 0
        children = self._children(mine, theirs, is_my_turn)
        values = [self._value(*child, not is_my_turn, sight - 1) for child in children]
        return max(values) if is_my_turn or self._faults.opponent_helps else min(values)

    def _bound(
        self, mine: Squares, theirs: Squares, is_my_turn: bool, alpha: float, beta: float
    ) -> float:
        """Alpha–beta in reading order. A result outside the window is only a bound."""
        final = self._final(mine, theirs, is_my_turn)
        if final is not None:
            return final
        best = -math.inf if is_my_turn else math.inf
        for child in self._children(mine, theirs, is_my_turn):
            value = self._bound(*child, not is_my_turn, alpha, beta)
            best = max(best, value) if is_my_turn else min(best, value)
            alpha, beta = (max(alpha, best), beta) if is_my_turn else (alpha, min(beta, best))
            if alpha >= beta:
                break
        return best


class Suspect(NamedTuple):
    code: str
    advice: str
    faults: Faults


_DEPTH_ADVICE = (
    "Score a win as 10 - depth and a loss as depth - 10, with a larger 10 on larger boards."
)
_NO_DRAW = (
    "It plays as if a full board returned the starting best score. Return 0 for a full board "
    "before the loop over the moves."
)
_COOPERATES = (
    "It plays as if the opponent would help it, so it maximises on both turns. On the "
    "opponent's turn, place the opponent's mark and take the lowest score."
)
_FLIPPED = (
    "It plays as if a sign were flipped, and aims for the worst result. Its own win must score "
    "highest where it takes the highest score."
)
_IGNORES_THEM = (
    "It plays as if the other side could never win. At the top of the search, test for a line of "
    "each mark, and score the other side's below a draw."
)
PRUNED_TIE = (
    "It trusts a pruned score. Under alpha-beta that is only a bound, and can tie with the best. "
    "Replace the best move only on a strictly higher score (>, not >=), and never pick at random "
    "among ties."
)
_SUSPECTS = [
    Suspect("ignores_opponent_lines", _IGNORES_THEM, Faults(their_line="nothing")),
    Suspect(
        "loss_as_draw",
        "It plays as if a loss were no worse than a draw. Score the other side's line below a "
        "draw, and start the best score so far below both.",
        Faults(their_line="draw"),
    ),
    Suspect("cooperative_opponent", _COOPERATES, Faults(opponent_helps=True)),
    Suspect(
        "cooperative_opponent",
        _COOPERATES,
        Faults(opponent_helps=True, opponent_uses_our_mark=True),
    ),
    Suspect("wrong_side", _FLIPPED, Faults(sign=-1)),
    Suspect("wrong_side", _FLIPPED, Faults(picks_lowest=True)),
    Suspect(
        "wrong_side",
        "It plays the move that would be best for the other mark. Check which mark it tries in "
        "each square, and whose win scores highest.",
        Faults(plays_other_mark=True),
    ),
    Suspect(
        "moves_twice",
        "It plays as if it could move twice running. After trying a square, start the search "
        "with the opponent to move.",
        Faults(moves_twice=True),
    ),
    Suspect(
        "one_mark",
        "It plays as if both sides placed its own mark. On the opponent's turn, place theirs.",
        Faults(opponent_uses_our_mark=True),
    ),
    Suspect("no_draw_case", _NO_DRAW, Faults(full_board=-_STARTING_BEST)),
    Suspect(
        "full_before_line",
        "It misses only results that come on the very last square. Test for a line before you "
        "test for a full board.",
        Faults(tests_full_first=True),
    ),
    Suspect("pruned_tie", PRUNED_TIE, Faults(trusts_bounds=True)),
]


def suspects(game: Game, blunders: bool) -> Iterator[Suspect]:
    """Those that may explain blunders, or else those that only get the pace wrong."""
    if not blunders:
        advice = "It never throws a result away but does not hurry, so it ignores depth."
        yield Suspect("ignores_depth", f"{advice} {_DEPTH_ADVICE}", Faults(haste=0))
        advice = "It prefers the slowest win and the quickest loss: depth counts the wrong way."
        yield Suspect("reversed_depth", f"{advice} {_DEPTH_ADVICE}", Faults(haste=-1))
        return
    fixed = (
        "It takes the free squares in a fixed order, whatever the position. If it searches, every "
        "move gets the same score, or the scores are never compared."
    )
    yield Suspect("fixed_square", fixed, Faults(horizon=0))
    yield Suspect("no_draw_case", _NO_DRAW, Faults(haste=0, full_board=-_WIN))
    for suspect in [*_SUSPECTS, *_short_sighted(game), *_blind(game)]:
        for haste in (1, 0, -1):
            yield suspect._replace(faults=suspect.faults._replace(haste=haste))


def _short_sighted(game: Game) -> Iterator[Suspect]:
    for moves in range(1, min(game.size, 9)):
        ahead = f"{moves} move{'s' * (moves > 1)} ahead"
        advice = (
            f"It plays like one who can look {ahead}, its own included, and no further. "
            "Search to the end of the game."
        )
        yield Suspect("short_horizon", advice, Faults(horizon=moves))


def _blind(game: Game) -> Iterator[Suspect]:
    """Blind to one line, to all of a direction, or to the last row and column."""
    kinds = {1: "row", game.cols: "column"}
    directions: dict[str, list[Squares]] = {}
    for line in game.lines.all:
        first, second, *_ = squares_in(line)
        directions.setdefault(kinds.get(second - first, "diagonal"), []).append(line)
    groups = [[line] for line in game.lines.all] + list(directions.values())
    groups += [lines[1:] for lines in directions.values() if len(lines) > 2]
    groups.append([directions[kind][-1] for kind in kinds.values() if kind in directions])
    names = {line: kind for kind, lines in directions.items() for line in lines}
    for group in groups:
        which = " and ".join(
            f"the {names[line]} {'-'.join(map(str, squares_in(line)))}" for line in group
        )
        advice = f"It plays as if {which} did not count. Check the lines that it tests for a win."
        yield Suspect("missing_line", advice, Faults(unseen_lines=tuple(group)))
