"""CircuitPython's own console, which a board's screen shows when there is no world to draw."""

from typing import Any

from karel.engine.ending import Failure
from karel.screen.compose.display import show_console
from karel_sim.board.virtual_board import VirtualBoard

_MARGIN = 4


def show_failure(board: VirtualBoard, failure: Failure) -> None:
    from karel.screen.compose import caption, drawing, words

    columns = (board.panel.size[0] - 2 * _MARGIN) // drawing.LETTER_WIDTH
    notes = (failure.headline(), *failure.details(None))
    lines = [line for note in notes for line in caption.wrap(words.wording(note), columns)]
    # The stubs describe a board's TileGrid, and here it is the virtual board's.
    text: Any = caption.text_block(lines, _MARGIN, _MARGIN, columns)
    board.console.append(text)
    show_console()
