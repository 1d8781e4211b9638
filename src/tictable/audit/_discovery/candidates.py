"""The programs and functions that may choose a move, going by their text alone."""

import ast
import os
from contextlib import suppress
from pathlib import Path

from tictable.audit._bots.bot import BotError
from tictable.audit._scripts.files import SCRIPT, is_adapter, is_python, tree_of
from tictable.audit._scripts.names import sounds_like
from tictable.audit._scripts.source import Function, Source, name_of, nodes_in, waits_itself

_THREADS = {"Thread", "Timer", "ThreadPoolExecutor"}
_NOT_ITS_FILES = (".", "test", "tempCodeRunnerFile")  # VS Code leaves the last behind.
_NOT_THE_BOT = ("venv", "env", "site-packages", "node_modules", "tests")


def programs_in(folder: Path) -> tuple[list[Source], list[Path]]:
    """The likeliest to hold the bot, each a file and all that it imports; and the broken files."""
    trees, files = {}, []
    for root, folders, names in os.walk(folder):
        folders[:] = sorted(n for n in folders if n not in _NOT_THE_BOT and n[0] not in "._")
        files += [Path(root, n) for n in sorted(names) if not n.startswith(_NOT_ITS_FILES)]
    for file in (files := [each for each in files if is_python(each) and not is_adapter(each)]):
        with suppress(SyntaxError, ValueError, BotError):
            trees[file] = tree_of(file)
    imports = {file: _imported(file, list(trees)) for file in trees}
    reached = {file: [file] for file in trees}
    for found in reached.values():
        for each in found:  # It grows as we go.
            found += [other for other in imports[each] if other not in found]
    wholes = {frozenset(found): found for found in reached.values()}
    ranks = {}
    for whole in (each for each in wholes if not any(each < other for other in wholes)):
        source = Source({file: trees[file] for file in wholes[whole]})
        likeliest = next(filter(None, candidates(source, source.functions)), [])
        is_played = source.has_game and any(is_a_player(source, e) for e in likeliest)
        searches = any(map(source.searches, likeliest))
        ranks[source] = is_played, source.has_game, searches, bool(likeliest)
    best = [source for source, rank in ranks.items() if rank == max(ranks.values())]
    return best, [file for file in files if file not in trees]


def _imported(file: Path, files: list[Path]) -> list[Path]:
    """Where several have the name, the nearest."""
    names = []
    for node in nodes_in(tree_of(file)):
        if isinstance(node, ast.Import | ast.ImportFrom):
            names += [getattr(node, "module", "") or "", *(each.name for each in node.names)]
    near = sorted(files, key=lambda each: len(os.path.commonpath([file, each.parent])))
    by_stem = {each.stem: each for each in near if each != file and each.suffix == SCRIPT}
    return [by_stem[stem] for name in names if (stem := name.rpartition(".")[2]) in by_stem]


def is_a_player(source: Source, function: Function) -> bool:
    """Whether it is so likely to be the bot that no lesser guess may take its place."""
    is_named = sounds_like("mover", function.name) and not sounds_like("no_mover", str(function))
    return is_named or source.searches(function)


def candidates(source: Source, functions: list[Function]) -> list[list[Function]]:
    """The functions that may choose the move, in groups to try. Callers come first in each."""
    groups: dict[tuple[bool, ...], list[Function]] = {}
    for each in sorted(functions, key=lambda each: -len({each, *source.reach(each.node)})):
        if _may_choose(source, each):
            doubts = (sounds_like(kind, str(each)) for kind in ("no_mover", "weak"))
            is_unnamed = not source.searches(each) and not sounds_like("mover", each.name)
            groups.setdefault((not source.searches(each), *doubts, is_unnamed), []).append(each)
    return [_in_use(source, groups[key]) for key in sorted(groups)]


def _in_use(source: Source, group: list[Function]) -> list[Function]:
    """Without leftovers that nothing calls. With no game, the outermost is never called."""
    used = source.used.intersection(group)
    return [
        each
        for each in group
        if each in used or used <= set(() if source.has_game else source.reach(each.node))
    ]


def _may_choose(source: Source, function: Function) -> bool:
    nodes, own = source.within(function), nodes_in(function.node)
    stores = [e for e in nodes if isinstance(e, ast.Subscript) and isinstance(e.ctx, ast.Store)]
    indexes = {name_of(each) for store in stores for each in nodes_in(store.slice)} - {""}
    is_told_where = bool(indexes) and indexes <= function.parameters.keys()
    returns = any(isinstance(node, ast.Return) and node.value for node in own)
    loops = (node for node in nodes if isinstance(node, ast.While))
    is_player = is_a_player(source, function)
    is_named_with_board = is_player and function.parameters
    return (
        not function.name.startswith("__")
        and bool(stores or returns or source.searches(function) or is_named_with_board)
        and not waits_itself(function.node)
        and _THREADS.isdisjoint(map(name_of, nodes))  # Its move would come too late.
        and not any(loop in own and source.waits(loop) for loop in loops)  # That is the game.
        and (source.searches(function) or not is_told_where)
        and (is_player or not source.goes_outside(function))
    )
