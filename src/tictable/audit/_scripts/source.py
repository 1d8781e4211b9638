"""What a script's text shows: its functions, who calls whom, and what waits for a person.

Everything goes by bare names, so two classes' methods of one name are taken for each other.
"""

import ast
from collections.abc import Iterable, Iterator
from functools import cache, cached_property
from typing import NamedTuple

from tictable.audit._scripts.stand_ins import waits_for_a_person

_CONSTRUCTOR = "__init__"
_LOOPS = (ast.For, ast.While, ast.comprehension)


class Function(NamedTuple):
    name: str
    #: The class of a method.
    owner: str | None
    node: ast.FunctionDef

    def __str__(self) -> str:
        return f"{self.owner}.{self.name}" if self.owner else self.name

    @property
    def called_as(self) -> str:
        return self.owner if self.owner and self.name == _CONSTRUCTOR else self.name

    @property
    def positional(self) -> list[str]:
        """The parameters that a caller may give by position, so without ``self``."""
        names = [each.arg for each in self.node.args.posonlyargs + self.node.args.args]
        is_static = "staticmethod" in map(name_of, self.node.decorator_list)
        return names[1:] if self.owner and not is_static else names

    @property
    def parameters(self) -> dict[str, ast.expr | None]:
        """Each with its default."""
        args = self.node.args
        defaults = dict(zip(reversed(self.positional), reversed(args.defaults), strict=False))
        named = {each.arg: at for each, at in zip(args.kwonlyargs, args.kw_defaults, strict=True)}
        return {name: defaults.get(name) for name in self.positional} | named


def name_of(node: ast.AST) -> str:
    """``board`` for both ``board`` and ``self.board``."""
    return node.id if isinstance(node, ast.Name) else getattr(node, "attr", "")


@cache
def nodes_in(node: ast.AST) -> list[ast.AST]:
    return list(ast.walk(node))


def calls_in(node: ast.AST) -> list[ast.Call]:
    return [each for each in nodes_in(node) if isinstance(each, ast.Call)]


def waits_itself(node: ast.AST) -> bool:
    return any(waits_for_a_person(_dotted(call.func)) for call in calls_in(node))


def _dotted(node: ast.AST) -> str:
    return (
        f"{_dotted(node.value)}.{node.attr}" if isinstance(node, ast.Attribute) else name_of(node)
    )


class Source:
    """A script, followed by those of its own modules that it imports."""

    def __init__(self, trees: list[ast.Module]) -> None:
        self.trees = trees
        self.functions = [function for tree in trees for function in _functions_in(tree)]
        self.nodes = [node for tree in trees for node in nodes_in(tree)]
        self.reach = cache(self._reach)

    def constructor(self, owner: str) -> Function | None:
        """A class's own ``__init__``, or the one that it inherits."""
        own = [each for each in self.functions if each.called_as == owner and each.owner]
        bases = (
            self.constructor(name_of(base))
            for node in self.nodes
            if isinstance(node, ast.ClassDef) and node.name == owner
            for base in node.bases
            if name_of(base) != owner
        )
        return own[0] if own else next(filter(None, bases), None)

    def _reach(self, start: ast.AST) -> list[Function]:
        """The functions that this code may call, directly or not."""
        found: list[Function] = []
        waiting = [start]
        while waiting:
            node = waiting.pop()
            for call in calls_in(node):
                new = [each for each in self.targets(call) if each not in found]
                found += new
                waiting += [each.node for each in new]
        return found

    def targets(self, call: ast.Call) -> list[Function]:
        named = [each for each in self.functions if each.called_as == name_of(call.func)]
        if isinstance(call.func, ast.Name):
            return [each for each in named if not each.owner or each.name == _CONSTRUCTOR]
        caller = self.enclosing.get(call)
        if caller and name_of(getattr(call.func, "value", call)) == "self":
            return [each for each in named if each.owner == caller.owner] or named
        return named

    @cached_property
    def enclosing(self) -> dict[ast.AST, Function]:
        return {node: each for each in self.functions for node in nodes_in(each.node)}

    def within(self, function: Function) -> list[ast.AST]:
        """Every node of a function and of those that it reaches."""
        functions = dict.fromkeys([function, *self.reach(function.node)])
        return [node for each in functions for node in nodes_in(each.node)]

    def waits(self, node: ast.AST) -> bool:
        return waits_itself(node) or any(waits_itself(each.node) for each in self.reach(node))

    def searches(self, function: Function) -> bool:
        """Whether it leads to a function that tries moves in a loop and calls itself."""
        return any(
            each in self.reach(each.node)
            and any(isinstance(node, _LOOPS) for node in nodes_in(each.node))
            and not self.waits(each.node)
            for each in self.reach(function.node)
        )

    def own_calls(self, function: Function) -> list[ast.Call]:
        """Where the rest of the script calls a function. Its own recursion does not count."""
        inside = [function, *self.reach(function.node)]
        return [
            node
            for node in self.nodes
            if isinstance(node, ast.Call)
            and function in self.targets(node)
            and self.enclosing.get(node) not in inside
        ]

    def own_arguments(self, function: Function, parameter: str) -> list[ast.expr | None]:
        """What each of those calls passes. None means that it leaves the parameter out."""
        return [
            (
                dict(zip(function.positional, call.args, strict=False))
                | {keyword.arg or "": keyword.value for keyword in call.keywords}
            ).get(parameter)
            for call in self.own_calls(function)
        ]


def _functions_in(tree: ast.Module) -> Iterator[Function]:
    def among(statements: Iterable[ast.stmt], owner: str | None) -> Iterable[Function]:
        nodes = [node for node in statements if isinstance(node, ast.FunctionDef)]
        return {node.name: Function(node.name, owner, node) for node in nodes}.values()

    yield from among(tree.body, None)
    for node in tree.body:
        if isinstance(node, ast.ClassDef):
            yield from among(node.body, node.name)
