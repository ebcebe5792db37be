"""The imports that a program can start with, and how each names its puzzle."""

from typing import NamedTuple


class Style(NamedTuple):
    """`starters` has each function that loads a puzzle, with the place and the name of the
    argument that names it, or None. A style that `has_default_world` need not name one.
    """

    module: str
    starters: dict[str, tuple[int, str] | None]
    has_default_world: bool = False

    @property
    def import_line(self) -> str:
        return f"from {self.module} import *"


_OURS: dict[str, tuple[int, str] | None] = {"run": (1, "puzzle"), "open_puzzle": (0, "name")}
_STANFORD = _OURS | {"run_karel_program": (0, "world_file"), "execute_karel_task": None}

STYLES = (
    Style("karel", _OURS),
    Style("karel.maze", _OURS),
    Style("karel.circuitpythonkarel", _OURS | {"load_state_file": (0, "state_filepath")}),
    Style("stanfordkarel", _STANFORD, has_default_world=True),
    Style("karel.stanfordkarel", _STANFORD, has_default_world=True),
)


def style_of_module(name: str) -> Style | None:
    # Stanford's package keeps its names in a module of the same name.
    name = "stanfordkarel" if name == "stanfordkarel.stanfordkarel" else name
    return next((style for style in STYLES if style.module == name), None)
