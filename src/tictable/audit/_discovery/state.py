"""The globals and attributes that a function reads, and what to set them to."""

import ast
from inspect import isroutine
from pathlib import Path

from tictable.audit._adapters.convention import CELLS, MINE, THEIRS, Call, joined
from tictable.audit._adapters.forms import Form, code_of
from tictable.audit._discovery.levels import hardest
from tictable.audit._discovery.script import Script
from tictable.audit._scripts.constants import UNKNOWN, Assignment, only
from tictable.audit._scripts.names import role_of, roles_among, snake
from tictable.audit._scripts.source import Function, Source, altered_by, name_of, nodes_in

_MAX_NESTING = 3


class State:
    def __init__(self, script: Script, function: Function, form: Form) -> None:
        self._script, self._form = script, form
        source, scope = script.source, script.constants.scope_of
        nodes = source.within(function)
        self._read = [node for node in nodes if name_of(node) and not scope(node)]
        parts = [part for node in nodes for part in _consulted_by(node, source)]
        self._consulted = {name_of(e) for part in parts for e in nodes_in(part) if not scope(e)}
        # A board that nothing changes is a constant, if another does change or it is only compared.
        boards = script.board_names(form)
        used = {name_of(e) for e in self._read if not isinstance(source.parents[e], ast.Compare)}
        self._boards = set(filter(script.constants.is_changed, boards)) or boards & used
        searches = filter(source.searches, source.functions)
        #: What a search or its helpers write is its own business, and not the game's.
        self._searching = {e for e in searches if not source.waits(e.node)}
        self._searching.update(source.reach(function.node) if function in self._searching else ())
        games = filter(source.waits, [*source.statements, *(e.node for e in source.functions)])
        altered = (each for game in games for each in altered_by(game) if each not in nodes)
        self._altered = {name_of(each) for each in altered if not scope(each)} - boards

    def of_modules(self) -> Call:
        """The statements that bring the globals to the position, in each file that has them."""
        script, read = self._script, dict[Path, set[str]]()
        files = {file.stem: file for file in script.source.trees}
        for node in self._read:
            is_global = isinstance(node, ast.Name)
            holder = name_of(getattr(node, "value", node))
            if file := script.source.nodes[node] if is_global else files.get(holder):
                read.setdefault(file, set()).add(name_of(node))
        calls = []
        for file, names in read.items():
            module, present = script.module_of(file)
            # Another file may use the name of one of this file's functions for a variable.
            names = {name for name in names if not isroutine(present.get(name))}
            calls.append(self._filling(module, names, {None}, absent=names - present.keys()))
        return joined("", *calls)

    def of_object(self, thing: Call, owner: str, is_inner: bool = False) -> Call:
        """The same for an object of that class, and for those that it holds."""
        names = {node.attr for node in self._read if isinstance(node, ast.Attribute)}
        owners = {each.name for each in self._script.source.lineage(owner)}
        return self._filling(thing, names, {*owners}, set(), is_inner)

    def _filling(
        self,
        thing: Call,
        names: set[str],
        owners: set[str | None],
        absent: set[str],
        is_inner: bool = False,
    ) -> Call:
        calls, assigned = [], self._script.constants.assigned_in(owners, names)
        for name, role in roles_among(sorted(assigned)).items():
            found = assigned[name]
            private = self._script.source.owner_of(found[0][0]) if name.startswith("__") else ""
            place = thing._replace(code=f"{thing.code}.{f'_{private}' if private else ''}{name}")
            if (owner := self._class_of(found)) and owner not in owners:
                if place.code.count(".") <= _MAX_NESTING:  # Two objects may each hold the other.
                    calls.append(self.of_object(place, owner, is_inner=True))
            elif name in self._boards:
                line = f"{place.code} = cells"
                board = Call("", CELLS.uses, (line,), boards=(place.code,))
                calls += [] if thing.boards else [joined("", thing, board)]
            else:
                value = self._value(name, role, found, name in absent)
                setting = value._replace(before=(f"{place.code} = {value.code}",))
                calls.append(joined("", thing, setting) if value.code else value)
        # A board knows whose turn it is. Any other inner object is a player, with its own mark.
        is_player = is_inner and not any(each.boards for each in calls)
        return joined("", *(each for each in calls if not (is_player and each.marks)))

    def _class_of(self, found: list[Assignment]) -> str | None:
        """Of a variable such as ``self.board = Board()``, or ``Board.new()``."""
        made = (value.func for _, value in found if isinstance(value, ast.Call))
        classes = self._script.source.classes
        return next(
            (e for call in made for e in map(name_of, nodes_in(call)) if e in classes), None
        )

    def _value(self, name: str, role: str | None, found: list[Assignment], is_absent: bool) -> Call:
        """With no code, it is left as it is. One ``is_absent`` if only the game would set it."""
        script, source, signs = self._script, self._script.source, {self._form.x, self._form.o}
        values, start = script.constants.shared(name), only(script.constants.of(found[0][1]))
        is_once = len(found) == 1 or script.constants.is_set_on_loading(name)
        is_flag, usual = isinstance(start, bool), "" if start is UNKNOWN else code_of(start)
        if role in ("mine", "theirs") and not is_flag and values - {None} <= signs | {UNKNOWN}:
            is_object = source.asked_of(e for e in source.nodes if name_of(e) == name)
            is_given = usual or isinstance(found[0][0], ast.Attribute)
            if is_object or (is_once and is_given and not is_absent):
                return Call()
            own = tuple(values) if role_of(name) == "mine" else ()  # `turn` has both signs anyway.
            return (MINE if role == "mine" else THEIRS)._replace(own_signs=own, marks=(name,))
        if role in ("level", "depth") and (level := hardest(script, name, values, start)):
            return level
        if role == "over" and not is_once:
            return Call(usual)
        if is_flag and not is_once and "turn" in snake(name).split("_"):
            whose = role_of(snake(name).replace("is_", "").replace("_turn", "").rstrip("s"))
            if whose in ("mine", "theirs", "mover"):
                return Call(str(whose == "mine"))
        if start in (0, script.game.size) and not is_once and self._counts_moves(name, start):
            return Call('board.count(".")' if start else 'len(board.replace(".", ""))', ("board",))
        by_search = {source.enclosing.get(place) in self._searching for place, _ in found[1:]}
        is_fixed = (is_once and role != "level") or only(values) is not UNKNOWN
        varies = name in self._altered or not (is_fixed or (by_search == {True} and not is_flag))
        is_lacking = (varies and name in self._consulted) or (is_absent and not usual)
        return Call(usual if is_absent else "", unsettable=(name,) if is_lacking else ())

    def _counts_moves(self, name: str, start: object) -> bool:
        """Whether it is compared with the value that such a counter has on a full board."""
        full = 0 if start else self._script.game.size
        return any(
            name_of(node.left) == name and self._script.constants.of(node.comparators[0]) == {full}
            for node in self._script.source.nodes
            if isinstance(node, ast.Compare)
        )


