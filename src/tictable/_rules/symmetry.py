"""Rotations and reflections, which let one table entry stand for up to eight positions."""

from tictable._rules.position import Squares

_CHUNK_BITS = 9
_CHUNK = (1 << _CHUNK_BITS) - 1


class Symmetry:
    """The 8 symmetries of a square board, or the 4 of any other. Number 0 changes nothing."""

    def __init__(self, rows: int, cols: int) -> None:
        places = [divmod(square, cols) for square in range(rows * cols)]
        flips = [
            [(rows - 1 - r if upend else r, cols - 1 - c if mirror else c) for r, c in places]
            for upend in (False, True)
            for mirror in (False, True)
        ]
        if rows == cols:
            flips += [[(c, r) for r, c in flip] for flip in flips]
        #: ``targets[s][square]`` is where symmetry s takes the square; ``sources`` undoes that.
        self.targets = [tuple(r * cols + c for r, c in flip) for flip in flips]
        self.sources = [tuple(map(to.index, range(len(places)))) for to in self.targets]
        self._low, self._middle, self._high = (
            self._chunk_images(range(len(places))[start : start + _CHUNK_BITS])
            for start in (0, _CHUNK_BITS, 2 * _CHUNK_BITS)
        )

    def images(self, squares: Squares) -> list[Squares]:
        """A set of squares under each symmetry."""
        low = self._low[squares & _CHUNK]
        if squares <= _CHUNK:
            return low
        middle = self._middle[squares >> _CHUNK_BITS & _CHUNK]
        high = self._high[squares >> 2 * _CHUNK_BITS]
        return [a | b | c for a, b, c in zip(low, middle, high, strict=True)]

    def _chunk_images(self, squares: range) -> list[list[Squares]]:
        """The images of every subset of a few squares. Three such tables cover any board."""
        table = [[0] * len(self.targets)]
        for square in squares:
            bits = [1 << to[square] for to in self.targets]
            table += [list(map(int.__or__, images, bits)) for images in table]
        return table
