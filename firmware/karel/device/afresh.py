"""Starts the program afresh for another world, as a laptop does, without restarting the board.

Only a restart frees a pin that a function had claimed, so a bookmark can carry a run across one.
"""

import gc
import sys

from karel.play.host import Restarted

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def fresh_main(main: "Any") -> "Any":
    """Runs the script up to its `run`, and gives the main() that it hands over there."""
    names = __import__("__main__").__dict__
    try:
        with open(names["__file__"], "rb") as file:
            script = file.read().decode()
    except (OSError, KeyError):  # It was typed at the prompt.
        return main
    forget_program()
    try:
        exec(script, names)
    except Restarted as restart:
        return restart.args[0]
    return main


def restart_at(number: int, is_game: bool) -> None:
    """It returns if the board has nowhere to keep the bookmark."""
    import supervisor

    from karel.device.ticks import swap_bookmark

    mark = 2 * number + is_game + 1
    if mark < 128:
        swap_bookmark(mark)
        if swap_bookmark(mark):  # It was kept.
            supervisor.reload()


def take_bookmark() -> "tuple[int, int]":
    """The world to begin at, and 1 if a person was playing it."""
    from karel.device.ticks import swap_bookmark

    return divmod(max(0, swap_bookmark(0) - 1), 2)


def forget_program() -> None:
    """Its names and its own modules, and the pins that those hold."""
    for name in list(sys.modules):
        file = getattr(sys.modules[name], "__file__", "lib/")
        if "lib/" not in file and "adafruit_" not in name and "karel" not in name.split(".")[0]:
            _release(sys.modules[name].__dict__)
            if name != "__main__":
                del sys.modules[name]
    _release(__import__("__main__").__dict__)
    gc.collect()  # A speaker that nothing refers to lets go of its pin.


def _release(names: "dict[str, Any]") -> None:
    for name in [name for name in names if not name.startswith("__")]:
        value = names.pop(name)
        for each in value if isinstance(value, (list, tuple)) else (value,):
            if hasattr(each, "deinit") and not isinstance(each, type):
                each.deinit()
