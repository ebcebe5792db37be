"""One puzzle in the menu: its task, hints, world, goal and lesson."""

from karel.device.menu.worlds import add_pages
from karel.messages import say
from karel.play.session import session
from karel.screen.drawing import GOLD
from karel.screen.heading import title_of
from karel.screen.lettering import wording
from karel.screen.pages import PAGES, TASK

TYPE_CHECKING = False
if TYPE_CHECKING:
    from karel.device.menu.frame import Frame
    from karel.device.menu.shelves import Course, OwnPuzzles
    from karel.engine.puzzle import Puzzle


def show_chapter(
    frame: "Frame", puzzle: "Puzzle", shelf: "Course | OwnPuzzles", number: int
) -> None:
    starter = shelf.starter(number)
    while True:
        button = _turn_pages(frame, puzzle, bool(starter or puzzle.lesson))
        if button == "back":
            return
        frame.clear()
        session.host.make_room()
        if button == "drive":
            _drive(frame, puzzle)
        else:
            _read_lesson(frame, puzzle, shelf.lesson(number), starter)
        frame.clear()
        session.host.make_room()


def _drive(frame: "Frame", puzzle: "Puzzle") -> None:
    from karel.device.menu.by_hand import drive

    drive(frame, puzzle, puzzle.source.split("/")[-1][:-5])


def _read_lesson(frame: "Frame", puzzle: "Puzzle", lesson: str, starter: str) -> None:
    from karel.device.menu.reading import lesson_blocks, read

    blocks = lesson_blocks(lesson or wording(puzzle.lesson))
    if starter:
        blocks.append((False, [(say("menu.to_program", file=starter), True)]))
    read(frame, title_of(puzzle), blocks)


def _turn_pages(frame: "Frame", puzzle: "Puzzle", has_lesson: bool) -> str:
    """Until another button is pressed."""
    frame.begin(("", "", "lesson" if has_lesson else "", "drive", "back"))
    pages = add_pages(frame, puzzle, puzzle.starts[0])
    page, part = TASK, 0
    while True:
        pages.turn_to(page, part)
        frame.bar.show(0, ("world", "goal", "task")[(page + 1) % PAGES])
        frame.bar.show(1, "" if pages.more is None else "more", GOLD)
        frame.turned()
        button: str = frame.choice()
        if button in ("lesson", "drive", "back"):
            return button
        page, part = (page, pages.more or 0) if button == "more" else ((page + 1) % PAGES, 0)
