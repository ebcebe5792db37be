"""The virtual board in a window. The program has another process, so it cannot freeze it."""

from typing import TYPE_CHECKING

from karel_sim.window.remote import SPEEDS, NoWindow, Window, WindowClosed, has_screen

if TYPE_CHECKING:
    from karel_sim.live import LiveBoard
    from karel_sim.window.live_window import LiveWindow

__all__ = ["SPEEDS", "NoWindow", "Window", "WindowClosed", "has_screen", "open_live_window"]


def open_live_window(board: "LiveBoard", title: str) -> "LiveWindow":
    """Raises NoWindow."""
    from karel_sim.window.live_window import LiveWindow  # It loads pygame.

    return LiveWindow(board, title)
