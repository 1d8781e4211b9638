"""The files and functions that may choose a move, going by their text alone."""

import ast
import os
from pathlib import Path

from tictable.audit._scripts.loading import tree_of
from tictable.audit._scripts.names import sounds_like
from tictable.audit._scripts.source import Function, Source, nodes_in, waits_itself

_NOT_THE_BOT = ("venv", "env", "site-packages", "node_modules", "tests")


def files_with_a_bot(folder: Path) -> list[Path]:
    """By their text alone, so that other scripts are never run. A search outranks the rest."""
    ranks = {}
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
            if movers := candidates(source, source.functions):
                ranks[file] = 1 + any(map(source.searches, movers))
    return [file for file, rank in ranks.items() if rank == max(ranks.values())]


def candidates(source: Source, functions: list[Function]) -> list[Function]:
    """The functions that may choose the move, callers before those that they call."""
    possible = [
        each
        for each in functions
        if not each.name.startswith("__")
        and not sounds_like("no_mover", str(each))
        and not waits_itself(each.node)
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
