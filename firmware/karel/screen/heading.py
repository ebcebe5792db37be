"""The two lines at the top of a page: its title and the counters, or the ending's banner."""

import displayio

from karel.screen import ICON_SIZE, LETTER_HEIGHT, LETTER_WIDTH
from karel.screen.drawing import BLACK, MUTED, SLATE, WHITE, box, icon, inks, scaled
from karel.screen.lettering import cells, fitted, label, text_grid, text_line, wording, write

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from karel.engine.ending import Ending
    from karel.engine.puzzle import Puzzle
    from karel.engine.world import World

_COUNT_DIGITS = 7
# The banner's colour and its ink.
LOOKS = {
    "solved": (0x30D070, BLACK),
    "finished": (0x58B8F8, BLACK),
    "unsolved": (0xFFB830, BLACK),
    "error": (0xD82830, WHITE),
    "limit": (0x8848D8, WHITE),
}


def title_of(puzzle: "Puzzle") -> str:
    name = puzzle.source.replace("\\", "/").split("/")[-1].rsplit(".", 1)[0]
    name = wording(name or "Karel", "Karel")
    return " ".join(wording(puzzle.title or name, name).split())


def _shows_bag(world: "World") -> bool:
    """Without a limit Karel can put from an empty bag, and "Bag 0" would say otherwise."""
    return world.bag != 0 or world.bag_limit


class Heading:
    """`page` is "goal" or "task" for those pages, which have their name in place of counters."""

    def __init__(
        self, width: int, height: int, puzzle: "Puzzle", number: int, page: str = ""
    ) -> None:
        margin = (height - 2 * LETTER_HEIGHT) // 2
        columns = (width - 2 * margin - 2) // LETTER_WIDTH
        x = (width - columns * LETTER_WIDTH) // 2
        title, place, total = title_of(puzzle), "", len(puzzle.starts)
        if total > 1:
            place = " " + label("world_of", number=number + 1, total=total)
            if columns - cells(place) < cells(title):
                place = f" {number + 1}/{total}"
        room = columns - cells(place)
        self.cuts_title = cells(title) > room
        title = fitted(title, room)
        title += " " * (room - cells(title)) + place
        self._ink, self._y, self._right = inks(None, MUTED), margin + LETTER_HEIGHT, width - x
        word = label(page or "actions")
        after = x + (cells(word) + 1) * LETTER_WIDTH
        self._count = text_grid(self._ink, after, self._y, _COUNT_DIGITS)
        self._bag = displayio.Group(y=self._y)
        self._in_bag = text_grid(self._ink, 0, 0, _COUNT_DIGITS)
        self._bag.append(self._in_bag)
        self._shown: int | None = None
        self.group = displayio.Group()
        self.group.append(box(SLATE, 0, height - 1, width, 1))
        self.group.append(text_line(title, inks(None, WHITE), x, margin))
        self.group.append(text_line(word, self._ink, x, self._y))
        self.group.append(self._count)
        self.group.append(self._bag)

    def update(self, world: "World") -> None:
        write(self._count, str(world.actions) + "  ")
        bag = world.bag if _shows_bag(world) else None
        if bag == self._shown:
            return
        if len(self._bag) == 1:
            words = label("bag") + " " + (label("endless") if world.bag < 0 else "")
            self._bag.append(text_line(words, self._ink, -cells(words) * LETTER_WIDTH, 0))
        count = str(bag) if world.bag >= 0 else ""
        write(self._in_bag, count + "  ")
        self._bag.x, self._bag.hidden = self._right - len(count) * LETTER_WIDTH, bag is None
        if self._bag.x + self._bag[1].x < self._count.x + 4 * LETTER_WIDTH and not count:
            self._bag.hidden = True  # A narrow screen has no room to say that it is endless.
        self._shown = bag


def shade_of(ending: "Ending") -> int:
    """The banner's colour at half its strength."""
    return LOOKS[ending.status][0] >> 1 & 0x7F7F7F


def banner(width: int, height: int, ending: "Ending") -> displayio.Group:
    """The ending, told by a word, a sign and a colour. What room is left keeps the counters."""
    color, ink = LOOKS[ending.status][0], inks(None, LOOKS[ending.status][1])
    word = label(ending.status)
    left = 2 * ICON_SIZE + 10
    columns = (width - left) // (2 * LETTER_WIDTH)
    if ending.failure and ending.failure.line:
        line = label("line", line=ending.failure.line)
        word += " " if word[-1] in "!！" else ": "
        word = word + line if cells(word + line) <= columns else line
    group = displayio.Group()
    group.append(box(color, 0, 0, width, height))
    group.append(scaled(icon(ending.status, ink), 2, 4, height // 2 - ICON_SIZE))
    zoom = 2 if cells(word) <= columns else 1
    y = (height - zoom * LETTER_HEIGHT) // 2
    group.append(scaled(text_line(word, ink, 0, 0), zoom, left, y))
    room = (width - left - 3) // LETTER_WIDTH - zoom * cells(word) - 1
    lines = [text for text in _counters(ending, room) if cells(text) <= room][:2]
    for row, text in enumerate(lines):
        y = (height - len(lines) * LETTER_HEIGHT) // 2 + row * LETTER_HEIGHT
        group.append(text_line(text, ink, width - 3 - cells(text) * LETTER_WIDTH, y))
    return group


def _counters(ending: "Ending", room: int) -> "Iterator[str]":
    number, total, world = ending.number + 1, len(ending.puzzle.starts), ending.world
    if total > 1:
        place = label("world_of", number=number, total=total)
        yield place if cells(place) <= room else f"{number}/{total}"
    yield label("actions") + " " + str(world.actions)
    if _shows_bag(world):
        yield label("bag") + " " + (label("endless") if world.bag < 0 else str(world.bag))
