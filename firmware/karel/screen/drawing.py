"""What pictures are made of: colours, boxes, icons, and the sprite sheet that suits a size."""

import struct

import bitmaptools
import displayio

from karel.screen import ICON_SIZE, ICONS, LETTER_HEIGHT, LIBRARY

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Any

# A board draws black where there is no layer, which is quickest, so most of the screen is bare.
BLACK = 0x000000
WHITE = 0xFFFFFF
MUTED = 0xA8B8D8
SLATE = 0x2C3858
GOLD = 0xFFDC45

TILES = 11
SIZES = range(8, 25, 2)
SHEETS = LIBRARY + "sheets/"
_PALETTE_START = 54


def _read_sheet(name: str, bitmap: displayio.Bitmap) -> "list[int]":
    """Fill a bitmap from one of our own files, and give the file's 16 colours."""
    with open(SHEETS + name + ".bmp", "rb") as file:
        file.seek(_PALETTE_START)
        colors = list(struct.unpack("<16I", file.read(64)))
        bitmaptools.readinto(
            bitmap, file, 4, element_size=4, reverse_pixels_in_element=True, reverse_rows=True
        )
    return colors


ICON_SHEET = displayio.Bitmap((len(ICONS) + 20) * ICON_SIZE, ICON_SIZE, 2)
_read_sheet("icons", ICON_SHEET)


def frame_of(display: "Any") -> "tuple[int, int]":
    """How much the heading and the controls are enlarged, and the heading's height."""
    zoom = 2 if display.width >= 480 and display.height >= 320 else 1
    return zoom, (2 * LETTER_HEIGHT + (4 if display.height >= 160 else 0)) * zoom


def reading_zoom(display: "Any") -> int:
    """For a page of text alone. Only the smallest screens have pixels large enough as they are."""
    return 1 if display.height < 160 else 2 if display.width < 640 else 3


def inks(*colors: "int | None") -> displayio.Palette:
    """A palette in which None is transparent."""
    palette = displayio.Palette(len(colors))
    for index, color in enumerate(colors):
        if color is None:
            palette.make_transparent(index)
        else:
            palette[index] = color
    return palette


def box(color: int, x: int, y: int, width: int, height: int) -> displayio.TileGrid:
    # One row of pixels, repeated. A board leaves a vectorio shape behind when its group goes.
    row = displayio.Bitmap(max(1, width), 1, 2)
    return displayio.TileGrid(row, pixel_shader=inks(color), height=max(1, height), x=x, y=y)


def icon(name: str, ink: displayio.Palette) -> displayio.TileGrid:
    return displayio.TileGrid(
        ICON_SHEET,
        pixel_shader=ink,
        tile_width=ICON_SIZE,
        tile_height=ICON_SIZE,
        default_tile=ICONS.index(name),
    )


def scaled(
    layer: "displayio.Group | displayio.TileGrid", scale: int, x: int = 0, y: int = 0
) -> displayio.Group:
    group = displayio.Group(scale=scale, x=x, y=y)
    group.append(layer)
    return group


class Sheet:
    """One row of tiles, `size` pixels square, and the colours that go around them."""

    def __init__(self, name: str, size: int, colors: int) -> None:
        self.name, self.size = name, size
        self.bitmap = displayio.Bitmap(TILES * size, size, colors)
        self.palette = displayio.Palette(colors)
        self.palette.make_transparent(0)
        # The same colours with the floor filled in, for a sheet whose beeper needs nothing beneath.
        self.opaque: displayio.Palette | None = None
        self.floor, self.fence = 0xE3E9F0, 0x9C4436


def tile_room(columns: int, rows: int, width: int, height: int, zoom: int) -> int:
    """The most pixels that a tile may have. Less than legible means that the world scrolls."""
    across, down = width // columns, height // rows
    if min(across, down) >= SIZES[0]:
        return min(across, down)
    # Scrolling one way is easier to follow than scrolling both.
    legible = 8 + 4 * zoom
    return min(max(across, down), legible) if max(across, down) >= SIZES[0] else legible


def best_size(room: int, sizes: "Iterable[int]") -> int:
    """The size with the largest whole multiple. Finer art is worth a few hundredths of it."""
    return max((room // size * size * (100 + size), size) for size in sizes)[1]


def theme_sheet(theme: str, size: int) -> Sheet:
    sheet = Sheet(theme, size, 16)
    colors = _read_sheet(f"{theme}_{size}", sheet.bitmap)
    colors[1] = BLACK  # The void, which is one with the bare screen around the world.
    sheet.opaque = displayio.Palette(16)
    for index, color in enumerate(colors):
        sheet.palette[index] = sheet.opaque[index] = color
    sheet.floor, sheet.fence = colors[0], colors[2]
    return sheet
