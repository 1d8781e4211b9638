"""Which signs a file uses, and whether they could mean something else."""

from collections.abc import Iterable
from itertools import permutations

from tictable._errors import InputError
from tictable._reading.board import read_tokens
from tictable._reading.board.codes import Code
from tictable._reading.board.signs import meaning, plain_sign
from tictable._reading.files.cells import Cells, Written
from tictable._reading.files.evidence import UnclearError, most
from tictable._rules.game import Game
from tictable._rules.position import Mark


class SignsInUse:
    """The signs of the sample's boards."""

    def __init__(self, boards: Iterable[Written], cells: Cells, game: Game | None) -> None:
        self._cells = cells
        self._boards: list[tuple[Game, tuple[str, ...]]] = []
        for written in boards:
            try:
                picked, tokens = read_tokens(written, game, cells.code)
            except InputError:
                continue
            self._boards.append((picked, tuple(map(plain_sign, tokens))))
        self._signs = sorted({sign for _, signs in self._boards for sign in signs})
        self._are_letters = any(meaning(sign) in ("X", "O") for sign in self._signs)

    def __str__(self) -> str:
        """Such as ``X=1, O=-1, empty=0``."""
        used: dict[str, set[str]] = {"X": set(), "O": set(), ".": set()}
        for game, signs in self._boards:
            try:
                board = self._cells.read(signs, game)[1]
            except InputError:
                continue
            for square, sign in zip(board, signs, strict=True):
                used[square].add(sign or "blank")
        return ", ".join(
            f"{name}={' '.join(sorted(signs))}"
            for name, signs in zip(("X", "O", "empty"), used.values(), strict=True)
            if signs
        )

    def check(self) -> None:
        """Raises UnclearError if most boards are impossible, and another code fits them all."""
        possible = self._possible(self._cells)
        if self._are_letters or most(possible):
            return
        if code := self._fitting_code("X") or self._fitting_code(None):
            raise UnclearError(
                "Most of the boards are impossible as they were read, but another code fits them "
                f"all. If it is the right one, give --signs {code}"
            )

    def warning(self) -> str | None:
        """A warning if numbers make O the starter throughout, as X and O changing places would."""
        if self._are_letters or self._cells.code or self._cells.starts:
            return None
        by_x, by_o = (self._possible(Cells(starts=first)) for first in ("X", "O"))
        if all(by_o) and not all(by_x) and (code := self._fitting_code("X")):
            return f"Read so, O has started these games. If X did, give --signs {code}"
        return None

    def _possible(self, cells: Cells) -> list[bool]:
        return [cells.is_possible(signs, game) for game, signs in self._boards]

    def _fitting_code(self, starts: Mark | None) -> Code | None:
        """Of the codes that make every board possible, the one nearest to the usual."""
        if len(self._signs) not in (2, 3):
            return None
        codes = [Code(*signs) for signs in permutations(self._signs) if all(signs[:2])]
        codes.sort(key=lambda code: (meaning(code.empty or "") not in (".", 0), code.x != "1"))
        starts = self._cells.starts or starts
        return next((c for c in codes if all(self._possible(Cells(None, c, starts)))), None)
