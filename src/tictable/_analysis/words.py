"""Boards and results as plain text for a terminal."""

from collections.abc import Sequence

from tictable._analysis.evaluation import Evaluation, Move

_VERBS = {"win": "wins", "loss": "loses"}


def signed(score: int) -> str:
    return f"{score:+}" if score else "0"


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"


def result_of(judged: Move | Evaluation) -> str:
    """What perfect play gives the mover, as in ``wins in 3 moves``."""
    if judged.outcome not in _VERBS or judged.plies is None:
        return "draws"
    when = "at once" if judged.plies == 1 else f"in {judged.plies} moves"
    return f"{_VERBS[judged.outcome]} {when}"


def drawn_grid(cells: Sequence[str], cols: int) -> list[str]:
    """The lines of a board with rules between its squares."""
    width = max(map(len, cells)) + 2
    lines = []
    for start in range(0, len(cells), cols):
        lines.append("|".join(cell.center(width) for cell in cells[start : start + cols]))
        lines.append("+".join(["-" * width] * cols))
    return lines[:-1]
