"""What the rules say of each position in a row, worked out for 64 columns at a time."""

from typing import NamedTuple

import numpy as np

from .compiling import Array, bit_count, helper, lowest_bit
from .layer import Layer, Rules
from .sets import number_among


class Kinds(NamedTuple):
    """Column sets. A position is in the first that describes it. Misère has no threats."""

    illegal: Array  # No game reaches it.
    finished: Array  # The last mover has a line.
    wins_now: Array  # The mover can complete a line.
    forked: Array  # The last mover can, on two squares, so a block is no use.
    forced: Array  # The last mover can, on one square, so the mover must take it.
    quiet: Array  # Every move has to be tried.


class Sightings(NamedTuple):
    """Column sets that say where lines have been seen."""

    threat_on: Array  # [square]: the last mover can complete a line there.
    line_without: Array  # [i]: the last mover has a line that does not use occupied square i.
    mover_holds: Array  # The mover has all the marks on the line in hand.
    last_holds: Array  # The last mover has.


def blank_kinds(layer: Layer) -> Kinds:
    return Kinds(*np.empty((len(Kinds._fields), len(layer.columns.every)), np.int64))


def blank_sightings(rules: Rules, layer: Layer) -> Sightings:
    words = len(layer.columns.every)
    return Sightings(
        threat_on=np.empty((rules.size, words), np.int64),
        line_without=np.empty((layer.marks, words), np.int64),
        mover_holds=np.empty(words, np.int64),
        last_holds=np.empty(words, np.int64),
    )


@helper
def classify(rules: Rules, layer: Layer, occupied: int, seen: Sightings, kinds: Kinds) -> int:
    """Fill in ``kinds``. Returns the squares that may be threatened, and their ``threat_on``."""
    for kind in kinds:
        _clear(kind)
    _find_full_lines(rules, layer, occupied, seen, kinds)
    threatened = 0 if rules.misere else _find_threats(rules, layer, occupied, seen, kinds)

    _clear(kinds.quiet)
    _add(kinds.quiet, layer.columns.every)
    for kind in (kinds.illegal, kinds.finished, kinds.wins_now, kinds.forked, kinds.forced):
        for w in range(len(kind)):  # Each kind takes its columns out of those that are left.
            kind[w] &= kinds.quiet[w]
            kinds.quiet[w] ^= kind[w]
    return threatened


@helper
def _find_full_lines(
    rules: Rules, layer: Layer, occupied: int, seen: Sightings, kinds: Kinds
) -> None:
    for i in range(layer.marks):
        _clear(seen.line_without[i])
    for line in rules.lines:
        if line & occupied == line:
            pattern = _find_holders(layer, occupied, line, seen)
            _add(kinds.illegal, seen.mover_holds)  # The game would have ended a move earlier.
            _add(kinds.finished, seen.last_holds)
            for i in range(layer.marks):
                if not pattern >> i & 1:
                    _add(seen.line_without[i], seen.last_holds)

    # So would it if, whichever mark came last, there is a line without that mark.
    ended_earlier = seen.last_holds
    _clear(ended_earlier)
    _add(ended_earlier, kinds.finished)
    for i in range(layer.marks):
        _keep(ended_earlier, seen.line_without[i])
    _add(kinds.illegal, ended_earlier)


@helper
def _find_threats(rules: Rules, layer: Layer, occupied: int, seen: Sightings, kinds: Kinds) -> int:
    threatened = 0
    for line in rules.lines:
        missing = line & ~occupied
        if bit_count(missing) == 1:
            _find_holders(layer, occupied, line ^ missing, seen)
            _add(kinds.wins_now, seen.mover_holds)
            if not threatened & missing:
                threatened |= missing
                _clear(seen.threat_on[lowest_bit(missing)])
            _add(seen.threat_on[lowest_bit(missing)], seen.last_holds)

    for square in range(rules.size):
        if threatened >> square & 1:
            threat = seen.threat_on[square]
            for w in range(len(threat)):
                kinds.forked[w] |= kinds.forced[w] & threat[w]
                kinds.forced[w] |= threat[w]
    return threatened


@helper
def _find_holders(layer: Layer, occupied: int, squares: int, seen: Sightings) -> int:
    """Find where one side has the marks on all these squares. Returns the squares' pattern."""
    pattern = 0
    while squares:
        i = number_among(occupied, lowest_bit(squares))
        holders = layer.columns.holders[i]
        if pattern:
            for w in range(len(holders)):
                seen.mover_holds[w] &= ~holders[w]
                seen.last_holds[w] &= holders[w]
        else:
            for w in range(len(holders)):
                seen.mover_holds[w] = ~holders[w]
                seen.last_holds[w] = holders[w]
        pattern |= 1 << i
        squares &= squares - 1
    return pattern


@helper
def _clear(columns: Array) -> None:
    for w in range(len(columns)):
        columns[w] = 0


@helper
def _add(columns: Array, others: Array) -> None:
    for w in range(len(columns)):
        columns[w] |= others[w]


@helper
def _keep(columns: Array, others: Array) -> None:
    for w in range(len(columns)):
        columns[w] &= others[w]
