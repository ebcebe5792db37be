"""One virtual board. Inside `with VirtualBoard(...)`, the unchanged firmware runs on it."""

import re
from collections.abc import Callable
from typing import TYPE_CHECKING, NoReturn, Self

from karel.device import profiles as boards
from karel.play.host import RunAgain
from karel_sim.board import power
from karel_sim.board.clock import Clock, VirtualClock
from karel_sim.board.graphics import Group
from karel_sim.board.names import screen_size
from karel_sim.board.outputs import Color, NeoPixels, Sound, Speaker
from karel_sim.board.panel import Display, Panel, draw
from karel_sim.board.wiring import Buttons, Pin, Stick, TouchPanel

if TYPE_CHECKING:
    from PIL.Image import Image

    from karel.screen.bar import Bar

# Erased flash, and as little of it as any board has.
EMPTY_NVM = b"\xff" * 256

# Pins that most boards have. A program may use them, and they lead nowhere.
_SPARE_PIN = re.compile(r"[AD]\d\d?|LED|NEOPIXEL|LIGHT|SPEAKER|SCL|SDA|SCK|MOSI|MISO|TX|RX")
_LONG_PRESS_SECONDS = 0.6

_NO_CONTROLS = ("", (), ())

Controls = tuple[str, tuple[str, ...], tuple[int, ...]]
Later = Callable[[float, Callable[[], object]], object]


class VirtualBoard:
    """Time is virtual unless a clock is given. With `on_demand`, only `image` draws."""

    def __init__(
        self, board_id: str = "pyportal", clock: Clock | None = None, on_demand: bool = False
    ) -> None:
        width, height = screen_size(board_id)
        self.input_kind, pin_names, self.key_roles = boards.controls(board_id) or _NO_CONTROLS
        self.board_id = board_id
        self.clock = clock or VirtualClock()
        self._on_demand = on_demand
        self._pins: dict[str, Pin] = {}
        wired = self._wire(*pin_names)
        has_touch = self.input_kind == boards.TOUCH
        self.touch = TouchPanel(wired if has_touch else (), (width, height), self.clock)
        self.buttons = Buttons(() if has_touch else wired, self.input_kind != boards.BUTTONS_LOW)
        self.stick = Stick(self._wire(*boards.stick(board_id)))
        self.speaker_kind, pin, amplifier = boards.speaker(board_id) or ("", "", "")
        self._wire(pin, amplifier)
        self.speaker = Speaker(self._pins.get(pin), self._pins.get(amplifier), self.clock)
        pin, count, supply = boards.lights(board_id) or ("", 0, "")
        self._wire(pin, supply)
        self.neopixels = NeoPixels(self._pins.get(pin), count, self._pins.get(supply))
        self.nvm = bytearray(EMPTY_NVM)
        self.reload: Callable[[], NoReturn] = _run_again
        self.has_reloaded = False
        self.panel = Panel(width, height)
        self.console = Group()
        self.display = Display(self.panel, self.console, on_demand) if width else None

    def _wire(self, *names: str) -> tuple[Pin, ...]:
        return tuple(self._pins.setdefault(name, Pin(name)) for name in names if name)

    def __enter__(self) -> Self:
        power.switch_on(self)
        self.clock.start()
        return self

    def __exit__(self, *_: object) -> None:
        self.clock.stop()
        power.switch_off(self)

    def pin(self, name: str) -> Pin | None:
        if _SPARE_PIN.fullmatch(name):
            self._pins.setdefault(name, Pin(name))
        return self._pins.get(name)

    @property
    def sounds(self) -> list[Sound]:
        return self.speaker.sounds

    @property
    def lights(self) -> list[Color]:
        return self.neopixels.colors

    def set_button(self, name: str, is_down: bool) -> None:
        """Hold or let go of one of `button_names`."""
        names = boards.button_names(self.input_kind, len(self.key_roles))
        if name in names:
            (self.buttons.hold if is_down else self.buttons.release)(names.index(name))
        else:
            (self.stick.pushed.add if is_down else self.stick.pushed.discard)(name)

    def end_program(self) -> None:
        """CircuitPython takes back the screen and the speaker."""
        self.speaker.play(0)
        if self.display:
            self.display.root_group, self.display.auto_refresh = self.console, True

    def ticks_ms(self) -> int:
        """As on a board, the count wraps around about a minute after the start."""
        return (round(self.clock.now() * 1000) - 65_536) % (1 << 29)

    def catch_up(self) -> None:
        """Draw what a board would have drawn by now without being asked."""
        if self.display and (self._on_demand or self.display.auto_refresh):
            draw(self.display)

    def image(self) -> "Image":
        """What the screen shows."""
        self.catch_up()
        return self.panel.image()


def _run_again() -> NoReturn:
    raise RunAgain


def button_names(board_id: str, named: Controls | None = None) -> tuple[str, ...]:
    """A board's buttons, or those `named` in its settings, and the directions of its stick."""
    profile = boards.PROFILES.get(board_id)
    kind, _, roles = named or (profile[2:] if profile else _NO_CONTROLS)
    names = boards.button_names(kind, len(roles))
    return names + tuple(
        way for way in Stick.DIRECTIONS if boards.stick(board_id) and way not in names
    )


def press(board: VirtualBoard, bar: "Bar", control: int, later: Later) -> None:
    """Work a control through the input that the board has. `later` ends a long press."""
    roles, buttons = board.key_roles, board.buttons
    if board.input_kind == boards.TOUCH:
        board.touch.tap(*bar.center_of(control))
    elif control in roles:
        buttons.press(roles.index(control))
    else:
        only_one = boards.NEXT_OR_CHOOSE in roles
        for _ in range((control - bar.highlight) % len(bar.names)):
            buttons.press(0 if only_one else roles.index(boards.NEXT))
        if only_one:
            buttons.hold(0)
            later(_LONG_PRESS_SECONDS, lambda: buttons.release(0))
        else:
            buttons.press(roles.index(boards.CHOOSE))
