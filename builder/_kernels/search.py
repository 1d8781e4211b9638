"""One step of minimax for a row's quiet and forced positions, from the solved layer after it.

A position is worth its worst child, with the sign turned round. A move on a given square leads from
every column of the row into one and the same row of children. So we go square by square, and open
each such row once.
"""

from typing import NamedTuple

import numpy as np

from .classify import Kinds, Sightings
from .compiling import Array, helper, lowest_bit
from .layer import Layer, Rules
from .packing import OpenRow, blank_row, open_row, place_of
from .sets import Translation, blank_translation, fill_translation, halves

_UNTRIED = 127


class Positions(NamedTuple):
    """A list of some of a row's positions. Each array has an entry for each."""

    column: Array
    low: Array  # The low half of the mover's pattern.
    high: Array
    child_column: Array  # Where the move in hand leads.
    child_value: Array


class Search(NamedTuple):
    """Room to work in."""

    positions: Positions  # Those that try every move, then those that must block the square in hand.
    worst_child: Array  # For the first of those: the least value so far.
    child: OpenRow
    to_child: Translation


def blank_search(layer: Layer, children: Layer) -> Search:
    width = len(layer.columns.patterns)
    positions = Positions(
        column=np.empty(width, np.uint32),
        low=np.empty(width, np.uint16),
        high=np.empty(width, np.uint16),
        child_column=np.empty(width, np.uint32),
        child_value=np.empty(width, np.int8),
    )
    worst_child = np.empty(width, np.int8)
    return Search(positions, worst_child, blank_row(children), blank_translation(layer.marks))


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
    held: OpenRow,
    quiet: OpenRow,
) -> None:
    """Write the values of ``to_search`` into both rows, and those of ``forced`` into ``held``."""
    occupied, (positions, worst_child, child, _) = images[0], search
    child.values[0] = value_if_not_held(rules, children)
    searched = _list(layer, kinds.to_search, kinds.to_search, positions, 0)
    worst_child[:searched] = _UNTRIED if layer.marks < rules.size else 0  # A full board is a draw.

    for square in range(rules.size):
        if occupied >> square & 1:
            continue
        listed = searched
        if threatened >> square & 1:
            listed = _list(layer, kinds.forced, seen.threat_on[square], positions, searched)
        if listed:
            _open_children(rules, children, images, square, search)
            _look_up(children, search, listed)
            for j in range(searched):
                worst_child[j] = min(worst_child[j], positions.child_value[j])
            _record(positions.column[searched:listed], positions.child_value[searched:], held)

    _record(positions.column[:searched], worst_child, held)
    _record(positions.column[:searched], worst_child, quiet)


@helper
def value_if_not_held(rules: Rules, children: Layer) -> int:
    """Only one kind of child is ever looked up without being held.

    A quiet or forced mover completes no line, and leaves no threat unblocked. So that child is
    forked. In misère, where there are no threats, it is finished.
    """
    empty = rules.size - children.marks
    return empty + 1 if rules.misere else -(empty - 1)


@helper
def _list(layer: Layer, columns: Array, among: Array, positions: Positions, start: int) -> int:
    """List the positions that are in both column sets, from ``start``. Returns the list's end."""
    all_marks, end = (1 << layer.marks) - 1, start
    for w in range(len(columns)):
        word = columns[w] & among[w]
        while word:
            # Unsigned, or Numba would test each index for counting from the end.
            j, column = np.uint64(end), np.uint64(w * 64 + lowest_bit(word))
            movers = layer.columns.patterns[column] ^ all_marks
            positions.column[j] = column
            positions.low[j], positions.high[j] = halves(movers, layer.marks)
            word &= word - 1
            end += 1
    return end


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
def _look_up(children: Layer, search: Search, listed: int) -> None:
    """The innermost loops. The mover's marks, with the new one, are the child's last mover's.

    As one loop this takes a third longer, because each of its loads waits for the one before.
    """
    positions, _, child, to_child = search
    if children.complete:
        by_column = child.values[1:]
        for j in range(listed):
            pattern = to_child.low[positions.low[j]] | to_child.high[positions.high[j]]
            positions.child_value[j] = by_column[children.columns.column_of[pattern]]
        return
    for j in range(listed):
        pattern = to_child.low[positions.low[j]] | to_child.high[positions.high[j]]
        positions.child_column[j] = children.columns.column_of[pattern]
    for j in range(listed):
        positions.child_value[j] = child.values[place_of(child, positions.child_column[j])]


@helper
def _record(columns: Array, child_values: Array, row: OpenRow) -> None:
    for j in range(len(columns)):
        row.values[place_of(row, columns[j])] = -child_values[j]
