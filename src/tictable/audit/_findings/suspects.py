"""The faults that searches are known to have, and the advice for each."""

from collections.abc import Iterator
from typing import NamedTuple

from tictable._rules.game import Game
from tictable._rules.position import Squares, squares_in
from tictable._text import counted
from tictable.audit._findings.models import WIN, Faults


class Suspect(NamedTuple):
    code: str
    advice: str
    faults: Faults


_ADVICE = {
    "pruned_tie": "It trusts a pruned score. Under alpha-beta that is only a bound, and can tie "
    "with the best. Replace the best move only on a strictly higher score (>, not >=), and never "
    "pick at random among ties.",
    "fixed_square": "It takes the free squares in a fixed order, whatever the position. If it "
    "searches, every move gets the same score, or the scores are never compared.",
    "ignores_opponent_lines": "It plays as if the other side could never win. At the top of the "
    "search, test for a line of each mark, and score the other side's below a draw.",
    "loss_as_draw": "It plays as if a loss were no worse than a draw. Score the other side's line "
    "below a draw, and start the best score so far below both.",
    "cooperative_opponent": "It plays as if the opponent would help it, so it maximises on both "
    "turns. On the opponent's turn, place the opponent's mark and take the lowest score.",
    "wrong_side": "It plays as if a sign were flipped, and aims for the worst result. Its own win "
    "must score highest where it takes the highest score.",
    "moves_twice": "It plays as if it could move twice running. After trying a square, start the "
    "search with the opponent to move.",
    "one_mark": "It plays as if both sides placed its own mark. On the opponent's turn, place "
    "theirs.",
    "no_draw_case": "It plays as if a full board returned the starting best score. Return 0 for a "
    "full board before the loop over the moves.",
    "full_before_line": "It misses only results that come on the very last square. Test for a line "
    "before you test for a full board.",
}
_FOR_THE_OTHER = (
    "It plays the move that would be best for the other mark. Check which mark it tries in each "
    "square, and whose win scores highest."
)


def _suspect(code: str, faults: Faults) -> Suspect:
    return Suspect(code, _ADVICE[code], faults)


PRUNED_TIE = _suspect("pruned_tie", Faults(trusts_bounds=True))
FIXED_SQUARE = _suspect("fixed_square", Faults(horizon=0))
_SUSPECTS = [
    _suspect("ignores_opponent_lines", Faults(their_line="nothing")),
    _suspect("loss_as_draw", Faults(their_line="draw")),
    _suspect("cooperative_opponent", Faults(opponent_helps=True)),
    _suspect("cooperative_opponent", Faults(opponent_helps=True, opponent_uses_our_mark=True)),
    _suspect("wrong_side", Faults(sign=-1)),
    _suspect("wrong_side", Faults(picks_lowest=True)),
    Suspect("wrong_side", _FOR_THE_OTHER, Faults(plays_other_mark=True)),
    _suspect("moves_twice", Faults(moves_twice=True)),
    _suspect("one_mark", Faults(opponent_uses_our_mark=True)),
    _suspect("no_draw_case", Faults(full_board=-10 * WIN)),
    _suspect("full_before_line", Faults(tests_full_first=True)),
    PRUNED_TIE,
]


def suspects(game: Game, blunders: bool) -> Iterator[Suspect]:
    """Those that may explain blunders, or else those that only get the pace wrong."""
    if not blunders:
        base = game.scale.top + 1
        remedy = f"Score a win as {base} - depth and a loss as depth - {base}."
        advice = "It never throws a result away but does not hurry, so it ignores depth."
        yield Suspect("ignores_depth", f"{advice} {remedy}", Faults(haste=0))
        advice = "It prefers the slowest win and the quickest loss: depth counts the wrong way."
        yield Suspect("reversed_depth", f"{advice} {remedy}", Faults(haste=-1))
        return
    yield _suspect("no_draw_case", Faults(haste=0, full_board=-WIN))
    for suspect in [*_SUSPECTS, *_short_sighted(game), *_blind(game)]:
        for haste in (1, 0, -1):
            yield suspect._replace(faults=suspect.faults._replace(haste=haste))


def _short_sighted(game: Game) -> Iterator[Suspect]:
    for moves in range(1, min(game.size, 9)):
        ahead = f"{counted(moves, 'move')} ahead"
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
