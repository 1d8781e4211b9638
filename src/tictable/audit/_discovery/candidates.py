"""The files and functions that may choose a move, going by their text alone."""

import ast
import os
from pathlib import Path

from tictable.audit._scripts.loading import tree_of
from tictable.audit._scripts.names import sounds_like
from tictable.audit._scripts.source import Function, Source, name_of, nodes_in, waits_itself

_THREADS = {"Thread", "Timer", "ThreadPoolExecutor"}
_NOT_THE_BOT = ("venv", "env", "site-packages", "node_modules", "tests")


def files_with_a_bot(folder: Path) -> tuple[list[Path], list[Path]]:
    """By their text alone, so that other scripts are never run. A search outranks the rest.

    Second come the files that import those, and may join a player to its board.
    """
    ranks, imports = {}, {}
    for root, folders, names in os.walk(folder):
        folders[:] = sorted(n for n in folders if n not in _NOT_THE_BOT and n[0] not in "._")
        for file in (Path(root, name) for name in sorted(names) if name.endswith(".py")):
            if file.name.startswith((".", "test")):
                continue
            try:
                source = Source([tree_of(file)])
            except (SyntaxError, ValueError):
                ranks[file] = 1  # Loading it will say what is wrong.
                continue
            froms = (node for node in source.nodes if isinstance(node, ast.ImportFrom))
            imports[file] = {(node.module or "").rpartition(".")[2] for node in froms}
            if movers := candidates(source, source.functions):
                ranks[file] = 1 + any(map(source.searches, movers))
    best = [file for file, rank in ranks.items() if rank == max(ranks.values())]
    stems = {file.stem for file in best}
    return best, [file for file, names in imports.items() if names & stems and file not in best]


def candidates(source: Source, functions: list[Function]) -> list[Function]:
    """The functions that may choose the move, callers before those that they call."""
    possible = [
        each
        for each in functions
        if not each.name.startswith("__")
        and not sounds_like("no_mover", str(each))
        and not waits_itself(each.node)
        and not _THREADS & set(map(name_of, source.within(each)))  # Its move would come too late.
        and not (source.waits(each.node) and _has(each, ast.While))  # That is the game loop.
    ]
    strong = [each for each in possible if not sounds_like("weak", str(each))]
    if any(map(source.searches, source.functions)):
        chosen = list(filter(source.searches, strong))
    else:
        named = [each for each in possible if sounds_like("mover", each.name)]
        chosen = [each for each in named if each in strong] or named or possible[-1:]
    return sorted(chosen, key=lambda each: -len({each, *source.reach(each.node)}))


def _has(function: Function, kind: type[ast.AST]) -> bool:
    return any(isinstance(node, kind) for node in nodes_in(function.node))
