"""Which marks a bot plays, and who starts. How well it plays never decides this."""

import ast
from collections.abc import Iterator
from itertools import starmap
from typing import Any, NamedTuple

from tictable._rules.position import OTHER, Mark
from tictable.audit._adapters.convention import Convention
from tictable.audit._adapters.forms import Form
from tictable.audit._discovery.script import Script
from tictable.audit._discovery.seats import seats_offered
from tictable.audit._scripts.constants import UNKNOWN, assignments_by, only
from tictable.audit._scripts.names import DICE, role_of, sounds_like
from tictable.audit._scripts.source import Function, calls_in, name_of, nodes_in


class Sides(NamedTuple):
    plays: str
    starts: str
    #: Those of `plays` and `starts` that are "both" only for want of evidence.
    doubts: tuple[str, ...] = ()


def sides_of(
    script: Script, function: Function, guess: Convention, tried: dict[Mark, Mark], places: bool
) -> Sides:
    """``tried`` has, for each turn, the mark that the bot was seen to put on the board first.

    If it ``places`` its mark, that is the one that it left there.
    """
    form, own_signs = guess.form, set(guess.call.own_signs)
    marks: dict[object, Mark] = {form.x: "X", form.o: "O"}
    has_game = script.source.has_game
    follows_turn = tried == {"X": "X", "O": "O"}
    evidence = []
    if has_game:
        placed = list(_placed_by_game(script, function, marks))
        signs = {sign for each in placed for sign in script.constants.of(each)}
        if signs == marks.keys() and all(role_of(name_of(each)) == "mine" for each in placed):
            return Sides("both", "X")  # The person chooses a mark, and the bot gets the other.
        evidence += [only(own_signs), only(signs)]
        evidence.append(only(set(_turns_when_called(script, function, marks))))
    if not follows_turn:
        evidence.append(script.named_sign("mine"))
    known = [marks[sign] for sign in evidence if sign in marks]
    # A search tries its own mark first, but a set of rules may begin by blocking.
    trials_tell = script.source.searches(function) or places or not has_game
    # One that is told its mark, and was seen at only one turn, may well follow the turn.
    is_not_told = len(tried) == 2 or "mine" not in guess.call.uses
    if trials_tell and len(set(tried.values())) == 1 and is_not_told:
        known += tried.values()
    if not known:
        is_called = has_game and bool(script.source.own_calls(function))
        is_sure = len(set(tried.values())) == 2 and (not is_called or own_signs == marks.keys())
        return Sides("both", "X", () if is_sure else ("plays",))

    mark = known[0]
    seats = seats_offered(script, function)
    if seats - {"first", "second"}:
        return Sides(mark, "both", ("starts",))
    if seats:
        return Sides(mark, "both" if len(seats) > 1 else mark if "first" in seats else OTHER[mark])
    return Sides("O", "X") if mark == "O" else Sides("X", "both", ("starts",))


def opens_for_it(script: Script, function: Function, form: Form, first: Mark, mark: Mark) -> bool:
    """Whether the game has a first move written down, such as ``board[1][1] = "X"``."""
    source = script.source
    inside = set(source.within(function))
    if first != mark:  # Then only what comes before the game's loop can be an opening.
        loops = (each for each in source.nodes if isinstance(each, ast.While))
        inside |= {e for loop in loops for e in nodes_in(loop) if source.guards(e)}
    return source.has_game and any(
        isinstance(target, ast.Subscript)
        and len(names := [e for e in nodes_in(target) if name_of(e) not in ("", "self")]) == 1
        and name_of(names[0]) in script.board_names(form)
        and script.constants.of(value) == {form.signs[mark]}
        for node in source.nodes
        if node not in inside
        for target, value in assignments_by(node)
    )


def is_only_a_part(script: Script, function: Function) -> bool:
    """Whether every call is under a test such as ``random() < 0.7`` or ``move is None``.

    Or beside another way to move, under a test of a counter, such as ``if turns == 1``.
    """
    source, calls = script.source, script.source.own_calls(function)
    pairs = (pair for node in source.nodes for pair in assignments_by(node))
    results = {name_of(target) for target, value in pairs if value in calls} - {""}
    counters = {name_of(e.target) for e in source.nodes if isinstance(e, ast.AugAssign)} - {""}

    def is_a_part(guard: Any, is_then: bool) -> bool:
        names = set(map(name_of, nodes_in(guard.test)))
        own, other = (guard.body, guard.orelse) if is_then else (guard.orelse, guard.body)
        own, other = (each if isinstance(each, list) else [each] for each in (own, other))
        others = {name_of(call.func) for each in other for call in calls_in(each)}
        has_rival = any(sounds_like("mover", each) or each in (*DICE, "choice") for each in others)
        # A branch that waits would be a whole turn or game.
        if names & counters and has_rival and not source.waits(guard):
            return function.name not in others
        return bool(names & {*DICE, *results}) and not any(map(source.waits, own))

    return bool(calls) and all(any(starmap(is_a_part, source.guards(call))) for call in calls)


def _placed_by_game(
    script: Script, function: Function, signs: dict[object, Mark]
) -> Iterator[ast.expr]:
    """What the game puts on the board just after it has asked the bot."""
    for call in script.source.own_calls(function):
        statement = next(each for each in script.source.around(call) if isinstance(each, ast.stmt))
        block = script.source.block_of(statement)
        after = [] if hasattr(statement, "body") else block[block.index(statement) :][:3]
        yield from [e for e in _put_on_board(after) if script.constants.of(e) & signs.keys()][:1]


def _turns_when_called(
    script: Script, function: Function, signs: dict[object, Mark]
) -> Iterator[object]:
    """For each call, the sign in the test that guards it, such as ``if turn == "O":``."""
    for call in script.source.own_calls(function):
        found: object = UNKNOWN
        for guard, is_then in reversed(script.source.guards(call, ast.While)):
            match guard.test:  # The innermost comes last.
                case ast.Compare(left, [ast.Eq()], [right]) if role_of(name_of(left)) == "mover":
                    # A number may only count the players, and be nobody's sign.
                    if isinstance(sign := only(script.constants.of(right)), str) and sign in signs:
                        found = sign if is_then else only(signs.keys() - {sign})
        yield found


def _put_on_board(statements: list[ast.stmt]) -> Iterator[ast.expr]:
    for node in (each for statement in statements for each in nodes_in(statement)):
        yield from (value for to, value in assignments_by(node) if isinstance(to, ast.Subscript))
        call = node.value if isinstance(node, ast.Expr) else None
        if isinstance(call, ast.Call) and sounds_like("placer", name_of(call.func)):
            yield from call.args
