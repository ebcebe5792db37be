"""The `import` that a student's code sees. Its own modules are fresh in every world."""

import os
import sys
from collections.abc import Mapping, Sequence
from contextlib import nullcontext
from importlib.util import find_spec, resolve_name
from types import ModuleType
from typing import Any

from karel_sim.run.job import Hardware
from karel_sim.run.limits import Meter
from karel_sim.source import OwnCode, style_of_module

_STANFORD = "karel.stanfordkarel"
# A file beside the program cannot stand in for these, since it could not on a board.
_RESERVED = frozenset(
    {"karel", "stanfordkarel", "time", "random", "math", "json", "os", "re", "collections"}
    | set(sys.builtin_module_names)
)


class Importer:
    """`names` become the builtins of the student's modules. `hardware` supplies a board's."""

    def __init__(
        self,
        own: OwnCode,
        names: dict[str, Any],
        meter: Meter,
        hardware: Hardware,
        hardware_modules: Sequence[str],
    ) -> None:
        self.stanford_imported = False
        self._own = own
        self._meter = meter
        self._hardware = hardware
        self._reserved = _RESERVED.union(hardware_modules)
        self._builtins = names
        names["__import__"] = self._import
        self._modules: dict[str, ModuleType] = {}
        self._displaced: dict[str, ModuleType | None] = {}

    def new_module(self, name: str, path: str) -> ModuleType:
        module = self._modules[name] = ModuleType(name)
        vars(module).update(__file__=path, __builtins__=self._builtins)
        # Dataclasses and pickling look a module up there. One of Python's own keeps its place.
        if name == "__main__" or name.partition(".")[0] not in sys.stdlib_module_names:
            self._displaced.setdefault(name, sys.modules.get(name))
            sys.modules[name] = module
        return module

    def forget(self) -> None:
        """Put sys.modules back as it was."""
        for name, module in self._displaced.items():
            if module:
                sys.modules[name] = module
            else:
                sys.modules.pop(name, None)

    def _import(
        self,
        name: str,
        globals: Mapping[str, Any] | None = None,
        locals: Mapping[str, Any] | None = None,
        fromlist: Sequence[str] | None = (),
        level: int = 0,
    ) -> ModuleType:
        wanted = fromlist or ()
        if level:
            name = resolve_name("." * level + name, (globals or {}).get("__package__"))
        top = name.partition(".")[0]
        if not self._is_own(top):
            is_loaded = name in sys.modules
            with nullcontext() if is_loaded else self._meter.paused():
                return self._import_installed(name, wanted)
        module = self._import_own(name)
        for part in wanted:
            if not hasattr(module, part) and self._find(f"{name}.{part}"):
                self._import_own(f"{name}.{part}")
        return module if wanted else self._modules[top]

    def _import_installed(self, name: str, wanted: Sequence[str]) -> ModuleType:
        style = style_of_module(name)
        if not (style and style.has_default_world):
            self.stanford_imported |= name == "karel" and "stanfordkarel" in wanted
            self._hardware(name)
            return __import__(name, fromlist=wanted)
        self.stanford_imported = True
        if name == _STANFORD and not wanted:
            return __import__(name)
        if callable(getattr(sys.modules["__main__"], "random", None)):
            return self._stanford_anew()
        return __import__(_STANFORD, fromlist=["*"])

    def _stanford_anew(self) -> ModuleType:
        """As a board loads it, so that it leaves the program's own `random` function alone."""
        self._displaced.setdefault(_STANFORD, sys.modules.pop(_STANFORD, None))
        return __import__(_STANFORD, fromlist=["*"])

    def _is_own(self, top: str) -> bool:
        found = None if top in self._reserved else self._find(top)
        if found and os.path.isdir(found):  # A plain folder gives way to an installed package.
            return top in self._modules or not (top in sys.modules or find_spec(top))
        return bool(found)

    def _find(self, name: str) -> str | None:
        base = os.path.join(self._own.folder, *name.split("."))
        files = (os.path.join(base, "__init__.py"), base + ".py")
        return next(filter(os.path.isfile, files), base if os.path.isdir(base) else None)

    def _import_own(self, name: str) -> ModuleType:
        parent_name, _, last = name.rpartition(".")
        parent = self._import_own(parent_name) if parent_name else None
        if name in self._modules:
            return self._modules[name]
        path = self._find(name)
        if path is None:
            raise ModuleNotFoundError(f"No module named {name!r}", name=name)
        module = self.new_module(name, path)
        is_package = os.path.isdir(path) or os.path.basename(path) == "__init__.py"
        module.__package__ = name if is_package else parent_name
        if os.path.isfile(path):
            try:
                with self._meter.paused():
                    code = self._own.code(path)
                exec(code, vars(module))
            except Exception:
                del self._modules[name]
                raise
        if parent:
            setattr(parent, last, module)
        return module
