"""Checking a table file against live search."""

import random
from collections.abc import Iterator, Sequence
from typing import NoReturn

from tictable._errors import DamagedTableError
from tictable._rules.boards import board_of
from tictable._rules.game import Game
from tictable._rules.scores import score_of
from tictable._storage.opening import TableFile
from tictable._storage.packed import PackedStore
from tictable._storage.plain import PlainStore
from tictable._storage.reader import Store

from ._alphabeta import Search
from ._plain_solution import PlainSolution

SAMPLED_GAMES = 200

_SEARCHABLE_SQUARES = 8  # With at most so many empty, alpha–beta takes milliseconds.


def verify(table: TableFile, seed: int = 0) -> str:
    """Says what was checked. Raises DamagedTableError at the first thing that is wrong."""
    if isinstance(table.store, PlainStore):
        return _verify_plain(table, table.store)
    assert isinstance(table.store, PackedStore)
    return _verify_packed(table, table.store, seed)


def _verify_plain(table: TableFile, store: PlainStore) -> str:
    live = PlainSolution(table.game)
    for board, entry in live.entries.items():
        if store.entries.get(board) != entry:
            _fail(table, board, f"{store.entries.get(board)} stored, but {entry} by live search")
    counts = {name: tuple(numbers) for name, numbers in live.counts.items()}
    if len(store.entries) != len(live.entries) or table.counts != counts:
        raise DamagedTableError(table.path, "has the wrong number of positions")
    squares = sum(len(scores) for scores, _ in live.entries.values())
    return (
        f"the checksum, the counts, and all {len(live.entries):,} positions "
        f"({squares:,} scores and chances) against live alpha-beta"
    )


def _verify_packed(table: TableFile, store: PackedStore, seed: int) -> str:
    for number in range(store.blocks.count):
        store.blocks.check(number)
    store.blocks.check_directory(store.directory_checksum)

    game, search = table.game, Search(table.game)
    late = early = 0
    for mover, opponent in sorted(set(_sample(game, random.Random(seed)))):
        if len(game.empty_squares(mover, opponent)) <= _SEARCHABLE_SQUARES:
            expected, source = list(search.scores(mover, opponent)), "live search"
            late += 1
        else:
            expected, source = _scores_from_children(game, store, mover, opponent), "its children"
            early += 1
        stored = store.scores(mover, opponent)
        if stored != expected:
            board = board_of(game, mover, opponent)
            _fail(table, board, f"{stored} stored, but {expected} by {source}")
    return (
        f"the checksums of the header and all {store.blocks.count:,} blocks; from {SAMPLED_GAMES} "
        f"games (seed {seed}), {late:,} late positions against live alpha-beta "
        f"and {early:,} early ones against their own children"
    )


def _sample(game: Game, dice: random.Random) -> Iterator[tuple[int, int]]:
    """The positions of random games that are drawn out, so that the late layers are met too."""
    for _ in range(SAMPLED_GAMES):
        mover = opponent = 0
        while game.final_value(mover, opponent) is None:
            yield game.symmetry.canonical(mover, opponent)[:2]
            squares = game.empty_squares(mover, opponent)
            going_on = [s for s in squares if not game.completing_squares(mover) >> s & 1]
            blocks = [s for s in going_on if game.completing_squares(opponent) >> s & 1]
            choices: Sequence[int] = (not game.misere and blocks) or going_on or squares
            mover, opponent = opponent, mover | 1 << dice.choice(choices)


def _scores_from_children(game: Game, store: Store, mover: int, opponent: int) -> list[int]:
    """Each move's score by one step of minimax over the stored scores of the replies."""
    marks = (mover | opponent).bit_count()
    scores = []
    for square in game.empty_squares(mover, opponent):
        child = opponent, mover | 1 << square
        final = game.final_value(*child)
        if final is not None:
            scores.append(score_of(-final, marks))
        else:
            reply = max(store.scores(*game.symmetry.canonical(*child)[:2]))
            scores.append(score_of(-reply, -1))  # The same end, one move further off.
    return scores


def _fail(table: TableFile, board: str, difference: str) -> NoReturn:
    raise DamagedTableError(table.path, f"is wrong about {board}: {difference}")
