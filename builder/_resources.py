"""How much memory and disk a packed table's build takes, and whether this machine has them."""

import os
import shutil
from collections.abc import Callable
from contextlib import suppress
from itertools import pairwise
from math import comb
from pathlib import Path

import psutil

from tictable._errors import TictableError
from tictable._rules.game import Game
from tictable._storage.grid import columns_in_layer

_RUNTIME_BYTES = 200 << 20  # Python, Numba, and the blocks in flight.
_MAPPED_BYTES_PER_CORE = 100 << 20  # Address space that libraries and threads reserve, unused.
_CGROUP_LIMITS = ("/sys/fs/cgroup/memory.max", "/sys/fs/cgroup/memory/memory.limit_in_bytes")


def rows_in_layer(game: Game, marks: int) -> int:
    """The number of sets of so many squares, up to symmetry.

    By Burnside's lemma, that is the mean number of sets that a symmetry leaves unchanged. Such a
    set is made of whole cycles of the symmetry.
    """
    unchanged = 0
    for targets in game.symmetry.targets:
        sets_by_size = [1] + [0] * game.size
        for length in _cycle_lengths(targets):
            for size in range(game.size, length - 1, -1):
                sets_by_size[size] += sets_by_size[size - length]
        unchanged += sets_by_size[marks]
    return unchanged // len(game.symmetry.targets)


def total_slots(game: Game) -> int:
    return sum(_layer_slots(game))


def memory_needed(game: Game) -> int:
    """Two neighbouring layers, the row and column of every set, and the runtime itself."""
    slots = _layer_slots(game)
    layers = max(map(sum, pairwise(slots)))
    return layers + (8 << game.size) + 8 * comb(game.size, game.size // 2) + _RUNTIME_BYTES


def disk_needed(game: Game) -> int:
    """A little more than the worst ratio of file to slots among the games that we have built."""
    return total_slots(game) // (4 if game.misere else 40 if game.k == 3 else 8)


def check_resources(game: Game, folder: Path, warn: Callable[[str], None]) -> None:
    """Raises TictableError if the build cannot fit, and warns if it may be tight.

    Memory that is in use is no reason to refuse: the system frees much of it when it is asked to.
    """
    existing = next(path for path in (folder, *folder.absolute().parents) if path.exists())
    memory = memory_needed(game)
    for what, needed, available in (
        ("memory", memory, _memory_limit()),
        (f"disk space in {folder}", disk_needed(game), shutil.disk_usage(existing).free),
    ):
        if needed > available:
            raise TictableError(
                f"{_needs(game, needed, what)}, but only {available / 1e6:,.0f} MB is available. "
                "To try anyway, add --force."
            )
    free = psutil.virtual_memory().available
    if memory > free:
        warn(
            f"{_needs(game, memory, 'memory')}, and {free / 1e6:,.0f} MB is free now. "
            "If it is slow, close other programs."
        )


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _needs(game: Game, size: int, what: str) -> str:
    return f"Building {game.id} needs about {size / 1e6:,.0f} MB of {what}"


def _memory_limit() -> int:
    """The least that the machine, the container and ``ulimit -v`` allow."""
    limits = [psutil.virtual_memory().total]
    for path in _CGROUP_LIMITS:
        with suppress(OSError, ValueError):
            limits.append(int(Path(path).read_text()))
    if hasattr(psutil, "RLIMIT_AS"):
        address_space = psutil.Process().rlimit(psutil.RLIMIT_AS)[0]
        if address_space != psutil.RLIM_INFINITY:
            limits.append(max(0, address_space - _MAPPED_BYTES_PER_CORE * (usable_cores() + 1)))
    return min(limits)


def _layer_slots(game: Game) -> list[int]:
    return [rows_in_layer(game, n) * columns_in_layer(n) for n in range(game.size + 1)]


def _cycle_lengths(targets: tuple[int, ...]) -> list[int]:
    lengths = []
    unseen = set(targets)
    while unseen:
        square, length = min(unseen), 0
        while square in unseen:
            unseen.remove(square)
            square, length = targets[square], length + 1
        lengths.append(length)
    return lengths
