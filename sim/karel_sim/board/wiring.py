"""A board's pins, and the touch panel and the buttons that are wired to them."""

from collections import deque
from collections.abc import Callable, Sequence
from typing import Self

from karel.device.profiles import TOUCH_RANGE
from karel_sim.board.clock import Clock

FULL_SCALE = 65535
_PRESSED = FULL_SCALE // 2
# A click can be over within one slow frame, so each touch and lift lasts until it has been seen.
_LEAST_READINGS = 3
_LEAST_SECONDS = 0.06

Point = tuple[int, int]


class Pin:
    def __init__(self, name: str) -> None:
        self.name = name
        self.claimed = False
        self.on_change: Callable[[], None] = lambda: None
        self._driven: bool | None = None

    @property
    def driven(self) -> bool | None:
        """The level that the program has set, or None for an input."""
        return self._driven

    @driven.setter
    def driven(self, level: bool | None) -> None:
        self._driven = level
        self.on_change()

    def __repr__(self) -> str:
        return f"board.{self.name}"


class Claim:
    """Sole use of some pins, until `deinit`."""

    def __init__(self, *pins: Pin) -> None:
        for pin in pins:
            if not isinstance(pin, Pin):
                raise TypeError(f"pin must be of type Pin, not {type(pin).__name__}")
            if pin.claimed:
                raise ValueError(f"{pin.name} in use")
        for pin in pins:
            pin.claimed = True
        self._pins = pins

    @property
    def _pin(self) -> Pin:
        if not self._pins:
            raise ValueError("Object has been deinitialized and can no longer be used.")
        return self._pins[0]

    def deinit(self) -> None:
        for pin in self._pins:
            pin.claimed, pin.driven = False, None
        self._pins = ()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.deinit()


class Wire(Claim):
    """A pin used as an output."""

    def switch_to_output(self, value: bool = False, drive_mode: object = None) -> None:
        self._pin.driven = bool(value)

    @property
    def value(self) -> bool:
        return self._read()

    @value.setter
    def value(self, level: bool) -> None:
        if self._pin.driven is None:
            raise AttributeError("Cannot set value when direction is input.")
        self._pin.driven = bool(level)

    def _read(self) -> bool:
        return bool(self._pin.driven)


class TouchPanel:
    """A resistive panel: two sheets, each with a pin at either edge, that meet under the finger."""

    def __init__(self, pins: Sequence[Pin], size: Point, clock: Clock) -> None:
        self.pins = tuple(pins)
        self._size = size
        self._clock = clock
        self._point: Point | None = None
        self._coming: deque[Point | None] = deque()
        self._readings = _LEAST_READINGS
        self._since = -_LEAST_SECONDS

    def touch(self, x: int, y: int) -> None:
        self._coming.append((x, y))

    def lift(self) -> None:
        self._coming.append(None)

    def tap(self, x: int, y: int) -> None:
        self.touch(x, y)
        self.lift()

    def voltage(self, pin: Pin) -> int:
        left, right, down, up = self.pins
        if pin is left:
            self._next_reading()
        if right.driven is False and down.driven:
            return _PRESSED if self._point else FULL_SCALE * (pin is up)
        if self._point and up.driven and down.driven is False:
            return self.level(0, self._point[0])
        if self._point and right.driven and left.driven is False:
            return self.level(1, self._point[1])
        return 0

    def _next_reading(self) -> None:
        now = self._clock.now()
        seen = self._readings >= _LEAST_READINGS and now - self._since >= _LEAST_SECONDS
        if self._coming and seen:
            self._point, self._readings, self._since = self._coming.popleft(), 0, now
        self._readings += 1

    def level(self, axis: int, position: int) -> int:
        """What the panel reads for a touch that many pixels across (axis 0) or down (1)."""
        low, high = TOUCH_RANGE[axis]
        level = low + (high - low) * (position + 0.5) / (self._size[axis] - 1)
        return max(0, min(FULL_SCALE, round(level)))


class Buttons:
    """Buttons by their number in the board's profile."""

    def __init__(self, pins: Sequence[Pin], level_when_pressed: bool) -> None:
        self.pins = tuple(pins)
        self._level_when_pressed = level_when_pressed
        self._down: set[int] = set()
        self.scanners: list[Callable[[], None]] = []

    def hold(self, number: int) -> None:
        self._down.add(number)
        self._scan()

    def release(self, number: int) -> None:
        self._down.discard(number)
        self._scan()

    def press(self, number: int) -> None:
        self.hold(number)
        self.release(number)

    def level(self, number: int) -> bool:
        return (number in self._down) == self._level_when_pressed

    def _scan(self) -> None:
        for scan in list(self.scanners):
            scan()


class Stick:
    """An analogue stick, which is either at rest or pushed all the way."""

    DIRECTIONS = ("left", "right", "up", "down")

    def __init__(self, pins: Sequence[Pin]) -> None:
        self.pins = tuple(pins)
        self.pushed: set[str] = set()

    def voltage(self, pin: Pin) -> int:
        low, high = self.DIRECTIONS[:2] if pin is self.pins[0] else self.DIRECTIONS[2:]
        return 0 if low in self.pushed else FULL_SCALE if high in self.pushed else FULL_SCALE // 2
