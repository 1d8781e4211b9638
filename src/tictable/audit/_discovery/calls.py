"""The ways to call a function: with what the script passes itself, or what its use suggests."""

import ast
from collections.abc import Iterator
from itertools import islice, product
from pathlib import Path

from tictable.audit._adapters.convention import CELLS, MINE, THEIRS, Call, joined, named
from tictable.audit._adapters.forms import Form, code_of
from tictable.audit._discovery.levels import hardest
from tictable.audit._discovery.script import Script, is_letter
from tictable.audit._discovery.state import State
from tictable.audit._scripts.constants import UNKNOWN, assignments_by, only
from tictable.audit._scripts.loading import module_name
from tictable.audit._scripts.names import MARK_ROLES, role_of, roles_among, rule_named, snake
from tictable.audit._scripts.source import Function, name_of, nodes_in

_MAX_WAYS = 12
_BOTH_WAYS = '[(SIGNS["X"], SIGNS["O"]), (SIGNS["O"], SIGNS["X"])]'
_MOCK = Call("Mock()", ("Mock",))
_FREE = Call('board.count(".")', ("board",))
_SIDES = [Call(f'turn == "{mark}"', ("turn",)) for mark in "XO"]
#: What a parameter may be given, by its role, where the script's own call does not say.
_USUAL = {
    "alpha": [Call("-math.inf", ("math",))],
    "beta": [Call("math.inf", ("math",))],
    "maximizing": [*_SIDES, Call("True")],
    "minimizing": [*_SIDES, Call("False")],
    "depth": [_FREE, Call("0")],
    "window": [_MOCK],
    "label": [Call('"Bot"')],
    "observation": [Call("Struct(board=cells, mark=mine)", ("Struct", "cells", "mine"))],
}


def guesses(script: Script, function: Function, form: Form) -> Iterator[Call]:
    """Those that give it the board somehow."""
    state = State(script, function, form)
    arguments, shared, owners = _Arguments(script, form, state), state.of_modules(), [Call("bot")]
    if owner := function.owner:
        made = [Call(f"bot.{script.instance}")] if script.instance else arguments.objects(owner)
        machines = map(_kept, made)
        owners = [joined("machine", each, state.of_object(each, owner)) for each in machines]
    for each in owners:
        callee = each._replace(code=f"{each.code}.{function.name}")
        for call in arguments.calls(callee, function):
            if "cells" in (whole := joined(call.code, shared, call)).uses:
                yield whole


def _kept(made: Call) -> Call:
    """One object serves throughout, as in a game, so that what it remembers is audited too."""
    if made.before or {"cells", "board", "turn"} & set(made.uses):
        return named("machine", made)
    if {"mine", "theirs"} & set(made.uses):
        both = f"machines = {{mine: {made.code} for mine, theirs in {_BOTH_WAYS}}}"
        return joined("machine", made, Call("", ("mine",), ("machine = machines[mine]",), (both,)))
    return joined("machine", made, Call(setup=(f"machine = {made.code}",)))


