"""Solving a run of rows: the kernel that each thread calls."""

from typing import NamedTuple

import numpy as np

from .classify import Kinds, Sightings, blank_kinds, blank_sightings, classify
from .compiling import Array, kernel
from .count import Counts, added, count_row
from .layer import Layer, Rules
from .packing import OpenRow, blank_row, count_held, pack, spread
from .search import Search, blank_search, search_row, value_if_not_held
from .sets import image_of


class PackedRows(NamedTuple):
    lengths: Array  # Each row's number of bytes.
    packed: Array  # Those bytes, one row after another.


class Solved(NamedTuple):
    held: PackedRows  # What the next layer will look up.
    quiet: PackedRows  # What version 2 of the file stores.
    counts: Counts


class _Room(NamedTuple):
    """What one row needs while it is being solved."""

    images: Array  # Its set of occupied squares, under each symmetry.
    seen: Sightings
    kinds: Kinds
    search: Search
    held_row: OpenRow
    quiet_row: OpenRow


def solve_rows(rules: Rules, layer: Layer, children: Layer, rows: range) -> Solved:
    """Solve some rows from the layer with one mark more, and fill in their ``layer.held``."""
    room = _Room(
        np.empty(len(rules.targets), np.int64),
        blank_sightings(rules, layer),
        blank_kinds(layer),
        blank_search(layer, children),
        blank_row(layer),
        blank_row(layer),
    )
    most_bytes = len(rows) * len(layer.columns.patterns)
    held, quiet = (
        PackedRows(np.empty(len(rows), np.uint32), np.empty(most_bytes, np.uint8)) for _ in range(2)
    )
    counts = _solve_rows(rules, layer, children, rows.start, room, held, quiet)
    return Solved(_trimmed(held), _trimmed(quiet), counts)


def _trimmed(rows: PackedRows) -> PackedRows:
    return PackedRows(rows.lengths, rows.packed[: rows.lengths.sum()])


@kernel
def _solve_rows(
    rules: Rules,
    layer: Layer,
    children: Layer,
    first: int,
    room: _Room,
    held: PackedRows,
    quiet: PackedRows,
) -> Counts:
    images, seen, kinds, search, held_row, quiet_row = room
    counts = Counts(0, 0, 0, 0)
    held_end = quiet_end = 0
    for i in range(len(held.lengths)):
        for symmetry in range(len(images)):
            images[symmetry] = image_of(layer.rows[first + i], rules.targets[symmetry])
        threatened = classify(rules, layer, images[0], seen, kinds)

        for w in range(len(layer.columns.every)):
            quiet_row.held[w] = kinds.can_fork[w] | kinds.to_search[w]
            held_row.held[w] = quiet_row.held[w] | kinds.forced[w]
        held_values = held_row.values[1 : 1 + count_held(held_row)]
        quiet_values = quiet_row.values[1 : 1 + count_held(quiet_row)]
        # A fork wins in three moves. The search overwrites this for every other position.
        held_values[:] = quiet_values[:] = rules.size - layer.marks - 2
        search_row(
            rules, layer, children, images, kinds, seen, threatened, search, held_row, quiet_row
        )

        if layer.complete:
            held_row.values[0] = value_if_not_held(rules, layer)
            held_values = search.worst_child
            spread(held_row, held_values)
        else:
            for w in range(len(layer.columns.every)):
                layer.held[first + i, w] = held_row.held[w]
        held.lengths[i] = pack(held_values, layer.packing, held.packed[held_end:])
        quiet.lengths[i] = pack(quiet_values, layer.packing, quiet.packed[quiet_end:])
        held_end += held.lengths[i]
        quiet_end += quiet.lengths[i]
        counts = added(counts, count_row(rules, layer, images, kinds, held_row, search.to_child))
    return counts
