"""The files that go in a drive's lib folder: Karel, and the Adafruit modules that it imports."""

import re
import subprocess
import tempfile
from collections.abc import Iterable, Iterator
from functools import cache
from importlib import metadata
from importlib.machinery import PathFinder
from pathlib import Path

from karel_sim.check import module_files, modules_imported
from karel_sim.data import FIRMWARE, LIBRARY
from karel_sim.files import read_text
from karel_tools.deploy.drive_files import Files

# The compiled files have run on both of these. The releases between share their format, 6.3.
_OLDEST, _NEWEST = (9, 2), (10, 3)
_ADAFRUIT = "adafruit_"
_TEXT = (".py", ".txt")
_PICTURES = (".bmp", ".bin")
_FOR_LAPTOPS = (LIBRARY / "hook.py", LIBRARY / "__main__.py")


def takes_mpy(version: str) -> bool:
    """Is this CircuitPython known to load our compiled files? A test version is not."""
    numbers = re.fullmatch(r"(\d+)\.(\d+)\.\d+", version)
    return bool(numbers and _OLDEST <= (int(numbers[1]), int(numbers[2])) <= _NEWEST)


def checked_versions() -> dict[str, str]:
    """As a message names them."""
    return {"oldest": "{}.{}".format(*_OLDEST), "newest": "{}.{}".format(*_NEWEST)}


def library_files(program_code: Iterable[bytes] = (), compiled: bool = False) -> Files:
    """Includes whichever installed Adafruit modules the program's own code imports.

    Only `compiled` starts processes. A file that cannot be compiled here goes as it is.
    """
    files = _karel_files()
    code = [content for name, content in files.items() if name.endswith(".py")]
    files.update(_adafruit_files([*code, *program_code]))
    for name in [name for name in files if compiled and name.endswith(".py")]:
        if mpy := _compile(name, files[name]):
            del files[name]
            files[name.removesuffix(".py") + ".mpy"] = mpy
    return {f"lib/{name}": files[name] for name in sorted(files)}


def shipped_text(path: Path) -> bytes:
    """With the same line ends on every system."""
    return read_text(path, encoding="utf-8").encode()


@cache
def _compile(name: str, code: bytes) -> bytes | None:
    # The compiler then drops the imports below it, whose names a board would intern at each boot.
    if code.count(b"TYPE_CHECKING") == 2:
        code = code.replace(b"TYPE_CHECKING = False\nif TYPE_CHECKING:", b"\nif False:")
    try:
        import mpy_cross  # Windows for Arm has none.

        with tempfile.TemporaryDirectory(prefix="karel-") as folder:
            Path(folder, "in.py").write_bytes(code)
            arguments = ("-s", name, "-o", "out.mpy", "in.py")
            if mpy_cross.run(*arguments, cwd=folder, stderr=subprocess.DEVNULL).wait():
                return None
            # This is MicroPython's compiler. CircuitPython's differs only in the first byte.
            return b"C" + Path(folder, "out.mpy").read_bytes()[1:]
    except (ImportError, OSError, SystemExit):  # It exits if it has no program for this system.
        return None


def _karel_files() -> Files:
    files = {"stanfordkarel.py": shipped_text(FIRMWARE / "stanfordkarel.py")}
    for path in LIBRARY.rglob("*"):
        is_for_boards = not path.name.startswith(".") and path not in _FOR_LAPTOPS
        if path.suffix in _TEXT + _PICTURES and is_for_boards:
            content = shipped_text(path) if path.suffix in _TEXT else path.read_bytes()
            files[path.relative_to(LIBRARY.parent).as_posix()] = content
    return files | _licence("karel", "karel-circuitpython")


def _adafruit_files(code: list[bytes]) -> Files:
    files: Files = {}
    packages = set()
    modules = [module for text in code for module in _adafruit_imports(text, "code.py")]
    for module in modules:
        for name, path in _installed_files(module):
            if name not in files:
                files[name] = shipped_text(path)
                modules += _adafruit_imports(files[name], name)
                packages.add(module.partition(".")[0])
    for package in packages:
        files |= _licence(package, package.replace(_ADAFRUIT, "adafruit_circuitpython_"))
    return files


@cache
def _adafruit_imports(code: bytes, name: str) -> tuple[str, ...]:
    if _ADAFRUIT.encode() not in code and not name.startswith(_ADAFRUIT):
        return ()
    modules = modules_imported(code.decode(), name)
    return tuple(module for module in modules if module.startswith(_ADAFRUIT))


def _installed_files(module: str) -> Iterator[tuple[str, Path]]:
    """Found without importing, which would need a board."""
    spec = PathFinder.find_spec(module.partition(".")[0])
    places = spec and (spec.submodule_search_locations or [spec.origin or ""])
    for place in places or []:
        folder = Path(place).parent
        for path in module_files(folder, module):
            yield path.relative_to(folder).as_posix(), path


@cache
def _licence(package: str, distribution: str) -> Files:
    for found in metadata.distributions(name=distribution):
        if text := found.read_text("licenses/LICENSE") or found.read_text("LICENSE"):
            return {f"licenses/{package}.txt": text.encode()}
    return {}
