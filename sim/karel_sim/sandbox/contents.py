"""The files that the sandbox is made from. A program can read them all, so none is a secret."""

from collections.abc import Iterator
from importlib.machinery import PathFinder
from pathlib import Path

from karel_sim.board import LIBRARIES
from karel_sim.data import LIBRARY

GUEST = "guest"

_HERE = Path(__file__).parent
# Blinka's drawing, with what it and the simulator import.
_PACKAGES = (
    *("bitmaptools", "busdisplay", "displayio", "fourwire", "vectorio"),
    *("i2cdisplaybus", "paralleldisplaybus", "circuitpython_typing", "micropython"),
    *("chardet", "typing_extensions"),
)
_LEFT_OUT = (
    *("karel_sim/live/", "karel_sim/process/", "karel_sim/sandbox/", "karel_sim/window/"),
    "karel/sheets/",
)
_NOT_SOURCE = (".pyc", ".pyd", ".pyi", ".so", ".typed")


def sandbox_files() -> dict[str, bytes]:
    """By path, as on the sandbox's own import path."""
    roots = [LIBRARY, _HERE.parent, _HERE / GUEST, *_installed()]
    paths = {
        path.relative_to(root.parent).as_posix(): path
        for root in roots
        for path in (root, *root.rglob("*"))
        if path.suffix not in _NOT_SOURCE and not path.name.startswith(".") and path.is_file()
    }
    names = sorted(name for name in paths if not name.startswith(_LEFT_OUT))
    return {name: paths[name].read_bytes() for name in names}


def _installed() -> Iterator[Path]:
    # Found without importing them, since Blinka would look for this computer's hardware.
    for spec in filter(None, map(PathFinder.find_spec, (*_PACKAGES, *LIBRARIES))):
        yield Path([*(spec.submodule_search_locations or ()), str(spec.origin)][0])
