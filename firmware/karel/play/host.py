"""What a session needs from the machine that it runs on: a board, or the simulator."""

from karel.engine.errors import InputError, UsageError
from karel.messages import Message

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
    from typing import Protocol

    from karel.engine.ending import Ending, Failure
    from karel.engine.puzzle import Data, Puzzle
    from karel.engine.world import World

    # A file's name, a chapter's number, or the puzzle itself.
    PuzzleName = str | int | Data

    class Watcher(Protocol):
        """A screen, as the session sees it. It reads the world and never changes it."""

        def show_world(self, puzzle: Puzzle, number: int, world: World) -> None: ...

        def show_notice(self, notice: Message) -> None: ...

        def offer_stop(self, failure: Failure) -> None:
            """Say that the run keeps repeating itself. `failure` is for if it is stopped."""

        def drop_picture(self) -> None:
            """Free its memory. The next action draws it anew."""

        def look_up(self) -> None:
            """Serve the controls once, between actions."""

        def show_action(self, action: int) -> None:
            """Draw an entry of the trace, then wait out the delay while serving the controls."""

        def show_ending(self, ending: Ending) -> None: ...

        def serve(self) -> None:
            """Serve the controls for good. Returns at once if there are none."""


class RunAgain(BaseException):
    """Unwinds main() so that `run` can start over."""


class Restarted(BaseException):
    """Ends a script that is being started afresh, at its `run`. It carries the new main()."""


class Stopped(BaseException):
    """A person has stopped the run. It carries the Failure."""


class Leave(BaseException):
    """Unwinds an ending's controls, for the "menu" or a "game"."""


class Host:
    """As it stands, a machine with no files, no screen and no console."""

    def __init__(self) -> None:
        self.inside_run = self.is_restarting = False
        # Whether it has a menu, ticks and sound.
        self.stands_alone = False
        # Whether a script that calls main() itself is told its ending.
        self.sees_the_end = True

    def read(self, name: "PuzzleName") -> "tuple[Data, str]":
        """The parsed JSON for a puzzle's name, and the file it came from."""
        if isinstance(name, dict):
            return name, ""
        raise InputError(Message("puzzle.missing", name=name))

    def build(self, data: "Data", source: str) -> "Puzzle":
        from karel.loader import load_puzzle

        puzzle = load_puzzle(data, source)
        for warning in puzzle.warnings:
            self.report(warning)
        return puzzle

    def load(self, name: "PuzzleName") -> "Puzzle":
        return self.build(*self.read(name))

    def has_default_puzzle(self, stanford_imported: bool) -> bool:
        return stanford_imported

    def default_puzzle(self) -> "PuzzleName":
        """The puzzle for a Stanford program that names none."""
        return ""

    def at_prompt(self) -> bool:
        """Whether a person is typing the commands, one by one."""
        return False

    def adopt_script(self, style: str) -> None:
        """Called at the end of a style's module. A host may run the rest of the script here."""

    def fresh_main(self, main: "Callable[[], object]") -> "Callable[[], object]":
        """For a further world, or Again: the main() of a program that has not run yet."""
        return main

    def restart_at(self, number: int) -> None:
        """Play that world again after a real restart, if `fresh_main` can leave anything behind."""

    def no_puzzle(self, error: Exception) -> None:
        """A command has come before any puzzle."""
        raise error

    def open_menu(self) -> None:
        self.report_failure(
            self.explain(UsageError(Message("error.menu"), Message("error.menu_hint")))
        )

    def is_muted(self, switch: bool = False) -> bool:
        return False

    def sound(self, name: str) -> None:
        pass

    def light(self, status: str = "") -> None:
        """Shows a verdict across the room. With no status, it puts the lights out."""

    def announce(self, ending: "Ending") -> None:
        """The last ending is on the screen."""

    def worlds_to_play(self, puzzle: "Puzzle") -> "Sequence[int]":
        return range(len(puzzle.starts))

    def open_watcher(self, current: "Watcher | None") -> "Watcher | None":
        """The screen for the world that now starts. `current` showed the last one."""
        return current

    def listen(self, world: "World", watcher: "Watcher | None") -> "Callable[[int], None] | None":
        """Who hears of each action in the world that now starts."""
        return watcher.show_action if watcher else None

    def has_room_to_spare(self) -> bool:
        return True

    def unload(self, modules: str) -> None:
        """As `make_room`, and these too, with spaces between their names."""

    def make_room(self) -> None:
        """Free what memory can be spared, if it is short."""

    def give_up_screen(self) -> None:
        """The screen has run out of memory, and the program goes on without it."""
        raise MemoryError

    def explain(self, error: Exception) -> "Failure":
        from karel.play.failures import explain

        return explain(error)

    def report(self, message: "Message | str") -> None:
        """Write on the console."""

    def warn(self, message: Message) -> None:
        self.report(message)

    def report_ending(self, ending: "Ending", on_screen: bool) -> None:
        pass

    def report_failure(self, failure: "Failure") -> None:
        """Tell of a failure that came before there was a world to draw."""

    def report_no_memory(self, error: MemoryError) -> None:
        """Karel itself has run out, and cannot reach a verdict."""
        self.report_failure(self.explain(error))

    def linger(self, watcher: "Watcher") -> None:
        """What follows the last ending."""

    def run_again(self) -> None:
        """What the "run again" control does."""
        raise RunAgain

    def halt(self) -> None:
        """End a program that carries on in a world which has ended."""
        raise SystemExit
