"""What a child does with the screen: presses a control, and reads."""

from karel.play.session import session
from karel_sim.board.virtual_board import press


def push(board, control):
    screen = session.watcher
    press(board, screen.bar, control, board.clock.after)
    board.clock.run_for(1, screen.serve)


def lines_shown(board, inside=None):
    """Each line of text that lies wholly inside that area, from the top down."""
    import terminalio

    left, top, width, height = inside or session.watcher.pages.area
    found = []

    def walk(layer, x, y, scale):
        x, y = x + layer.x * scale, y + layer.y * scale
        if layer.hidden:
            return
        if hasattr(layer, "scale"):
            for member in layer:
                walk(member, x, y, scale * layer.scale)
        elif layer.bitmap is terminalio.FONT.bitmap:
            text = "".join(chr(32 + layer[cell]) for cell in range(layer.width)).rstrip()
            fits_across = left <= x and x + 6 * scale * len(text) <= left + width
            if fits_across and top <= y and y + 12 * scale <= top + height:
                found.append((y, x, text))

    walk(board.display.root_group, 0, 0, 1)
    return [text for _, _, text in sorted(found)]
