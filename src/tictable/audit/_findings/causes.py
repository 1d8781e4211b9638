"""Likely causes, where the faults form a clear pattern; and otherwise what was seen."""

from collections.abc import Sequence

from tictable._text import counted
from tictable.audit._bots.bot import RuleCheck
from tictable.audit._findings.answers import Answer
from tictable.audit._findings.diagnosis import diagnose
from tictable.audit._findings.patterns import (
    Cause,
    constant_answer,
    failing_side,
    missing_move,
    slowness,
    wrong_adapter,
)
from tictable.audit._findings.steadiness import Behaviour, may_store_bounds
from tictable.audit._findings.survey import Survey

#: The faults of a search that a wrong rules function also brings about.
_FROM_RULES = ("missing_line", "full_before_line", "ignores_opponent_lines", "no_draw_case")


def likely_causes(survey: Survey, rules: Sequence[RuleCheck], behaviour: Behaviour) -> list[Cause]:
    answers = survey.all_answers()
    stuck = [answer for answer in answers if answer.move is None]
    causes: list[Cause | None] = [wrong_adapter(survey.game, answers) or constant_answer(answers)]
    if not causes[0]:  # Which would explain everything else.
        side = failing_side(answers)
        search = _search(survey, answers, behaviour)
        explains_both = search and not search.code.endswith("_depth")
        one_side = side.cause() if side and not explains_both else None
        if side and not search:
            there = _search(survey, side.answers, behaviour)
            # Taking any free square is just what a bot does with a mark that it was not meant for.
            if there and there.code != "fixed_square":
                search = there._replace(text=f"{side.words.capitalize()} {side.mark}: {there.text}")
        wrong_rules = _wrong_rules(rules)
        if wrong_rules and search and search.code not in (*_FROM_RULES, "ignores_depth"):
            search = None
        no_move = None if search and search.code == "no_draw_case" else missing_move(answers, stuck)
        causes = [wrong_rules, one_side, search, None if one_side else no_move, slowness(stuck)]
    if changed := sum(answer.reply.changed_board for answer in answers):
        text = (
            f"It changed the board that it was given, in {counted(changed, 'call')}. Here each "
            "call gets a fresh one; in a real game, undo each trial move or work on a copy."
        )
        causes.append(Cause("changes_board", text))
    return [cause for cause in causes if cause]


def observation(survey: Survey) -> str | None:
    """What its mistakes have in common, for when no cause is known."""
    answers = survey.all_answers()
    # A position that was asked several times counts once, as in the table of faults.
    blunders = {answer.question: answer for answer in answers if answer.kind == "blunder"}.values()
    if not blunders:
        is_slow = any(answer.kind in ("slow_win", "fast_loss") for answer in answers)
        return "It never throws a result away, but is not always the quickest." if is_slow else None
    soonest = min(answer.shows_in for answer in blunders)
    if soonest > 2 and survey.game.can_repeat:  # No search reaches the end of such a game.
        return (
            f"Of its {counted(len(blunders), 'blunder')}, none shows in under {soonest} moves. "
            "It may not search deeply enough."
        )
    wins = sum(
        answer.position.plies == 1 and answer.position.outcome == "win" for answer in blunders
    )
    blocks = sum(answer.shows_in == 2 for answer in blunders)
    return (
        f"Of its {counted(len(blunders), 'blunder')}, {wins:,} pass up a win at once, {blocks:,} "
        f"allow a loss at once, and {len(blunders) - wins - blocks:,} show only later."
    )


def _wrong_rules(rules: Sequence[RuleCheck]) -> Cause | None:
    """The other rules are usually built on the test for a win, so that comes first."""
    wrong = next((check for check in rules if check.wrong), None)
    if not wrong:
        return None
    text = f"Its function {wrong.function} is wrong on {counted(wrong.wrong, 'board')}."
    return Cause("wrong_rule", f"{text} Mend that first: no search is better than its rules.")


def _search(survey: Survey, answers: list[Answer], behaviour: Behaviour) -> Cause | None:
    """A fault in the search itself."""
    techniques = survey.techniques()
    if suspect := diagnose(survey.game, answers, techniques, behaviour != "steady"):
        return Cause(suspect.code, suspect.advice)
    blunders = any(answer.kind == "blunder" for answer in answers)
    if blunders and behaviour in ("history", "varies") and may_store_bounds(techniques):
        text = (
            "It prunes and remembers positions, and what it was asked before changes its answers. "
            "It may be storing pruned scores, which are only bounds. Store with each whether it "
            "is exact, a lower bound or an upper bound."
        )
        return Cause("cached_bounds", text)
    return None
