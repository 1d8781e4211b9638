"""Sorting a bot's answers into faults, asymmetries and rates."""

from collections import defaultdict
from functools import cached_property

from tictable.audit._findings.answers import KINDS, Answer, Question
from tictable.audit._findings.causes import likely_causes
from tictable.audit._findings.games import Rates, best_rates, bot_rates, own_games
from tictable.audit._findings.survey import Survey


class Analysis:
    """Everything that a survey shows. Lists of answers have the simplest first."""

    def __init__(self, survey: Survey) -> None:
        self.survey = survey
        self.reached, self.losing_game = own_games(survey)
        self.faults: dict[str, list[Answer]] = {kind: [] for kind in KINDS}
        for answers in survey.answers.values():
            # A position that is asked several times counts once for each kind of fault.
            for kind in {answer.kind for answer in answers} - {"best"}:
                self.faults[kind].append(next(each for each in answers if each.kind == kind))
        for answers in self.faults.values():
            answers.sort(key=_simplicity)
        self.asymmetries = self._asymmetries()
        self.varies = any(
            len({answer.move for answer in answers}) > 1 for answers in survey.answers.values()
        )
        self.causes = likely_causes(survey)

    def split(self, kind: str) -> tuple[list[Answer], list[Answer]]:
        """The faults of a kind in the bot's own games, and those elsewhere."""
        own = [answer for answer in self.faults[kind] if answer.question in self.reached]
        return own, [answer for answer in self.faults[kind] if answer.question not in self.reached]

    @cached_property
    def rates(self) -> list[tuple[str, str, Rates, Rates]]:
        """Who starts, the bot's mark, its rates and the best. Empty unless all was asked."""
        survey = self.survey
        return [
            (first, bot, bot_rates(survey, first, bot), best_rates(survey, first, bot))
            for first, bot in (survey.scope.pairings() if survey.is_complete else [])
        ]

    def _asymmetries(self) -> list[tuple[Answer, Answer]]:
        """A right and a wrong answer from each class of symmetric positions that has both."""
        game = self.survey.game
        classes: dict[object, dict[bool, Answer]] = defaultdict(dict)
        for (board, turn), answers in sorted(self.survey.answers.items(), reverse=True):
            shown = next((answer for answer in answers if answer.kind != "best"), answers[0])
            key = game.canonical(game.position_of(board, turn)[0]), turn
            classes[key].setdefault(shown.kind == "best", shown)
        pairs = [(pair[True], pair[False]) for pair in classes.values() if len(pair) == 2]
        return sorted(pairs, key=lambda pair: (KINDS.index(pair[1].kind), _simplicity(pair[1])))


def _simplicity(answer: Answer) -> tuple[int, int, Question]:
    """Faults that show soonest come first, then those with the fewest marks."""
    return answer.shows_in, -answer.position.board.count("."), answer.question
