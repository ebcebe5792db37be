"""Python's prompt on a laptop as Karel's host: the world follows each command that is typed.

`karel.hook` imports this while a pupil's code.py or random.py cannot hide Python's own.
"""

import sys
from typing import TYPE_CHECKING, Any

import chardet  # noqa: F401 - needed later, when the pupil's folder is on the path again

from karel.device.host import BoardHost
from karel.engine.ending import Ending, Failure
from karel.engine.errors import KarelError, UnknownColor, UsageError
from karel.engine.puzzle import Puzzle
from karel.engine.world import World
from karel.messages import Message
from karel.play.ascii_art import draw
from karel.play.failures import describe
from karel.play.host import Host
from karel.play.session import session
from karel_sim.formats import PuzzleFile, load_named
from karel_sim.window import NoWindow, Window, WindowClosed, has_screen
from karel_tools.terminal.language import use_language

if TYPE_CHECKING:  # The firmware has these only for a type checker.
    from karel.play.host import PuzzleName, Watcher

_THONNY = "thonny.plugins.cpython_backend.cp_back"
_EDITORS = ("idlelib.run", _THONNY)


def _is_interactive() -> bool:
    return hasattr(sys, "ps1") or any(name in sys.modules for name in _EDITORS)


class PromptHost(BoardHost):
    """In a test or a tool it only finds puzzles and prints endings."""

    def __init__(self) -> None:
        super().__init__()
        self.stands_alone = False
        self.file: PuzzleFile | None = None

    def read(self, name: "PuzzleName") -> tuple[dict[str, Any], str]:
        self._prepare()
        self.file = PuzzleFile(name, "") if isinstance(name, dict) else load_named(name)
        return self.file

    def at_prompt(self) -> bool:
        return _is_interactive() or super().at_prompt()

    def open_watcher(self, current: "Watcher | None") -> "Watcher | None":
        return current or (_Follower(self) if self.at_prompt() else None)

    def open_menu(self) -> None:
        Host.open_menu(self)

    def report_failure(self, failure: Failure) -> None:
        for message in (failure.headline(), *failure.details(None)):
            self.report(message)

    def _prepare(self) -> None:
        if not self.file and self.at_prompt():
            use_language(None)
            _say_mistakes_plainly()


def _say_mistakes_plainly() -> None:
    usual_hook = sys.excepthook

    def hook(kind: Any, error: BaseException, traceback: Any) -> None:
        if sentence := _in_plain_words(error):
            sys.stderr.write(sentence)
        else:
            usual_hook(kind, error, traceback)

    sys.excepthook = hook
    # Thonny's Shell has no hook. It lays out a traceback with this function.
    thonny: Any = sys.modules.get(_THONNY)
    if usual_rows := getattr(thonny, "format_exception_with_frame_info", None):

        def rows(kind: object, error: BaseException, *more: object) -> object:
            sentence = _in_plain_words(error)
            return [(sentence, None, None, None)] if sentence else usual_rows(kind, error, *more)

        thonny.format_exception_with_frame_info = rows


def _in_plain_words(error: BaseException) -> str | None:
    if isinstance(error, KarelError):
        return f"{error.message}\n"
    if isinstance(error, UnknownColor | UsageError | NameError):
        failure = describe(error)
        return f"{failure.message} {failure.hint}\n"
    return None


class _Follower:
    """Shows the world in a window, or where there is none, prints it."""

    def __init__(self, host: PromptHost) -> None:
        self._host = host
        self._window: Window | None = None

    def show_world(self, puzzle: Puzzle, number: int, world: World) -> None:
        if (not self._window or self._window.is_closed) and _is_interactive() and has_screen():
            try:
                self._window = Window("pyportal", "Karel", "fast", has_controls=False)
            except NoWindow:
                self._window = None
        if self._window and self._host.file:
            self._window.world_began(number)
            self._window.puzzle_loaded(self._host.file, None)
        self._show()

    def show_notice(self, notice: Message) -> None:
        """The host has printed it."""

    def offer_stop(self, failure: Failure) -> None:
        """The host has printed it, and Ctrl-C stops it."""

    def drop_picture(self) -> None:
        """A laptop has room for it."""

    def look_up(self) -> None:
        """The window serves itself."""

    def show_action(self, action: int) -> None:
        if self._window:
            self._window.acted([action])
        if self._window or not self._host.inside_run:
            self._show()

    def show_ending(self, ending: Ending) -> None:
        if self._window:
            self._window.decided(ending.failure)
        if self._window or self._host.inside_run:
            self._show()

    def serve(self) -> None:
        """The prompt comes back at once, and the window stays."""

    def _show(self) -> None:
        try:
            if self._window:
                self._window.once_shown(bool)
                while self._window.is_behind():
                    self._window.serve(wait=True)
                return
        except WindowClosed:
            self._window = None
        print("\n".join(draw(session.world)))
