"""Virtual boards, on real Blinka, which loads only when one is switched on."""

from karel_sim.board.borrowing import board_module, release_board
from karel_sim.board.names import BOARD_IDS, BOARD_MODULES, LIBRARIES, UNKNOWN_BOARD, require_board

__all__ = [
    "BOARD_IDS",
    "BOARD_MODULES",
    "LIBRARIES",
    "UNKNOWN_BOARD",
    "board_module",
    "release_board",
    "require_board",
]
