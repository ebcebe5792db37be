"""A board's display: Blinka's BusDisplay, on a FourWire bus, on a simulated panel."""

import struct
from array import array
from typing import TYPE_CHECKING

from karel_sim.board.blinka import make_display, send_changes
from karel_sim.board.graphics import Group, Native, place, readable, switch, writable
from karel_sim.board.wiring import Pin

if TYPE_CHECKING:
    from PIL.Image import Image


SET_COLUMNS = 0x2A
SET_ROWS = 0x2B
WRITE_PIXELS = 0x2C
BYTES_PER_PIXEL = 2


class Panel:
    """Decodes what displayio sends. `memory` is big-endian RGB565, row by row."""

    def __init__(self, width: int, height: int) -> None:
        self.size = (width, height)
        self.memory = bytearray(width * height * BYTES_PER_PIXEL)
        self.command_pin = Pin("TFT_DC")
        # Counts pixel data only.
        self.bytes_sent = 0
        self._command = 0
        self._spans = {SET_COLUMNS: (0, width - 1), SET_ROWS: (0, height - 1)}

    def try_lock(self) -> bool:
        return True

    def unlock(self) -> None:
        """Nothing else shares this bus."""

    def configure(self, **settings: int) -> None:
        """Any clock speed will do."""

    def write(self, data: bytes) -> None:
        if not self.command_pin.driven:
            self._command = data[0]
        elif self._command == WRITE_PIXELS:
            self._write_pixels(data)
        elif self._command in self._spans:
            self._spans[self._command] = struct.unpack(">HH", data)

    def _write_pixels(self, data: bytes) -> None:
        left, right = self._spans[SET_COLUMNS]
        top, bottom = self._spans[SET_ROWS]
        length = (right - left + 1) * BYTES_PER_PIXEL
        for row in range(bottom - top + 1):
            start = ((top + row) * self.size[0] + left) * BYTES_PER_PIXEL
            self.memory[start : start + length] = data[row * length : (row + 1) * length]
        self.bytes_sent += len(data)

    def image(self) -> "Image":
        from PIL import Image  # A judged run has no Pillow, and takes no picture.

        pixels = array("H", bytes(self.memory))
        pixels.byteswap()
        return Image.frombytes("RGB", self.size, pixels.tobytes(), "raw", "BGR;16")


def as_shown(color: int) -> tuple[int, int, int]:
    """What a 24-bit colour becomes in `Panel.image`."""
    red, green, blue = color >> 19 & 31, color >> 10 & 63, color >> 3 & 31
    return red * 255 // 31, green * 255 // 63, blue * 255 // 31


class Display(Native):
    """With `on_demand`, a program's refreshes draw nothing: only `draw` does."""

    __slots__ = ("_on_demand", "_root")

    width, height = readable("width"), readable("height")
    auto_refresh, rotation = switch("auto_refresh"), writable("rotation")
    brightness = writable("brightness", lambda level, _: level)

    def __init__(self, panel: Panel, console: Group, on_demand: bool) -> None:
        self._blinka = make_display(panel, panel.command_pin, panel.size)
        self._on_demand = on_demand
        self._root: Group | None = None
        self.root_group = console

    @property
    def root_group(self) -> Group | None:
        return self._root

    @root_group.setter
    def root_group(self, group: Group | None) -> None:
        if group is self._root:
            return
        if group is not None and not isinstance(group, Group):
            raise TypeError(f"root_group must be of type Group, not {type(group).__name__}")
        self._blinka.root_group = None if group is None else place(group)
        if self._root is not None:
            self._root._placed = False
        self._root = group

    def refresh(
        self, *, target_frames_per_second: int | None = None, minimum_frames_per_second: int = 0
    ) -> bool:
        if not self._on_demand:
            draw(self)
        return True


def draw(display: Display) -> None:
    """Send the panel whatever has changed."""
    send_changes(display._blinka)
