"""Pages that stand alone, to hand to a bot's author. Jinja escapes all text in them."""

from jinja2 import Environment, PackageLoader, StrictUndefined

from tictable.audit._bots.bot import BotError, printable
from tictable.audit._reports import examples, words
from tictable.audit._reports.report import Report

_TEMPLATES = Environment(
    loader=PackageLoader(__name__),
    autoescape=True,
    trim_blocks=True,
    undefined=StrictUndefined,
    finalize=lambda value: printable(value) if type(value) is str else value,
)


def page(template: str, title: str, **values: object) -> str:
    return _TEMPLATES.get_template(template).render(title=title, words=words, **values)


def page_of(name: str, result: Report | BotError) -> str:
    if isinstance(result, BotError):
        return page("failure.html", f"Audit of {name}", message=str(result))
    return page("report.html", f"Audit of {name}", analysis=result._analysis, pictures=examples)
