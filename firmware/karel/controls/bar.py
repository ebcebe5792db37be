"""The five controls down the right of the screen, drawn into one small bitmap."""

import displayio
from adafruit_displayio_layout.widgets.control import Control
from bitmaptools import blit, fill_region

from karel.screen import drawing
from karel.screen.drawing import FONT, LETTER_HEIGHT, LETTER_WIDTH

TYPE_CHECKING = False
if TYPE_CHECKING:
    from karel.screen.watcher import Screen

COUNT = 5
_ICON = 11
# The first two are the font's own paper and ink.
_FACE, _INK, _GAP, _HIGHLIGHT = range(4)


class ControlBar(Control):  # type: ignore[misc]
    """`highlight` is the control that a board's buttons would press, or -1 under touch."""

    def __init__(self, screen: "Screen", top: int, has_highlight: bool) -> None:
        super().__init__()
        zoom, display = screen.zoom, screen.display
        height = (display.height - top) // zoom
        self._pitch = height // COUNT
        self._has_labels = self._pitch >= _ICON + LETTER_HEIGHT + 3
        self._bitmap = displayio.Bitmap(6 * LETTER_WIDTH + 4 if self._has_labels else 16, height, 4)
        self._bitmap.fill(_GAP)
        self.width = self._bitmap.width * zoom
        self.touch_boundary = (display.width - self.width, top, self.width, height * zoom)
        self.highlight = 0 if has_highlight else -1
        self._drawn: list[object] = [None] * COUNT
        palette = drawing.inks(0x2C3858, drawing.WHITE, drawing.CHROME, drawing.GOLD)
        self.group = displayio.Group(scale=zoom, x=display.width - self.width, y=top)
        self.group.append(displayio.TileGrid(self._bitmap, pixel_shader=palette))

    def center(self, control: int) -> "tuple[int, int]":
        """Where on the screen to touch a control."""
        group = self.group
        return group.x + self.width // 2, group.y + (
            2 * control + 1
        ) * self._pitch * group.scale // 2

    def control_at(self, point: "tuple[int, int, int]") -> "int | None":
        if not self.contains(point):
            return None
        return min(COUNT - 1, (point[1] - self.group.y) // (self._pitch * self.group.scale))

    def show(self, *names: str) -> None:
        """Each name is both an icon and a label."""
        for control, name in enumerate(names):
            look = (name, control == self.highlight)
            if look != self._drawn[control]:
                self._drawn[control] = look
                self._draw(control * self._pitch, *look)

    def _draw(self, top: int, name: str, highlighted: bool) -> None:
        bitmap, width = self._bitmap, self._bitmap.width
        bottom = top + self._pitch - 1
        fill_region(bitmap, 1, top, width, bottom, _FACE)
        below = LETTER_HEIGHT if self._has_labels else 0
        zoom = 2 if bottom - top >= 2 * _ICON + below + 4 and below else 1
        y = (top + bottom + 1 - _ICON * zoom - below) // 2
        drawing.stamp(bitmap, name, (width + 1 - _ICON * zoom) // 2, y, _INK, zoom)
        if below:
            self._write(drawing.label(name)[:6], y + _ICON * zoom)
        if highlighted:
            for y in (top, bottom - 1):
                fill_region(bitmap, 1, y, width, y + 1, _HIGHLIGHT)
            for x in (1, width - 1):
                fill_region(bitmap, x, top, x + 1, bottom, _HIGHLIGHT)

    def _write(self, text: str, y: int) -> None:
        x = (self._bitmap.width + 2 - len(text) * LETTER_WIDTH) // 2
        for letter in text:
            left = drawing.glyph(letter) * LETTER_WIDTH
            right = left + LETTER_WIDTH
            blit(self._bitmap, FONT.bitmap, x, y, x1=left, y1=0, x2=right, y2=LETTER_HEIGHT)
            x += LETTER_WIDTH
