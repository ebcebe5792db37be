"""Play: the pupil's own program runs, and next_key() gives the presses of a person."""

from karel.device.menu.frame import Frame
from karel.device.menu.worlds import add_pages
from karel.engine.actions import BEEPS
from karel.engine.vocabulary import KEYS
from karel.play.host import Leave
from karel.play.session import session
from karel.screen.drawing import GOLD
from karel.screen.pages import WORLD

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from karel.engine.ending import Ending, Failure
    from karel.engine.puzzle import Puzzle
    from karel.engine.world import World
    from karel.messages import Message

_PAD = {key: key if key in KEYS else "stop" for key in KEYS + ("start", "select")}
_ON_SCREEN = ("up", "down", "left", "right", "a", "b", "stop")


class Game:
    """It is the session's Watcher."""

    def __init__(self) -> None:
        self._frame = Frame()
        self._hands = self._frame.hands
        self._pages: Any = None
        self._is_over = False
        self._pressed: Any = None
        session.key_source = self._next_key

    def show_world(self, puzzle: "Puzzle", number: int, world: "World") -> None:
        self._is_over, self._pressed = False, None
        self._show(("stop",) if self._hands and self._hands.has_pad else _ON_SCREEN, None)

    def _show(self, buttons: "tuple[str, ...]", ending: "Ending | None") -> None:
        self._pages = None
        self._frame.begin(buttons)
        self._pages = pages = add_pages(self._frame, session.puzzle, session.world, session.number)
        pages.ending = ending
        pages.turn_to(WORLD)
        self._frame.draw()

    def _next_key(self) -> "str | None":
        if not self._is_over:
            key: str = self._pressed or self._frame.choice(_PAD)
            self._is_over, self._pressed = key == "stop", None
        return None if self._is_over else key

    def show_action(self, action: int) -> None:
        pages = self._pages
        if not pages.view or pages.view.is_outgrown():
            pages.view = None
            pages.turn_to(WORLD)
        pages.view.update()
        pages.heading.update(pages.world)
        self.look_up()
        if action in BEEPS:
            session.host.sound(BEEPS[action])

    def drop_picture(self) -> None:
        self._pages.drop_world()

    def look_up(self) -> None:
        """A press is kept for the program. Stop also ends one that never asks for another."""
        press = self._frame.choice(_PAD, 0)
        if press == "stop":
            raise SystemExit
        self._pressed = self._pressed or press

    def show_notice(self, notice: "Message") -> None:
        """The console has it."""

    def offer_stop(self, failure: "Failure") -> None:
        """Stop is always there."""

    def show_ending(self, ending: "Ending") -> None:
        self._show(("game", "", "", "", "menu"), ending)
        session.host.announce(ending)

    def close(self) -> None:
        if self._hands:
            self._hands.close()

    def serve(self) -> None:
        pages = self._pages
        while True:
            self._frame.bar.show(1, "" if pages.more is None else "more", GOLD)
            button = self._frame.choice()
            if button != "more":
                raise Leave(button)
            pages.turn_to(WORLD, pages.more)
            self._frame.turned()
