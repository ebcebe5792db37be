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
    display = find_display()
    if display is None:
        return None
    try:
        from karel.screen import watcher
    except ImportError as error:
        session.host.report(Message("screen.no_picture", name=_missing(error)))
        return None
    kind = input_kind()
    style = (
        watcher.BY_TOUCH if kind == "touch" else watcher.BY_HIGHLIGHT if kind else watcher.NO_BAR
    )
    return watcher.Screen(display, interactive, style, open_input if kind else None, has_mute())


def _controls() -> "tuple[str, tuple[str, ...], tuple[int, ...]]":
    import board

    from karel.device import profiles

    return profiles.controls(getattr(board, "board_id", "")) or ("", (), ())


def input_kind() -> str:
    """Empty if none is known."""
    return _controls()[0]


def open_input(display: "Any", lacks: "list[Message]") -> "Any":
    """None if it cannot be used. What a board `lacks` for it is added to that list."""
    import board

    from karel.device.inputs import Keys, Touch

    kind, names, roles = _controls()
    try:
        pins = [getattr(board, name) for name in names]
        return Touch(pins, display) if kind == "touch" else Keys(pins, kind, roles)
    except (AttributeError, ImportError) as error:
        lacks.append(Message("screen.no_controls", name=_missing(error)))
        session.host.report(lacks[-1])
    except ValueError:
        session.host.report(Message("screen.pins_taken"))
    return None


def has_mute() -> bool:
    import board

    from karel.device import profiles

    return session.host.stands_alone and bool(profiles.speaker(getattr(board, "board_id", "")))


def show_console() -> None:
    """Give the display back to CircuitPython's console."""
    display = find_display()
    if display is not None:
        import displayio

        display.root_group = displayio.CIRCUITPYTHON_TERMINAL
        display.auto_refresh = True


def _missing(error: Exception) -> str:
    """The name in "no module named 'keypad'", in whichever language the board speaks."""
    parts = str(error).split("'")
    return parts[-2] if len(parts) > 2 else parts[0]


def find_display() -> "Any":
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
