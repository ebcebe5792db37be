"""A handle on a running board: press its buttons, let time pass, and look at it."""

import base64
import math
import tomllib
import zlib
from collections.abc import Callable
from pathlib import Path
from typing import Any, Self

from PIL.Image import Image

from karel.device import profiles
from karel.engine.errors import InputError
from karel.messages import Message
from karel_sim.board.names import screen_size
from karel_sim.board.outputs import Color, Sound
from karel_sim.board.panel import Panel
from karel_sim.board.virtual_board import EMPTY_NVM, button_names
from karel_sim.live.booting import boot
from karel_sim.process import Apart, Confinement, Ended

_RESTART_SECONDS = 0.5
# How long a finger stays down, and how long it then rests.
_PRESS_SECONDS = 0.15
_GLANCE_SECONDS = 0.25
# Of the laptop's processor, for each second of the board's. Only one endless call takes more.
_PATIENCE_SECONDS = 30


class LiveBoard:
    """The drive runs in a process of its own, which starts when the board is first used.

    Time passes only in `wait` and in presses. `console`, `sounds` and `nvm` outlast a restart.
    With `on_demand`, only a picture draws: that is quicker, but hides a forgotten refresh.
    """

    def __init__(self, drive: Path, board_id: str = "pyportal", on_demand: bool = False) -> None:
        self.drive = drive.resolve()
        self.board_id = board_id
        self.size = screen_size(board_id)
        self.seconds = 0.0
        self.console = ""
        self.sounds: list[Sound] = []
        self.nvm = EMPTY_NVM
        # Called often while the board's process is busy.
        self.meanwhile: Callable[[], None] = lambda: None
        self._on_demand = on_demand
        self._panel = Panel(*self.size)
        self._picture = self._panel.image()
        self._process: Apart | None = None
        self._has_reloaded = False
        self._started = 0.0
        self._read_up_to = 0
        self._held: set[str] = set()
        self.lights: list[Color] = [(0, 0, 0)] * (profiles.lights(board_id) or ("", 0))[1]

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.restart()

    def restart(self) -> None:
        """Cut the power. The board starts again when it is next used."""
        if self._process:
            self._process.close()
        self._process, self._has_reloaded = None, False
        self.lights = [(0, 0, 0)] * len(self.lights)
        if self.sounds and self.sounds[-1][1]:
            self.sounds.append((self.seconds, 0))

    def save(self, name: str, text: str) -> None:
        """Write a file on the drive, which restarts a board."""
        (self.drive / name).parent.mkdir(parents=True, exist_ok=True)
        (self.drive / name).write_text(text, encoding="utf-8")
        self.restart()

    def wait(self, seconds: float) -> None:
        """Let that much of the board's time pass."""
        end = self.seconds + seconds
        while self.seconds < end:
            until = min(end, self.seconds + 1)
            now, printed, sounds, lights, nvm, has_reloaded = self._ask(
                "wait", until - self.seconds
            )
            self.seconds = self._started + now + _RESTART_SECONDS if has_reloaded else until
            self.console += printed
            self.sounds += [(self._started + at, hertz) for at, hertz in sounds]
            self.lights = [(red, green, blue) for red, green, blue in lights]
            self.nvm = bytes.fromhex(nvm)
            if has_reloaded:
                self.restart()
                self._has_reloaded = True

    def wait_for(self, text: str, seconds: float = 120) -> None:
        """Until the console has printed that after what the last `wait_for` found."""
        end = self.seconds + seconds
        while text not in self.console[self._read_up_to :]:
            if self.seconds >= end:
                raise AssertionError(f"The board did not print {text!r}, but:\n{self.console}")
            self.wait(_GLANCE_SECONDS)
        self._read_up_to = self.console.index(text, self._read_up_to) + len(text)

    @property
    def buttons(self) -> tuple[str, ...]:
        """The names that `press` takes. A board with a touch screen has none."""
        settings = read_settings(self.drive)
        pins, level = settings.get(profiles.BUTTONS_SETTING), settings.get(profiles.LEVEL_SETTING)
        return button_names(self.board_id, profiles.named_controls(pins, level))

    def press(self, *buttons: str) -> None:
        """Press and let go of each in turn."""
        for button in buttons:
            self.hold(button, _PRESS_SECONDS)

    def hold(self, button: str, seconds: float) -> None:
        self.set_button(button, True)
        self.wait(seconds)
        self.set_button(button, False)
        self.wait(_PRESS_SECONDS)

    def set_button(self, button: str, is_down: bool) -> None:
        if button not in self.buttons:
            raise ValueError(f"{self.board_id} has no button {button!r}, only {self.buttons}")
        self._order("set_button", button, is_down)
        (self._held.add if is_down else self._held.discard)(button)

    def tap(self, x: int, y: int) -> None:
        """Touch that pixel of the screen, and lift the finger."""
        for point in ((x, y), None):
            self.set_finger(point)
            self.wait(_PRESS_SECONDS)

    def set_finger(self, point: tuple[int, int] | None) -> None:
        self._order(*(("touch", *point) if point else ("lift",)))

    def type(self, text: str) -> None:
        """On the serial console."""
        self._order("type", text)

    def picture(self) -> Image:
        """What the screen shows. It is the same object for as long as nothing changes."""
        if packed := self._ask("picture"):
            self._panel.memory[:] = zlib.decompress(base64.b64decode(packed))
            self._picture = self._panel.image()
        return self._picture

    def call(self, function: Callable[..., Any], *values: Any) -> Any:
        """Run function(virtual_board, *values) in the board's process, and give its JSON result.

        It must stand at the top of a module, and import the board's `karel` inside itself.
        """
        result, failure = self._ask("call", function.__module__, function.__name__, values)
        if failure:
            raise RuntimeError(failure)
        return result

    def _order(self, *order: Any) -> Apart:
        if not self._process:
            self._process, self._started = self._boot(), self.seconds
        self._process.send(order)
        return self._process

    def _boot(self) -> Apart:
        request = {
            "drive": str(self.drive),
            "board": self.board_id,
            "settings": read_settings(self.drive),
            "nvm": self.nvm.hex(),
            "has_reloaded": self._has_reloaded,
            "on_demand": self._on_demand,
        }
        process = Apart(boot, request, Confinement())
        for button in self._held:
            process.send(["set_button", button, True])
        return process

    def _ask(self, *order: Any) -> Any:
        process = self._order(*order)
        process.allow(_PATIENCE_SECONDS, math.inf)
        try:
            return process.receive(self.meanwhile)
        except Ended:
            self.restart()
            raise InputError(Message("window.board_stuck")) from None


def read_settings(drive: Path) -> dict[str, str]:
    """settings.toml's values. As on a board, a bad line costs only that line."""
    file = drive / "settings.toml"
    settings: dict[str, str] = {}
    for line in file.read_text("utf-8", "replace").splitlines() if file.is_file() else ():
        if line.lstrip().startswith("["):
            break
        try:
            settings |= {key: str(value) for key, value in tomllib.loads(line).items()}
        except tomllib.TOMLDecodeError:
            continue
    return settings
