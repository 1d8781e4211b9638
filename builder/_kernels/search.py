"""One step of minimax for a row's quiet and forced positions, from the solved layer after it.

A position is worth its worst child, with the sign turned round. A move on a given square leads from
every column of the row into one and the same row of children. So we go square by square, and open
each such row once.
"""

from typing import NamedTuple

import numpy as np

from .classify import Kinds, Sightings
from .compiling import Array, helper, lowest_bit
from .layer import Columns, Layer, Rules
from .packing import OpenRow, blank_row, open_row, place_of
from .sets import Translation, blank_translation, fill_translation, halves

_UNTRIED = 127


class Positions(NamedTuple):
    """A list of some of a row's positions. Each array has an entry for each."""

    column: Array
    low: Array  # The low half of the mover's pattern.
    high: Array
    value: Array  # The best that a move has given so far.


class Search(NamedTuple):
    """Room to work in."""

    quiet: Positions
    forced: Positions  # Those that must block on the square in hand.
    child: OpenRow
    to_child: Translation


def blank_search(layer: Layer, children: Layer) -> Search:
    def positions() -> Positions:
        width = len(layer.columns.patterns)
        return Positions(*(np.empty(width, kind) for kind in ("u4", "u2", "u2", "i1")))

    return Search(positions(), positions(), blank_row(children), blank_translation(layer.marks))


@helper
def search_row(
    rules: Rules,
    layer: Layer,
    children: Layer,
    images: Array,
    kinds: Kinds,
    seen: Sightings,
    threatened: int,
    search: Search,
    row: OpenRow,
) -> int:
    """Fill in ``row.values``. Returns the number of positions in ``search.quiet``."""
    occupied = images[0]
    search.child.values[0] = _value_if_not_held(rules, children)
    quiet = _list(layer, kinds.quiet, kinds.quiet, search.quiet)
    for square in range(rules.size):
        if occupied >> square & 1:
            continue
        forced = 0
        if threatened >> square & 1:
            forced = _list(layer, kinds.forced, seen.threat_on[square], search.forced)
        if quiet or forced:
            _open_children(rules, children, images, square, search)
            _try_move(search.quiet, quiet, search.to_child, children.columns, search.child)
            _try_move(search.forced, forced, search.to_child, children.columns, search.child)
            _record(search.forced, forced, row)
    if layer.marks == rules.size:  # A full board without a line is a draw.
        for j in range(quiet):
            search.quiet.value[j] = 0
    _record(search.quiet, quiet, row)
    return quiet


@helper
def _value_if_not_held(rules: Rules, children: Layer) -> int:
    """Only one kind of child is ever looked up without being held.

    A quiet or forced mover completes no line, and leaves no threat unblocked. So that child is
    forked. In misère, where there are no threats, it is finished.
    """
    empty = rules.size - children.marks
    return empty + 1 if rules.misere else -(empty - 1)


@helper
def _list(layer: Layer, columns: Array, among: Array, positions: Positions) -> int:
    """List the positions that are in both column sets. Returns their number."""
    count = 0
    for w in range(len(columns)):
        word = columns[w] & among[w]
        while word:
            positions.column[np.uint64(count)] = w * 64 + lowest_bit(word)
            word &= word - 1
            count += 1
    all_marks = (1 << layer.marks) - 1
    for j in range(count):
        movers = layer.columns.patterns[positions.column[j]] ^ all_marks
        positions.low[j], positions.high[j] = halves(movers, layer.marks)
        positions.value[j] = -_UNTRIED
    return count


@helper
def _open_children(
    rules: Rules, children: Layer, images: Array, square: int, search: Search
) -> None:
    """Open the row that a move on this square leads to, once the board is turned to canonical."""
    occupied = images[0]
    child_set, turn = occupied | 1 << square, 0
    for symmetry in range(1, len(images)):
        image = images[symmetry] | 1 << rules.targets[symmetry, square]
        if image < child_set:
            child_set, turn = image, symmetry
    open_row(children, rules.row_of[child_set], search.child)
    fill_translation(search.to_child, occupied, child_set, rules.targets[turn])


@helper
def _try_move(
    positions: Positions, count: int, to_child: Translation, columns: Columns, child: OpenRow
) -> None:
    """The innermost loop. The mover's marks, with the new one, are the child's last mover's."""
    for j in range(count):
        pattern = to_child.low[positions.low[j]] | to_child.high[positions.high[j]]
        reply = child.values[place_of(child, columns.column_of[pattern])]
        positions.value[j] = max(positions.value[j], -reply)


@helper
def _record(positions: Positions, count: int, row: OpenRow) -> None:
    for j in range(count):
        row.values[place_of(row, positions.column[j])] = positions.value[j]
