"""CircuitPython's console, as the screen shows it until a program puts something else there."""

from typing import Any

from karel_sim.board.blinka import blinka
from karel_sim.board.graphics import Group, TileGrid
from karel_sim.board.modules.fontio import CHARACTERS, HEIGHT, WIDTH
from karel_sim.board.modules.terminalio import FONT


class Terminal:
    """The last screenful of what was written. Like a board's, it has only ASCII."""

    def __init__(self, console: Group, size: tuple[int, int]) -> None:
        self._console = console
        self._columns, self._rows = size[0] // WIDTH, size[1] // HEIGHT
        self._text = ""
        self._grid: Any = None

    def write(self, text: str) -> None:
        self._text = (self._text + text)[-(self._columns + 1) * self._rows :]

    def draw(self) -> None:
        grid = self._grid = self._grid or self._new_grid()
        lines = []
        for line in self._text.split("\n"):
            tiles = [ord(sign) - CHARACTERS.start for sign in line if ord(sign) in CHARACTERS]
            starts = range(0, len(tiles) or 1, self._columns)
            lines += [tiles[start : start + self._columns] for start in starts]
        lines = lines[-self._rows :]
        for y, tiles in enumerate(lines + [[]] * (self._rows - len(lines))):
            for x, tile in enumerate(tiles + [0] * (self._columns - len(tiles))):
                if grid[x, y] != tile:
                    grid[x, y] = tile

    def _new_grid(self) -> TileGrid:
        inks = blinka.displayio.Palette(2)
        inks[0], inks[1] = 0x000000, 0xFFFFFF
        grid = TileGrid(
            FONT.bitmap,
            pixel_shader=inks,
            width=self._columns,
            height=self._rows,
            tile_width=WIDTH,
            tile_height=HEIGHT,
        )
        self._console.append(grid)
        return grid
