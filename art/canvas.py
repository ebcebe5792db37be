"""A square of inks, and the whole-pixel operations on it."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from art.palette import CLEAR, OUTLINE


class Canvas:
    """One tile. (0, 0) is its top left pixel, and drawing outside it is an error."""

    def __init__(self, size: int, ink: str = CLEAR) -> None:
        self.size = size
        self.rows = [[ink] * size for _ in range(size)]

    @classmethod
    def generate(cls, size: int, ink_at: Callable[[int, int], str]) -> Canvas:
        canvas = cls(size)
        canvas.rows = [[ink_at(x, y) for x in range(size)] for y in range(size)]
        return canvas

    def holds(self, x: int, y: int) -> bool:
        return 0 <= x < self.size and 0 <= y < self.size

    def get(self, x: int, y: int) -> str:
        return self.rows[y][x] if self.holds(x, y) else CLEAR

    def put(self, x: int, y: int, ink: str) -> None:
        if not self.holds(x, y):
            raise ValueError(f"({x}, {y}) is outside a tile of {self.size} pixels")
        self.rows[y][x] = ink

    def box(self, left: int, top: int, width: int, height: int, ink: str, cut: int = 0) -> None:
        """Fill a rectangle, leaving `cut` diagonals off each corner."""
        for y in range(height):
            for x in range(width):
                if min(x, width - 1 - x) + min(y, height - 1 - y) >= cut:
                    self.put(left + x, top + y, ink)

    def stamp(self, left: int, top: int, picture: Sequence[str]) -> None:
        """Draw rows of inks, leaving what is under the clear ones."""
        for y, row in enumerate(picture):
            for x, ink in enumerate(row):
                if ink != CLEAR:
                    self.put(left + x, top + y, ink)

    def over(self, below: Canvas) -> Canvas:
        def ink_at(x: int, y: int) -> str:
            return below.get(x, y) if self.get(x, y) == CLEAR else self.get(x, y)

        return Canvas.generate(self.size, ink_at)

    def outlined(self, ink: str = OUTLINE) -> Canvas:
        """Add a one-pixel border, so that the drawing shows on paint of its own colour."""

        def border(x: int, y: int) -> str:
            beside = {self.get(x + dx, y + dy) for dx, dy in ((1, 0), (-1, 0), (0, 1), (0, -1))}
            return ink if beside - {CLEAR, ink} else CLEAR

        return self.over(Canvas.generate(self.size, border))

    def mirrored(self) -> Canvas:
        return Canvas.generate(self.size, lambda x, y: self.get(self.size - 1 - x, y))

    def turned_left(self, times: int = 1) -> Canvas:
        if times % 4 == 0:
            return self
        turned = Canvas.generate(self.size, lambda x, y: self.get(self.size - 1 - y, x))
        return turned.turned_left(times - 1)
