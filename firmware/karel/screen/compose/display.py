"""Finds the board's display, and opens the screen on it."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from karel.screen.watcher import Screen


def open_screen(interactive: bool = True) -> "Screen | None":
    """The screen, if there is a display. One that is not interactive draws and never waits."""
    display = _find_display()
    if display is None:
        return None
    from karel.screen.compose.frame import make_screen

    return make_screen(display, interactive)


def show_console() -> None:
    """Give the display back to CircuitPython's console."""
    display = _find_display()
    if display is not None:
        import displayio

        display.root_group = displayio.CIRCUITPYTHON_TERMINAL
        display.auto_refresh = True


def _find_display() -> "Any":
    try:
        import board

        display = getattr(board, "DISPLAY", None)
        if display is None:
            import supervisor

            display = getattr(supervisor.runtime, "display", None)
    except (ImportError, NotImplementedError):  # Blinka raises the second on a laptop.
        return None
    # E-paper has no auto_refresh, and takes seconds over each picture.
    return display if hasattr(display, "auto_refresh") else None
