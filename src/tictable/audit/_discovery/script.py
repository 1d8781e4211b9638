"""A loaded script: its text, its objects, and what they show of its boards and its signs."""

import ast
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from enum import EnumType
from functools import cached_property
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from types import ModuleType
from typing import Any

from tictable._rules.game import Game
from tictable.audit._adapters.convention import Call
from tictable.audit._adapters.forms import STYLES, Form, cells_of, code_of
from tictable.audit._discovery.limit import limited
from tictable.audit._scripts.constants import UNKNOWN, Constants, assignments_by, only
from tictable.audit._scripts.loading import loaded_modules
from tictable.audit._scripts.names import MARK_ROLES, role_of, sounds_like
from tictable.audit._scripts.source import Function, Source, calls_in, name_of

#: X's sign and O's.
_USUAL_MARKS: list[tuple[Any, Any]] = [
    *(("X", "O"), ("x", "o"), ("X", "0"), ("x", "0"), ("❌", "⭕")),
    *((1, -1), (1, 2), ("1", "2"), (1, 0), (3, 5)),
]
_USUAL_BLANKS = (" ", None, "", 0, "-", "_", ".")
#: An expression that calls nothing but these is harmless to evaluate.
_MAKERS = {"range", "list", "tuple", "dict", "str", "fromkeys", "join"}
_MAKERS |= {"zeros", "ones", "full", "array", "copy", "deepcopy"}
_SQUARE_SIZES = {9: "3x3", 16: "4x4", 25: "5x5k4"}


