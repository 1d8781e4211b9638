"""The compiled inner loops of the backward sweep. _sweep.py explains the method.

They share one file because Numba's cache does not notice an edit to a callee in another file.

A *pattern* says which of a row's n occupied squares the last mover holds: bit i stands for the
ith lowest of them. A row's columns are the patterns in ascending order. A *column set* has one bit
for each column, in 64-bit words, so that a rule is applied to 64 positions at a time.

A slot in memory is twice the value, plus 1 if the reader will work the value out from the rules.
"""

from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar

import numpy as np
from numba import njit
from numba.extending import intrinsic

Array = np.ndarray[Any, Any]
_Function = TypeVar("_Function", bound=Callable[..., Any])

BY_RULE = 1
_UNTRIED = 127

# The rows of the column sets that _classify fills in. The threat on square s is at _THREAT + s.
_LOST, _ILLEGAL, _WINS_NOW, _ONE_THREAT, _TWO_THREATS, _QUIET, _MOVER, _LAST, _DISTINCT = range(9)
_THREAT = 9
# The counts that solve_rows adds to.
POSITIONS, DISTINCT, MOVER_WINS, MOVER_LOSES = range(4)


class Rules(NamedTuple):
    size: int
    misere: bool
    lines: Array  # Each line's squares, as a set.
    targets: Array  # [symmetry, square]: where the square goes.
    row_of: Array  # By canonical set of squares: its row in its layer.


class Layer(NamedTuple):
    marks: int
    rows: Array  # Each row's set of occupied squares.
    patterns: Array  # Each column's pattern.
    column_of: Array  # By pattern: its column.
    holders: Array  # [i]: the column set in which the last mover holds occupied square i.
    columns: Array  # The column set of all columns.
    slots: Array  # [row, column]


def _compiled(function: _Function) -> _Function:
    """Compile without the GIL, so that plain threads can use every core."""
    compiled: _Function
    try:
        compiled = njit(nogil=True, cache=True)(function)
    except RuntimeError:  # No cache folder is writable.
        compiled = njit(nogil=True)(function)
    return compiled


def _count_bits_instruction(_context: Any, word: Any) -> Any:
    return word(word), lambda _context, builder, _signature, values: builder.ctpop(values[0])


_bit_count: Callable[[Any], int] = intrinsic(_count_bits_instruction)


@_compiled
def _lowest_bit(word: int) -> int:
    return _bit_count((word & -word) - 1)


@_compiled
def fill_subsets(subsets: Array, members: int) -> None:
    """Fill an array with the lowest integers that have so many bits set."""
    subset = (1 << members) - 1
    for i in range(len(subsets)):
        subsets[i] = subset
        if subset:  # Gosper's step to the next integer with as many bits.
            raised = subset + (subset & -subset)
            subset = raised | (subset ^ raised) >> (_lowest_bit(subset) + 2)


@_compiled
def keep_canonical(sets: Array, targets: Array) -> int:
    """Move the sets that no symmetry makes lower to the front, and return their number."""
    kept = 0
    for squares in sets:
        symmetry = 1
        while symmetry < len(targets) and _image(squares, targets[symmetry]) >= squares:
            symmetry += 1
        if symmetry == len(targets):
            sets[kept] = squares
            kept += 1
    return kept


@_compiled
def _image(squares: int, targets: Array) -> int:
    image, rest = 0, int(squares)
    while rest:
        image |= 1 << targets[_lowest_bit(rest)]
        rest &= rest - 1
    return image


