"""What a person presses, by name: a point on the screen, or "up", "down", "a" and the like."""

import board

from karel.device import profiles

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_PUSHED, _RELEASED = 20000, 10000
_MIDDLE = 32768


class Hands:
    """With one or two buttons, they are "down" and "a". `has_pad` means all four directions."""

    def __init__(self, kind: str, source: "Any") -> None:
        self._source = source
        self.by_touch = kind == profiles.TOUCH
        count = 0 if self.by_touch else len(source.roles)
        self.has_one_key = count == 1
        self._names = profiles.button_names(kind, count) if count > 2 else ("down", "a")
        self._stick: list[Any] = []
        self._is_pushed = False
        try:
            for pin in profiles.stick(board.board_id):
                self._stick.append(__import__("analogio").AnalogIn(getattr(board, pin)))
        except (ValueError, AttributeError, ImportError):  # Select moves the highlight instead.
            self._stick = []
        self.has_pad = "left" in self._names or bool(self._stick)

    def pressed(self) -> "Any":
        """None if nothing is new."""
        press = self._source.pressed()
        if press is None:
            return self._pushed() if self._stick else None
        return press if self.by_touch else self._names[press]

    def _pushed(self) -> "str | None":
        x, y = self._stick[0].value - _MIDDLE, self._stick[1].value - _MIDDLE
        was_pushed = self._is_pushed
        self._is_pushed = max(abs(x), abs(y)) > (_RELEASED if was_pushed else _PUSHED)
        if was_pushed or not self._is_pushed:
            return None
        return ("left", "right")[x > 0] if abs(x) > abs(y) else ("up", "down")[y > 0]

    def close(self) -> None:
        self._source.close()
        for pin in self._stick:
            pin.deinit()
