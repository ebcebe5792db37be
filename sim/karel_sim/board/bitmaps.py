"""Bitmap and OnDiskBitmap, as strict as a board's."""

import io
from pathlib import Path
from typing import Any, BinaryIO

from karel_sim.board import refusals
from karel_sim.board.blinka import blinka
from karel_sim.board.native import Native, readable


class Bitmap(Native):
    __slots__ = ("_bits", "_read_only")

    width = readable("width")
    height = readable("height")

    def __init__(self, width: int, height: int, value_count: int, /) -> None:
        refusals.within(width, 0, 32767, "width")
        refusals.within(height, 0, 32767, "height")
        self._bits = refusals.bits_for(value_count)
        self._read_only = False
        self._blinka = blinka.displayio.Bitmap(width, height, value_count)

    @property
    def bits_per_value(self) -> int:
        return self._bits

    def __getitem__(self, index: Any) -> int:
        return int(self._blinka[refusals.cell(index, self.width, self.height)])

    def __setitem__(self, index: Any, value: int) -> None:
        self._blinka[refusals.cell(index, self.width, self.height)] = storable(self, value)

    def fill(self, value: int, /) -> None:
        self._blinka.fill(storable(self, value))

    def dirty(self, x1: int = 0, y1: int = 0, x2: int = -1, y2: int = -1) -> None:
        self._blinka.dirty(x1, y1, x2, y2)


def storable(bitmap: Bitmap, value: int) -> int:
    if bitmap._read_only:
        raise RuntimeError("Read-only")
    return refusals.within(value, 0, (1 << bitmap._bits) - 1, "value")


class OnDiskBitmap(Native):
    __slots__ = ()

    width = readable("width")
    height = readable("height")
    pixel_shader = readable("pixel_shader")

    def __init__(self, file: str | BinaryIO, /) -> None:
        # Blinka never closes a file that it opens, and Windows cannot replace an open one.
        opened = io.BytesIO(Path(file).read_bytes()) if isinstance(file, str) else file
        self._blinka = blinka.displayio.OnDiskBitmap(opened)
