"""A board as a program's host. Hardware is reached only once a puzzle starts."""

import gc
import sys

from karel.messages import Message
from karel.play.host import Host, Leave, RunAgain, Stopped
from karel.play.session import session

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
    from typing import Any

    from karel.engine.ending import Ending, Failure
    from karel.engine.puzzle import Data, Puzzle
    from karel.engine.world import World
    from karel.play.host import PuzzleName, Watcher

_ON_BOARD = sys.implementation.name != "cpython"
_HOARDS = (list, dict, set)
# A board with less than this free once Karel is imported is always short of memory.
_SMALL_HEAP = 132 * 1024
# Any other is when it has this little left.
_LITTLE_LEFT = 24 * 1024
# Each is imported inside the function that uses it, and holds no state or lasting class.
_SPARE = (
    "karel.loader karel.mazes karel.device.drive karel.device.display karel.device.script "
    "karel.play.failures karel.play.ascii_art karel.messages.spelling karel.engine.verdict "
    "karel.engine.web_colors karel.screen.notes karel.screen.bmp karel.screen.own_sheet "
    "karel.device.ticks karel.device.effects karel.device.loop_lines karel.device.afresh "
    "karel.device.afterwards karel.screen.glyphs karel.play.driving "
    "karel.device.menu.reading karel.device.menu.by_hand karel.device.menu.mazes "
    "karel.device.menu.chapter karel.device.menu.worlds"
)


