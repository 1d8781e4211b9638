"""Writing evaluations to standard output, one to a line."""

import csv
import sys

from tictable._analysis.evaluation import Evaluation, best_squares
from tictable._errors import InputError, problem_for
from tictable._json import to_json

_LABELS = ("game", "board", "turn", "over", "winner", "score", "outcome", "plies", "best")
_ECHO_LENGTH = 200


class JsonLinesWriter:
    def write(self, position: Evaluation) -> None:
        sys.stdout.write(to_json(position.as_dict()) + "\n")

    def write_error(self, error: InputError, line: int, typed: str) -> None:
        record = {"error": problem_for(error), "line_number": line, "input": typed[:_ECHO_LENGTH]}
        sys.stdout.write(to_json(record) + "\n")


class CsvWriter:
    """Writes the labels, then either a score for each of so many squares or an error column."""

    def __init__(self, squares: int = 0) -> None:
        self._squares = squares
        self._writer = csv.writer(sys.stdout, lineterminator="\n")
        self._writer.writerow([*_LABELS, *([f"score_{n}" for n in range(squares)] or ["error"])])

    def write(self, position: Evaluation) -> None:
        scores = {move.square: move.score for move in position.moves}
        labels = position._asdict() | {
            "over": "true" if position.over else "false",
            "best": " ".join(map(str, best_squares(position))),
        }
        rest = [scores.get(square) for square in range(self._squares)] or [None]
        self._writer.writerow([*map(labels.get, _LABELS), *rest])

    def write_error(self, error: InputError, line: int, typed: str) -> None:
        labels = {"board": _inert(typed[:_ECHO_LENGTH])}
        self._writer.writerow([*map(labels.get, _LABELS), f"line {line}: {error}"])


def _inert(text: str) -> str:
    """Somebody's text, in a form that a spreadsheet will not run as a formula."""
    text = "".join(char if char.isprintable() else " " for char in text)
    return f"'{text}" if text.lstrip().startswith(tuple("=+-@＝＋－＠")) else text