@_compiled
def solve_rows(
    rules: Rules, layer: Layer, children: Layer, first: int, stop: int, counts: Array
) -> None:
    """Fill in some rows of a layer from the next one, and add their positions to ``counts``."""
    width = len(layer.patterns)
    sets = np.empty((_THREAT + rules.size, len(layer.columns)), np.int64)
    spared = np.empty((layer.marks, len(layer.columns)), np.int64)
    images = np.empty(len(rules.targets), np.int64)
    lookup = np.empty((2, 1 << (layer.marks + 1) // 2), np.uint32)
    quiet = np.empty((3, width), np.uint32)
    worst = np.empty(width, np.int8)
    for row in range(first, stop):
        occupied = int(layer.rows[row])
        for symmetry in range(len(images)):
            images[symmetry] = _image(occupied, rules.targets[symmetry])
        slots = layer.slots[row]
        _classify(rules, layer, occupied, sets, spared)
        _write_decided(rules, layer, sets, slots)
        _write_searched(rules, layer, children, images, sets, lookup, quiet, worst, slots)
        _count(rules, layer, images, sets, lookup, slots, counts)


@_compiled
def _classify(rules: Rules, layer: Layer, occupied: int, sets: Array, spared: Array) -> None:
    """Sort a row's columns by what the rules say of them, into sets that do not overlap.

    _ILLEGAL      no game reaches it
    _LOST         the last mover has a line (in misère, that is a win)
    _WINS_NOW     the mover can complete a line
    _TWO_THREATS  the last mover can, on two squares, so a block is no use
    _ONE_THREAT   the last mover can, on one square, so the mover must take it
    _QUIET        every move has to be tried
    """
    words = len(layer.columns)
    sets[:] = 0
    spared[:] = 0  # [i]: where the last mover has a line that does not use occupied square i.
    for line in rules.lines:
        missing = line & ~occupied
        if _bit_count(missing) > (0 if rules.misere else 1):
            continue
        pattern = _line_holders(layer, occupied, line & occupied, sets)
        mover_set = _WINS_NOW if missing else _ILLEGAL
        last_set = _THREAT + _lowest_bit(missing) if missing else _LOST
        for w in range(words):
            sets[mover_set, w] |= sets[_MOVER, w]
            sets[last_set, w] |= sets[_LAST, w]
        for i in range(0 if missing else layer.marks):
            if not pattern >> i & 1:
                for w in range(words):
                    spared[i, w] |= sets[_LAST, w]

    for square in range(rules.size):
        for w in range(0 if occupied >> square & 1 else words):
            sets[_TWO_THREATS, w] |= sets[_ONE_THREAT, w] & sets[_THREAT + square, w]
            sets[_ONE_THREAT, w] |= sets[_THREAT + square, w]
    for w in range(words):
        no_last_move = sets[_LOST, w]  # Stays set where no one square is on all the lines.
        for i in range(layer.marks):
            no_last_move &= spared[i, w]
        undecided = layer.columns[w] & ~(sets[_ILLEGAL, w] | no_last_move)
        sets[_ILLEGAL, w] = ~undecided
        for kind in (_LOST, _WINS_NOW, _TWO_THREATS, _ONE_THREAT):
            sets[kind, w] &= undecided
            undecided &= ~sets[kind, w]
        sets[_QUIET, w] = undecided if layer.marks < rules.size else 0


@_compiled
def _line_holders(layer: Layer, occupied: int, squares: int, sets: Array) -> int:
    """Find where _MOVER, and where _LAST, holds all these squares. Returns their pattern."""
    pattern = 0
    for w in range(len(layer.columns)):
        sets[_MOVER, w] = sets[_LAST, w] = -1
    while squares:
        i = _bit_count(occupied & ((squares & -squares) - 1))
        squares &= squares - 1
        pattern |= 1 << i
        for w in range(len(layer.columns)):
            sets[_MOVER, w] &= ~layer.holders[i, w]
            sets[_LAST, w] &= layer.holders[i, w]
    return pattern


@_compiled
def _write_decided(rules: Rules, layer: Layer, sets: Array, slots: Array) -> None:
    """Mark every slot as decided by rule, with a true value only where a parent will look.

    A parent is searched only if it cannot win at once, and then it blocks any threat. So the only
    decided children that it meets are forks, full boards, and the finished games of misère.
    """
    empty = rules.size - layer.marks
    kind, value = (_LOST, empty + 1) if rules.misere else (_TWO_THREATS, -(empty - 1))
    for column in range(len(slots)):
        slots[column] = BY_RULE
    for w in range(len(layer.columns)):
        word = sets[kind, w]
        while word:
            slots[w * 64 + _lowest_bit(word)] = 2 * value + BY_RULE
            word &= word - 1


@_compiled
def _write_searched(
    rules: Rules,
    layer: Layer,
    children: Layer,
    images: Array,
    sets: Array,
    lookup: Array,
    quiet: Array,
    worst: Array,
    slots: Array,
) -> None:
    """Give each undecided column the least value among its children, with the sign turned round."""
    half = layer.marks // 2
    low_bits = (1 << half) - 1
    count = 0
    for w in range(len(layer.columns)):
        word = sets[_QUIET, w]
        while word:
            column = w * 64 + _lowest_bit(word)
            word &= word - 1
            movers = ~layer.patterns[column] & ((1 << layer.marks) - 1)
            quiet[0, count], quiet[1, count] = movers & low_bits, movers >> half
            quiet[2, count], worst[count] = column, _UNTRIED
            count += 1

    occupied = images[0]
    for square in range(rules.size):
        if occupied >> square & 1:
            continue
        # In every column, a move on this square leads into the same row of the next layer.
        child_set, turned = occupied | 1 << square, 0
        for symmetry in range(1, len(images)):
            image = images[symmetry] | 1 << rules.targets[symmetry, square]
            if image < child_set:
                child_set, turned = image, symmetry
        child = children.slots[rules.row_of[child_set]]
        _fill_lookup(lookup, occupied, 1 << square, child_set, rules.targets[turned])

        for j in range(count):
            pattern = lookup[0, quiet[0, j]] | lookup[1, quiet[1, j]]
            worst[j] = min(worst[j], child[children.column_of[pattern]])
        for w in range(len(layer.columns)):
            word = sets[_ONE_THREAT, w] & sets[_THREAT + square, w]
            while word:
                column = w * 64 + _lowest_bit(word)
                word &= word - 1
                movers = ~layer.patterns[column] & ((1 << layer.marks) - 1)
                pattern = lookup[0, movers & low_bits] | lookup[1, movers >> half]
                slots[column] = -(child[children.column_of[pattern]] & ~BY_RULE)
    for j in range(count):
        slots[quiet[2, j]] = -(worst[j] & ~BY_RULE)


@_compiled
def _fill_lookup(lookup: Array, occupied: int, added: int, image: int, targets: Array) -> None:
    """Fill two tables that carry a pattern over ``occupied`` to one over its turned ``image``.

    The new pattern is ``lookup[0, low half] | lookup[1, high half]``, and includes ``added``.
    """
    marks = _bit_count(occupied)
    lookup[0, 0] = 0
    lookup[1, 0] = 1 << _bit_count(image & (_image(added, targets) - 1)) if added else 0
    for i in range(marks):
        bit = 1 << _bit_count(image & ((1 << targets[_lowest_bit(occupied)]) - 1))
        occupied &= occupied - 1
        part, filled = (0, 1 << i) if i < marks // 2 else (1, 1 << (i - marks // 2))
        for j in range(filled):
            lookup[part, np.uint64(filled + j)] = lookup[part, j] | bit


@_compiled
def _count(
    rules: Rules,
    layer: Layer,
    images: Array,
    sets: Array,
    lookup: Array,
    slots: Array,
    counts: Array,
) -> None:
    """Add a solved row to the counts."""
    occupied, half = images[0], layer.marks // 2
    for w in range(len(layer.columns)):
        sets[_DISTINCT, w] = ~sets[_ILLEGAL, w]
    # A symmetric set of squares holds some positions twice. Count the one with the lowest pattern.
    own_symmetries = 1
    for symmetry in range(1, len(images)):
        if images[symmetry] == occupied:
            own_symmetries += 1
            _fill_lookup(lookup, occupied, 0, occupied, rules.targets[symmetry])
            for column, pattern in enumerate(layer.patterns):
                if lookup[0, pattern & ((1 << half) - 1)] | lookup[1, pattern >> half] < pattern:
                    sets[_DISTINCT, column >> 6] &= ~(1 << (column & 63))

    legal = distinct = wins = losses = finished = 0
    for w in range(len(layer.columns)):
        counted = sets[_DISTINCT, w]
        legal += _bit_count(~sets[_ILLEGAL, w])
        distinct += _bit_count(counted)
        finished += _bit_count(counted & sets[_LOST, w])
        wins += _bit_count(counted & sets[_WINS_NOW, w])
        losses += _bit_count(counted & sets[_TWO_THREATS, w])
        word = counted & (sets[_QUIET, w] | sets[_ONE_THREAT, w])
        while word:
            slot = slots[w * 64 + _lowest_bit(word)]
            word &= word - 1
            wins += slot > 0
            losses += slot < 0
    counts[POSITIONS] += legal * (len(images) // own_symmetries)
    counts[DISTINCT] += distinct
    counts[MOVER_WINS] += wins + finished * rules.misere
    counts[MOVER_LOSES] += losses + finished * (not rules.misere)


@_compiled
def stored_bytes(slots: Array, stored: Array) -> None:
    """Turn slots into a block. One that is decided by rule repeats the last, to compress well."""
    value = 0
    for i in range(len(slots)):
        value = value if slots[i] & BY_RULE else slots[i] >> 1
        stored[i] = value
