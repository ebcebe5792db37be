"""What Karel picks up and puts down."""

from art import pixel_maps
from art.canvas import Canvas
from art.palette import ACCENT, CLEAR, GLOW, GOLD, WHITE


def lamp(size: int) -> Canvas:
    """The classic diamond, white hot in the middle."""
    reach = (size * 3 + 2) // 8

    def ink_at(x: int, y: int) -> str:
        distance = (abs(2 * x + 1 - size) + abs(2 * y + 1 - size)) // 2
        if distance > reach:
            return CLEAR
        if distance > reach * 2 // 3:
            return GLOW
        return GOLD if distance > reach // 3 else WHITE

    return _glowing(Canvas.generate(size, ink_at))


def berry(size: int) -> Canvas:
    return _glowing(pixel_maps.load("berry", size))


def pearl(size: int) -> Canvas:
    width = (size * 5 + 8) // 16 * 2 - (2 if size == 8 else 0)

    def within(x: int, y: int, diameter: int, shift: int = 0) -> bool:
        dx, dy = 2 * x + 1 - size + shift, 2 * y + 1 - size + shift
        return dx * dx + dy * dy <= diameter * diameter

    def ink_at(x: int, y: int) -> str:
        if not within(x, y, width):
            return CLEAR
        if within(x, y, width // 3 + 1, shift=width // 6 * 2):
            return WHITE
        return ACCENT if within(x, y, width, shift=width // 12 * 2 + 2) else GLOW

    return _glowing(Canvas.generate(size, ink_at))


def _glowing(beeper: Canvas) -> Canvas:
    """Outline a beeper and add sparks in the corners, which still show when Karel is on it.

    The bottom right corner is left for the pile's count.
    """
    size = beeper.size
    spark = [".g.", "gog", ".g."] if size >= 14 else ["g"]
    if size >= 22:
        spark = ["..g..", ".ggg.", "ggogg", ".ggg.", "..g.."]
    far = size - len(spark)
    sparks = Canvas(size)
    for left, top in ((0, 0), (far, 0), (0, far)):
        sparks.stamp(left, top, spark)
    return beeper.outlined().over(sparks)
