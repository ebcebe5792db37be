"""What is added to a drive to make a bare virtual machine look like a board."""

import re
import shutil
from pathlib import Path

from karel.device import profiles as boards
from karel_sim.board import refusals
from karel_sim.board.virtual_board import VirtualBoard

HERE = Path(__file__).parent
PROBES = HERE / "probes"
_IDLE_LOOP = re.compile(r"^while True:\s+(pass|(time\.)?sleep\(.*\))\s*\Z", re.MULTILINE)


def program(drive):
    """A drive's code.py. Nothing can interrupt a closing `while True: pass`, so it is left off."""
    return _IDLE_LOOP.sub("", (drive / "code.py").read_text(encoding="utf-8"))


def write_rig(folder):
    for source in (HERE / "stand_in", PROBES):
        shutil.copytree(source, folder, dirs_exist_ok=True)
    shutil.copy(refusals.__file__, folder)


def start_up(board_id, inputs, nvm):
    """The first step on MicroPython. It leaves only the drive to import from, and no names.

    As on a board, `__file__` tells a program from the prompt.
    """
    board = VirtualBoard(board_id)
    pins = [pin.name for pin in board.touch.pins + board.buttons.pins]
    script = [(round(at * 1000), _levels(board, control)) for at, control in inputs]
    settings = (board_id, board.panel.size, pins, board_id not in boards.RUNTIME_DISPLAY)
    return f"""
def start_up():
    import sys
    sys.path[:] = ["/.rig"]
    import bitmaptools, hardware, probe, traceback, vectorio
    hardware.switch_on(*{settings!r}, probe.Watch({script!r}), {nvm!r})
    import scene
    sys.path[:] = ["", "/", "/lib"]
    for module in sys.modules.values():  # A board has these built in.
        if getattr(module, "__file__", "").startswith("/.rig"):
            del module.__file__
start_up()
del start_up
__file__ = "code.py"
"""


def as_levels(board_id, touches):
    return [_levels(VirtualBoard(board_id), touch) for touch in touches]


def _levels(board, control):
    """A touch, with what the panel's pins read for it. Any other input stays as it is."""
    if isinstance(control, int | str):
        return control
    return (*control, *(board.touch.level(axis, at) for axis, at in enumerate(control)))


def with_probes(*names):
    """A step that imports `probe`, and these other modules from probes/."""
    modules = ", ".join(("probe", *names))
    return f"import sys; sys.path.append('/.rig'); import {modules}; sys.path.pop()"
