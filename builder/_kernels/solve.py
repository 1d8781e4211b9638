"""Solving a run of rows: the kernel that each thread calls."""

from typing import NamedTuple

import numpy as np

from .classify import Kinds, Sightings, blank_kinds, blank_sightings, classify
from .compiling import Array, kernel
from .count import Counts, added, count_row
from .layer import Layer, Rules
from .packing import OpenRow, blank_row, pack, set_held
from .search import Search, blank_search, search_row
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
    row: OpenRow


def solve_rows(rules: Rules, layer: Layer, children: Layer, rows: range) -> Solved:
    """Solve some rows from the layer with one mark more, and fill in their ``layer.held``."""
    room = _Room(
        np.empty(len(rules.targets), np.int64),
        blank_sightings(rules, layer),
        blank_kinds(layer),
        blank_search(layer, children),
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
    images, seen, kinds, search, row = room
    counts = Counts(0, 0, 0, 0)
    held_end = quiet_end = 0
    for i in range(len(held.lengths)):
        for symmetry in range(len(images)):
            images[symmetry] = image_of(layer.rows[first + i], rules.targets[symmetry])
        threatened = classify(rules, layer, images[0], seen, kinds)

        held_columns = layer.held[first + i]
        for w in range(len(held_columns)):
            held_columns[w] = kinds.quiet[w] | kinds.forced[w]
        held_values = row.values[1 : 1 + set_held(row, held_columns)]
        listed = search_row(rules, layer, children, images, kinds, seen, threatened, search, row)
        quiet_values = search.quiet.value[:listed]

        held.lengths[i] = pack(held_values, layer.packing, held.packed[held_end:])
        quiet.lengths[i] = pack(quiet_values, layer.packing, quiet.packed[quiet_end:])
        held_end += held.lengths[i]
        quiet_end += quiet.lengths[i]
        counts = added(counts, count_row(rules, layer, images, kinds, row, search.to_child))
    return counts
