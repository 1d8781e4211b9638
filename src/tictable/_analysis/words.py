"""Results in words, for a terminal."""

from tictable._analysis.evaluation import Evaluation, Move

_VERBS = {"win": "wins", "loss": "loses"}


def result_of(judged: Move | Evaluation) -> str:
    """What perfect play gives the mover, as in ``wins in 3 moves``."""
    if judged.outcome not in _VERBS or judged.plies is None:
        return "draws"
    when = "at once" if judged.plies == 1 else f"in {judged.plies} moves"
    return f"{_VERBS[judged.outcome]} {when}"
