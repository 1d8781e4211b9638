"""Running an audit on a bot that can be asked."""

from contextlib import closing

from tictable._analysis.table import Table
from tictable._progress import Progress
from tictable.audit._bots.bot import Bot, Introduction
from tictable.audit._bots.file_bot import FileBot
from tictable.audit._findings.analysis import Analysis
from tictable.audit._findings.games import own_games
from tictable.audit._findings.steadiness import Steadiness, examine
from tictable.audit._findings.survey import Scope, Survey
from tictable.audit._findings.values import Follower, valuing_of
from tictable.audit._reports.report import Report


def run_audit(
    bot: Bot,
    table: Table,
    scope: Scope,
    progress: Progress,
    introduction: Introduction | None = None,
) -> Report:
    """Without an introduction, a Python file gives its own."""
    with closing(bot):
        bot.start()
        survey = Survey(table, scope.completed())
        survey.run(bot, progress)
        if not introduction:
            introduction = bot.introduction() if isinstance(bot, FileBot) else Introduction("")

        follower = None
        if valuing := valuing_of(survey.all_answers()):
            follower, survey = Follower(bot, table, valuing), Survey(table, survey.scope)
            survey.run(follower, progress)
            steadiness = Steadiness("steady", own_games(survey)[1])
        else:
            steadiness = examine(survey, bot, introduction.techniques)
        rules = bot.check_rules() if isinstance(bot, FileBot) and not survey.stopped_because else []
    return Report(Analysis(survey, introduction, steadiness, rules, follower))
