"""An audit's report as one page, to hand to the bot's author."""

from collections.abc import Iterator

from tictable.audit._findings.analysis import Analysis
from tictable.audit._findings.games import LosingGame
from tictable.audit._reports import words
from tictable.audit._reports.examples import examples, frames
from tictable.audit._reports.html import Html, document, drawing, table, tag
from tictable.audit._scope import seat_in

_TONES = {"unbeatable": "good", "right_values": "good", "no_loss_found": "", "too_slow": ""}


def report_page(name: str, analysis: Analysis) -> str:
    sections = (_verdict, _examples, _counts, _rates, _adapter)
    return document(f"Audit of {name}", [part for each in sections for part in each(analysis)])


def failure_page(name: str, message: str) -> str:
    heading = tag("p", tag("strong", "NO VERDICT."), " The bot could not be audited.")
    card = tag("div", heading, class_="card verdict")
    return document(f"Audit of {name}", [card, tag("h2", "Why"), tag("pre", message)])


def _verdict(analysis: Analysis) -> Iterator[Html]:
    yield tag("small", words.convention(analysis))
    first, *rest = words.verdict(analysis)
    lines = [tag("p", tag("strong", first)), *(tag("p", line) for line in rest)]
    yield tag("div", *lines, class_=f"card verdict {_TONES.get(analysis.verdict, 'bad')}")
    if analysis.losing_game:
        yield _losing_game(analysis, analysis.losing_game)
    if analysis.endless_game:
        yield tag("p", words.endless(analysis, analysis.endless_game))
    if causes := [tag("p", line) for line in words.causes(analysis)]:
        yield from [tag("h2", "What was seen"), *causes]


def _losing_game(analysis: Analysis, lost: LosingGame) -> Html:
    moves = []
    for number, mark, picture, remedy in frames(analysis, lost):
        who = f"{mark} (the bot)" if mark == lost.bot else mark
        parts = [
            drawing(picture, analysis.survey.game.cols),
            f"{number}. {who} plays {picture.played}. ",
        ]
        moves.append(tag("li", *parts, tag("strong", f"This loses. {remedy}") if remedy else ""))
    return tag("ol", *moves, class_="game", role="list", aria_label="The losing game")


def _examples(analysis: Analysis) -> Iterator[Html]:
    for number, (title, picture, lines, traceback) in enumerate(examples(analysis)):
        if not number:
            yield tag("h2", "The simplest examples")
        heading = tag(
            "h3", title.replace("_", " ", title.startswith(("slow_", "fast_", "weak_", "never_")))
        )
        text = tag("div", heading, *(tag("p", line) for line in lines))
        example = tag("div", drawing(picture, analysis.survey.game.cols), text, class_="example")
        yield tag("div", example, tag("pre", traceback) if traceback else "", class_="card")


def _counts(analysis: Analysis) -> Iterator[Html]:
    headings = ["Fault", "In all", *([] if analysis.varies else ["Own games", "Elsewhere"])]
    rows = [
        [
            tag("span", kind.replace("_", " "), tag("small", words.MEANINGS[kind])),
            *(f"{number:,}" for number in numbers),
        ]
        for kind, numbers in words.counts(analysis).items()
    ]
    yield from [tag("h2", "Counts"), tag("p", words.asked(analysis))]
    yield from [table("Counts", headings, rows), tag("small", words.elsewhere(analysis))]


def _rates(analysis: Analysis) -> Iterator[Html]:
    rows = [
        [f"As {bot}, {seat_in(first, bot)}", *map(words.percent, (*own[:3], best.win))]
        for first, bot, own, best in analysis.rates
    ]
    if rows:
        yield tag("h2", "Against a random player")
        yield table("Rates", ["Side", "Win", "Draw", "Loss", "Best possible win"], rows)
        yield tag("small", f"{words.rates_basis(analysis).capitalize()}.")


def _adapter(analysis: Analysis) -> Iterator[Html]:
    if analysis.profile.is_news:
        yield tag("h2", "How it was called")
        summary = tag("summary", "The adapter that ran")
        yield tag("details", summary, tag("pre", analysis.profile.adapter))
