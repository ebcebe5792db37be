"""Libraries import this for the type of a pin."""

from karel_sim.board.pins import Pin

__all__ = ["Pin"]
