"""A few lines of text that share a page with the world."""

import displayio

from karel.screen.compose import drawing
from karel.screen.compose.drawing import LETTER_HEIGHT, LETTER_WIDTH
from karel.screen.compose.words import text_grid, wording
from karel.screen.letters import write

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator

    from karel.messages import Message
    from karel.screen.watcher import Area, Screen

_SIDE_COLUMNS = 16


def wrap(text: str, columns: int) -> "Iterator[str]":
    for line in text.split("\n"):
        while len(line) > columns:
            cut = line.rfind(" ", 0, columns + 1)
            # A corner's two numbers stay together.
            if cut > 0 and line[cut - 1] == "," and line[cut + 1 : cut + 2].isdigit():
                cut = line.rfind(" ", 0, cut)
            if not line[: max(0, cut)].strip():
                cut = columns
            yield line[:cut].rstrip()
            line = line[cut:].lstrip()
        yield line


def reasons(screen: "Screen") -> "Iterator[Message]":
    if screen.ending:
        yield from screen.ending.reasons()
    yield from screen.notices


def add_reasons(screen: "Screen", page: displayio.Group) -> "Area":
    return add_caption(screen, page, reasons(screen))


def add_caption(screen: "Screen", page: displayio.Group, notes: "Iterable[Message]") -> "Area":
    """Write the notes beside the world, or else below it. Returns the room left for the world."""
    zoom = screen.zoom
    x, y, width, height = [value // zoom for value in screen.area]
    margin = 3 if height > 120 else 0
    _, _, world_columns, world_rows = screen.world.layout.bounds()
    spare = min(width // 2, width - height * world_columns // world_rows)
    beside = spare >= _SIDE_COLUMNS * LETTER_WIDTH + 4
    most = (height - 2 * margin) // LETTER_HEIGHT
    if beside:
        x, width = width - spare, spare
    else:
        most = min(5, most // 3 + bool(screen.ending and screen.ending.failure))
    columns = max(4, (width - 4) // LETTER_WIDTH)
    lines = _first_lines(notes, columns, most)
    if not lines:
        return screen.area
    if not beside:
        used = len(lines) * LETTER_HEIGHT + 2 * margin
        y, height = y + height - used, used
    panel = drawing.panel(drawing.CHROME, (x, y, width, height), zoom)
    panel[1].append(text_block(lines, x + 3, y + margin, columns))
    page.append(panel)
    left, top, wide, high = screen.area
    return (left, top, x * zoom, high) if beside else (left, top, wide, y * zoom - top)


def text_block(lines: "list[str]", x: int, y: int, columns: int) -> displayio.TileGrid:
    grid = text_grid(drawing.WHITE, x, y, columns, len(lines))
    for row, line in enumerate(lines):
        write(grid, line, 0, row)
    return grid


def _first_lines(notes: "Iterable[Message]", columns: int, most: int) -> "list[str]":
    """A note is cut short only if it is the first. Dots say that there is more."""
    lines: list[str] = []
    for note in notes if most else ():
        more = list(wrap(wording(note), columns))
        if len(lines) + len(more) > most:
            lines = lines or more[:most]
            lines[-1] = lines[-1][: columns - 3].rstrip(". ") + "..."
            break
        lines += more
    return lines
