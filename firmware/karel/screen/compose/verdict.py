"""The ending, told three ways: by a word, by a sign and by a colour."""

import displayio

from karel.screen.compose import drawing
from karel.screen.compose.drawing import CHROME, LETTER_HEIGHT, LETTER_WIDTH, WHITE, inks
from karel.screen.compose.words import label, text_grid
from karel.screen.letters import write

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from karel.engine.ending import Ending
    from karel.screen.watcher import Screen

# The banner's colour and its ink.
_LOOKS = {
    "solved": (0x30D070, CHROME),
    "finished": (0x58B8F8, CHROME),
    "unsolved": (0xFFB830, CHROME),
    "error": (0xD82830, WHITE),
    "limit": (0x8848D8, WHITE),
}
_ICON = 11


def show(screen: "Screen", ending: "Ending") -> None:
    screen.backdrop.pixel_shader[0] = _LOOKS[ending.status][0] >> 1 & 0x7F7F7F
    _add_banner(screen, ending)
    if screen.view.scroller and screen.part:
        screen.view.scroller.show_part(screen.part - 1)
    if not ending.passed:
        from karel.screen.compose.marks import mark_corners

        mark_corners(screen.view, ending, not screen.part)


def _add_banner(screen: "Screen", ending: "Ending") -> None:
    """Cover the status line with the verdict. What room is left keeps the counters."""
    width, height = screen.status.width, screen.status.height
    color, ink = _LOOKS[ending.status]
    word = label(ending.status)
    left = 2 * _ICON + 10
    columns = (width - left) // (2 * LETTER_WIDTH)
    if ending.failure and ending.failure.line:
        line = label("line", line=ending.failure.line)
        word = f"{word} {line}" if len(word) + len(line) < columns else line
    icon = displayio.Bitmap(_ICON, _ICON, 2)
    drawing.stamp(icon, ending.status, 0, 0, 1)
    large = displayio.Group(scale=2, x=4, y=height // 2 - LETTER_HEIGHT)
    large.append(displayio.TileGrid(icon, pixel_shader=inks(None, ink), y=LETTER_HEIGHT - _ICON))
    large.append(_line(word[:columns], ink, _ICON + 3, 0))
    banner = drawing.panel(color, (0, 0, width, height), screen.zoom)
    banner[1].append(large)
    room = (width - left - 3) // LETTER_WIDTH - 2 * len(word) - 1
    lines = [text for text in _counters(ending, room) if len(text) <= room][:2]
    for row, text in enumerate(lines):
        y = (height - len(lines) * LETTER_HEIGHT) // 2 + row * LETTER_HEIGHT
        banner[1].append(_line(text, ink, width - 3 - len(text) * LETTER_WIDTH, y))
    screen.status.group.append(banner)


def _counters(ending: "Ending", room: int) -> "Iterator[str]":
    number, total = ending.number + 1, len(ending.puzzle.starts)
    if total > 1:
        place = label("world_of", number=number, total=total)
        yield place if len(place) <= room else f"{number}/{total}"
    yield label("actions") + " " + str(ending.world.actions)
    bag = ending.world.bag
    yield label("bag") + " " + (label("endless") if bag < 0 else str(bag))


def _line(text: str, ink: int, x: int, y: int) -> displayio.TileGrid:
    grid = text_grid(ink, x, y, len(text))
    write(grid, text)
    return grid
