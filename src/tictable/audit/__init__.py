"""Find every mistake in a tic-tac-toe bot. docs/audit.md is the guide.

>>> from tictable.audit import audit
>>> report = audit(lambda board: board.index("."))
>>> report.beatable, report.faults["blunder"]
(True, 1869)
"""

from tictable.audit._adapters.forms import changed_square
from tictable.audit._audit import audit
from tictable.audit._bots.bot import BotError
from tictable.audit._findings.games import LosingGame
from tictable.audit._reports.report import Report
from tictable.audit._scripts.loading import load_script

__all__ = ["BotError", "LosingGame", "Report", "audit", "changed_square", "load_script"]
