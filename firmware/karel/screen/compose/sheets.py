"""Chooses how large the tiles are, and loads the sprite sheet for that size."""

import bitmaptools
import displayio

from karel.engine.puzzle import THEMES
from karel.screen.view import Sheet

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

    from karel.screen.watcher import Screen

TILES = 11
SIZES = range(8, 25, 2)
_FOLDER = __file__[: __file__.rfind("screen")] + "sheets/"
_PALETTE_START = 54


def blank_sheet(name: str, size: int, colors: int) -> Sheet:
    sheet = Sheet()
    sheet.name, sheet.size = name, size
    sheet.bitmap = displayio.Bitmap(TILES * size, size, colors)
    sheet.palette = displayio.Palette(colors)
    sheet.palette.make_transparent(0)
    return sheet


def theme_path(theme: str, size: int) -> str:
    return f"{_FOLDER}{theme}_{size}.bmp"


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


def choose_sheet(screen: "Screen", room: int) -> Sheet:
    theme = screen.puzzle.theme
    if theme not in THEMES:
        from karel.screen.compose.own_sheet import own_sheet

        sheet = own_sheet(screen, room)
        if sheet:
            return sheet
        theme = THEMES[0]
    size = best_size(room, SIZES)
    if screen.sheet and (screen.sheet.name, screen.sheet.size) == (theme, size):
        return screen.sheet
    screen.sheet = None
    return _load(theme, size)


def _load(theme: str, size: int) -> Sheet:
    sheet = blank_sheet(theme, size, 16)
    with open(theme_path(theme, size), "rb") as file:
        file.seek(_PALETTE_START)
        colors = [int.from_bytes(file.read(4), "little") for _ in range(16)]
        bitmaptools.readinto(
            sheet.bitmap, file, 4, element_size=4, reverse_pixels_in_element=True, reverse_rows=True
        )
    for index, color in enumerate(colors):
        sheet.palette[index] = color
    sheet.floor, sheet.backdrop, sheet.fence = colors[:3]
    return sheet
