"""Lends a board to a program that imports a board's modules while it is being judged."""

from contextlib import ExitStack
from importlib import import_module
from types import ModuleType

from karel_sim.board import power
from karel_sim.board.clock import RealClock
from karel_sim.board.names import BOARD_MODULES

_borrowed = ExitStack()


def board_module(name: str, board_id: str) -> ModuleType | None:
    """A module for a student's own import, or None if it is not a board's.

    With no board switched on, this switches on one that draws nothing, until `release_board`.
    """
    if name.partition(".")[0] not in BOARD_MODULES:
        return None
    if not power.is_on():
        # Blinka is slow to load, and few programs need it.
        from karel_sim.board.virtual_board import VirtualBoard

        _borrowed.enter_context(VirtualBoard(board_id, RealClock(), on_demand=True))
    return import_module(name)


def release_board() -> None:
    """Switch off the board that `board_module` switched on, if it did."""
    _borrowed.close()
