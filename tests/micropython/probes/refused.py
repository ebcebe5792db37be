"""What a board's displayio refuses, and for each a near twin that it allows.

The virtual board and the stand-in for MicroPython both answer to these cases.
"""

import bitmaptools
import displayio
import vectorio

SET_UP = """
sheet = displayio.Bitmap(8, 4, 4)
palette = displayio.Palette(4)
def new_grid(**more):
    return displayio.TileGrid(
        sheet, pixel_shader=palette, width=3, height=2, tile_width=4, tile_height=4, **more)
def new_shape(**more):
    return vectorio.Rectangle(pixel_shader=palette, width=2, height=2, **more)
grid, shape, group, other = new_grid(), new_shape(), displayio.Group(), displayio.Group()
group.append(grid)
group.append(shape)
class Sprite(displayio.TileGrid):
    pass
"""

# Allowed, refused, and the error.
CASES = (
    ("grid[0] = 1", "grid[0] = 2", "ValueError"),
    ("grid[0] = 0", "grid[0] = -1", "ValueError"),
    ("grid[0]", "grid[-1]", "IndexError"),
    ("grid[5] = 0", "grid[6] = 0", "IndexError"),
    ("grid[2, 0] = 0", "grid[3, 0] = 0", "IndexError"),
    ("grid[0, 1] = 0", "grid[-1, 1] = 0", "IndexError"),
    ("grid[1, 1]", "grid[1.0, 1]", "TypeError"),
    ("sheet[0, 0] = 3", "sheet[0, 0] = 4", "ValueError"),
    ("sheet.fill(3)", "sheet.fill(4)", "ValueError"),
    ("sheet[7, 3] = 1", "sheet[8, 3] = 1", "IndexError"),
    ("sheet[31]", "sheet[32]", "IndexError"),
    ("displayio.Bitmap(1, 1, 17)[0] = 255", "displayio.Bitmap(1, 1, 16)[0] = 16", "ValueError"),
    (
        "displayio.Bitmap(1, 1, 2)",
        "displayio.Bitmap(width=1, height=1, value_count=2)",
        "TypeError",
    ),
    ("displayio.Bitmap(2, 1, 2)", "displayio.Bitmap(4 / 2, 1, 2)", "TypeError"),
    ("new_grid(x=2)", "new_grid(x=2.0)", "TypeError"),
    ("grid.y = 2", "grid.y = 2.5", "TypeError"),
    ("displayio.Group(x=2)", "displayio.Group(x=2.0)", "TypeError"),
    ("group.x = 2", "group.x = 2.0", "TypeError"),
    ("new_shape(y=2)", "new_shape(y=2.0)", "TypeError"),
    ("shape.x = 2", "shape.x = 2.0", "TypeError"),
    ("shape.location = (1, 2)", "shape.location = (1, 2.0)", "TypeError"),
    ("Sprite(sheet, pixel_shader=palette).speed = 1", "grid.speed = 1", "AttributeError"),
    ("group.hidden = True", "group.visible = False", "AttributeError"),
    ("grid.flip_x = True", "grid.width = 4", "AttributeError"),
    ("group[-1]", "group[0:1]", "NotImplementedError"),
    ("del group[0]", "del group[:]", "NotImplementedError"),
    ("group[1]", "group[2]", "IndexError"),
    ("group.remove(shape); other.append(shape)", "other.append(shape)", "ValueError"),
    ("other.append(group.pop(0))", "other.append(grid)", "ValueError"),
    ("group[1] = new_shape(); other.append(shape)", "group[0] = shape", "ValueError"),
    ("other.append(new_grid())", "other.append(sheet)", "ValueError"),
    (
        "bitmaptools.fill_region(sheet, 0, 0, 8, 4, 3)",
        "bitmaptools.fill_region(sheet, 0, 0, 9, 4, 3)",
        "ValueError",
    ),
    (
        "bitmaptools.blit(sheet, displayio.Bitmap(2, 2, 4), 7, 3)",
        "bitmaptools.blit(sheet, displayio.Bitmap(2, 2, 16), 7, 3)",
        "ValueError",
    ),
)


def outcome(statement):
    """The name of the error that a statement raises, or None."""
    names = {module.__name__: module for module in (bitmaptools, displayio, vectorio)}
    exec(SET_UP, names)
    try:
        exec(statement, names)
    except Exception as error:
        return type(error).__name__
    return None


def mistakes():
    """Each statement that ends otherwise than on a board, with how it ends."""
    wanted = [(allowed, None) for allowed, _, _ in CASES] + [case[1:] for case in CASES]
    return [(line, outcome(line)) for line, error in wanted if outcome(line) != error]
