"""A virtual board that boots a drive and keeps running, for `karel board` and for tests."""

from karel_sim.live.live_board import LiveBoard

__all__ = ["LiveBoard"]
