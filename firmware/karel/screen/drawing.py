"""Boxes, text in the board's own font, and the small pictures in icons.txt."""

import displayio
import terminalio
import vectorio
from bitmaptools import fill_region

from karel.engine.puzzle import in_language
from karel.messages import ENGLISH, Message, language

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from karel.engine.puzzle import Text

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


def empty(group: displayio.Group) -> None:
    while len(group):
        group.pop()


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


def glyph(letter: str) -> int:
    found: Any = FONT.get_glyph(ord(letter))
    return int(found.tile_index)


def text_grid(color: int, x: int, y: int, columns: int, rows: int = 1) -> displayio.TileGrid:
    return displayio.TileGrid(
        FONT.bitmap,
        pixel_shader=inks(None, color),
        width=max(1, columns),
        height=max(1, rows),
        tile_width=LETTER_WIDTH,
        tile_height=LETTER_HEIGHT,
        default_tile=glyph(" "),
        x=x,
        y=y,
    )


def write(grid: displayio.TileGrid, text: str, column: int = 0, row: int = 0) -> None:
    """Only letters that change are touched, so only they are sent to the panel."""
    cell = row * grid.width + column
    for letter in text[: max(0, grid.width - column)]:
        tile = glyph(letter)
        if grid[cell] != tile:
            grid[cell] = tile
        cell += 1


def wording(text: "Message | Text", fallback: str = "") -> str:
    """The text in letters that the font has. If need be in English, or else the fallback."""
    for lang in (language(), ENGLISH):
        words = text.text(lang) if isinstance(text, Message) else in_language(text, lang)
        if all(" " <= letter <= "~" for letter in words):
            return words
        from karel.screen.accents import fold

        words, missing = fold(words)
        if not missing:
            return words
    return fallback if fallback and missing * 4 > len(words) else words


def label(key: str, **values: object) -> str:
    return wording(Message("screen." + key, **values))
