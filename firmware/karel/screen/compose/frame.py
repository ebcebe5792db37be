"""Builds what stays for a whole run: the status lines, the three pages and the control bar."""

import displayio
from adafruit_displayio_layout.layouts.page_layout import PageLayout

from karel.screen.compose.drawing import CHROME, LETTER_HEIGHT, box
from karel.screen.compose.heading import make_status
from karel.screen.compose.wiring import make_controls
from karel.screen.watcher import Screen

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def make_screen(display: "Any", interactive: bool) -> Screen:
    screen = Screen()
    screen.display, screen.interactive = display, interactive
    width, height = display.width, display.height
    screen.zoom = zoom = 2 if width >= 480 and height >= 320 else 1
    top = (2 * LETTER_HEIGHT + (4 if height >= 160 else 0)) * zoom
    screen.controls = make_controls(screen, top)
    screen.bar = bar = screen.controls.bar
    screen.area = (0, top, width - (bar.width if bar else 0), height - top)
    screen.backdrop = box(CHROME, 0, top, width, max(1, height - top))
    screen.status = make_status(width // zoom, top // zoom, zoom)
    screen.pages = PageLayout(0, 0)
    for _ in range(3):
        screen.pages.add_content(displayio.Group())
    screen.root = displayio.Group()
    for layer in (screen.backdrop, screen.pages, screen.status.group):
        screen.root.append(layer)
    if bar:
        screen.root.append(bar.group)
    return screen