class Script:
    def __init__(self, module: ModuleType, source: Source, game: Game, holder: str = "") -> None:
        self.module, self.source, self.game = module, source, game
        self.constants, self._modules = Constants(source), loaded_modules()
        #: An object of the script's own, if the user has named a method of one.
        self.instance = "" if isinstance(getattr(module, holder, None), type) else holder

    def has(self, function: Function) -> bool:
        """Whether the script itself defines or imports a function, or its class."""
        return hasattr(self.module, function.owner or function.name)

    def module_of(self, file: Path) -> tuple[Call, dict[str, Any]]:
        """How an adapter gets at the globals of one of the files, and what they are once loaded."""
        module = self._modules.get(file, self.module)
        if str(file) == self.module.__file__ or module is self.module:
            return Call("bot"), vars(self.module)
        return Call(f'import_module("{module.__name__}")', ("import_module",)), vars(module)

    @cached_property
    def boards(self) -> list[tuple[str, Any]]:
        """What may be its empty board, with the name that it is given."""
        found = list(vars(self.module).items())
        found += [each for owner in self.source.classes for each in self._fresh(owner).items()]
        for node in self.source.nodes:
            pairs = [(name_of(target), value) for target, value in assignments_by(node)]
            if isinstance(node, ast.Return) and node.value:
                pairs = [("", node.value)]
            elif isinstance(node, ast.Call):
                pairs = [("", each) for each in node.args if isinstance(each, ast.List)]
            found += [(name, self._evaluated(value)) for name, value in pairs]
        return [
            (name, value)
            for name, value in found
            if isinstance(value, list | tuple | dict | str) or type(value).__name__ == "ndarray"
            if not name.endswith("__") and not sounds_like("widget", name)
        ]

    def _fresh(self, owner: str) -> dict[str, Any]:
        """The attributes of a new object, however it builds them. An unknown argument is a size."""
        source, maker = self.source, self.source.constructor(owner)
        if maker and not source.waits(maker.node) and not source.goes_outside(maker):
            needed = (name for name, default in maker.parameters.items() if not default)
            given = (only(self.constants.passed(maker, name)) for name in needed)
            with suppress(BaseException), limited(1):
                kind = self.module_of(source.nodes[source.classes[owner]])[1][owner]
                made = kind(*(self.game.cols if each is UNKNOWN else each for each in given))
                return {name.removeprefix(f"_{owner}"): it for name, it in vars(made).items()}
        return {}

    def _evaluated(self, node: ast.expr, is_returned: bool = False) -> Any:
        if isinstance(node, ast.Call) and not is_returned:  # Such as `make_board()`.
            for function in self.source.meant(node.func):
                last = function.node.body[-1]
                if isinstance(last, ast.Return) and last.value:
                    return self._evaluated(last.value, is_returned=True)
        if all(name_of(call.func) in _MAKERS for call in calls_in(node)):
            with suppress(Exception):
                code = compile(ast.Expression(node), "<board>", "eval")
                return eval(code, self._known | vars(self.module))
        return None

    @cached_property
    def _known(self) -> dict[str, Any]:
        """Names with one value, for expressions such as ``[self.empty] * size``."""
        values = {name: only(self.constants.shared(name)) for name in [*self.constants.assignments]}
        known = {name: value for name, value in values.items() if value is not UNKNOWN}
        # The board may be made in a file that the bot's own does not import.
        uses_numpy = "np" in map(name_of, self.source.nodes) and find_spec("numpy")
        numpy = import_module("numpy") if uses_numpy else None
        return known | {"self": type("Self", (), known), "np": numpy}

    def other_game(self) -> str | None:
        """The game that its board is for, if that is plainly not this one."""
        named = [value for name, value in self.boards if role_of(name) == "board"]
        if any(_blank_form(value, self.game.size) for value in named):
            return None
        sizes = _SQUARE_SIZES.items()
        return next((game for n, game in sizes for each in named if _blank_form(each, n)), None)

    def board_names(self, form: Form) -> set[str]:
        """The variables and attributes that hold a board of this form."""
        holding = {
            name
            for name, value in self.boards
            if (blank := _blank_form(value, self.game.size))
            and (blank.layout, blank.empty, blank.numbers)
            == (form.layout, form.empty, form.numbers)
        }
        return holding - {""} or {"board"}

    def own_forms(self, is_named_board: bool = True) -> list[Form]:
        """Those of its own empty boards."""
        boards = [
            each for name, each in self.boards if (role_of(name) == "board") == is_named_board
        ]
        blanks = [_blank_form(board, self.game.size) for board in boards]
        return self._with_marks([blank for blank in blanks if blank])

    def forms(self, function: Function) -> Iterator[list[Form]]:
        """In groups, the best evidence first: its own, then usual ones whose blank it mentions."""
        if "observation" in map(role_of, function.parameters):
            yield [STYLES["flat"]]
        yield self.own_forms()
        yield self.own_forms(is_named_board=False)
        if self.own_forms():
            yield [STYLES["string"]]  # For a function that was written for the audit.
            return
        layouts = ["flat", "rows", "string"]
        if any(name in vars(self.module) for name in ("np", "numpy")):
            layouts += ["array", "flat array"]
        blanks = [blank for blank in _USUAL_BLANKS if blank in self._used_as_signs]
        blanks = blanks or [each for each in _USUAL_BLANKS if each in self._mentioned | {None}]
        usual = [Form(layout, None, None, blank) for blank in blanks for layout in layouts]
        yield list(dict.fromkeys([*self._with_marks(usual), STYLES["string"], STYLES["flat"]]))
        yield self._with_marks([Form("padded", None, None, e, extras=(e,)) for e in blanks])

    def with_signs(self, form: Form, written: Sequence[object]) -> list[Form]:
        """With the two signs that it was seen to write, unless it plainly has the form's own."""
        signs = [sign for sign in written if type(sign) in (str, int) and sign != form.empty]
        foreign = list(dict.fromkeys(sign for sign in signs if sign not in (form.x, form.o)))
        pair = foreign if len(foreign) == 2 else list(dict.fromkeys(signs))
        if len(pair) != 2 or {form.x, form.o} <= self._used_as_signs:
            return []
        return [form._replace(x=x, o=o) for x, o in (pair, pair[::-1]) if not is_letter(o)]

    def _with_marks(self, blanks: list[Form]) -> list[Form]:
        forms = []
        for blank in dict.fromkeys(blanks):
            sign = blank.numbers[0] if blank.numbers else blank.empty
            pairs = [pair for pair in self._marks(sign) if blank.empty not in pair]
            if blank.layout == "string":
                pairs = [pair for pair in pairs if isinstance(pair[0], str) and sign]
            forms += [blank._replace(x=x, o=o) for x, o in pairs]
        return forms

    def _marks(self, blank: object) -> list[tuple[Any, Any]]:
        """The pairs of signs that may go with a blank. Numbers come both ways round."""
        for value in vars(self.module).values():
            if isinstance(value, EnumType) and (blank is None or isinstance(blank, value)):
                everyone: list[Any] = list(value)
                members = [each for each in everyone if each is not blank]
                if len(members) == 2:
                    return [tuple(sorted(members, key=lambda each: "x" not in each.name.lower()))]
        names = vars(self.module)
        for x, o in (("X", "O"), ("PLAYER_X", "PLAYER_O")):
            if all(type(names.get(name)) in (str, int) for name in (x, o)):
                return [(names[x], names[o])]
        named = [self.named_sign("theirs"), self.named_sign("mine")]
        are_known = UNKNOWN not in named and named[0] != named[1]
        usual = _USUAL_MARKS + ([tuple(named)] if are_known else [])
        if {"O", "o"} & self._used_as_signs:  # Then a zero among its signs is a slip.
            usual = [pair for pair in usual if pair[1] != "0"]
        kind = str if isinstance(blank, str) else object
        usual = [pair for pair in usual if blank not in pair and isinstance(pair[0], kind)]
        pairs = [pair for pair in usual if set(pair) <= self._used_as_signs]
        pairs = pairs or [pair for pair in usual if set(pair) <= self._mentioned][:3] or usual[:1]
        pairs = list({frozenset(pair): pair for pair in reversed(pairs)}.values())[::-1]
        return [
            each
            for pair in pairs
            for each in ([pair] if is_letter(pair[0]) else [pair, pair[::-1]])
        ]

    def named_sign(self, role: str) -> object:
        """The value of a constant such as ``AI = "O"``, or UNKNOWN."""
        names = [name for name in [*self.constants.assignments] if role_of(name) == role]
        values = [only(self.constants.shared(name)) for name in names]
        return only({value for value in values if type(value) in (str, int)})

    @cached_property
    def _mentioned(self) -> set[object]:
        kinds = (ast.Constant, ast.UnaryOp)
        nodes = [node for node in self.source.nodes if isinstance(node, kinds)]
        return {value for node in nodes for value in self.constants.of(node)}

    @cached_property
    def _used_as_signs(self) -> set[object]:
        """The constants that it puts in a square, compares with one, or calls a mark."""
        nodes: list[ast.AST] = []
        for node in self.source.nodes:
            sides: list[ast.expr] = [side for pair in assignments_by(node) for side in pair]
            if isinstance(node, ast.Compare):
                sides = [node.left, *node.comparators]
            if any(
                isinstance(e, ast.Subscript) or role_of(name_of(e)) in MARK_ROLES for e in sides
            ):
                nodes += sides
        return {value for node in nodes for value in self.constants.of(node)}


