"""Makes this process's Python look like a board's: the drive's files, settings and modules.

It is for a process of its own, since nothing is put back. It is a likeness, not a sandbox.
"""

import builtins
import errno
import gc
import os
import sys
from collections.abc import Callable, Iterator, MutableMapping, Sequence
from functools import partial
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec, PathFinder
from pathlib import Path
from types import ModuleType
from typing import Any

from karel_sim.board.power import take_modules
from karel_sim.data import FIRMWARE, LIBRARY

_KAREL = ("karel", "stanfordkarel")
# A file on the drive cannot stand in for these, which a board has built in.
_BUILT_IN = ("array", "collections", "json", "math", "random", "re", "struct", "traceback")
# A laptop's objects are larger than a board's, so no smaller figure would mean anything.
_FREE_BYTES = 2_000_000


def use_settings(settings: dict[str, str]) -> None:
    """`os.getenv` gives settings.toml's values, and not the laptop's choices for Karel."""
    for name in [name for name in os.environ if name.startswith("KAREL_")]:
        del os.environ[name]
    os.environ.update(settings)


def use_drive(drive: Path) -> None:
    os.chdir(drive)
    sys.dont_write_bytecode = True
    vars(sys.implementation).update(name="circuitpython")
    vars(gc).update(mem_free=lambda: _FREE_BYTES, mem_alloc=lambda: 0)
    vars(builtins).update(open=_read_only(_from_root(open, drive)))
    vars(os).update(listdir=_from_root(os.listdir, drive), stat=_from_root(os.stat, drive))
    take_modules(_KAREL)
    sys.meta_path.insert(0, _DriveImporter(drive))


def _from_root(function: Callable[..., Any], drive: Path) -> Callable[..., Any]:
    """A path that starts with a slash is on the drive, if its first part is there."""
    names = {"", *os.listdir(drive)}

    def on_drive(path: Any = ".", *values: Any, **options: Any) -> Any:
        if isinstance(path, str) and path.startswith("/") and path.split("/")[1] in names:
            path = "." + path
        return function(path, *values, **options)

    return on_drive


def _read_only(open_file: Callable[..., Any]) -> Callable[..., Any]:
    def open_to_read(path: Any, mode: str = "r", *values: Any, **options: Any) -> Any:
        if set(mode) & set("wax+"):
            raise OSError(errno.EROFS, "Read-only filesystem")
        if "b" not in mode and not values:
            options.setdefault("encoding", "utf-8")
        return open_file(path, mode, *values, **options)

    return open_to_read


class _LoadedFromDrive(MutableMapping[str, ModuleType]):
    """Karel's `sys.modules`. It takes a module with a file to be the program's, and unloads it."""

    def __init__(self, drive: Path) -> None:
        self._drive = f"{drive}{os.sep}"

    def __iter__(self) -> Iterator[str]:
        for name, module in list(sys.modules.items()):
            file = str(vars(module).get("__file__")) if isinstance(module, ModuleType) else ""
            if name.partition(".")[0] in (*_KAREL, "__main__") or file.startswith(self._drive):
                yield name

    def __len__(self) -> int:
        return sum(1 for _ in self)

    def __getitem__(self, name: str) -> ModuleType:
        return sys.modules[name]

    def __setitem__(self, name: str, module: ModuleType) -> None:
        sys.modules[name] = module

    def __delitem__(self, name: str) -> None:
        del sys.modules[name]


class _DriveImporter(MetaPathFinder, Loader):
    """Karel comes only from the drive. For a compiled file, its installed source stands in."""

    def __init__(self, drive: Path) -> None:
        self._folders = [str(drive), str(drive / "lib")]
        self._sys = ModuleType("sys")
        vars(self._sys).update(modules=_LoadedFromDrive(drive), __getattr__=partial(getattr, sys))
        self._builtins = vars(builtins) | {"__import__": self._import}

    def _import(self, name: str, *values: Any, **options: Any) -> ModuleType:
        return self._sys if name == "sys" else __import__(name, *values, **options)

    def find_spec(
        self, name: str, path: Sequence[str] | None = None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if name.partition(".")[0] in _KAREL:
            return self._find_karel(name)
        if path or name in (*_BUILT_IN, *sys.builtin_module_names):
            return None
        spec = PathFinder.find_spec(name, self._folders)
        # A folder with no __init__.py may be a compiled library, whose source is installed.
        return spec if spec and (spec.origin or not PathFinder.find_spec(name)) else None

    def _find_karel(self, name: str) -> ModuleSpec:
        base = name.replace(".", "/")
        for folder in ("", "lib/"):
            for stem in (f"{base}/__init__", base):
                for file in (f"{folder}{stem}.py", f"{folder}{stem}.mpy"):
                    if os.path.isfile(file):
                        return ModuleSpec(name, self, origin=file, is_package=stem != base)
        raise ModuleNotFoundError(f"no module named '{name}'", name=name)

    def exec_module(self, module: ModuleType) -> None:
        assert module.__spec__ and module.__spec__.origin
        module.__file__ = name = module.__spec__.origin
        source = Path(name)
        if source.suffix == ".mpy":
            name = name.removeprefix("lib/").removesuffix(".mpy") + ".py"
            source = (LIBRARY.parent if "/" in name else FIRMWARE) / name
        vars(module).update(__builtins__=self._builtins)
        exec(compile(source.read_bytes(), name, "exec"), vars(module))
