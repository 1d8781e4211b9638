"""Choosing among a program's functions, or declining to."""

import ast
from pathlib import Path

from tictable.audit._adapters.convention import Call, Convention
from tictable.audit._adapters.forms import STYLES
from tictable.audit._adapters.running import loaded
from tictable.audit._bots.bot import BotError, BotProfile, NoVerdictError
from tictable.audit._bots.job import Job
from tictable.audit._discovery.attempt import Attempt
from tictable.audit._discovery.candidates import candidates, is_a_player, programs_in
from tictable.audit._discovery.fits import Fit, Stage, refuse_if_verdicts_differ
from tictable.audit._discovery.rule_calls import with_rules
from tictable.audit._discovery.script import Script
from tictable.audit._discovery.sides import is_only_a_part
from tictable.audit._discovery.state import learned
from tictable.audit._scripts.loading import load_script, loaded_source, loading_code
from tictable.audit._scripts.names import DICE, role_of, sounds_like
from tictable.audit._scripts.source import Function, Source, calls_in, name_of, nodes_in

_NO_FUNCTION = (
    "No function in it seems to choose a move. If the game loop does that itself, move those "
    "lines into a function."
)


def discover(job: Job) -> BotProfile:
    """How to call the bot in a file or a folder. Raises BotError."""
    fit, adapter = _found_in(Path(job.script).expanduser().resolve(), job)
    found = fit.convention
    sentence = found.sentence(job.scope.table.rules)
    return BotProfile(sentence, True, adapter, found.plays, found.starts, fit.doubts)


def _found_in(path: Path, job: Job) -> tuple[Fit, str]:
    if not path.is_dir():
        script = Script(
            loaded(lambda: load_script(str(path))), loaded_source(), job.scope.table.rules
        )
        return _search(script.source, _candidates(script, job.name), path, job)
    (programs, broken), found, errors = programs_in(path), [], []
    if broken:  # It may be the real bot, beside an old version that would pass.
        loaded(lambda: load_script(str(broken[0])))  # That will say what is wrong.
    for source in programs:
        try:
            found.append(_search(source, candidates(source, source.functions), path, job))
        except BotError as error:
            errors.append(error)
    if not found:
        raise errors[0] if errors else NoVerdictError("No Python file there has a move function.")
    refuse_if_verdicts_differ([fit for fit, _ in found], found[0][1])
    return found[0]


def _candidates(script: Script, chosen: str) -> list[list[Function]]:
    """Of a file: those that it has by name, or else those of the modules that it imports."""
    source, (holder, _, name) = script.source, chosen.rpartition(".")
    own = [each for each in source.functions if script.has(each)]
    if not chosen:
        has_player = any(is_a_player(source, e) for each in candidates(source, own) for e in each)
        return candidates(source, own if has_player else source.functions)
    thing = getattr(script.module, holder, None)
    owner = holder and (thing if isinstance(thing, type) else type(thing)).__name__
    named = [each for each in own if each.name == name]
    named = [each for each in named if (each.owner or "") == owner] or ([] if holder else named)
    if not named:
        raise BotError(f"Its text does not define {chosen}.")
    return [named]


def _search(source: Source, groups: list[list[Function]], path: Path, job: Job) -> tuple[Fit, str]:
    attempts: list[Attempt] = []
    for group in groups:
        # No lesser guess takes a player's place, unless it calls that player, whatever its name.
        players = {each.function for each in attempts if is_a_player(source, each.function)}
        for function in group:
            inside = () if sounds_like("weak", str(function)) else source.reach(function.node)
            is_inner = any(e.fit and function in source.reach(e.function.node) for e in attempts)
            if players.issubset(inside) and not is_inner:
                attempts.append(Attempt(source, function, path, job))
        if any(each.fit for each in attempts):
            break
    fits = [(each, each.fit) for each in attempts if each.fit]
    fits = [(each, fit) for each, fit in fits if not fit.gives_values] or fits
    misses = [each for each in attempts if not each.fit]
    if fits:
        best, fit = fits[0]
        misses = [each for each in misses if _may_overrule(source, each, best.function, fit)]
    elif not job.name:
        misses = [e for e in misses if is_a_player(source, e.function) or e.miss.is_near]
    if misses:
        raise max(misses, key=lambda each: _closeness(source, each)).refusal()
    if not fits:
        blank = Convention("", STYLES["list"], Call("bot.FUNCTION(cells)", ("cells",)))
        loading = loading_code(str(next(iter(source.trees))), job.adapter_file)
        raise NoVerdictError(_NO_FUNCTION, blank.adapter(job.scope.table.rules, loading))
    adapter = best.text(with_rules(best.script, fit.convention, best.function))
    if fit.convention.is_blind_in(job.scope.table.rules):
        why = "has no parameter named order, so it cannot be told what will vanish."
        raise NoVerdictError(f"{best.function} {why}", adapter)
    if not job.name and (doubt := _doubt_about(best.script, best.function)):
        raise NoVerdictError(doubt, adapter)
    refuse_if_verdicts_differ([fit for _, fit in fits], adapter)
    return fit, adapter


