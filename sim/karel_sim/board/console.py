"""CircuitPython's own console, which a board's screen shows when there is no world to draw."""

import textwrap

from karel.engine.ending import Failure
from karel.messages import ENGLISH, language
from karel.screen.compose.display import show_console
from karel_sim.board.virtual_board import VirtualBoard


def show_failure(board: VirtualBoard, failure: Failure) -> None:
    import terminalio
    from adafruit_display_text.bitmap_label import Label

    messages = [failure.headline(), *failure.details(None)]
    font = terminalio.FONT
    text = "\n".join(message.text(language()) for message in messages)
    if not all(sign == "\n" or font.get_glyph(ord(sign)) for sign in text):
        text = "\n".join(message.text(ENGLISH) for message in messages)
    columns = (board.panel.size[0] - 8) // font.get_bounding_box()[0]
    plain = text.encode("ascii", "replace").decode()
    lines = [line for part in plain.split("\n") for line in textwrap.wrap(part, max(columns, 1))]
    board.console.append(Label(font, text="\n".join(lines), color=0xFFFFFF, x=4, y=10))
    show_console()