class BoardHost(Host):
    def __init__(self) -> None:
        super().__init__()
        self.sees_the_end, self.stands_alone = False, True
        # While a person plays with the keys, the one world that they play.
        self._game: list[int] = []
        self._is_lit = False
        self._supply: Any = None
        self._is_small = _ON_BOARD and _free() < _SMALL_HEAP
        # Given up when the heap is full, since even freeing memory takes some.
        self._reserve: bytearray | None = bytearray(1024)

    def read(self, name: "PuzzleName") -> "tuple[Data, str]":
        if isinstance(name, dict):
            return name, ""
        from karel.device.drive import read_puzzle

        return read_puzzle(str(name))

    def build(self, data: "Data", source: str) -> "Puzzle":
        self._keep_small()
        puzzle = super().build(data, source)
        self._keep_small()
        return puzzle

    def default_puzzle(self) -> "PuzzleName":
        from karel.device.drive import empty_world, recorded_choice

        return recorded_choice() or empty_world()

    def at_prompt(self) -> bool:
        file = getattr(__import__("__main__"), "__file__", "repl.py")
        # Lines that are pasted, or that an editor sends, may also be a whole script.
        return file == "repl.py" or (file == "<stdin>" and "karel.play.prompt" in sys.modules)

    def adopt_script(self, style: str) -> None:
        if not _ON_BOARD or self.sees_the_end or self.at_prompt():
            return
        names = __import__("__main__").__dict__
        if _plainly_starts_karel(names["__file__"]):
            return
        from karel.device.script import begin, conclude, rest_of_script

        rest = rest_of_script(names["__file__"], style)
        if not rest:
            return
        self.sees_the_end, failure = True, None
        try:
            begin(style, rest)
            exec(rest, names)
        except SystemExit:
            pass
        except (Exception, Stopped) as error:
            failure = error
        try:
            conclude(failure)
        except MemoryError as error:
            self.report_no_memory(error)
        raise SystemExit

    def fresh_main(self, main: "Callable[[], object]") -> "Any":
        if not _ON_BOARD:
            return main
        self.make_room()
        from karel.device.afresh import fresh_main

        self.is_restarting = True
        try:
            return fresh_main(main)
        except MemoryError:  # Compiling takes far more than the program then keeps.
            if session.watcher:
                session.watcher.drop_picture()
            _unload(_SPARE)
            return fresh_main(main)
        finally:
            self.is_restarting = False
            self._keep_small()

    def restart_at(self, number: int) -> None:
        if _ON_BOARD:
            from karel.device.afresh import restart_at

            restart_at(number, bool(self._game))

    def no_puzzle(self, error: Exception) -> None:
        if not _ON_BOARD or self.at_prompt():
            raise error
        self.report_failure(self.explain(error))
        raise SystemExit

    def open_menu(self) -> None:
        from karel.device.menu import open_menu

        open_menu()

    def is_muted(self, switch: bool = False) -> bool:
        from karel.device import ticks

        if switch:
            ticks.switch_sound()
        return ticks.is_muted()

    def sound(self, name: str) -> None:
        from karel.device.effects import sound

        sound(name)
        self._keep_small()

    def announce(self, ending: "Ending") -> None:
        try:
            self.make_room()
            from karel.device.afterwards import announce

            announce(ending)
        except (MemoryError, RuntimeError, OSError):  # The verdict is on the screen all the same.
            pass

    def light(self, status: str = "") -> None:
        if status or self._is_lit:
            from karel.device.effects import light

            self._supply, self._is_lit = light(status, self._supply), bool(status)

    def worlds_to_play(self, puzzle: "Puzzle") -> "Sequence[int]":
        first = 0
        if not session.started and _has_restarted_itself():
            from karel.device.afresh import take_bookmark

            first, is_game = take_bookmark()
            if is_game:
                self._game = [first]
        return self._game or range(first, len(puzzle.starts))

    def listen(self, world: "World", watcher: "Watcher | None") -> "Callable[[int], None] | None":
        if self.at_prompt() and not self.inside_run:
            return super().listen(world, watcher)
        from karel.device.lookout import Lookout

        lookout = Lookout(world, watcher)
        session.on_use = lookout.on_use
        self._keep_small()
        return lookout.on_action

    def open_watcher(self, current: "Watcher | None") -> "Watcher | None":
        self.light()
        if current:
            return current
        if self._game:
            from karel.device.menu.game import Game

            return Game()
        from karel.device.display import open_screen

        return open_screen()

    def _keep_small(self) -> None:
        if self._is_small:
            self.make_room()

    def has_room_to_spare(self) -> bool:
        return not self._is_small

    def unload(self, modules: str) -> None:
        if _ON_BOARD:
            _unload(_SPARE + " " + modules)

    def make_room(self) -> None:
        if _ON_BOARD and (self._is_small or _has_little_left()):
            _unload(_SPARE)

    def give_up_screen(self) -> None:
        self._free_screen()
        self.report(Message("screen.no_memory"))

    def _free_screen(self) -> None:
        self._reserve = None
        if _ON_BOARD:
            # Emptied too: one stray pointer on the C stack would keep all of them alive.
            for name in sys.modules:
                if name.startswith("karel.screen."):
                    sys.modules[name].__dict__.clear()
            gc.collect()
            _unload("karel.screen karel.device.inputs")
            _unload(_SPARE)
        try:
            _show_console()
        except MemoryError:  # Then the serial console alone has the words.
            return

    def explain(self, error: Exception) -> "Failure":
        if isinstance(error, MemoryError):
            # Explaining takes memory too, and the program's own lists are what has filled it.
            names = __import__("__main__").__dict__
            for name in names:
                if type(names[name]) in _HOARDS and name[0] != "_" and name != "COLOR_NAMES":
                    names[name].clear()
        self.make_room()
        return super().explain(error)

    def report(self, message: "Message | str") -> None:
        print(message)

    def report_ending(self, ending: "Ending", on_screen: bool) -> None:
        if self._game and ending.status == "unsolved":  # The goal was for the world's own keys.
            ending.status, ending.passed = "finished", True
        if not on_screen:
            from karel.play.ascii_art import draw

            for line in draw(ending.world):
                self.report(line)
        self.report(ending.headline())
        for reason in ending.reasons():
            self.report(reason)

    def report_failure(self, failure: "Failure") -> None:
        _show_console()
        self.report(failure.headline())
        for detail in failure.details(None):
            self.report(detail)
        if _ON_BOARD and not self.at_prompt():
            try:
                from karel.device.menu import show_failure

                show_failure(failure)
            except (MemoryError, RuntimeError, ImportError):
                _show_console()

    def report_no_memory(self, error: MemoryError) -> None:
        session.drop_watcher()
        self._free_screen()
        self.report(Message("error.memory"))
        self.report(Message("error.memory_hint"))

    def linger(self, watcher: "Watcher") -> None:
        try:
            watcher.serve()
            return
        except Leave as leave:
            is_game = leave.args[0] == "game"
        self.light()
        from karel.device import afresh, afterwards

        if not (is_game and self._game):
            afterwards.close(watcher)
            self.unload("karel.screen.watcher karel.screen.controls karel.device.lookout")
        if is_game:  # Each time in the next world.
            self._game = [(self._game[0] + 1) % len(session.puzzle.starts) if self._game else 0]
            session.watcher = self.open_watcher(session.watcher)
            raise RunAgain
        afresh.forget_program()
        self.open_menu()

    def run_again(self) -> None:
        if self.inside_run:
            raise RunAgain
        import supervisor

        supervisor.reload()


def _plainly_starts_karel(script: str) -> bool:
    """Nearly every script does, and then it need not be read any closer."""
    try:
        with open(script, "rb") as file:
            text = file.read()
    except OSError:
        return True
    return b"\nrun(" in text or b"\nmenu(" in text


def _has_restarted_itself() -> bool:
    try:
        return str(__import__("supervisor").runtime.run_reason).endswith("SUPERVISOR_RELOAD")
    except (ImportError, AttributeError):
        return False


def _show_console() -> None:
    from karel.device.display import show_console

    show_console()


def _has_little_left() -> bool:
    if _free() >= _LITTLE_LEFT:
        return False
    gc.collect()
    return _free() < _LITTLE_LEFT


def _free() -> int:
    return gc.mem_free()  # type: ignore[attr-defined,no-any-return]


def _unload(packages: str) -> None:
    for package in packages.split():
        if package in sys.modules:
            for name in list(sys.modules):
                if name == package or name.startswith(package + "."):
                    del sys.modules[name]
            parent, child = package.rsplit(".", 1)
            if hasattr(sys.modules.get(parent), child):
                delattr(sys.modules[parent], child)
    # Collecting early packs what comes next at the low end, and keeps the heap in one piece.
    gc.collect()
