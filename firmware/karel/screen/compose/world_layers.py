"""Builds the view of a world, as large as its area allows."""

import displayio

from karel.engine.colors import PAINT_RGB
from karel.engine.layout import THIN_WALL
from karel.screen.compose.drawing import inks
from karel.screen.compose.sheets import choose_sheet, tile_room
from karel.screen.view import WorldView

TYPE_CHECKING = False
if TYPE_CHECKING:
    from karel.engine.world import World
    from karel.screen.watcher import Area, Screen


def make_view(screen: "Screen", world: "World", area: "Area") -> WorldView:
    view = WorldView()
    view.world, view.counts = world, []
    x, y, width, height = area
    view.left, bottom, columns, rows = bounds = world.layout.bounds()
    view.top = bottom + rows - 1
    room = tile_room(columns, rows, width, height, screen.zoom)
    view.sheet = screen.sheet = sheet = choose_sheet(screen, room)
    view.tile = tile = room // sheet.size * sheet.size
    view.columns = max(1, min(columns, width // tile))
    view.rows = max(1, min(rows, height // tile))
    view.group = displayio.Group(
        x=x + (width - view.columns * tile) // 2, y=y + (height - view.rows * tile) // 2
    )
    _add_layers(view)
    if (view.columns, view.rows) == (columns, rows):
        view.redraw()
    else:
        from karel.screen import scrolling

        view.scroller = scrolling.Scroller(view, bounds)
    return view


def _add_layers(view: WorldView) -> None:
    sheet = view.sheet
    # One pixel a corner, blown up to the size of a tile.
    view.paint = displayio.Bitmap(view.columns, view.rows, len(PAINT_RGB))
    floor = displayio.Group(scale=view.tile)
    floor.append(displayio.TileGrid(view.paint, pixel_shader=inks(sheet.floor, *PAINT_RGB[1:])))
    view.layers = displayio.Group(scale=view.tile // sheet.size)
    view.group.append(floor)
    view.group.append(view.layers)
    view.ground = view.add_layer(sheet.bitmap, sheet.palette)
    view.items = view.add_layer(sheet.bitmap, sheet.palette)
    if max(view.world.layout.sides) >> THIN_WALL:
        from karel.screen.compose.thin_walls import wall_tiles

        view.walls = view.add_layer(wall_tiles(sheet.size), inks(None, sheet.fence))
    view.karel = view.add_layer(sheet.bitmap, sheet.palette, 1)
