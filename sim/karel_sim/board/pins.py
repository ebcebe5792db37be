"""A board's pins: who has claimed each, and the level it is driven to."""

from typing import Self


class Pin:
    def __init__(self, name: str) -> None:
        self.name = name
        self.claimed = False
        self.driven: bool | None = None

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
