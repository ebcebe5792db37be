"""A world in tiles. From the bottom up: paint, ground, items, thin walls, Karel, marks, counts."""

import displayio
from bitmaptools import fill_region

from karel.engine.colors import PAINT_RGB
from karel.engine.layout import BEEPER, OPEN, THIN_WALL
from karel.screen.drawing import GOLD, SIZES, WHITE, box, inks, scaled, tile_room
from karel.screen.lettering import Axes, gutters

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable

    from karel.engine.world import World
    from karel.screen.counts import Counts
    from karel.screen.drawing import Sheet

    Area = tuple[int, int, int, int]

MARK_RED = 0xF81828
_TRAIL = 10
_THUMB = 2


class WorldView:
    """Shows `columns` by `rows` corners. The top left one is (`left`, `top`) in the world.

    `area` is the x, y, width and height that it may fill. A world too large for it scrolls.
    """

    def __init__(
        self, world: "World", area: "Area", zoom: int, sheet_for: "Callable[[int], Sheet]"
    ) -> None:
        self.world = world
        x, y, width, height = area
        self.left, bottom, wide, high = world.layout.bounds()
        self.top = bottom + high - 1
        self._bounds = (self.left, self.top, wide, high)
        beside, below = gutters(world.layout, bottom, self.top, zoom)
        if not _has_room_for_axes(wide, high, area, beside, below):
            beside = below = 0
        x, width, height = x + beside, width - beside, height - below
        # A pile's whole count must fit on its tile, even if the world then has to scroll.
        least = _tile_for(max(world.beepers))
        room = max(least, tile_room(wide, high, width, height, zoom))
        self.sheet = sheet = sheet_for(room)
        self.tile = tile = max(room // sheet.size, -(-least // sheet.size)) * sheet.size
        self.columns = columns = max(1, min(wide, width // tile))
        self.rows = rows = max(1, min(high, height // tile))
        self.scrolls = columns < wide or rows < high
        self._headroom = max(0, height - rows * tile) // 2
        self.group = displayio.Group(
            x=x + max(0, width - columns * tile) // 2, y=y + self._headroom
        )
        self.axes = Axes(columns, rows, tile, beside, zoom) if beside else None
        self._counts: Counts | None = None
        self._paint = displayio.Bitmap(columns, rows, len(PAINT_RGB))
        # A board draws every layer of every pixel. So the paint and the ground are left out, and
        # the items are opaque, until something has to show through.
        self._is_flat = True
        self._below = displayio.Group(scale=tile // sheet.size)
        self._above = displayio.Group(scale=tile // sheet.size)
        self._ground = self._grid(sheet.bitmap, sheet.palette)
        self._items = self._grid(sheet.bitmap, sheet.opaque or sheet.palette)
        self._walls = None
        if max(world.layout.sides) >> THIN_WALL:
            self._walls = self._grid(_walls(sheet.size), inks(None, sheet.fence))
        self._karel = self._grid(sheet.bitmap, sheet.palette, 1)
        self._thumbs: list[displayio.TileGrid] = []
        # Where Karel stood, and after how many actions, when the picture was last whole.
        self._at = self._actions = -2
        self._assemble()

    def _assemble(self) -> None:
        group, tile, (_, _, wide, high) = self.group, self.tile, self._bounds
        self._below.append(self._items)
        if self._walls is not None:
            self._below.append(self._walls)
        self._above.append(self._karel)
        group.append(self._below)
        group.append(self._above)
        if not self.sheet.opaque:
            self._add_floor()
        if self.axes:
            group.append(self.axes.group)
        if self.scrolls:
            width, height = self.columns * tile, self.rows * tile
            self._thumbs = [
                box(GOLD, 0, height - _THUMB, width * self.columns // wide, _THUMB),
                box(GOLD, width - _THUMB, 0, _THUMB, height * self.rows // high),
            ]
            for thumb, scrolls in zip(self._thumbs, (self.columns < wide, self.rows < high)):
                if scrolls:
                    group.append(thumb)
            self.center(max(0, self.world.at))

    def _add_floor(self) -> None:
        # One pixel a corner, blown up to the size of a tile.
        paint = displayio.TileGrid(self._paint, pixel_shader=inks(self.sheet.floor, *PAINT_RGB[1:]))
        self.group.insert(0, scaled(paint, self.tile))
        self._below.insert(0, self._ground)
        self._items.pixel_shader = self.sheet.palette
        self._is_flat = False

    def _grid(
        self, tiles: displayio.Bitmap, inks: displayio.Palette, side: int = 0
    ) -> displayio.TileGrid:
        """A grid over the whole view, or `side` tiles square."""
        return displayio.TileGrid(
            tiles,
            pixel_shader=inks,
            width=side or self.columns,
            height=side or self.rows,
            tile_width=self.sheet.size,
            tile_height=self.sheet.size,
        )

    def cell(self, corner: int) -> int:
        """The corner's place in a layer, or -1 if it is out of view."""
        width = self.world.layout.width
        column, row = corner % width - self.left, self.top - corner // width
        if corner >= 0 and 0 <= column < self.columns and 0 <= row < self.rows:
            return row * self.columns + column
        return -1

    def is_outgrown(self) -> bool:
        """Whether the pile under Karel now needs larger tiles."""
        count = self.world.beepers[self.world.at]
        if self._counts:
            return len(str(count)) > self._counts.most_digits
        return _tile_for(count) > self.tile

    def update(self) -> None:
        """Draw what one action can change, or everything if some went by undrawn."""
        world = self.world
        if self.scrolls:
            self._follow()
        if world.actions - self._actions > 1:
            self.redraw()
            return
        self._draw_corner(world.at, self.cell(world.at))
        if self._counts and self.cell(self._at) >= 0:
            self._draw_corner(self._at, self.cell(self._at))
        self._draw_karel()

    def redraw(self) -> None:
        layout, columns = self.world.layout, self.columns
        for cell in range(columns * self.rows):
            corner = (self.top - cell // columns) * layout.width + self.left + cell % columns
            self._ground[cell] = layout.tiles[corner]
            if self._walls is not None:
                self._walls[cell] = layout.sides[corner] >> THIN_WALL
            self._draw_corner(corner, cell)
        if self.axes:
            self.axes.draw(layout, self.left, self.top)
        self._draw_karel()

    def redraw_ground(self, corner: int) -> None:
        """For a maze that is being carved."""
        cell = self.cell(corner)
        if cell >= 0:
            self._ground[cell] = self.world.layout.tiles[corner]
            self._draw_corner(corner, cell)

    def _draw_corner(self, corner: int, cell: int) -> None:
        # A cell that is set is sent to the panel, even if it was set to what it held.
        world = self.world
        count = world.beepers[corner]
        item = self._ground[cell]
        if count or (world.marked and world.marked[corner]):
            item = BEEPER if count else _TRAIL
        if self._is_flat and (
            world.paint[corner] or item == _TRAIL or (count and self._ground[cell] != OPEN)
        ):
            self._add_floor()
        if self._items[cell] != item:
            self._items[cell] = item
        if self._paint[cell] != world.paint[corner]:
            self._paint[cell] = world.paint[corner]
        if count > 1 and not self._counts:
            self._add_counts()
        if self._counts:
            self._counts.show(cell, 0 if corner == world.at else count)

    def _add_counts(self) -> None:
        from karel.screen.counts import Counts

        most = max(self.world.beepers)
        self._counts = Counts(self.columns, self.rows, self.tile, self._above.scale, most)
        self.group.append(self._counts.group)
        self.group.append(self._counts.tag_group)

    def _draw_karel(self) -> None:
        world, karel = self.world, self._karel
        cell = self.cell(world.at)
        if karel.hidden != (cell < 0):
            karel.hidden = cell < 0
        if karel[0] != world.direction:
            karel[0] = world.direction
        karel.x = max(0, cell) % self.columns * self.sheet.size
        karel.y = max(0, cell) // self.columns * self.sheet.size
        if self._counts:
            self._tag(self._counts, cell)
        self._at, self._actions = world.at, world.actions

    def _tag(self, counts: "Counts", cell: int) -> None:
        """Above Karel, unless the page ends there or another pile's count is in the way."""
        world, row = self.world, cell // self.columns
        is_above = row * self.tile + self._headroom >= counts.tag_height
        if 0 < row < self.rows - 1 and world.beepers[world.at + world.layout.width] > 1:
            is_above = False
        counts.tag(cell, 0 if cell < 0 else world.beepers[world.at], is_above)

    def mark(self, corners: "Iterable[int]") -> None:
        """Frame these corners in red, and cross those that Karel is not on."""
        tiles = _marks(self.sheet.size)
        marks = self._grid(tiles, inks(None, MARK_RED, WHITE))
        self._above.append(marks)
        for corner in corners:
            if self.cell(corner) >= 0:
                marks[self.cell(corner)] = 1 if corner == self.world.at else 2

    def center(self, corner: int) -> None:
        x, y = self.world.layout.xy(corner)
        self._scroll_to(x - self.columns // 2, y + self.rows // 2)

    def show_part(self, part: int) -> bool:
        """Scroll to that screenful, in reading order, and say whether another follows."""
        left, top, wide, high = self._bounds
        across = -(-wide // self.columns)
        self._scroll_to(left + part % across * self.columns, top - part // across * self.rows)
        return part + 1 < across * -(-high // self.rows)

    def _follow(self) -> None:
        """Jump when Karel reaches the rim. Every scroll redraws the view, so they are few."""
        x, y = self.world.layout.xy(self.world.at)
        self._scroll_to(
            self.left if 0 < x - self.left < self.columns - 1 else x - self.columns // 2,
            self.top if 0 < self.top - y < self.rows - 1 else y + self.rows // 2,
        )

    def _scroll_to(self, left: int, top: int) -> None:
        first, highest, wide, high = self._bounds
        left = max(first, min(left, first + wide - self.columns))
        top = min(highest, max(top, highest - high + self.rows))
        if left != self.left or top != self.top:
            self.left, self.top, self._actions = left, top, -2
            self._thumbs[0].x = (left - first) * self.columns * self.tile // wide
            self._thumbs[1].y = (highest - top) * self.rows * self.tile // high


def _tile_for(count: int) -> int:
    """The fewest pixels across a tile that hold this count in the smallest digits."""
    return 4 * len(str(count)) + 2


def _has_room_for_axes(wide: int, high: int, area: "Area", beside: int, below: int) -> bool:
    """They may neither make a world scroll nor take a third off its tiles."""
    plain = min(area[2] // wide, area[3] // high)
    if plain < SIZES[0]:
        return area[3] >= 5 * below
    tile = min((area[2] - beside) // wide, (area[3] - below) // high)
    return tile >= SIZES[0] and 3 * tile >= 2 * plain


def _walls(size: int) -> displayio.Bitmap:
    """Bit d of a tile's number is a wall in direction d. Each corner draws its own half."""
    half = 2 if size >= 18 else 1
    far = size - half
    sides = ((far, 0, size, size), (0, 0, size, half), (0, 0, half, size), (0, far, size, size))
    tiles = displayio.Bitmap(16 * size, size, 2)
    for tile in range(16):
        for direction, (left, top, right, bottom) in enumerate(sides):
            if tile >> direction & 1:
                fill_region(tiles, tile * size + left, top, tile * size + right, bottom, 1)
    return tiles


def _marks(size: int) -> displayio.Bitmap:
    """A blank tile, a frame, and a frame with a cross in one corner."""
    tiles = displayio.Bitmap(3 * size, size, 3)
    rim = 2 if size >= 16 else 1
    fill_region(tiles, size, 0, 3 * size, size, 1)
    for left in (size, 2 * size):
        fill_region(tiles, left + rim, rim, left + size - rim, size - rim, 0)
    left, side = 2 * size, max(5, size * 2 // 5 | 1)
    fill_region(tiles, left, 0, left + side, side, 1)
    for step in range(1, side - 1):
        tiles[left + step, step] = tiles[left + side - 1 - step, step] = 2
    return tiles
