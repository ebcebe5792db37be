"""Lines of text, and a world's axes."""

import displayio
from bitmaptools import blit, readinto

from karel.engine.puzzle import in_language
from karel.messages import ENGLISH, Message, language
from karel.screen import FONT_FILE, LETTER_HEIGHT, LETTER_WIDTH
from karel.screen.drawing import inks

TYPE_CHECKING = False
if TYPE_CHECKING:
    from karel.engine.layout import Layout
    from karel.engine.puzzle import Text

# A letter's tile is its code, less that of the space.
_SPACE = 32
ASCII = displayio.Bitmap(96 * LETTER_WIDTH, LETTER_HEIGHT, 2)
with open(FONT_FILE, "rb") as _file:
    readinto(ASCII, _file, 1, element_size=1, reverse_pixels_in_element=True)

# The font leaves this many rows empty above and below its digits and capitals.
_TRIM = 2
_CAPITAL = LETTER_HEIGHT - 2 * _TRIM
_AXIS_INK = 0xD8E0F0


def is_ascii(text: str) -> bool:
    return len(text.encode()) == len(text)


def cells(text: str) -> int:
    """Its width in columns. A Japanese letter takes two."""
    if is_ascii(text):
        return len(text)
    from karel.screen import glyphs

    return glyphs.cells(text)


def fitted(text: str, columns: int) -> str:
    """The text, or its start and three dots."""
    if cells(text) <= columns:
        return text
    count = columns - 3
    if not is_ascii(text):
        from karel.screen.glyphs import letters_within

        count = letters_within(text, count)
    return text[: max(0, count)].rstrip() + "..."


def text_grid(ink: displayio.Palette, x: int, y: int, columns: int) -> displayio.TileGrid:
    """A blank line to write ASCII in."""
    return displayio.TileGrid(
        ASCII,
        pixel_shader=ink,
        width=max(1, columns),
        tile_width=LETTER_WIDTH,
        tile_height=LETTER_HEIGHT,
        x=x,
        y=y,
    )


def write(grid: displayio.TileGrid, text: str, column: int = 0) -> None:
    """Only letters that change are touched, so only they are sent to the panel."""
    for code in text[: max(0, grid.width - column)].encode():
        tile = code - _SPACE if _SPACE < code < 127 else 0
        if grid[column] != tile:
            grid[column] = tile
        column += 1


def text_line(text: str, ink: displayio.Palette, x: int, y: int) -> displayio.TileGrid:
    if is_ascii(text):  # A byte for each letter, where its pixels would take nine.
        grid = text_grid(ink, x, y, len(text))
        write(grid, text)
        return grid
    bitmap = displayio.Bitmap(cells(text) * LETTER_WIDTH, LETTER_HEIGHT, 2)
    draw(bitmap, text, 0)
    return displayio.TileGrid(bitmap, pixel_shader=ink, x=x, y=y)


def draw(bitmap: displayio.Bitmap, text: str, x: int) -> None:
    if is_ascii(text):
        _letters(bitmap, text, x, 0, 0)
    else:
        from karel.screen import glyphs

        glyphs.draw(bitmap, text, x, ASCII)


def wording(text: "Message | Text", fallback: str = "") -> str:
    """If the font lacks an author's script, the text in English, or else the fallback."""
    if isinstance(text, Message):
        return text.text()
    for lang in (language(), ENGLISH):
        words = in_language(text, lang)
        if is_ascii(words):
            return words
        from karel.screen.glyphs import is_drawable

        if is_drawable(words):
            return words
    return fallback or words


def label(key: str, **values: object) -> str:
    return Message("screen." + key, **values).text()


def gutters(layout: "Layout", bottom: int, top: int, zoom: int) -> "tuple[int, int]":
    """The pixels that the axes take, to the left of the world and below it."""
    letters = max(len(layout.row_name(bottom)), len(layout.row_name(top)))
    return (letters * LETTER_WIDTH + 2) * zoom, (_CAPITAL + 3) * zoom


class Axes:
    """Where tiles are small, only every second or fifth column or row is named."""

    def __init__(self, columns: int, rows: int, tile: int, gutter: int, zoom: int) -> None:
        self._columns, self._rows, self._tile, self._zoom = columns, rows, tile, zoom
        self._across = displayio.Bitmap(columns * tile // zoom, _CAPITAL, 2)
        self._down = displayio.Bitmap(gutter // zoom - 1, rows * tile // zoom, 2)
        ink = inks(None, _AXIS_INK)
        self.group = group = displayio.Group(scale=zoom)
        group.append(displayio.TileGrid(self._across, pixel_shader=ink, y=self._down.height + 2))
        group.append(displayio.TileGrid(self._down, pixel_shader=ink, x=-self._down.width - 1))

    def draw(self, layout: "Layout", left: int, top: int) -> None:
        self._across.fill(0)
        self._down.fill(0)
        letters = len(layout.column_name(left + self._columns - 1))
        every = self._every(letters * LETTER_WIDTH + (2 if layout.lettered else 3) * letters)
        for column in range(self._columns):
            if (left + column) % every == 0:
                name = layout.column_name(left + column)
                x = self._centred(column, len(name) * LETTER_WIDTH, self._across.width)
                _letters(self._across, name, x, 0)
        every = self._every(_CAPITAL + 2)
        for row in range(self._rows):
            name = layout.row_name(top - row)
            if int(name) % every == 0:
                x = self._down.width - len(name) * LETTER_WIDTH
                _letters(self._down, name, x, self._centred(row, _CAPITAL, self._down.height))

    def _every(self, pixels: int) -> int:
        tiles = -(-pixels * self._zoom // self._tile)
        return tiles if tiles <= 2 else 5 if tiles <= 5 else 10

    def _centred(self, place: int, size: int, room: int) -> int:
        start = ((2 * place + 1) * self._tile // self._zoom - size + 1) // 2
        return max(0, min(start, room - size))


def _letters(bitmap: displayio.Bitmap, text: str, x: int, y: int, trim: int = _TRIM) -> None:
    for code in text.encode():
        left, y2 = (code - _SPACE) * LETTER_WIDTH, LETTER_HEIGHT - trim
        if x < bitmap.width:
            blit(bitmap, ASCII, x, y, x1=left, y1=trim, x2=left + LETTER_WIDTH, y2=y2)
        x += LETTER_WIDTH
