"""In the board's process: starts code.py as CircuitPython does, and obeys LiveBoard's orders.

The board's time passes only while the program sleeps or works, and stands still between orders.
So the same presses give the same run, unless it draws random numbers, as a fresh maze does.
"""

import base64
import io
import os
import sys
import time
import traceback
import zlib
from importlib import import_module
from pathlib import Path
from types import FrameType, ModuleType
from typing import Any, NoReturn

from karel_sim.board.clock import VirtualClock
from karel_sim.board.terminal import Terminal
from karel_sim.board.virtual_board import VirtualBoard
from karel_sim.live.drive_python import use_drive, use_settings
from karel_sim.process import Link

START_ORDER = ("code.txt", "code.py", "main.py", "main.txt")
# About what a line of the program, or a call within Karel, takes on a board.
_STEP_SECONDS = 0.00005
_STEPS_AT_ONCE = 100
_IDLE_SECONDS = 0.05
# For the simulator's own calls, on top of a program that has used all the rest.
_SPARE_DEPTH = 200
_MOST_PRINTED = 1_000_000


def boot(request: dict[str, Any], link: Link) -> NoReturn:
    use_settings(request["settings"])
    clock = VirtualClock()
    board = VirtualBoard(request["board"], clock, request["on_demand"])
    board.nvm[:] = bytes.fromhex(request["nvm"])
    board.has_reloaded = request["has_reloaded"]
    drive = Path(request["drive"])
    with board:
        _Supervisor(board, clock, drive, link).run()


class _Console(io.TextIOBase):
    """The serial console, as the program's standard streams."""

    def __init__(self, terminal: Terminal) -> None:
        self.printed = io.StringIO()
        self.typed = ""
        self._terminal = terminal

    def write(self, text: str) -> int:
        if self.printed.tell() < _MOST_PRINTED:
            self.printed.write(text[:_MOST_PRINTED])
        self._terminal.write(text)
        return len(text)

    def readline(self, size: int = -1, /) -> str:  # type: ignore[override]
        while "\n" not in self.typed:
            time.sleep(_IDLE_SECONDS)
        line, _, self.typed = self.typed.partition("\n")
        self._terminal.write(line + "\n")
        return line + "\n"


class _Supervisor:
    def __init__(self, board: VirtualBoard, clock: VirtualClock, drive: Path, link: Link) -> None:
        self._board, self._clock, self._drive, self._link = board, clock, drive, link
        self._terminal = Terminal(board.console, board.panel.size)
        self._console = _Console(self._terminal)
        self._steps = self._sounds_told = 0
        self._picture_told = b""
        self._is_obeying = False

    def run(self) -> NoReturn:
        use_drive(self._drive)
        sys.stdin = sys.stdout = sys.stderr = self._console
        now = self._clock.now
        vars(time).update(sleep=self._sleep, monotonic=now, monotonic_ns=lambda: int(now() * 1e9))
        self._board.reload = self._reload
        self._obey()
        for name in filter(os.path.isfile, START_ORDER):
            print(f"{name} output:")
            self._execute(name)
            break
        print("\nCode done running.")
        self._board.end_program()
        while True:
            time.sleep(_IDLE_SECONDS)

    def _execute(self, name: str) -> None:
        script = sys.modules["__main__"] = ModuleType("__main__")
        script.__file__ = name
        try:
            # As text, so that a byte-order mark is the error that it is on a board.
            code = compile(Path(name).read_text("utf-8", "replace"), name, "exec")
            sys.settrace(self._on_call)
            exec(code, vars(script))
        except SystemExit:
            pass
        except BaseException as error:
            print("Traceback (most recent call last):")
            for call in traceback.extract_tb(error.__traceback__):
                if file := self._name_on_drive(call.filename):
                    print(f'  File "{file}", line {call.lineno}, in {call.name}')
            if isinstance(error, SyntaxError):
                print(f'  File "{self._name_on_drive(error.filename or "")}", line {error.lineno}')
            print(f"{type(error).__name__}: {getattr(error, 'msg', None) or error}")

    def _name_on_drive(self, file: str) -> str:
        """Empty for a file of the laptop's."""
        file = file.removeprefix(f"{self._drive}{os.sep}")
        return "" if os.path.isabs(file) or file.startswith("<frozen") else file

    def _on_call(self, frame: FrameType, event: str, value: object) -> Any:
        """Work takes time too, or a loop with no sleep in it would stop the board's clock."""
        file = frame.f_code.co_filename
        if file.startswith(("karel/", "lib/karel/")):
            self._on_line(frame, event, value)
        elif "adafruit_" not in file and self._name_on_drive(file):
            return self._on_line
        return None

    def _on_line(self, frame: FrameType, event: str, value: object) -> Any:
        self._steps += 1
        if self._steps % _STEPS_AT_ONCE == 0:
            self._pass(_STEP_SECONDS * _STEPS_AT_ONCE)
        return self._on_line

    def _sleep(self, seconds: float) -> None:
        if seconds < 0:
            raise ValueError("sleep length must be non-negative")
        if not sys.gettrace():  # Python drops it when the stack is full.
            sys.settrace(self._on_call)
        self._pass(seconds)

    def _pass(self, seconds: float) -> None:
        if self._is_obeying:
            return
        limit = sys.getrecursionlimit()
        sys.setrecursionlimit(limit + _SPARE_DEPTH)
        try:
            self._clock.sleep(seconds)
        finally:
            sys.setrecursionlimit(limit)

    def _obey(self) -> None:
        """Until an order lets time pass."""
        self._is_obeying = True
        while (order := self._link.receive())[0] != "wait":
            kind, *values = order
            if kind == "type":
                self._console.typed += values[0]
            elif kind == "picture":
                self._link.send(self._picture())
            elif kind == "call":
                self._link.send(self._call(*values))
            else:
                part = self._board.touch if kind in ("touch", "lift") else self._board
                getattr(part, kind)(*values)
        self._clock.after(order[1], self._end_wait)
        self._is_obeying = False

    def _end_wait(self) -> None:
        self._tell(has_reloaded=False)
        self._obey()

    def _reload(self) -> NoReturn:
        self._tell(has_reloaded=True)
        while True:  # LiveBoard ends this process, and starts another.
            self._link.receive()

    def _tell(self, has_reloaded: bool) -> None:
        board, console = self._board, self._console
        printed, console.printed = console.printed.getvalue(), io.StringIO()
        sounds = board.sounds[self._sounds_told :]
        self._sounds_told += len(sounds)
        news = [self._clock.now(), printed, sounds, board.lights, board.nvm.hex(), has_reloaded]
        self._link.send(news)

    def _picture(self) -> str | None:
        """The panel's memory, packed. None if it is as it was last time."""
        board = self._board
        if board.display and board.display.root_group is board.console:
            self._terminal.draw()
        board.catch_up()
        if board.panel.memory == self._picture_told:
            return None
        self._picture_told = bytes(board.panel.memory)
        return base64.b64encode(zlib.compress(self._picture_told, 1)).decode()

    def _call(self, module: str, name: str, values: list[Any]) -> list[Any]:
        try:
            return [getattr(import_module(module), name)(self._board, *values), None]
        except Exception:
            return [None, traceback.format_exc()]
