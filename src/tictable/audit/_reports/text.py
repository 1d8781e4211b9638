"""An audit's report as text."""

import textwrap
from collections.abc import Iterator
from fractions import Fraction
from itertools import zip_longest

from tictable._analysis.evaluation import move_at
from tictable._analysis.table import Table
from tictable._analysis.words import PASSES_UP, deeds_of, result_of
from tictable._rules.game import Game
from tictable._text import counted
from tictable.audit._findings.analysis import Analysis
from tictable.audit._findings.answers import FAILING_KINDS, KINDS, Answer, square_of
from tictable.audit._findings.games import LosingGame, Rates, is_lost_from_the_start

_WIDTH = 96
_PAIRS_SHOWN = 3
_MEANINGS = {
    "blunder": "throws away a win or a draw",
    "illegal": "a taken square, or no square at all",
    "crash": "raises an error or exits",
    "timeout": "does not answer in time",
    "slow_win": "still wins, but later",
    "fast_loss": "loses sooner than it must",
    "weak_draw": "advice: a sound draw, but another sets a trap",
}


def report_text(analysis: Analysis) -> str:
    sections = (_verdict, _counts, _causes, _examples, _asymmetries, _rates)
    text = "\n\n".join(filter(None, ("\n".join(section(analysis)) for section in sections)))
    lines = ("".join(c if c.isprintable() else " " for c in line) for line in text.split("\n"))
    return "\n".join(line.rstrip() for line in lines)  # A bot's output must not steer the terminal.


def _verdict(analysis: Analysis) -> Iterator[str]:
    survey = analysis.survey
    stuck = sum(len(analysis.split(kind)[0]) for kind in FAILING_KINDS if kind != "blunder")
    if survey.stopped_because:
        yield f"STOPPED EARLY: {survey.stopped_because}."
    if analysis.losing_game:
        yield from _losing_game(analysis, analysis.losing_game)
    elif stuck and not survey.stopped_because:
        yield f"BROKEN: it fails to move in {counted(stuck, 'position')} of its own games."
    elif survey.is_sample and not survey.stopped_because:
        yield "NO LOSING GAME FOUND in this sample. That is no proof that there is none."
    elif survey.is_complete:
        yield from _unbeaten(analysis)
    for first, bot in survey.scope.pairings():
        if is_lost_from_the_start(survey, first, bot):
            yield f"As {bot} with {first} starting, the game is lost from the start: no fault."


def _unbeaten(analysis: Analysis) -> Iterator[str]:
    if analysis.varies:
        yield "UNBEATABLE BY THE ANSWERS SEEN. It chooses at random, so a rarer choice may lose."
    else:
        yield "UNBEATABLE: it cannot lose a game that was not lost from the start."
    if failing := {a.question for kind in FAILING_KINDS for a in analysis.faults[kind]}:
        yield f"But it blunders or fails to move in {counted(len(failing), 'position')}."
    if analysis.survey.scope.repeat == 1:
        yield "That holds if it always answers alike. If it chooses at random, use --repeat."


def _losing_game(analysis: Analysis, lost: LosingGame) -> Iterator[str]:
    survey = analysis.survey
    which = "A shortest game that it loses" if survey.is_complete else "The shortest loss found"
    yield f"BEATABLE. {which}, as {lost.bot} with {lost.first} starting:"
    position, frames, turning_point = survey.start(lost.first), [], ""
    for number, square in enumerate(lost.moves, start=1):
        move = move_at(position, square)
        assert move
        caption = f"{number}. {position.turn} {square}"
        if position.turn == lost.bot and move.outcome == "loss" and position.outcome != "loss":
            caption += "??"
            right = position.moves[0]
            turning_point = f"Move {number} (??) loses. Square {right.square} {result_of(right)}."
        position = survey.table.after(position, square)
        frames.append([caption, *_board(position.board, survey.game.cols, square)])
    per_row = _WIDTH // (max(len(line) for frame in frames for line in frame) + 3)
    for start in range(0, len(frames), per_row):
        yield from ["", *_side_by_side(frames[start : start + per_row])]
    moves = ",".join(map(str, lost.moves))
    yield from ["", f"{turning_point} To step through the game, run `tictable serve` and open"]
    yield f"http://127.0.0.1:8000/?game={survey.game.id}&turn={lost.first}&moves={moves}"


def _counts(analysis: Analysis) -> Iterator[str]:
    survey = analysis.survey
    asked = f"{counted(len(survey.answers), 'position')} of {survey.game.id}"
    if survey.is_sample:
        asked = f"a sample of {asked} (seed {survey.scope.seed})"
    times = f", {survey.scope.repeat} times each" if survey.scope.repeat > 1 else ""
    yield f"Asked {asked}{times}. Squares count from 0, in reading order."
    yield ""
    yield "             in all  own games  elsewhere"
    for kind in KINDS:
        own, elsewhere = map(len, analysis.split(kind))
        yield f"  {kind:9}  {own + elsewhere:6,}  {own:9,}  {elsewhere:9,}  {_MEANINGS[kind]}"
    yield ""
    if survey.is_complete:
        yield "Elsewhere means in positions that its own moves never lead to."
    else:
        yield "Elsewhere means in positions that its own moves were not seen to lead to."


