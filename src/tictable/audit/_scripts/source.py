"""What a script's text shows: its functions, who calls whom, and what waits for a person.

A method goes by its bare name and its number of arguments, so two may be taken for each other.
"""

import ast
from collections.abc import Iterable, Iterator
from functools import cache, cached_property
from itertools import pairwise
from pathlib import Path
from typing import Any, NamedTuple

from tictable.audit._scripts.names import sounds_like
from tictable.audit._scripts.stand_ins import waits_for_a_person

_CONSTRUCTOR = "__init__"
_ALTERS = ("append", "extend", "add", "remove", "discard", "pop")
_OF_PLAIN_BOARDS = {"", *dir(list), *dir(str), *dir(dict), "size", "shape"}
_OUTSIDE = {"open", "unlink", "rmtree", "write_text", "write_bytes", "socket", "urlopen"}
_LOOPS = (ast.For, ast.While, ast.comprehension)


class Function(NamedTuple):
    name: str
    #: The class of a method.
    owner: str | None
    node: ast.FunctionDef
    file: Path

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

    def accepts(self, call: ast.Call) -> bool:
        """Whether it takes as many arguments."""
        count = len(call.args) + len(call.keywords)
        is_open = self.node.args.vararg or self.node.args.kwarg or "*" in ast.unparse(call)
        least = [*self.parameters.values()].count(None)
        return bool(is_open) or least <= count <= len(self.parameters)


def name_of(node: ast.AST) -> str:
    """``board`` for both ``board`` and ``self.board``."""
    return node.id if isinstance(node, ast.Name) else getattr(node, "attr", "")


@cache
def nodes_in(node: ast.AST) -> list[ast.AST]:
    return list(ast.walk(node))


def calls_in(node: ast.AST) -> list[ast.Call]:
    return [each for each in nodes_in(node) if isinstance(each, ast.Call)]


def altered_by(node: ast.AST) -> Iterator[ast.AST]:
    """The lists and dicts that this code changes in place."""
    for each in nodes_in(node):
        is_stored = isinstance(each, ast.Subscript) and isinstance(each.ctx, ast.Store)
        if is_stored or getattr(each, "attr", "") in _ALTERS:
            yield next(e for e in nodes_in(each.value) if not isinstance(e, ast.Subscript))  # type: ignore[attr-defined]


def waits_itself(node: ast.AST) -> bool:
    return any(waits_for_a_person(_dotted(call.func)) for call in calls_in(node))


def _dotted(node: ast.AST) -> str:
    return (
        f"{_dotted(node.value)}.{node.attr}" if isinstance(node, ast.Attribute) else name_of(node)
    )


