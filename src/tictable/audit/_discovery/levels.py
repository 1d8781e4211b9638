"""The hardest of a bot's levels. One that is only guessed may clear a bot, but never fail it."""

import ast
from itertools import chain

from tictable.audit._adapters.convention import Call
from tictable.audit._adapters.forms import code_of
from tictable.audit._discovery.script import Script
from tictable.audit._scripts.constants import UNKNOWN
from tictable.audit._scripts.names import HARDEST, role_of
from tictable.audit._scripts.source import name_of, nodes_in


def hardest(script: Script, name: str, values: set[object], start: object = UNKNOWN) -> Call | None:
    """For a level or a depth that is given these values: the highest, or the word for hard."""
    source, is_level = script.source, role_of(name) == "level"
    tests = [node for node in source.nodes if isinstance(node, ast.Compare)]
    own = (e for each in tests if name_of(each.left) == name and is_level for e in nodes_in(each))
    values = values | {node.value for node in own if isinstance(node, ast.Constant)}
    nodes = chain(*map(nodes_in, tests), source.nodes)  # A word is spelt as where it is compared.
    texts = [node for node in nodes if isinstance(node, ast.Constant)]
    word = next((e for level in HARDEST for e in texts if str(e.value).lower() == level), None)
    if numbers := [each for each in values if str(each).isdecimal() and int(str(each))]:
        level = max(numbers, key=lambda each: int(str(each)))
        is_sure = level == start and UNKNOWN not in values and not (word and is_level)
    elif word and is_level:
        menu = getattr(source.parents[word], "keys", getattr(source.parents[word], "elts", []))
        level, is_sure = word.value, word not in menu[:-1]
    else:
        return None
    code = code_of(level)
    return Call(code, settings=(f"{name} = {code}",), doubts=() if is_sure else ("level",))
