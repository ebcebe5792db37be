"""The menu's first screen, and the lists of puzzles."""

from karel.device import ticks
from karel.device.menu.lists import choose
from karel.device.menu.shelves import Course, OwnPuzzles
from karel.engine.errors import InputError
from karel.messages import say
from karel.play.session import session
from karel.screen.drawing import GOLD, MUTED, SLATE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from karel.device.menu.frame import Frame
    from karel.device.menu.lists import Row

_FOR_A_WORLD = "karel.screen.pages karel.screen.view karel.screen.heading karel.screen.counts"
_GREEN = 0x30D070
# By how a puzzle was solved.
_TICKS = (("finished", SLATE), ("drive", GOLD), ("solved", _GREEN))


def serve(frame: "Frame") -> None:
    """For good, or until it restarts the board."""
    if not frame.hands:
        lacks = [each.text() for each in frame.lacks] or [say("menu.no_controls")]
        session.host.report(lacks[0])
        _tell(frame, lacks[0], "")
    course, own = Course(), OwnPuzzles()
    items = [("course", "lesson")] * bool(course.count) + [("own", "task")] * bool(own.count)
    items += [("maze", "maze")] + [("program", "python")] * _has_program() + [("clear", "clear")]
    rows, at = [(sign, GOLD, say("menu." + name)) for name, sign in items], 0
    if session.host.has_room_to_spare():
        frame.when_idle = _load_ahead
    title = say("menu.hold") if frame.hands and frame.hands.has_one_key else "Karel"
    while True:
        at = choose(frame, title, len(items), lambda number: rows[number], at, "")
        try:
            _open(frame, items[at][0], course, own)
        except MemoryError:
            frame.clear()
            session.host.unload(_FOR_A_WORLD)
            session.host.report(say("screen.page_memory"))


def _load_ahead() -> None:
    """Once the first picture is up, so that no press has to wait for it."""
    for name in ("chapter", "by_hand", "reading"):
        __import__("karel.device.menu." + name)
    for name in ("loader", "screen.notes", "engine.verdict", "screen.counts", "device.effects"):
        __import__("karel." + name)


def _open(frame: "Frame", item: str, course: Course, own: OwnPuzzles) -> None:
    if item == "maze":
        from karel.device.menu.mazes import show_mazes

        show_mazes(frame)
    elif item == "program":
        __import__("supervisor").reload()
    elif item == "clear":
        answers = (("back", MUTED, say("menu.keep")), ("clear", GOLD, say("menu.clear_all")))
        if choose(frame, say("menu.ask_clear"), 2, lambda at: answers[at], 0, "back") == 1:
            ticks.clear()
    else:
        _browse(frame, say("menu." + item), course if item == "course" else own)


def _browse(frame: "Frame", title: str, shelf: "Course | OwnPuzzles") -> None:
    """It opens at the first puzzle that has no tick."""

    def level(number: int) -> int:
        return ticks.level(record, ticks.key_of(shelf.file(number)))

    def row_of(number: int) -> "Row":
        return _TICKS[level(number)] + (shelf.words(number),)

    record, at = ticks.read(), 0
    while at < shelf.count - 1 and level(at):
        at += 1
    while True:
        at = choose(frame, title, shelf.count, row_of, at, "back")
        if at < 0:
            return
        try:
            _open_puzzle(frame, shelf, at)
        except InputError as error:
            _tell(frame, error.message.text())
        except OSError:
            _tell(frame, say("puzzle.missing", name=shelf.file(at)))
        if not session.host.has_room_to_spare():
            frame.clear()
            session.host.unload(_FOR_A_WORLD)
        record = ticks.read()


def _open_puzzle(frame: "Frame", shelf: "Course | OwnPuzzles", number: int) -> None:
    """Only its first world, which is the one to drive."""
    frame.clear()
    data, file = session.host.read(shelf.file(number))
    if isinstance(data, dict):
        data.pop("more_worlds", None)
    puzzle = session.host.build(data, file)
    del data
    from karel.device.menu.chapter import show_chapter

    show_chapter(frame, puzzle, shelf, number)


def _has_program() -> bool:
    try:
        with open(__import__("__main__").__file__ or "", "rb") as file:
            return b"\nmenu()" not in file.read()
    except (OSError, AttributeError):
        return False


def _tell(frame: "Frame", text: str, leave: str = "back") -> None:
    from karel.device.menu.reading import read

    read(frame, "Karel", [(False, [(text, False)])], leave=leave)
