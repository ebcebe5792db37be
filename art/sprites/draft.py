"""Plain shapes for every tile."""

from art.canvas import Canvas


def tiles(n: int) -> list[Canvas]:
    h = n // 2
    karel, beeper, flag, shark, trail = (Canvas(n) for _ in range(5))
    karel.box(1, n // 4, h, n - n // 4 * 2, "b")
    for i in range(h - 1):
        karel.box(h + i, 1 + i, 1, n - 2 - 2 * i, "a")
        shark.box(2 + i, n - 3 - i, h - 1 - i + n // 6, 1, "s")
    beeper.box(2, 2, n - 4, n - 4, "g", n // 5)
    flag.box(2, 1, 1, n - 2, "o")
    flag.box(3, 1, h, h - 1, "r")
    trail.box(h - 1, h - 1, 2, 2, "t")
    grid = Canvas.generate(n, lambda x, y: "." if x and y else ":")
    wall = Canvas.generate(n, lambda x, y: "w" if y % h and (x + y // h * h) % n else "|")
    beeper, flag, shark = (c.outlined().over(grid) for c in (beeper, flag, shark))
    facing = [karel.outlined().turned_left(i) for i in range(4)]
    return [*facing, beeper, grid, wall, Canvas(n, "_"), flag, shark, trail.outlined()]
