"""The hardest of a bot's levels. One that is only guessed may clear a bot, but never fail it."""

import ast

from tictable.audit._adapters.convention import Call
from tictable.audit._adapters.forms import code_of
from tictable.audit._discovery.script import Script
from tictable.audit._scripts.constants import UNKNOWN
from tictable.audit._scripts.names import HARDEST, role_of
from tictable.audit._scripts.source import name_of, nodes_in


def hardest(script: Script, name: str, values: set[object], start: object = UNKNOWN) -> Call | None:
    """For a level or a depth that is given these values: the highest, or the word for hard."""
    source, is_level = script.source, role_of(name) == "level"
    tests = [nodes_in(node) for node in source.nodes if isinstance(node, ast.Compare)]
    own = [node for test in tests if is_level and name in map(name_of, test) for node in test]
    values = values | {node.value for node in own if isinstance(node, ast.Constant)}
    # A word is spelt as where it is compared.
    texts = [node for each in [*tests, source.nodes] for node in each if type(node) is ast.Constant]
    word = next((e for level in HARDEST for e in texts if str(e.value).lower() == level), None)
    if number := max(
        (e for e in values if str(e).isdecimal()), key=lambda e: int(str(e)), default=0
    ):
        level, is_sure = number, number == start and UNKNOWN not in values and not word
    elif word and is_level:
        menu = source.parents[word]
        level, is_sure = (
            word.value,
            word not in getattr(menu, "keys", getattr(menu, "elts", []))[:-1],
        )
    else:
        return None
    code = code_of(level)
    return Call(code, settings=(f"{name} = {code}",), doubts=() if is_sure else ("level",))
