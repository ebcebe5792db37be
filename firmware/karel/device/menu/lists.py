"""A list to choose from, a screenful at a time."""

import displayio

from karel.engine.layout import WEST
from karel.screen import ICON_SIZE, LETTER_HEIGHT, LETTER_WIDTH
from karel.screen.drawing import WHITE, icon, inks, scaled, theme_sheet
from karel.screen.lettering import cells, fitted, text_line

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from karel.device.menu.frame import Frame

    # An icon's name, its colour, and the words.
    Row = tuple[str, int, str]

_KAREL = 24


def choose(
    frame: "Frame", title: str, count: int, row_of: "Callable[[int], Row]", at: int, leave: str
) -> int:
    """It opens at row `at`, and gives the one that is chosen, or -1 for the button `leave`."""
    zoom = frame.large
    pitch = (LETTER_HEIGHT + 5) * zoom
    rows, button = max(1, (frame.display.height - frame.top) // pitch), ""
    while True:
        frame.begin(("", "", "", "", leave) if leave or count > rows else ())
        first = at - at % rows
        shown = min(rows, count - first)
        if count > rows:
            frame.bar.show(0, "up" if first else "")
            frame.bar.show(1, "down" if first + rows < count else "")
        elif not leave:
            _add_karel(frame, frame.area[3] - count * pitch)
        frame.add_title(title)
        for row in range(shown):
            _add_row(frame, row_of(first + row), frame.area[1] + row * pitch, pitch)
        frame.add_rows(shown, pitch)
        frame.focus = at - first
        # With few keys, the next screenful is then one more press away.
        if button in frame.bar.names[:2] and button and frame.hands and not frame.hands.has_pad:
            frame.focus = shown + frame.bar.names.index(button)
        button = frame.choice({"left": "up", "right": "down"})
        if isinstance(button, int):
            return first + button
        if button == leave:
            return -1
        at = max(0, first - 1) if button == "up" else min(count - 1, first + rows)


def _add_karel(frame: "Frame", room: int) -> None:
    """In the bottom right corner, as large as there is room for."""
    zoom = min(2 * frame.large, room // _KAREL)
    if zoom:
        sheet = theme_sheet("robot", _KAREL)
        karel = displayio.TileGrid(sheet.bitmap, pixel_shader=sheet.palette, tile_width=_KAREL)
        karel[0] = WEST
        x, y = frame.display.width - (_KAREL + 2) * zoom, frame.display.height - _KAREL * zoom
        frame.page.append(scaled(karel, zoom, x, y))


def _add_row(frame: "Frame", row: "Row", y: int, pitch: int) -> None:
    """Words that are too long for large letters get smaller ones, if those are still legible."""
    name, color, words = row
    zoom = frame.large
    sign = icon(name, inks(None, color))
    frame.page.append(scaled(sign, zoom, 3 * zoom, y + (pitch - ICON_SIZE * zoom) // 2))
    left = (ICON_SIZE + 6) * zoom
    room = (frame.area[2] - left) // LETTER_WIDTH
    if cells(words) > room // zoom and zoom > 2:
        zoom -= 1
    line = text_line(fitted(words, room // zoom), inks(None, WHITE), 0, 0)
    frame.page.append(scaled(line, zoom, left, y + (pitch - LETTER_HEIGHT * zoom) // 2))