def is_letter(sign: object) -> bool:
    """Whether a sign says by itself that it is X's."""
    return code_of(sign).strip('"').rpartition(".")[2] in ("X", "x", "❌")


def _blank_form(value: Any, size: int) -> Form | None:
    """The form, but for its marks, of which this is the empty board or nearly so."""
    cells = cells_of(value) if getattr(value, "ndim", 1) else []
    extras: tuple[Any, ...] = ()
    is_nested = len(cells) != len(value) if cells else False
    if isinstance(value, dict):
        layout, extras = "dict", tuple(value)
    elif isinstance(value, str):
        layout = "string"
    elif isinstance(value, tuple):
        layout = "tuples" if is_nested else "tuple"
    elif isinstance(value, list):
        layout = "rows" if is_nested else "flat"
    else:
        layout = "array" if is_nested else "flat array"
    if layout == "flat" and len(cells) == size + 1:
        layout, extras, cells = "padded", (cells[0],), cells[1:]
    if len(cells) != size or "EMPTY" in map(code_of, [*cells, *extras]):
        return None
    with suppress(TypeError):  # Its cells may be lists.
        blank, count = Counter(cells).most_common(1)[0]
        if count >= size - (layout != "string") and len(str(blank).strip()) < 20:
            return Form(layout, None, None, blank, extras=extras)
    if any(list(map(str, cells)) == list(map(str, range(n, n + size))) for n in (0, 1)):
        return Form(layout, None, None, None, tuple(cells), extras)
    return None
