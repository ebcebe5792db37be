"""Blinka's displayio, wired to simulated pins.

It is loaded apart from any copy that the process has, or imports later. So it never looks for the
laptop's own hardware, which on a Raspberry Pi it would find.
"""

import sys
from importlib import import_module
from types import ModuleType, SimpleNamespace
from typing import Any

from karel_sim.board import pins
from karel_sim.board.power import take_modules

_HARDWARE: dict[str, dict[str, object]] = {
    "busio": {"SPI": object, "I2C": object},
    "digitalio": {"DigitalInOut": pins.Wire},
    "microcontroller": {"Pin": pins.Pin},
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
