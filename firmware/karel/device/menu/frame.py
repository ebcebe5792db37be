"""What every screen of the menu has: a title, a bar, perhaps rows, and the wait for a choice."""

import gc
import time

import displayio

from karel.device.display import find_display, has_mute, input_kind, open_input
from karel.device.menu.hands import Hands
from karel.play.session import session
from karel.screen import LETTER_HEIGHT, LETTER_WIDTH
from karel.screen.bar import Bar
from karel.screen.drawing import GOLD, SLATE, WHITE, box, frame_of, inks, reading_zoom, scaled
from karel.screen.lettering import cells, fitted, text_line

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
    from typing import Any

    from karel.messages import Message
    from karel.screen.view import Area

_POLL = 0.02
_STEPS = {"up": -1, "left": -1, "down": 1, "right": 1, "select": 1, "start": -1}


class Frame:
    """Keys move the `focus` round the rows and then the buttons. `hands` is None with no input."""

    bar: Bar
    area: "Area"

    def __init__(self, interactive: bool = True) -> None:
        self.display = display = find_display()
        self.lacks: list[Message] = []
        kind = input_kind()
        source = open_input(display, self.lacks) if kind and interactive else None
        self.hands = Hands(kind, source) if source else None
        self._has_focus = kind not in ("", "touch")
        self.zoom, self.top = frame_of(display)
        self.large = reading_zoom(display)
        self.page = displayio.Group()
        self.focus = self._rows = self._pitch = 0
        self._rim: Any = None
        self._is_new = False
        self.when_idle: Callable[[], None] | None = None

    def clear(self) -> None:
        self.display.auto_refresh, self.display.root_group = False, None
        while len(self.page):
            self.page.pop()
        self._rim = self.bar = None  # type: ignore[assignment]

    def begin(self, names: "Sequence[str]") -> None:
        """An empty screen with these buttons. `page` takes its content, which has `area`."""
        display = self.display
        self.clear()  # The old screen goes first, so that the heap never holds both.
        if not session.host.has_room_to_spare():
            gc.collect()
        self.bar = bar = Bar(display, len(names), False, has_mute())
        for number, name in enumerate(names):
            bar.show(number, name)
        if bar.corner:
            bar.show(len(names), "mute" if session.host.is_muted() else "sound")
        self.page.append(bar.group)
        self.area = (0, self.top, display.width - bar.width, display.height - self.top)
        self.focus = self._rows = 0
        self._is_new = True

    def add_title(self, text: str, ink: int = WHITE, paper: "int | None" = None) -> None:
        width = self.display.width - self.bar.corner
        zoom = self.zoom * (2 if cells(text) * 2 * LETTER_WIDTH * self.zoom < width - 8 else 1)
        line = text_line(fitted(text, (width - 8) // zoom // LETTER_WIDTH), inks(None, ink), 0, 0)
        if paper is None:
            self.page.append(box(SLATE, 0, self.top - self.zoom, width, self.zoom))
        else:
            self.page.append(box(paper, 0, 0, width, self.top))
        self.page.append(scaled(line, zoom, 4, (self.top - zoom * LETTER_HEIGHT) // 2))

    def add_rows(self, count: int, pitch: int) -> None:
        """That many, from the top of the area, can be chosen."""
        self._rows, self._pitch = count, pitch
        if self._has_focus:
            self._rim = displayio.Group()
            for y in (0, pitch - self.zoom):
                self._rim.append(box(GOLD, 0, y, self.area[2] - 1, self.zoom))
            self._rim.append(box(GOLD, 0, 0, 2 * self.zoom, pitch))
            self.page.append(self._rim)

    def turned(self) -> None:
        """Much has changed, and one whole picture is quicker than each part in turn."""
        self._is_new = True

    def draw(self) -> None:
        if self._has_focus:
            while self._name(self.focus) == "":
                self.focus = (self.focus + 1) % (self._rows + len(self.bar.names))
            self.bar.highlight = max(-1, self.focus - self._rows)
            self.bar.show_highlight()
            if self._rim:
                self._rim.hidden = self.focus >= self._rows
                self._rim.y = self.top + min(self.focus, self._rows - 1) * self._pitch
        if self._is_new:
            self.display.root_group = None
            self.display.root_group = self.page
        self._is_new = False
        self.display.refresh()

    def choice(self, pad: "dict[str, str] | None" = None, seconds: float = -1) -> "Any":
        """A button's name or a row's number, or None once the `seconds` are over.

        `pad` has what the keys of a board with a pad stand for, besides moving the focus.
        """
        self.draw()
        if self.when_idle:
            job, self.when_idle = self.when_idle, None
            job()
        waited = 0.0
        while True:
            press = self.hands.pressed() if self.hands else None
            chosen = None if press is None else self._meaning(press, pad or {})
            if chosen in ("sound", "mute"):
                name = "mute" if session.host.is_muted(switch=True) else "sound"
                self.bar.show(len(self.bar.names) - 1, name)
            elif chosen not in (None, ""):
                return chosen
            if press is not None:
                self.draw()
            if 0 <= seconds <= waited:
                return None
            time.sleep(_POLL)
            waited += _POLL

    def _name(self, place: int) -> "Any":
        return place if place < self._rows else self.bar.names[place - self._rows]

    def _meaning(self, press: "Any", pad: "dict[str, str]") -> "Any":
        names = self.bar.names
        if not isinstance(press, str):
            button = self.bar.control_at(press)
            if button is not None:
                return names[button]
            row = (press[1] - self.top) // self._pitch if self._rows else -1
            return row if 0 <= row < self._rows and press[0] < self.area[2] else None
        has_pad = self.hands and self.hands.has_pad
        if has_pad and press in pad:
            press = pad[press]
            if press != "select":
                return press
        if press in ("a", "b"):
            return self._name(self.focus) if press == "a" else "back" if "back" in names else None
        edge = 0 if press == "up" else self._rows - 1
        if has_pad and press in ("up", "down") and press in names and self.focus == edge:
            return press
        for _ in range(self._rows + len(names)):
            self.focus = (self.focus + _STEPS[press]) % (self._rows + len(names))
            if self._name(self.focus) != "":
                break
        return None
