"""A theme's sprite sheet and colours, for a page."""

import base64
import io
import struct
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import Any

import png

from karel.engine.colors import PAINT_RGB, PAINTS
from karel.engine.errors import InputError
from karel.engine.puzzle import THEMES
from karel.screen.bmp import CLEAR, BmpFile
from karel_sim.data import SHEETS
from karel_sim.formats import read_sheet


def theme_json(
    theme: str = THEMES[0], puzzle_source: str | Path = "", sheet: bytes | None = None
) -> dict[str, Any]:
    """For loadTheme() in theme.js. An author's `sheet`, unless given, is read beside the puzzle.

    Where it cannot be used, the default theme stands in and `found` is false.
    """
    if theme in THEMES:
        return _sheet_json(theme, None) | {"found": True}
    if own := sheet or read_sheet(theme, puzzle_source):
        with suppress(InputError):  # A page never shows a sheet that a board would refuse.
            return _sheet_json(THEMES[0], own) | {"found": True}
    return _sheet_json(THEMES[0], None) | {"found": False}


@lru_cache(maxsize=16)
def _sheet_json(theme: str, own: bytes | None) -> dict[str, Any]:
    standard = (SHEETS / f"{theme}_24.bmp").read_bytes()
    rows, colors = _pixels(standard), _first_colors(standard)
    if own:
        rows = _completed(_pixels(own), rows)
        own_colors = _first_colors(own)
        colors[: len(own_colors)] = own_colors
    floor, void, wall = (f"#{rgb:06x}" for rgb in colors)
    return {
        "sheet": _data_url(rows),
        "floor": floor,
        "void": void,
        "wall": wall,
        "paints": [f"#{rgb:06x}" for rgb in PAINT_RGB],
        "paintNames": PAINTS,
    }


def _first_colors(bmp: bytes) -> list[int]:
    """Of its palette, if it has one: the floor's, the void's and the walls'."""
    pixels, header = struct.unpack_from("<II", bmp, 10)
    (depth,) = struct.unpack_from("<H", bmp, 28)
    palette = range(14 + header, pixels, 4)[:3] if depth <= 8 else ()
    return [int.from_bytes(bmp[at : at + 3], "little") for at in palette]


def _pixels(bmp: bytes) -> list[list[int]]:
    """The floor's colour is see-through, so that paint shows."""
    sheet, floor = BmpFile(io.BytesIO(bmp)), _first_colors(bmp)[:1]
    rows = ([sheet.color(x, y) for x in range(sheet.width)] for y in range(sheet.height))
    return [[CLEAR if color in floor else color for color in row] for row in rows]


def _completed(own: list[list[int]], standard: list[list[int]]) -> list[list[int]]:
    """The author's tiles, then the standard ones for any that the sheet stops short of."""
    side, usual = len(own), len(standard)
    rest = range(len(own[0]), len(standard[0]) // usual * side)
    return [
        row + [standard[y * usual // side][x * usual // side] for x in rest]
        for y, row in enumerate(own)
    ]


def _data_url(rows: list[list[int]]) -> str:
    def rgba(color: int) -> bytes:
        return bytes(4) if color == CLEAR else color.to_bytes(3) + b"\xff"

    file = io.BytesIO()
    png.from_array([b"".join(map(rgba, row)) for row in rows], "RGBA").write(file)
    return "data:image/png;base64," + base64.b64encode(file.getvalue()).decode("ascii")