class _Arguments:
    def __init__(self, script: Script, form: Form, state: State) -> None:
        self._script, self._form, self._state = script, form, state
        self._making: list[str] = []

    def objects(self, owner: str) -> list[Call]:
        """The ways to make one. Its class may have to be imported from another of the files."""
        script, made = self._script, Call(f"bot.{owner}")
        if not hasattr(script.module, owner):
            file = script.source.nodes[script.source.classes[owner]]
            module = module_name(file, Path(script.module.__file__ or ""))
            made = Call(owner, setup=(f"from {module} import {owner}",))
        self._making.append(owner)  # It may take an object that in turn takes one of these.
        ways = self.calls(made, script.source.constructor(owner))
        self._making.pop()
        return ways

    def calls(self, callee: Call, function: Function | None) -> list[Call]:
        """The ways to call a function."""
        if not function:
            return [joined(f"{callee.code}()", callee)]
        options = [
            list(self._options(function, name, role)) or [Call("...", unknown=(name,))]
            for name, role in self._roles(function).items()
        ]
        ways = islice(product(*options), _MAX_WAYS)
        return [joined(f"{callee.code}({_spelt(function, way)})", callee, *way) for way in ways]

    def _roles(self, function: Function) -> dict[str, str | None]:
        """What is done with a parameter outranks what it is called."""
        roles = roles_among(list(function.parameters))
        uses = {name: self._uses(function, name) for name in roles}
        for name, role in roles.items():
            if uses[name] == {"mark"} and role not in (*MARK_ROLES, "empty"):
                roles[name] = "theirs" if "mine" in roles.values() else "mine"
        unnamed = [n for n in roles if not roles[n] and not function.parameters[n]]
        boards = [n for n in roles if roles[n] in ("board", "observation")]
        boards = boards or [n for n in roles if uses[n] == {"board"}]
        boards += [] if function.name == "__init__" else unnamed
        roles = {name: None if role == "board" else role for name, role in roles.items()}
        return roles | {name: "board" for name in boards[:1] if roles[name] != "observation"}

    def _uses(self, function: Function, name: str) -> set[str]:
        """Whether it, or a function that it is handed to, takes a parameter for a board or mark."""
        source, constants = self._script.source, self._script.constants
        found = set()
        for node in source.mentions(function, name):
            match source.parents[node]:
                case ast.Subscript(value) if value is node:
                    found.add("board")
                case ast.Assign([ast.Subscript()]):
                    found.add("mark")
                case ast.Compare(left, [ast.Eq() | ast.NotEq(), *_], others):
                    sides = [left, *others]
                    if any(
                        isinstance(each, ast.Subscript) or is_letter(only(constants.of(each)))
                        for each in sides
                    ):
                        found.add("mark")
        return found

    def _options(self, function: Function, name: str, role: str | None) -> Iterator[Call]:
        """An empty call leaves the parameter at its default."""
        script = self._script
        given = script.source.own_arguments(function, name)
        values = script.constants.passed(function, name)
        has_default = function.parameters[name] is not None
        is_one = only(values) is not UNKNOWN
        signs = (getattr(sign, "value", sign) for sign in self._form.signs.values())  # An Enum's.
        is_foreign = not values <= {*signs, None, UNKNOWN}
        is_flag = bool(values) and all(isinstance(value, bool) for value in values)
        asked = self._asked_of(function, name)
        if name == "order" and name in script.game.position_parts:
            yield Call("order", ("order",))
        elif role == "board":
            to_do = "...  # Give that object the cells, or play the moves on it."
            unset = Call(uses=CELLS.uses, before=(to_do,), unknown=(name,))
            hints = (e.annotation for e in function.node.args.args if e.arg == name)
            owners = script.source.classes.keys() & {ast.unparse(e).strip("'") for e in hints if e}
            members = asked.union(*map(script.source.members, owners))
            for each in self._objects_with(members) or [CELLS]:
                is_set = "cells" in each.uses or self._state.of_modules().boards
                yield each if is_set else joined(each.code, each, unset)
        elif role in MARK_ROLES and not is_flag and not (is_one and is_foreign):
            is_theirs = {each and role_of(name_of(each)) for each in given} == {"theirs"}
            if is_theirs and not rule_named(function.name):
                role = "theirs"  # Rightly or not, that is what its game gives it.
            is_own = role == "mine" and name in map(name_of, nodes_in(function.node))
            marks = [MINE if role == "mine" else THEIRS]
            if asked - {"value", "name"}:  # A player object, then, and not an Enum.
                marks = self._global_passed(given) or self._objects_with(asked, role == "mine")
            own = Call(own_signs=tuple(values) if is_own else ())
            yield from (joined(each.code, each, own) for each in marks)
        elif given and all(map(self._counts_squares, given)):
            yield _FREE
        elif role in ("level", "depth") and not is_one and (level := hardest(script, name, values)):
            yield level
        elif role in ("maximizing", "minimizing") and not (has_default and not any(given)):
            yield from [Call(code_of(only(values))), *_SIDES] if is_one else _USUAL[role]
        elif has_default and not any(given):
            yield Call()
        elif is_one and (code := code_of(only(values))):
            yield Call(code, settings=(f"{name} = {code}",) if role in ("depth", "level") else ())
        elif role == "empty":
            yield Call(code_of(self._form.empty))
        elif role == "configuration":
            sizes = f"rows={script.game.rows}, columns={script.game.cols}, inarow={script.game.k}"
            yield Call(f"Struct({sizes})", ("Struct",))
        elif role in _USUAL and not (role == "depth" and given):  # Another depth is another bot.
            yield from _USUAL[role]
        elif others := self._global_passed(given) or self._objects_with(asked):
            yield from others
        elif function.name == "__init__" and role == "measure" and not has_default:
            yield Call(str(script.game.cols))
        elif function.name == "__init__" and role not in ("level", "depth"):
            yield Call() if has_default else _MOCK if "__call__" in asked else Call("None")

    def _asked_of(self, function: Function, name: str) -> set[str]:
        """What is asked of a parameter, also after a constructor has kept it as an attribute."""
        source = self._script.source
        mentions: list[ast.AST] = [*source.mentions(function, name)]
        pairs = (pair for node in nodes_in(function.node) for pair in assignments_by(node))
        kept = {name, *(name_of(target) for target, value in pairs if value in mentions)}
        if function.name == "__init__":
            mentions += [node for node in source.nodes if getattr(node, "attr", None) in kept]
        return source.asked_of(mentions)

    def _objects_with(self, members: set[str], is_wanted: bool = True) -> list[Call]:
        """Fresh ones, brought to the position, of the classes that have most of these members."""
        source, ways = self._script.source, []
        counts = {owner: len(members & source.members(owner)) for owner in source.classes}
        for owner, count in counts.items() if is_wanted else ():
            if count and count == max(counts.values()) and owner not in self._making:
                for each in self.objects(owner):
                    thing = named(f"a_{snake(owner)}", each)
                    ways.append(joined(thing.code, thing, self._state.of_object(thing, owner)))
        return ways

    def _global_passed(self, given: list[ast.expr | None]) -> list[Call]:
        name = only({node.id if isinstance(node, ast.Name) else None for node in given})
        return [Call(f"bot.{name}")] if name in vars(self._script.module) else []

    def _counts_squares(self, node: ast.expr | None) -> bool:
        """Whether a depth is such as ``len(empty_cells(board))``."""
        nodes: list[ast.expr | None] = [node]
        if isinstance(node, ast.Name):
            scope = self._script.constants.scope_of
            places = self._script.constants.assignments[node.id]
            nodes = [value for place, value in places if scope(place) == scope(node)]
        return bool(nodes) and all(
            isinstance(each, ast.Call) and name_of(each.func) in ("len", "count") for each in nodes
        )


def _spelt(function: Function, way: tuple[Call, ...]) -> str:
    """By position until one is left out, and from there on by name."""
    arguments, is_positional = [], True
    for name, each in zip(function.parameters, way, strict=True):
        is_positional = is_positional and bool(each.code) and name in function.positional
        if each.code:
            arguments.append(each.code if is_positional else f"{name}={each.code}")
    return ", ".join(arguments)
