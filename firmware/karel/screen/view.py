"""A world in tiles. From the bottom up: paint, ground, items, thin walls, Karel, counts."""

import displayio

from karel.engine.layout import BEEPER, THIN_WALL
from karel.screen.counts import show_count

TYPE_CHECKING = False
if TYPE_CHECKING:
    from karel.engine.world import World
    from karel.screen.scrolling import Scroller

_TRAIL = 10


class Sheet:
    """One row of tiles, `size` pixels square, and the colours that go around them."""

    name: str
    size: int
    bitmap: displayio.Bitmap
    palette: displayio.Palette
    floor: int
    backdrop: int
    fence: int


class WorldView:
    """Shows `columns` by `rows` corners. The top left one is (`left`, `top`) in the world.

    compose/world_layers.py builds one.
    """

    world: "World"
    sheet: Sheet
    tile: int
    left: int
    top: int
    columns: int
    rows: int
    group: displayio.Group
    layers: displayio.Group
    paint: displayio.Bitmap
    ground: displayio.TileGrid
    items: displayio.TileGrid
    karel: displayio.TileGrid
    counts: "list[displayio.TileGrid]"
    digits: "tuple[displayio.Bitmap, displayio.Palette, int]"
    walls: "displayio.TileGrid | None" = None
    marks: "displayio.TileGrid | None" = None
    scroller: "Scroller | None" = None

    def add_layer(
        self, tiles: displayio.Bitmap, palette: displayio.Palette, side: int = 0
    ) -> displayio.TileGrid:
        """A grid over the whole view, or `side` tiles square."""
        layer = displayio.TileGrid(
            tiles,
            pixel_shader=palette,
            width=side or self.columns,
            height=side or self.rows,
            tile_width=self.sheet.size,
            tile_height=self.sheet.size,
        )
        self.layers.append(layer)
        return layer

    def cell(self, corner: int) -> int:
        """The corner's place in a layer, or -1 if it is out of view."""
        width = self.world.layout.width
        column, row = corner % width - self.left, self.top - corner // width
        if corner >= 0 and 0 <= column < self.columns and 0 <= row < self.rows:
            return row * self.columns + column
        return -1

    def update(self) -> None:
        """Draw what one action can change: Karel, and the corner under Karel."""
        if self.scroller:
            self.scroller.follow(self.world.at)
        self._draw_corner(self.world.at, self.cell(self.world.at))
        self._draw_karel()

    def redraw(self) -> None:
        layout = self.world.layout
        for cell in range(self.columns * self.rows):
            corner = (self.top - cell // self.columns) * layout.width
            corner += self.left + cell % self.columns
            self.ground[cell] = layout.tiles[corner]
            if self.walls is not None:
                self.walls[cell] = layout.sides[corner] >> THIN_WALL
            self._draw_corner(corner, cell)
        self._draw_karel()

    def _draw_corner(self, corner: int, cell: int) -> None:
        # A cell that is set is sent to the panel, even if it was set to what it held.
        world = self.world
        count = world.beepers[corner]
        item = BEEPER if count else _TRAIL if world.is_marked(corner) else self.ground[cell]
        if self.items[cell] != item:
            self.items[cell] = item
        if self.paint[cell] != world.paint[corner]:
            self.paint[cell] = world.paint[corner]
        if count > 1 or self.counts:
            show_count(self, cell, count)

    def _draw_karel(self) -> None:
        karel, cell = self.karel, self.cell(self.world.at)
        if karel.hidden != (cell < 0):
            karel.hidden = cell < 0
        if karel[0] != self.world.direction:
            karel[0] = self.world.direction
        karel.x = max(0, cell) % self.columns * self.sheet.size
        karel.y = max(0, cell) // self.columns * self.sheet.size
