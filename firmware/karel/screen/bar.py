"""A bar of buttons down the right of the screen, each with an icon and, given room, a word."""

import displayio

from karel.messages import Message
from karel.screen import ICON_SIZE, ICONS, LETTER_HEIGHT, LETTER_WIDTH
from karel.screen.drawing import GOLD, SLATE, WHITE, box, frame_of, icon, inks, scaled
from karel.screen.lettering import cells, text_line

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_LABEL_COLUMNS = 6
_FEWEST_ROWS, _MOST_ROWS = 5, 6


class Bar:
    """Its buttons go by number. With `has_mute`, one more stands in the corner above the rest.

    `highlight` is the one that a board's keys would press, or -1.
    """

    def __init__(self, display: "Any", count: int, has_highlight: bool, has_mute: bool) -> None:
        zoom, top = frame_of(display)
        self._columns = columns = 1 if count <= _MOST_ROWS else 2
        rows = max(_FEWEST_ROWS + 1 - columns, -(-count // columns))
        self._pitch = pitch = ((display.height - top) // zoom - 1) // rows
        has_words = pitch >= ICON_SIZE + LETTER_HEIGHT + 3 and display.width // zoom >= 240
        self._below = below = LETTER_HEIGHT if has_words else 0
        self._across = across = _LABEL_COLUMNS * LETTER_WIDTH + 3 if below else ICON_SIZE + 5
        self._size = 2 if below and pitch >= 2 * ICON_SIZE + below + 5 else 1
        self._count, self._top = count, top // zoom
        self.width = (columns * across + 1) * zoom
        self.corner = (across + 1) * zoom if has_mute else 0
        self.highlight = 0 if has_highlight else -1
        self.names: list[str | None] = [None] * (count + has_mute)
        self.group = displayio.Group(scale=zoom, x=display.width - self.width, y=top)
        self._buttons: list[Any] = [self._add(number) for number in range(len(self.names))]
        self._rim: displayio.TileGrid | None = None
        self._rimmed = -1

    def _place(self, number: int) -> "tuple[int, int, int]":
        """Its left, top and height."""
        if number == self._count:
            return (self._columns - 1) * self._across, -self._top, self._top
        row, column = divmod(number, self._columns)
        return column * self._across, row * self._pitch, self._pitch

    def _add(self, number: int) -> displayio.Group:
        """A group of the icon's and then the word's."""
        x, y, height = self._place(number)
        size, below = (1, 0) if number == self._count else (self._size, self._below)
        self.group.append(box(SLATE, x + 1, y + 1, self._across - 1, height - 1))
        button = displayio.Group(x=x, y=y + (height + 2 - ICON_SIZE * size - below) // 2)
        left = (self._across + 1 - ICON_SIZE * size) // 2
        button.append(scaled(icon("", inks(None, WHITE)), size, left))
        self.group.append(button)
        return button

    def control_at(self, point: "tuple[int, ...]") -> "int | None":
        zoom = self.group.scale
        x, y = (point[0] - self.group.x) // zoom, (point[1] - self.group.y) // zoom
        column = min(self._columns - 1, x // self._across)
        if x < 0 or (y < 0 and not (self.corner and column == self._columns - 1)):
            return None
        # The last row reaches the screen's edge.
        number = max(0, y - 3) // self._pitch * self._columns + column
        return self._count if y < 0 else number if number < self._count else None

    def center_of(self, number: int) -> "tuple[int, int]":
        (x, y, height), zoom = self._place(number), self.group.scale
        return self.group.x + (x + self._across // 2) * zoom, self.group.y + (
            y + height // 2
        ) * zoom

    def show(self, number: int, name: str, color: int = WHITE) -> None:
        """A name is both an icon and a word. A letter is only an icon, and "" is a blank."""
        button = self._buttons[number]
        picture = button[0][0]
        if picture.pixel_shader[1] != color:
            picture.pixel_shader[1] = color
        if name == self.names[number]:
            return
        picture[0] = ICONS.index(name)
        if len(button) > 1:
            button.pop()
        try:
            if len(name) > 1 and self._below and number < self._count:
                word = Message("button." + name).text()
                x = (self._across + 2 - cells(word) * LETTER_WIDTH) // 2
                ink = inks(None, WHITE) if name == "paint_corner" else picture.pixel_shader
                button.append(text_line(word, ink, x, ICON_SIZE * self._size))
            self.names[number] = name
        except RuntimeError:  # No stack to look the word up. The next showing tries again.
            self.names[number] = None

    def show_highlight(self) -> None:
        """It lies beneath the buttons, and shows in the gaps around one."""
        if self._rimmed != self.highlight:
            if self._rim:
                self.group.remove(self._rim)
            self._rim = None
            if self.highlight >= 0:
                x, y, height = self._place(self.highlight)
                self._rim = box(GOLD, x, y, self._across + 1, height + 1)
                self.group.insert(0, self._rim)
            self._rimmed = self.highlight
