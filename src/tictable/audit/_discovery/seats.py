"""Whether a game lets its bot go first, second or either, going by its text."""

import ast
from collections.abc import Iterator
from itertools import takewhile

from tictable.audit._discovery.script import Script
from tictable.audit._scripts.constants import UNKNOWN, only
from tictable.audit._scripts.names import DICE
from tictable.audit._scripts.source import Function, Source, calls_in, name_of, nodes_in

_BOTH = {"first", "second"}


def seats_offered(script: Script, function: Function) -> set[str]:
    """Of `first` and `second`, those that are plain; and `maybe` if both may be."""
    source, seats = script.source, set()
    paths = list(_paths_to(source, function))
    loops = [_loop_round(source, path[-1]) for path in paths]
    for path, loop in zip(paths, loops, strict=True):
        later = [each for each in loops if each and each.lineno > path[-1].lineno]
        later = [e for e in later if source.enclosing.get(e) == source.enclosing.get(path[-1])]
        if later and (not loop or later[0] in nodes_in(loop)):  # It moves before the game's loop.
            guards = [each for each, _ in source.guards(path[-1])]
            return {"first"} if all(later[0] in nodes_in(each) for each in guards) else _BOTH
        seats |= _seats_in(script, path, loop) if loop else set()
    # In a window, a second handler that asks the bot is most often the one for a new game.
    callers = {source.enclosing.get(path[-1]) for path in paths}
    beside = {(each.file, each.owner) for each in callers if each}
    is_in_handlers = source.has_game and not any(loops)
    return {"maybe"} if is_in_handlers and len(callers) > len(beside) > 0 else seats


def _paths_to(source: Source, function: Function) -> Iterator[list[ast.Call]]:
    """Each call of a function, then the calls that lead to that one, as far as a game's loop."""
    for call in source.own_calls(function):
        caller = None if _loop_round(source, call) else source.enclosing.get(call)
        outer = list(_paths_to(source, caller)) if caller and not source.waits(caller.node) else []
        yield from ([call, *path] for path in outer or [[]])


def _loop_round(source: Source, node: ast.AST) -> ast.While | ast.For | None:
    loops = (each for each in source.around(node) if isinstance(each, ast.While | ast.For))
    return next(filter(source.waits, loops), None)


def _seats_in(script: Script, path: list[ast.Call], loop: ast.While | ast.For) -> set[str]:
    """By what its tests come to when the loop begins, or else by who is asked first in it."""
    source, constants = script.source, script.constants
    playing = {*nodes_in(loop), *(e for each in source.reach(loop) for e in nodes_in(each.node))}

    def opening(node: ast.AST) -> set[object]:
        """What a variable holds as the loop begins. Chance or a person gives it two values."""
        pairs = (each for each in constants.assignments[name_of(node)] if each[0] not in playing)
        values = [v for p, v in pairs if v and constants.scope_of(p) == constants.scope_of(node)]
        code = [e for v in values for e in (v, *(each.node for each in source.reach(v)))]
        names = {name_of(e) for each in code for e in nodes_in(each)}
        if name_of(node) and (names & {*DICE, "choice"} or any(map(source.waits, code))):
            return {*_BOTH}
        found = {each for value in values for each in constants.of(value)} - {None}
        return found if found and name_of(node) else constants.of(node)

    outcomes = set()
    guards = [each for call in path for each in source.guards(call) if each[0] in playing]
    for test, must_hold in (part for guard, holds in guards for part in _parts(guard.test, holds)):
        names = [each for each in nodes_in(test) if name_of(each) not in ("", "self")]
        places = (place for each in names for place, _ in constants.assignments[name_of(each)])
        if playing.isdisjoint(places) or calls_in(test):
            continue  # It does not say whose turn it is.
        for each in (each for each in names if len(opening(each) - {UNKNOWN}) > 1):
            # Two objects' attributes of one name look like one that has two values.
            return _BOTH if isinstance(each, ast.Name) or opening(each) == _BOTH else {"maybe"}
        given = (e for e in names if name_of(e) in getattr(constants.scope_of(e), "parameters", ()))
        if any(UNKNOWN in opening(each) for each in given):  # Its caller says who starts.
            return {"maybe"}
        match test:
            case ast.Compare(left, [ast.Eq() | ast.NotEq() as op], [right]):
                if UNKNOWN not in (pair := (only(opening(left)), only(opening(right)))):
                    outcomes.add(((pair[0] == pair[1]) == isinstance(op, ast.Eq)) == must_hold)
            case ast.Name() | ast.Attribute() if only(opening(test)) is (not must_hold):
                return {"second"}
    around = source.around(path[-1])
    blocks = map(source.block_of, around[: around.index(loop)])
    earlier = [e for block in blocks for e in takewhile(lambda each: each not in around, block)]
    if any(map(source.waits, [*earlier, loop.iter] if isinstance(loop, ast.For) else earlier)):
        return {"maybe" if outcomes == {True} else "second"}
    return {"first" if all(outcomes) else "second"} if outcomes or not guards else set()


def _parts(test: ast.expr, must_hold: bool) -> list[tuple[ast.expr, bool]]:
    """The simple tests that must each hold, or each fail."""
    if isinstance(test, ast.UnaryOp) and isinstance(test.op, ast.Not):
        return _parts(test.operand, not must_hold)
    if isinstance(test, ast.BoolOp) and isinstance(test.op, ast.And) == must_hold:
        return [part for each in test.values for part in _parts(each, must_hold)]
    return [(test, must_hold)]
