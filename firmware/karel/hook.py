"""The one way back from the firmware to the laptop's tools. A board never takes it."""

import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import FrameType
    from typing import Any

_TOOLS = ("karel_sim", "karel_tools")
_RUN_BUTTON = "karel_tools.cli.run_button"


def on_import() -> None:
    """For `python FILE` and Python's prompt. Karel's own tools need nothing from it."""
    # After a Run, an editor's prompt imports `karel` anew, with the tools still loaded.
    if _RUN_BUTTON not in sys.modules and any(name in sys.modules for name in _TOOLS):
        return
    script, path = _importing_script(), sys.path[:]
    # A student's code.py or random.py must not hide Python's own from the tools.
    own = ("", os.getcwd(), script and os.path.dirname(os.path.abspath(script.f_code.co_filename)))
    sys.path[:] = [folder for folder in path if folder not in own]
    try:
        tools = load(_RUN_BUTTON)
        if tools:
            tools.take_over(script)
    finally:
        sys.path[:] = path


def load(name: str) -> "Any":
    """None where only the firmware is at hand, as in a copy of a board's drive."""
    try:
        return __import__(name, None, None, ["*"])
    except ModuleNotFoundError as error:
        if error.name not in _TOOLS:
            raise
        return None


def _importing_script() -> "FrameType | None":
    """The file that Python was started on, if nothing but `import` lines led from it to here."""
    frame = sys._getframe(2).f_back
    while frame:
        code = frame.f_code
        if code.co_name == "<module>" and frame.f_globals.get("__name__") == "__main__":
            return frame if os.path.isfile(code.co_filename) else None
        # An editor may put its own function in place of Python's `__import__`.
        is_import = "import" in code.co_name or code.co_filename.startswith("<frozen importlib")
        if code.co_name != "<module>" and not is_import:
            return None
        frame = frame.f_back
    return None
