"""Which constants an expression in a script can stand for."""

import ast
import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress

from tictable.audit._scripts.source import Function, Source, altered_by, name_of, nodes_in

#: Among the values of an expression: something that the text does not show.
UNKNOWN = ...

#: A place that is assigned to, and its new value if that is spelt out.
Assignment = tuple[ast.AST, ast.expr | None]

_INFINITE = re.compile(r"[-+]?((math\.|np\.)?inf|float\('[-+]?inf'\))")
_MAX_STEPS = 6


class Constants:
    def __init__(self, source: Source) -> None:
        self._source = source
        #: By bare name.
        self.assignments: dict[str, list[Assignment]] = defaultdict(list)
        spelt: dict[ast.AST, ast.expr] = {
            target: value for node in source.nodes for target, value in assignments_by(node)
        }
        places = [e for e in source.nodes if isinstance(getattr(e, "ctx", None), ast.Store)]
        for place in sorted(places, key=self._when):
            self.assignments[name_of(place)].append((place, spelt.get(place)))

    def _when(self, place: ast.AST) -> tuple[bool, int]:
        """A variable's starting value comes first."""
        function = self._source.enclosing.get(place)
        return bool(function and function.name != "__init__"), getattr(place, "lineno", 0)

    def of(self, node: ast.AST | None, steps: int = _MAX_STEPS) -> set[object]:
        if node is None or not steps:
            return {UNKNOWN}
        if isinstance(node, ast.IfExp):
            return self.of(node.body, steps - 1) | self.of(node.orelse, steps - 1)
        if infinite := _INFINITE.fullmatch(ast.unparse(node)):
            return {float(f"{'-' if '-' in infinite[0] else ''}inf")}
        if not isinstance(node, ast.Name | ast.Attribute):
            with suppress(ValueError, TypeError):
                return {ast.literal_eval(node)}
            return {UNKNOWN}
        name, scope = name_of(node), self.scope_of(node)
        if scope and name in scope.parameters:
            return self.passed(scope, name, steps - 1) or {UNKNOWN}
        values = [value for place, value in self.assignments[name] if self.scope_of(place) == scope]
        return {each for value in values for each in self.of(value, steps - 1)} or {UNKNOWN}

    def passed(self, function: Function, parameter: str, steps: int = _MAX_STEPS) -> set[object]:
        """What the script's own calls pass. Empty if there are none."""
        default = function.parameters[parameter]
        given = self._source.own_arguments(function, parameter)
        return {each for node in given for each in self.of(node or default, steps)}

    def shared(self, name: str) -> set[object]:
        """The values of a global or an attribute."""
        return self.of(ast.Attribute(ast.Name("self"), name))

    def assigned_in(self, owners: set[str | None], names: set[str]) -> dict[str, list[Assignment]]:
        """Those of these names that are attributes of these classes, or globals for None."""
        owner_of, found = self._source.owner_of, {}
        for name in names:
            pairs = [pair for pair in self.assignments[name] if not self.scope_of(pair[0])]
            if any(owner_of(place) in owners for place, _ in pairs):
                found[name] = [pair for pair in pairs if owner_of(pair[0]) in {*owners, ""}]
        return found

    def is_changed(self, name: str) -> bool:
        """Whether a variable is assigned anew, or altered, perhaps by a function that gets it."""
        source = self._source
        altered = [each for tree in source.trees.values() for each in altered_by(tree)]
        inside = ((source.enclosing.get(each), name_of(each)) for each in altered)
        given = [e for by, at in inside if by for e in source.own_arguments(by, at) if e]
        is_anew = len(self.assignments[name]) > 1 and not self.is_set_on_loading(name)
        return is_anew or name in map(name_of, [*altered, *given])

    def is_set_on_loading(self, name: str) -> bool:
        """Only by plain statements at the top. However many there are, it is a constant."""
        source = self._source
        places = (source.parents[place] for place, _ in self.assignments[name])
        plain = [e for e in source.statements if isinstance(e, ast.Assign) and not source.waits(e)]
        return all(e in plain for e in places)

    def scope_of(self, node: ast.AST) -> Function | None:
        """The function to which a name is local. None for a global or an attribute."""
        function = self._source.enclosing.get(node)
        if not function or not isinstance(node, ast.Name):
            return None
        nodes = nodes_in(function.node)
        if any(isinstance(each, ast.Global) and node.id in each.names for each in nodes):
            return None
        is_assigned = any(
            isinstance(place, ast.Name) and self._source.enclosing.get(place) == function
            for place, _ in self.assignments[node.id]
        )
        return function if is_assigned or node.id in function.parameters else None


def only(values: set[object]) -> object:
    """The one value, or UNKNOWN."""
    return next(iter(values)) if len(values) == 1 else UNKNOWN


def assignments_by(node: ast.AST) -> Iterator[tuple[ast.expr, ast.expr]]:
    """Each target of an assignment, with its value. ``a, b = 1, 2`` has two."""
    if isinstance(node, ast.AnnAssign) and node.value:
        yield node.target, node.value
    if isinstance(node, ast.Assign):
        for target in node.targets:
            if isinstance(target, ast.Tuple) and isinstance(node.value, ast.Tuple):
                yield from zip(target.elts, node.value.elts, strict=False)
            else:
                yield target, node.value
