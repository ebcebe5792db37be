"""The built-in font."""

from karel_sim.board.font import FONT

__all__ = ["FONT"]