def _closeness(source: Source, attempt: Attempt) -> tuple[int, ...]:
    """Any function can be called so as to do nothing, so one that takes a board counts for more."""
    function, miss = attempt.function, attempt.miss
    takes_board = "board" in map(role_of, function.parameters) and source.searches(function)
    return not source.waits(function.node), miss.is_near, takes_board, miss.stage


def _may_overrule(source: Source, attempt: Attempt, function: Function, fit: Fit) -> bool:
    """Whether a function that we cannot call is the real player, and may play differently."""
    rival, stage = attempt.function, attempt.miss.stage
    if rival in source.reach(function.node) or attempt.miss.is_near:
        return rival not in source.reach(function.node)
    if function not in source.reach(rival.node):  # With no name to go by, size is all we have.
        is_larger = len(source.within(rival)) > len(source.within(function))
        return (
            is_larger
            and Stage.NO_BOARD < stage <= Stage.CRASHES
            and not is_a_player(source, function)
        )
    names = set(map(name_of, nodes := nodes_in(rival.node)))
    returned = (e.value for e in nodes if isinstance(e, ast.Return) and e.value)
    moves = [e for e in returned if not isinstance(e, ast.Constant) or type(e.value) is int]
    sets = [name_of(e) for e in nodes if isinstance(getattr(e, "ctx", None), ast.Store)]
    forks = any(isinstance(e, ast.IfExp) or sets.count(name_of(e) or ".") > 1 for e in moves)
    has_own = bool(names & {*DICE, "choice"}) or len(moves) > 1
    has_own |= forks and stage > Stage.NO_BOARD  # One that takes no board plays whole games.
    is_broken = bool(moves) and stage is Stage.CRASHES and not rival.owner
    chooses = fit.gives_values and sounds_like("mover", rival.name)
    tests = (
        e
        for e in nodes
        if isinstance(e, ast.Match) or (isinstance(e, ast.Compare) and ast.Eq in map(type, e.ops))
    )
    has_levels = any(role_of(name_of(e)) == "level" for test in tests for e in nodes_in(test))
    return (has_own and not has_levels) or is_broken or chooses


def _doubt_about(script: Script, function: Function) -> str | None:
    """Why a function that fits may still not be the player whom the program's user meets."""
    source, remedy = script.source, "name this one: FILE.py:FUNCTION."
    if not source.searches(function) and (tables := learned(script, function)):
        return f"It seems to learn {tables[0]}, and an untrained player would be another bot."
    if is_only_a_part(script, function):
        return (
            f"Its game asks {function} only by chance, in some turns or as a last resort. Move "
            f"the whole choice into one function, or {remedy}"
        )
    calls = source.own_calls(function)
    if calls and not any(map(function.accepts, calls)):
        return f"Line {calls[0].lineno} calls {function} with the wrong number of arguments."
    used = (each for group in candidates(source, list(source.used)) for each in group)
    made = {name_of(call.func) for game in source.games for call in calls_in(game.node)}
    twins = (e for e in source.functions if e.name == function.name and is_a_player(source, e))
    is_another_made = any(e.owner in made and not sounds_like("weak", str(e)) for e in twins)
    is_left_over = source.has_game and function not in source.used
    is_left_over |= is_another_made and function.owner not in made
    if is_left_over and any(is_a_player(source, each) for each in used):
        return f"Its game never calls {function} for its move. To audit it all the same, {remedy}"
    return None
