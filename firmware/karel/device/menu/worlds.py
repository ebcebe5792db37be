"""Puts a puzzle's pages in the menu's frame."""

from karel.screen.pages import Pages

TYPE_CHECKING = False
if TYPE_CHECKING:
    from karel.device.menu.frame import Frame
    from karel.engine.puzzle import Puzzle
    from karel.engine.world import World


def add_pages(
    frame: "Frame", puzzle: "Puzzle", world: "World", number: int = 0, below: int = 0
) -> Pages:
    """They leave the frame's last `below` rows of pixels free."""
    x, y, width, height = frame.area
    pages = Pages(frame.display, (x, y, width, height - below), frame.zoom, frame.bar.corner)
    pages.begin(puzzle, number, world)
    frame.page.append(pages.layout)
    return pages
