"""What is done once, while the sandbox is built. Of Python's modules, only those imported exist."""

import pkgutil
import sys
from collections.abc import Iterable
from contextlib import suppress
from importlib import import_module

from karel.device.drive import empty_world
from karel_sim.board import LIBRARIES, board_module, release_board
from karel_sim.core import Job, Machine, play
from karel_sim.files import decode
from karel_sim.formats import PuzzleFile
from karel_sim.source import STYLES, Program

# These act as they are imported, or are tools for Python's own developers.
_NOT_IMPORTED = {
    *("antigravity", "this", "__main__", "ensurepip", "idlelib", "pydoc_data", "test"),
    *("tkinter", "turtle", "turtledemo", "venv", "_pyrepl"),
}
_EXAMPLE = """
def main():
    for step in range(3):
        if front_is_clear():
            move()
run(main, "")
"""


def import_everything() -> None:
    _import_whole(sorted(sys.stdlib_module_names))
    _import_whole(["karel.play", "karel.loader", "karel.engine", "karel.maze", "chardet"])
    board_module("board", "pyportal")
    _import_whole(LIBRARIES)
    release_board()


def warm_up() -> None:
    """So that no instance pays for what Python does at a first use."""
    decode("# é".encode(), "")
    for style in STYLES:
        program = Program("/example.py", style.import_line + _EXAMPLE)
        play(Job(program, PuzzleFile(empty_world(), ""), for_board=False), Machine(float, float))


def _import_whole(names: Iterable[str]) -> None:
    for name in names:
        if name.rpartition(".")[2] not in _NOT_IMPORTED:
            # Some need a part of an operating system that WebAssembly lacks.
            with suppress(Exception):
                folders = getattr(import_module(name), "__path__", ())
                _import_whole(each.name for each in pkgutil.iter_modules(folders, f"{name}."))