class Source:
    """The files of one program."""

    def __init__(self, trees: dict[Path, ast.Module]) -> None:
        self.trees = trees
        self.functions = [each for file in trees for each in _functions_in(trees[file], file)]
        tops = [node for tree in trees.values() for node in tree.body]
        self.classes = {node.name: node for node in tops if isinstance(node, ast.ClassDef)}
        #: Every node, with its file.
        roots: dict[ast.AST, Path] = {tree: file for file, tree in trees.items()}
        roots |= {each.node: each.file for each in self.functions}  # Some are generated.
        self.nodes = {node: file for root, file in roots.items() for node in nodes_in(root)}
        self.enclosing = {node: each for each in self.functions for node in nodes_in(each.node)}
        self.parents = {each: node for node in self.nodes for each in ast.iter_child_nodes(node)}
        #: Those at the top level, but for definitions.
        self.statements = [node for node in tops if not hasattr(node, "name")]
        #: Those that themselves wait for a person.
        self.games = [each for each in self.functions if waits_itself(each.node)]
        self.has_game = any(map(waits_itself, trees.values()))
        self._imported = {
            (file, each.asname or each.name): ((node.module or "").rpartition(".")[2], each.name)
            for node, file in self.nodes.items()
            if isinstance(node, ast.ImportFrom)
            for each in node.names
        }
        self.reach, self.meant = cache(self._reach), cache(self._meant)
        self.searches = cache(self._searches)

    def lineage(self, owner: str) -> list[ast.ClassDef]:
        """A class, and those of the program's own from which it inherits."""
        found = [self.classes[owner]]
        for each in found:  # It grows as we go.
            bases = (self.classes.get(name_of(base)) for base in each.bases)
            found += [base for base in bases if base and base not in found]
        return found

    def constructor(self, owner: str) -> Function | None:
        makers = {each.owner: each for each in self.functions if each.name == _CONSTRUCTOR}
        return next(
            (makers[each.name] for each in self.lineage(owner) if each.name in makers), None
        )

    def members(self, owner: str) -> set[str]:
        nodes = [node for each in self.lineage(owner) for node in nodes_in(each)]
        stored = (e for e in nodes if isinstance(getattr(e, "ctx", None), ast.Store))
        methods = {node.name for node in nodes if isinstance(node, ast.FunctionDef)}
        return methods | {name_of(each) for each in stored if self.owner_of(each)}

    def asked_of(self, mentions: Iterable[ast.AST]) -> set[str]:
        """The members that these are taken to have, and that no plain board has."""
        parents = {node: self.parents[node] for node in mentions}
        asked = {getattr(parent, "attr", "") for parent in parents.values()} - _OF_PLAIN_BOARDS
        is_called = any(getattr(parent, "func", None) is node for node, parent in parents.items())
        return asked | {"__call__"} if is_called else asked

    def _reach(self, start: ast.AST) -> list[Function]:
        """The functions that this code may call, directly or not."""
        found: list[Function] = []
        waiting = [start]
        while waiting:
            node = waiting.pop()
            for call in calls_in(node):
                new = [each for each in self.meant(call.func) if each not in found]
                found += new
                waiting += [each.node for each in new]
        return found

    def _meant(self, node: ast.AST) -> list[Function]:
        """The functions that a name or an attribute may stand for."""
        file, name, holder = self.nodes[node], name_of(node), name_of(getattr(node, "value", node))
        if isinstance(node, ast.Name):
            holder, name = self._imported.get((file, name), (file.stem, name))
        named = [each for each in self.functions if each.called_as == name]
        outer = [each for each in named if not each.owner or each.name == _CONSTRUCTOR]
        if holder == "self" and (caller := self.enclosing.get(node)):
            return [each for each in named if each.owner == caller.owner] or named
        in_file = [each for each in outer if each.file.stem == holder]
        if isinstance(call := self.parents[node], ast.Call) and call.func is node:
            named = [each for each in named if each.accepts(call)] or named
        return in_file or (outer if isinstance(node, ast.Name) else named)

    @cached_property
    def used(self) -> set[Function]:
        """The functions that its top level or its game may come to, but for showing a hint."""
        found = [*self.games]
        nodes = [node for node in self.nodes if self.enclosing.get(node) in (None, *found)]
        for node in nodes:  # It grows as we go.
            is_followed = name_of(node) and not sounds_like("hint", name_of(node))
            for each in self.meant(node) if is_followed else ():
                nodes += [] if each in found else nodes_in(each.node)
                found.append(each)
        return set(found)

    def owner_of(self, place: ast.AST) -> str | None:
        """The class of ``self.board`` or of a field; "" for ``game.board``; None for a global."""
        if isinstance(place, ast.Attribute) and name_of(place.value) != "self":
            return ""
        around = self.around(place)[: 3 if isinstance(place, ast.Name) else None]
        return next((each.name for each in around if isinstance(each, ast.ClassDef)), None)

    def around(self, node: ast.AST) -> list[ast.AST]:
        """A node, and those that hold it, from the inside out."""
        return [node, *self.around(self.parents[node])] if node in self.parents else []

    def block_of(self, node: ast.AST) -> list[Any]:
        """The statements among which one stands, or else just the node."""
        blocks = (getattr(self.parents[node], field, None) for field in ("body", "orelse"))
        return next((each for each in blocks if isinstance(each, list) and node in each), [node])

    def guards(self, node: ast.AST, *more: type[ast.AST]) -> list[tuple[Any, bool]]:
        """Each ``if`` that a node is under, from the inside out, and whether its test must hold."""
        pairs: Iterable[tuple[ast.AST, Any]] = pairwise(self.around(node))
        return [
            (outer, outer.body in (inner, self.block_of(inner)))
            for inner, outer in pairs
            if type(outer) in (ast.If, ast.IfExp, *more) and inner is not outer.test
        ]

    def within(self, function: Function) -> list[ast.AST]:
        """Every node of a function and of those that it reaches."""
        functions = dict.fromkeys([function, *self.reach(function.node)])
        return [node for each in functions for node in nodes_in(each.node)]

    def waits(self, node: ast.AST) -> bool:
        return waits_itself(node) or any(waits_itself(each.node) for each in self.reach(node))

    def goes_outside(self, function: Function) -> bool:
        """Then it is no fit thing to run on a guess."""
        return not _OUTSIDE.isdisjoint(map(name_of, self.within(function)))

    def _searches(self, function: Function) -> bool:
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
            and function in self.meant(node.func)
            and self.enclosing.get(node) not in inside
        ]

    def mentions(self, function: Function, name: str, steps: int = 3) -> Iterator[ast.Name]:
        """Of a parameter, in its function and in those that it is handed to."""
        named = [e for e in nodes_in(function.node) if isinstance(e, ast.Name) and e.id == name]
        yield from named
        for call in calls_in(function.node) if steps else ():
            for each in self.meant(call.func):
                for inner, given in _arguments_of(call, each).items():
                    yield from self.mentions(each, inner, steps - 1) if given in named else ()

    def own_arguments(self, function: Function, parameter: str) -> list[ast.expr | None]:
        """What each of those calls passes. None means that it leaves the parameter out."""
        return [_arguments_of(call, function).get(parameter) for call in self.own_calls(function)]


def _arguments_of(call: ast.Call, function: Function) -> dict[str, ast.expr]:
    named = {keyword.arg or "": keyword.value for keyword in call.keywords}
    return dict(zip(function.positional, call.args, strict=False)) | named


def _functions_in(tree: ast.Module, file: Path) -> Iterator[Function]:
    def among(statements: Iterable[ast.stmt], owner: str | None) -> Iterable[Function]:
        nodes = [node for node in statements if isinstance(node, ast.FunctionDef)]
        return {node.name: Function(node.name, owner, node, file) for node in nodes}.values()

    yield from among(tree.body, None)
    for node in tree.body:
        if isinstance(node, ast.ClassDef):
            yield from among([*_generated_constructor(node), *node.body], node.name)


def _generated_constructor(node: ast.ClassDef) -> list[ast.stmt]:
    """That of a dataclass, with only the fields that it must be given."""
    fields = [name_of(e.target) for e in node.body if isinstance(e, ast.AnnAssign) and not e.value]
    text = f"def {_CONSTRUCTOR}(self, {', '.join(fields)}): pass"
    return ast.parse(text).body if node.decorator_list else []
