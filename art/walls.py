"""Solid walls. Each pattern wraps at the tile's edges, so neighbours join without a seam."""

from art.canvas import Canvas
from art.palette import FENCE, WALL, WALL_LIGHT


def bricks(size: int) -> Canvas:
    courses = 4 if size >= 16 else 2
    length = size // 2 if size >= 20 else size
    canvas = Canvas(size, FENCE)
    for course in range(courses):
        top, mortar = size * course // courses, size * (course + 1) // courses - 1
        joint = length // 4 + course % 2 * (length // 2)
        for x in range(size):
            if x % length != joint:
                canvas.box(x, top, 1, mortar - top, WALL)
                canvas.put(x, top, WALL_LIGHT)
    return canvas


def hedge(size: int) -> Canvas:
    """Round clumps of leaves, each row overlapping the one below like roof tiles."""
    clump = size // 2 if size >= 14 else size
    radius = clump * 0.56

    def ink_at(x: int, y: int) -> str:
        for row in range(-1, 6):
            dx = (x + row % 2 * (clump // 2)) % clump - (clump - 1) / 2
            dy = y % clump - row * clump // 2
            if dx * dx + dy * dy <= radius * radius:
                if dx * dx + (dy + 1) * (dy + 1) > radius * radius and dy > 0:
                    return FENCE
                lit = (dx + 0.5) ** 2 + (dy - radius * 0.3) ** 2 <= radius * radius * 0.14
                return WALL_LIGHT if lit else WALL
        return FENCE

    return Canvas.generate(size, ink_at)


# The middles of the stones, in 24ths of a tile.
_MANY_STONES = ((4, 4), (16, 2), (11, 12), (22, 13), (5, 19), (16, 20))
_FEW_STONES = ((6, 6), (18, 18))
_CORAL = ("g.g.g", "g.g.g", ".ggg.", "..g..")
_SMALL_CORAL = ("g.g", ".g.")


def reef(size: int) -> Canvas:
    """Stones lit from above, with a sprig of coral where there is room."""
    stones = _MANY_STONES if size >= 16 else _FEW_STONES
    span = 24 * size

    def stone_at(x: int, y: int) -> tuple[int, int, int]:
        """The nearest stone, and which repeat of it. Whole numbers keep ties repeatable."""
        return min(
            ((24 * x - sx * size - i * span) ** 2 + (24 * y - sy * size - j * span) ** 2, n, i, j)
            for n, (sx, sy) in enumerate(stones)
            for i in (-1, 0, 1)
            for j in (-1, 0, 1)
        )[1:]

    def ink_at(x: int, y: int) -> str:
        here = stone_at(x, y)
        if here != stone_at(x + 1, y) or here != stone_at(x, y + 1):
            return FENCE
        return WALL_LIGHT if here != stone_at(x, y - 1) else WALL

    canvas = Canvas.generate(size, ink_at)
    if size >= 20:
        canvas.stamp(size * 11 // 24 - 2, size // 2 - 2, _CORAL)
    elif size >= 14:
        canvas.stamp(size * 11 // 24 - 1, size // 2 - 1, _SMALL_CORAL)
    return canvas