def learned(script: Script, function: Function) -> list[str]:
    """The tables that a bot reads, and that other code fills with numbers or from a file."""
    source, scope = script.source, script.constants.scope_of
    inside = set(source.within(function))
    names = set()
    for node in source.enclosing.keys() - inside:
        match node:
            case ast.Assign([ast.Subscript()], ast.BinOp()) | ast.AugAssign(ast.Subscript()):
                names |= {name_of(each) for each in altered_by(node) if not scope(each)}
            case ast.AugAssign(table, _, ast.BinOp()) | ast.Attribute(table, "fit"):
                names.add(name_of(table))
            case ast.Assign([table], ast.Call(ast.Attribute(_, "load"))):
                names.add(name_of(table))
    return sorted(names & {name_of(e) for e in inside if not scope(e)} - {""})


def _consulted_by(node: ast.AST, source: Source) -> list[ast.expr]:
    """What may steer a move: a test, what a loop goes through, and what a search is given."""
    match node:
        case ast.If() | ast.IfExp() | ast.While():
            return [node.test]
        case ast.Compare():
            return [node]
        case ast.Return(ast.Attribute() as value):  # Such as a hash that its moves keep in step.
            return [value]
        case ast.For() | ast.comprehension():
            return [node.iter]
        case ast.Call() if any(map(source.searches, source.meant(node.func))):
            return [*node.args, *(each.value for each in node.keywords)]
    return []
