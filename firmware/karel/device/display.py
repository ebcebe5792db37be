"""Finds the board's display and its input, and opens the screen on them.

A pin or a module that this board lacks costs only what needs it, and is reported.
"""

from karel.messages import Message
from karel.play.session import session

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from karel.screen.watcher import Screen


def open_screen(interactive: bool = True) -> "Screen | None":
    """The screen, if there is a display. One that is not interactive draws and never waits."""
    display = _find_display()
    if display is None:
        return None
    try:
        from karel.screen import lettering, watcher
    except ImportError as error:
        session.host.report(Message("screen.no_picture", name=_missing(error)))
        return None
    import board

    from karel.device import profiles

    lacks = [] if lettering.HAS_FONT else [Message("screen.no_font")]
    profile = profiles.controls(getattr(board, "board_id", ""))
    style, source = watcher.NO_BAR, None
    if profile:
        kind, names, roles = profile
        try:
            if interactive:
                from karel.device.inputs import open_input

                source = open_input(kind, [getattr(board, name) for name in names], roles, display)
            style = watcher.BY_TOUCH if kind == profiles.TOUCH else watcher.BY_HIGHLIGHT
        except (AttributeError, ImportError) as error:
            lacks.append(Message("screen.no_controls", name=_missing(error)))
        except ValueError:
            session.host.report(Message("screen.pins_taken"))
    for lack in lacks:
        session.host.report(lack)
    return watcher.Screen(display, interactive, style, source, lacks)


def show_console() -> None:
    """Give the display back to CircuitPython's console."""
    display = _find_display()
    if display is not None:
        import displayio

        display.root_group = displayio.CIRCUITPYTHON_TERMINAL
        display.auto_refresh = True


def _missing(error: Exception) -> str:
    """The name in "no module named 'keypad'", in whichever language the board speaks."""
    parts = str(error).split("'")
    return parts[-2] if len(parts) > 2 else parts[0]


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
