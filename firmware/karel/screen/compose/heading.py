"""Builds the status lines, and writes the title in them."""

from karel.screen.compose.drawing import CHROME, LETTER_HEIGHT, LETTER_WIDTH, MUTED, WHITE, panel
from karel.screen.compose.words import label, text_grid, wording
from karel.screen.letters import write
from karel.screen.status import Status

TYPE_CHECKING = False
if TYPE_CHECKING:
    from karel.screen.watcher import Screen


def make_status(width: int, height: int, zoom: int) -> Status:
    status = Status()
    status.width, status.height = width, height
    margin = (height - 2 * LETTER_HEIGHT) // 2
    columns = (width - 2 * margin - 2) // LETTER_WIDTH
    x = (width - columns * LETTER_WIDTH) // 2
    status.heading = text_grid(WHITE, x, margin, columns)
    status.counters = text_grid(MUTED, x, margin + LETTER_HEIGHT, columns)
    status.words = [label(key) for key in ("actions", "bag", "endless")]
    status.group = group = panel(CHROME, (0, 0, width, height), zoom)
    group[1].append(status.heading)
    group[1].append(status.counters)
    return status


def show_heading(screen: "Screen") -> None:
    status = screen.status
    if len(status.group) > 2:  # The banner of an ending.
        status.group.pop()
    puzzle, columns = screen.puzzle, status.heading.width
    name = puzzle.source.replace("\\", "/").split("/")[-1].rsplit(".", 1)[0]
    name = wording(name or "Karel", "Karel")
    title = " ".join(wording(puzzle.title or name, name).split())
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
    write(status.heading, title + " " * (room - len(title)) + place)
    write(status.counters, status.words[0] + " " * columns)
    status.bag = None
    status.update(screen.world)