def _causes(analysis: Analysis) -> Iterator[str]:
    for cause in analysis.causes:
        yield textwrap.fill(
            f"Likely cause: {cause}", _WIDTH, subsequent_indent="  ", break_on_hyphens=False
        )


def _examples(analysis: Analysis) -> Iterator[str]:
    table, blocks = analysis.survey.table, []
    for kind in KINDS:
        own, elsewhere = analysis.split(kind)
        shown = [(answer, "in its own games") for answer in own[: 1 if elsewhere else 2]]
        shown += [(answer, "elsewhere") for answer in elsewhere[:1]]
        # One traceback is enough.
        for answer, where in shown[: 1 if kind in ("crash", "timeout") else None]:
            lines = [f"{kind}{' (advice)' * (kind == 'weak_draw')}, {where}:"]
            lines += _side_by_side([_picture(table, answer), _explanation(table, answer)])
            if answer.reply.failure:
                lines += ["", textwrap.indent(answer.reply.detail, "  ")]
            blocks.append("\n".join(lines))
    yield "\n\n".join(blocks)


def _explanation(table: Table, answer: Answer) -> list[str]:
    position, move, right = answer.position, answer.move, answer.better
    better = f"Square {right.square} {result_of(right)}"
    if move is None:
        what = _failure(table.rules, answer)
    else:
        passes = f"{PASSES_UP} and " * (PASSES_UP in deeds_of(move, position))
        what = f"It played {move.square}, which {passes}{result_of(move)}"
        if move.outcome == "loss" and move.plies > 1:
            what += f", to the reply {table.after(position, move.square).moves[0].square}"
    if answer.kind == "weak_draw":
        what += ", and no reply to it loses"
        replies = len(position.moves) - 1
        better = f"Square {right.square} draws too, and {right.traps} of {replies} replies lose"
    elif right.tags and "wins" not in right.tags:
        better += f" (it {' and '.join(deeds_of(right, position))})"
    return [f"{position.board} with {position.turn} to move", f"{what}.", f"{better}."]


def _failure(game: Game, answer: Answer) -> str:
    if answer.reply.failure:
        return "It crashed" if answer.kind == "crash" else "It ran out of time"
    square = square_of(answer.reply.place, game)
    if answer.reply.place is None:
        why = "no move"
    else:
        why = "taken" if square in range(len(answer.position.board)) else "off the board"
    return f"It answered {answer.reply.detail}, which is {why}"


def _asymmetries(analysis: Analysis) -> Iterator[str]:
    table, pairs = analysis.survey.table, analysis.asymmetries
    if not pairs:
        return
    text = (
        f"asymmetric: in {counted(len(pairs), 'position')} it is right one way round, and not "
        "when the board is turned or mirrored. Taking the first of equal scores does that, "
        "and so does choosing at random."
    )
    if all(wrong.kind == "weak_draw" for _, wrong in pairs):
        text += " Here every such move is still a sound draw, so this is no bug."
    yield textwrap.fill(text, _WIDTH)
    for pair in pairs[:_PAIRS_SHOWN]:
        pictures = [[f"{a.position.turn} to move: {a.kind}", *_picture(table, a)] for a in pair]
        yield from ["", *_side_by_side(pictures)]


def _rates(analysis: Analysis) -> Iterator[str]:
    if not analysis.rates:
        return
    basis = "going by the answers seen" if analysis.varies else "exact if it always answers alike"
    yield f"Against a random player ({basis}):"
    yield f"  {'':20}{'win':>8}{'draw':>8}{'loss':>8}    best possible with perfect play"
    for first, bot, own, best in analysis.rates:
        role = f"as {bot}, going {'first' if first == bot else 'second'}"
        stuck = f"   (no move in {_percent(own.no_move)})" if own.no_move else ""
        yield f"  {role:20}{_shares(own)}   {_shares(best)}{stuck}"


def _shares(rates: Rates) -> str:
    return "".join(f"{_percent(share):>8}" for share in (rates.win, rates.draw, rates.loss))


def _percent(share: Fraction) -> str:
    return "<0.01%" if 0 < share < 0.00005 else f"{float(share):.2%}"


def _picture(table: Table, answer: Answer) -> list[str]:
    if answer.move is None:
        return _board(answer.position.board, table.rules.cols, None)
    square = answer.move.square
    return _board(table.after(answer.position, square).board, table.rules.cols, square)


def _board(board: str, cols: int, played: int | None) -> list[str]:
    """A small drawing, with brackets round the square just played."""
    cells = [f"[{sign}]" if square == played else f" {sign} " for square, sign in enumerate(board)]
    return ["".join(cells[start : start + cols]) for start in range(0, len(board), cols)]


def _side_by_side(blocks: list[list[str]]) -> list[str]:
    widths = [max(map(len, block)) for block in blocks]
    rows = zip_longest(*blocks, fillvalue="")
    return ["  " + "   ".join(map(str.ljust, row, widths)) for row in rows]
