"""Colours, boxes, and the small pictures in icons.txt."""

import displayio
import terminalio
import vectorio
from bitmaptools import fill_region

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

CHROME = 0x0C101C
WHITE = 0xFFFFFF
MUTED = 0xA8B8D8
GOLD = 0xFFDC45

FONT = terminalio.FONT
LETTER_WIDTH, LETTER_HEIGHT = FONT.get_bounding_box()[:2]
_ICONS = __file__[: __file__.rfind("drawing")] + "icons.txt"


def inks(*colors: "int | None") -> displayio.Palette:
    """A palette in which None is transparent."""
    palette = displayio.Palette(len(colors))
    for index, color in enumerate(colors):
        if color is None:
            palette.make_transparent(index)
        else:
            palette[index] = color
    return palette


def box(color: int, x: int, y: int, width: int, height: int) -> "Any":
    return vectorio.Rectangle(pixel_shader=inks(color), width=width, height=height, x=x, y=y)


def panel(color: int, area: "tuple[int, int, int, int]", zoom: int) -> "Any":
    """A box, then a group for what lies on it, both `zoom` times as large as `area` says."""
    group = displayio.Group()
    # A shape ignores the scale of its group.
    group.append(box(color, *[value * zoom for value in area]))
    group.append(displayio.Group(scale=zoom))
    return group


def stamp(bitmap: displayio.Bitmap, icon: str, x: int, y: int, ink: int, zoom: int = 1) -> None:
    """Draw an icon, or a digit, with its top left corner at x, y."""
    with open(_ICONS, "rb") as file:
        for line in file:
            if line.strip() == icon.encode():
                break
        for line in file:
            if not line.strip():
                break
            for column, dot in enumerate(line):
                if dot == 35:  # A "#".
                    left = x + column * zoom
                    fill_region(bitmap, left, y, left + zoom, y + zoom, ink)
            y += zoom
