"""A board's touch panel or buttons. `pressed` is what a person did, and `read` its control."""

from karel.device import profiles as boards

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from karel.screen.bar import Bar

_HOLD_MS = 500
# The first scan comes this long after the keys are opened, at most, or this long before that ends.
_SCAN_MS, _OPENING_MS = 50, 500
_TICKS_MASK = (1 << 29) - 1  # supervisor.ticks_ms() wraps.
# A resistive panel drops the odd reading under a finger that has not lifted.
_READINGS_TO_LIFT = 2


class Touch:
    def __init__(self, pins: "list[Any]", display: "Any") -> None:
        from adafruit_touchscreen import Touchscreen

        size = (display.width, display.height)
        self._panel = Touchscreen(*pins, calibration=boards.TOUCH_RANGE, size=size)
        # The finger that asked for a restart may still be down.
        self._down = _READINGS_TO_LIFT if self._panel.touch_point else 0

    def pressed(self) -> "Any":
        """Where a finger has just come down, or None."""
        try:
            point = self._panel.touch_point
        except ValueError:  # The program has since taken one of the panel's pins.
            return None
        is_new = not self._down
        self._down = _READINGS_TO_LIFT if point else max(0, self._down - 1)
        return point if is_new else None

    def read(self, bar: "Bar") -> "int | None":
        point = self.pressed()
        return bar.control_at(point) if point else None

    def close(self) -> None:
        """The panel holds its pins only while it is read."""


class Keys:
    """Buttons press a control directly, or by way of a highlight on the bar."""

    def __init__(self, pins: "list[Any]", kind: str, roles: "tuple[int, ...]") -> None:
        import keypad
        import supervisor

        self.kind, self.roles, self._ticks = kind, roles, supervisor.ticks_ms
        self._keys: Any
        if kind == boards.SHIFT_REGISTER:
            self._keys = keypad.ShiftRegisterKeys(
                clock=pins[0], data=pins[1], latch=pins[2], key_count=8, value_when_pressed=True
            )
        else:
            self._keys = keypad.Keys(
                pins, value_when_pressed=kind == boards.BUTTONS_HIGH, pull=True
            )
        self._event = keypad.Event()
        self._held_since: int | None = None
        self._opened: int = self._ticks()

    def pressed(self) -> "Any":
        """A key's number, or None. A board's only key is 0 when tapped, and 1 when held."""
        event = self._event
        while self._keys.events.get_into(event):
            # The key that led here may still be down, and the first scan reports it.
            if (
                event.timestamp - self._opened + _OPENING_MS
            ) & _TICKS_MASK < _OPENING_MS + _SCAN_MS:
                continue
            if len(self.roles) > 1:
                if event.pressed and event.key_number < len(self.roles):
                    return event.key_number
            elif event.pressed:
                self._held_since = event.timestamp
            elif self._held_since is not None:
                was_held = self._held_at(event.timestamp)
                self._held_since = None
                return int(was_held)
        if self._held_at(self._ticks()):
            self._held_since = None
            return 1
        return None

    def read(self, bar: "Bar") -> "int | None":
        """NEXT and PREVIOUS mean that the highlight has moved."""
        key = self.pressed()
        if key is None:
            return None
        role = self.roles[key] if len(self.roles) > 1 else (boards.NEXT, boards.CHOOSE)[key]
        if role in (boards.NEXT, boards.PREVIOUS):
            bar.highlight = (bar.highlight + (1 if role == boards.NEXT else -1)) % len(bar.names)
        return bar.highlight if role == boards.CHOOSE else role

    def close(self) -> None:
        self._keys.deinit()

    def _held_at(self, ticks: int) -> bool:
        since = self._held_since
        return since is not None and (ticks - since) & _TICKS_MASK >= _HOLD_MS
