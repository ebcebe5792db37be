"""What a child does with the screen: presses a control, and reads."""

from functools import cache

from karel.play.session import session
from karel_sim.board.virtual_board import press


def push(board, control):
    screen = session.watcher
    press(board, screen.bar, control, board.clock.after)
    board.clock.run_for(1, screen.serve)


def cells_of(bitmap):
    return [
        tuple(bitmap[left + x, y] for x in range(6) for y in range(12))
        for left in range(0, bitmap.width, 6)
    ]


@cache
def letters_by_dots():
    from karel.screen.drawing import inks
    from karel.screen.lettering import text_line

    letters = "".join(map(chr, range(32, 127))) + "¡¿«»ÁÉÍÓÚáéíñóúü"
    return dict(zip(cells_of(text_line(letters, inks(0, 1), 0, 0).bitmap), letters, strict=True))


def text_of(grid):
    """Empty for a picture."""
    if grid.tile_height != 12 or grid.height > 1 or len(grid.pixel_shader) != 2:
        return ""
    if grid.tile_width == 6 and grid.bitmap.width > 6:
        return "".join(chr(32 + grid[cell]) for cell in range(grid.width)).rstrip()
    return "".join(letters_by_dots().get(cell, "") for cell in cells_of(grid.bitmap)).rstrip()


def lines_shown(board, inside=None):
    """Each line of text that lies wholly inside that area, from the top down."""
    left, top, width, height = inside or session.watcher.pages.area
    found = []

    def walk(layer, x, y, scale):
        x, y = x + layer.x * scale, y + layer.y * scale
        if layer.hidden:
            return
        if hasattr(layer, "scale"):
            for member in layer:
                walk(member, x, y, scale * layer.scale)
        elif text := text_of(layer):
            fits_across = left <= x and x + 6 * scale * len(text) <= left + width
            if fits_across and top <= y and y + 12 * scale <= top + height:
                found.append((y, x, text))

    walk(board.display.root_group, 0, 0, 1)
    return [text for _, _, text in sorted(found)]
