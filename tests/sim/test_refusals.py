"""The virtual board refuses what a board refuses and Blinka lets through."""

import pytest

from karel_sim.board.virtual_board import VirtualBoard

SETTING = """
import displayio, terminalio, vectorio
bitmap, palette, group = displayio.Bitmap(16, 8, 2), displayio.Palette(2), displayio.Group()
grid = displayio.TileGrid(bitmap, pixel_shader=palette, width=2, tile_width=8, tile_height=8)
shape = vectorio.Rectangle(pixel_shader=palette, width=2, height=2)
group.append(shape)
"""


@pytest.mark.parametrize(
    ("allowed", "refused"),
    [
        ("grid[0] = 1", "grid[0] = 2"),
        ("grid[1] = 0", "grid[2] = 0"),
        ("grid[0] = 0", "grid[-1] = 0"),
        ("bitmap[0, 0] = 1", "bitmap[0, 0] = 2"),
        ("displayio.Bitmap(1, 1, 2)", "displayio.Bitmap(width=1, height=1, value_count=2)"),
        ("grid.x = 1", "grid.x = 1.5"),
        ("grid.hidden = True", "grid.mine = True"),
        ("group[0]", "group[0:1]"),
        ("displayio.Group().append(grid)", "displayio.Group().append(shape)"),
        ("terminalio.FONT.get_glyph(65).width", "terminalio.FONT.get_glyph(241).width"),
    ],
)
def test_it_is_refused(allowed, refused):
    names = {}
    with VirtualBoard():
        exec(SETTING + allowed, names)
        with pytest.raises(
            (AttributeError, IndexError, NotImplementedError, TypeError, ValueError)
        ):
            exec(refused, names)
