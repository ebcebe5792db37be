"""The two lines at the top: the title and the world's number, then the actions and the bag."""

import displayio

from karel.screen import drawing
from karel.screen.drawing import LETTER_HEIGHT, LETTER_WIDTH, label, write

TYPE_CHECKING = False
if TYPE_CHECKING:
    from karel.engine.world import World
    from karel.screen.watcher import Screen


class Status:
    """The ending's banner is added to `group`, and lasts until the next `show`."""

    def __init__(self, width: int, height: int, zoom: int) -> None:
        self.width, self.height = width, height
        margin = (height - 2 * LETTER_HEIGHT) // 2
        columns = (width - 2 * margin - 2) // LETTER_WIDTH
        x = (width - columns * LETTER_WIDTH) // 2
        self.heading = drawing.text_grid(drawing.WHITE, x, margin, columns)
        self.counters = drawing.text_grid(drawing.MUTED, x, margin + LETTER_HEIGHT, columns)
        self.group = displayio.Group(scale=zoom)
        for layer in (
            drawing.box(drawing.CHROME, 0, 0, width, height),
            self.heading,
            self.counters,
        ):
            self.group.append(layer)

    def show(self, screen: "Screen") -> None:
        if len(self.group) > 3:
            self.group.pop()
        puzzle, columns = screen.puzzle, self.heading.width
        name = puzzle.source.replace("\\", "/").split("/")[-1].rsplit(".", 1)[0]
        name = drawing.wording(name or "Karel", "Karel")
        title = " ".join(drawing.wording(puzzle.title or name, name).split())
        if screen.page:
            title = label(("goal", "task")[screen.page - 1]) + ": " + title
        place, total = "", len(puzzle.starts)
        if total > 1:
            place = " " + label("world_of", number=screen.number + 1, total=total)
            if columns - len(place) < min(len(title), 20):
                place = f" {screen.number + 1}/{total}"
        room = columns - len(place)
        if len(title) > room:
            title = title[: room - 3].rstrip() + "..."
        write(self.heading, title + " " * (room - len(title)) + place)
        self._actions = label("actions") + " "
        self._bag = label("bag") + " "
        self._endless = label("endless")
        write(self.counters, self._actions + " " * columns)
        self._bag_shown: int | None = None
        self.update(screen.world)

    def update(self, world: "World") -> None:
        if world.bag != self._bag_shown:
            self._bag_shown = world.bag
            bag = self._bag + (self._endless if world.bag < 0 else str(world.bag))
            start = len(self._actions) + len(str(world.actions))
            write(self.counters, " " * (self.counters.width - start - len(bag)) + bag, start)
        write(self.counters, str(world.actions), len(self._actions))
