"""Which board is switched on. While one is, `import board` and the like give its modules."""

import sys
from importlib import import_module
from types import ModuleType
from typing import TYPE_CHECKING

from karel_sim.board.names import BOARD_MODULES, BUILT_IN_MODULES, LIBRARIES

if TYPE_CHECKING:
    from karel_sim.board.virtual_board import VirtualBoard

# A board may be switched on while another is, as for a screenshot. The last one answers.
_boards: "list[VirtualBoard]" = []
_displaced: dict[str, ModuleType] = {}
_libraries: dict[str, ModuleType] = {}


def is_on() -> bool:
    return bool(_boards)


def current() -> "VirtualBoard":
    if not _boards:
        raise RuntimeError("No virtual board is switched on")
    return _boards[-1]


def switch_on(board: "VirtualBoard") -> None:
    if not _boards:
        ours = {name: import_module(f"karel_sim.board.modules.{name}") for name in BUILT_IN_MODULES}
        _displaced.update(take_modules(BOARD_MODULES))
        sys.modules.update(ours | _libraries)
    _boards.append(board)


def switch_off(board: "VirtualBoard") -> None:
    _boards.remove(board)
    if not _boards:
        _libraries.update(take_modules(LIBRARIES))
        take_modules(BUILT_IN_MODULES)
        sys.modules.update(_displaced)
        _displaced.clear()


def take_modules(packages: tuple[str, ...]) -> dict[str, ModuleType]:
    """Remove these packages and their submodules from sys.modules, and return them."""
    names = [name for name in list(sys.modules) if name.partition(".")[0] in packages]
    return {name: sys.modules.pop(name) for name in names}
