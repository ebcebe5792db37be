"""Blinka's displayio, wired to simulated pins.

It is loaded apart from any copy that the process has, or imports later. So it never looks for the
laptop's own hardware, which on a Raspberry Pi it would find. Every use of its private names is in
this file, and pyproject.toml pins the version that has them.
"""

import sys
from importlib import import_module
from types import ModuleType, SimpleNamespace
from typing import Any

from karel_sim.board import wiring
from karel_sim.board.power import take_modules

_HARDWARE: dict[str, dict[str, object]] = {
    "busio": {"SPI": object, "I2C": object},
    "digitalio": {"DigitalInOut": wiring.Wire},
    "microcontroller": {"Pin": wiring.Pin},
}
_WANTED = ("displayio", "vectorio", "bitmaptools", "busdisplay", "fourwire")
_TOUCHED = (*_HARDWARE, *_WANTED, "i2cdisplaybus", "paralleldisplaybus")


def _load() -> Any:
    displaced = take_modules(_TOUCHED)
    try:
        for name, members in _HARDWARE.items():
            sys.modules[name] = ModuleType(name)
            vars(sys.modules[name]).update(members)
        loaded = SimpleNamespace(**{name: import_module(name) for name in _WANTED})
        # Importing starts a thread that refreshes displays behind the program's back.
        loaded.displayio._stop_background()
        return loaded
    finally:
        take_modules(_TOUCHED)
        sys.modules.update(displaced)


blinka = _load()


class _BusDisplay(blinka.busdisplay.BusDisplay):  # type: ignore[misc,name-defined]
    def __new__(cls, *_: object, **__: object) -> "_BusDisplay":
        # Blinka keeps a list with room for one display, and each virtual board has its own.
        return object.__new__(cls)

    def _get_refresh_areas(self) -> Any:
        # After a full refresh Blinka would send every TileGrid once more. A board does not.
        if self._core.full_refresh and self.root_group is not None:
            self.root_group._get_refresh_areas([])
        return super()._get_refresh_areas()


def make_display(spi: object, command_pin: wiring.Pin, size: tuple[int, int]) -> Any:
    bus = blinka.fourwire.FourWire(spi, command=command_pin)
    return _BusDisplay(bus, b"", width=size[0], height=size[1])


def send_changes(display: Any) -> None:
    # Tracing the program's lines would also slow each pixel.
    tracer = sys.gettrace()
    sys.settrace(None)
    try:
        display.refresh()
    except BaseException:
        # Stopped in mid-frame, Blinka would take that frame to be still under way, for good.
        display._core.refresh_in_progress = False
        display._core.full_refresh = True
        raise
    finally:
        sys.settrace(tracer)
