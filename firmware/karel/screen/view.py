"""A world in tiles. From the bottom up: paint, ground, items, thin walls, Karel, counts."""

import displayio

from karel.engine.colors import PAINT_RGB
from karel.engine.layout import BEEPER, THIN_WALL
from karel.screen.drawing import inks
from karel.screen.sheet import TRAIL, choose_sheet, tile_room

TYPE_CHECKING = False
if TYPE_CHECKING:
    from karel.engine.world import World
    from karel.screen.counts import Counts
    from karel.screen.scrolling import Scroller
    from karel.screen.watcher import Area, Screen


class WorldView:
    """Shows `columns` by `rows` corners. The top left one is (`left`, `top`) in the world."""

    def __init__(self, screen: "Screen", world: "World", area: "Area") -> None:
        self.world = world
        x, y, width, height = area
        self.left, bottom, columns, rows = bounds = world.layout.bounds()
        self.top = bottom + rows - 1
        room = tile_room(columns, rows, width, height, screen.zoom)
        self.sheet = screen.sheet = sheet = choose_sheet(screen, room)
        self.tile = tile = room // sheet.size * sheet.size
        self.columns = max(1, min(columns, width // tile))
        self.rows = max(1, min(rows, height // tile))
        self.group = displayio.Group(
            x=x + (width - self.columns * tile) // 2, y=y + (height - self.rows * tile) // 2
        )
        self._add_layers()
        self.scroller: Scroller | None = None
        if (self.columns, self.rows) == (columns, rows):
            self.redraw()
        else:
            from karel.screen import scrolling

            self.scroller = scrolling.Scroller(self, bounds)

    def _add_layers(self) -> None:
        sheet = self.sheet
        # One pixel a corner, blown up to the size of a tile.
        self._paint = displayio.Bitmap(self.columns, self.rows, len(PAINT_RGB))
        floor = displayio.Group(scale=self.tile)
        colors = inks(sheet.floor, *PAINT_RGB[1:])
        floor.append(displayio.TileGrid(self._paint, pixel_shader=colors))
        self.layers = displayio.Group(scale=self.tile // sheet.size)
        self.group.append(floor)
        self.group.append(self.layers)
        self._ground = self.add_layer(sheet.bitmap, sheet.palette)
        self._items = self.add_layer(sheet.bitmap, sheet.palette)
        self._walls = None
        if max(self.world.layout.sides) >> THIN_WALL:
            from karel.screen.thin_walls import wall_tiles

            self._walls = self.add_layer(wall_tiles(sheet.size), inks(None, sheet.fence))
        self._karel = self.add_layer(sheet.bitmap, sheet.palette, 1)
        self._counts: Counts | None = None
        self.marks: displayio.TileGrid | None = None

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
            self._ground[cell] = layout.tiles[corner]
            if self._walls is not None:
                self._walls[cell] = layout.sides[corner] >> THIN_WALL
            self._draw_corner(corner, cell)
        self._draw_karel()

    def _draw_corner(self, corner: int, cell: int) -> None:
        # A cell that is set is sent to the panel, even if it was set to what it held.
        world = self.world
        count = world.beepers[corner]
        item = BEEPER if count else TRAIL if world.is_marked(corner) else self._ground[cell]
        if self._items[cell] != item:
            self._items[cell] = item
        if self._paint[cell] != world.paint[corner]:
            self._paint[cell] = world.paint[corner]
        if count > 1 and not self._counts:
            from karel.screen import counts

            self._counts = counts.Counts(self)
        if self._counts:
            self._counts.show(cell, count)

    def _draw_karel(self) -> None:
        karel, cell = self._karel, self.cell(self.world.at)
        if karel.hidden != (cell < 0):
            karel.hidden = cell < 0
        if karel[0] != self.world.direction:
            karel[0] = self.world.direction
        karel.x = max(0, cell) % self.columns * self.sheet.size
        karel.y = max(0, cell) // self.columns * self.sheet.size
