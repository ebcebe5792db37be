"""Builds the sandbox once, and keeps it in the cache. A build is whole, or it is made again."""

import hashlib
import os
import shutil
import subprocess
import sys
import threading
import time
import zlib
from collections.abc import Callable
from contextlib import suppress
from importlib.metadata import PackageNotFoundError, version
from pathlib import Path

from filelock import FileLock, Timeout
from wasmtime import Config, Engine, WasmtimeError
from wasmtime.component import Component

from karel.engine.errors import InputError
from karel.messages import Message
from karel_sim.cache import cache_folder
from karel_sim.sandbox.contents import GUEST, sandbox_files

# Wasmtime's most, which 5,000 calls need as they unwind.
_STACK_BYTES = 1_900_000
_SECONDS_KEPT_UNUSED = 7 * 24 * 60 * 60
_COMPONENTIZE = "import componentize_py; componentize_py.script()"

_preparing = threading.Lock()
_ready: dict[Path, "Build"] = {}


class Build:
    """A folder in the cache: Python with Karel imported, compiled, and the files that it reads."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.library = folder / "library"
        self._compiled = folder / "compiled"
        self._checksum = folder / "checksum"

    def load(self) -> tuple[Engine, Component]:
        engine = _engine()
        if sys.platform == "win32":  # A mapped file cannot be replaced there, and Wine maps none.
            return engine, Component.deserialize(engine, self._compiled.read_bytes())
        return engine, Component.deserialize_file(engine, str(self._compiled))

    def is_whole(self, files: dict[str, bytes]) -> bool:
        """Compiled code is run unchecked, so it is checked here. It suits one kind of processor."""
        try:
            if self._checksum.read_bytes() != _checksum(self._compiled.read_bytes()):
                return False
            self.load()
            return all((self.library / name).read_bytes() == files[name] for name in files)
        except (OSError, WasmtimeError):
            return False

    def make(self, files: dict[str, bytes]) -> None:
        shutil.rmtree(self.folder, ignore_errors=True)
        for name, content in files.items():
            (self.library / name).parent.mkdir(parents=True, exist_ok=True)
            (self.library / name).write_bytes(content)
        packed = self.folder / "packed.wasm"
        _pack(self.library, packed)
        compiled = Component.from_file(_engine(), packed).serialize()
        self._compiled.write_bytes(compiled)
        packed.unlink()
        self._checksum.write_bytes(_checksum(compiled))


def prepare_sandbox(on_build: Callable[[Message], None] = lambda message: None) -> Build:
    """`on_build` gets a line to show if there will be a wait. Raises InputError."""
    home = Path(os.environ.get("KAREL_SANDBOX") or cache_folder() / "sandbox").absolute()
    with _preparing:
        if home not in _ready:
            try:
                _ready[home] = _find_or_make(home, on_build)
            except OSError as error:
                reason = error.strerror or error
                raise InputError(Message("sandbox.no_cache", folder=home, reason=reason)) from None
        return _ready[home]


def _find_or_make(home: Path, on_build: Callable[[Message], None]) -> Build:
    files = sandbox_files()
    build = Build(home / _name_for(files))
    if not build.is_whole(files):
        on_build(Message("sandbox.building"))
        home.mkdir(parents=True, exist_ok=True)
        with FileLock(build.folder.with_suffix(".lock")):
            if not build.is_whole(files):  # Another command may have been making it.
                build.make(files)
        _forget_unused(home)
    with suppress(OSError):  # A cache that was made in a set-up may be read-only.
        os.utime(build.folder)
    return build


def _name_for(files: dict[str, bytes]) -> str:
    try:
        digest = hashlib.sha256(f"{version('wasmtime')} {version('componentize-py')}".encode())
    except PackageNotFoundError:
        raise InputError(Message("sandbox.needs_x64")) from None
    for name, content in files.items():
        digest.update(f"{name} {len(content)}".encode())
        digest.update(content)
    return digest.hexdigest()[:16]


def _engine() -> Engine:
    config = Config()
    config.epoch_interruption = True
    config.max_wasm_stack = _STACK_BYTES
    return Engine(config)


def _checksum(content: bytes | bytearray) -> bytes:
    return f"{len(content)} {zlib.crc32(content)}".encode()


def _pack(library: Path, output: Path) -> None:
    """Starts a Python in WebAssembly, imports the guest, and keeps its memory as it then is."""
    interface, path = ["--wit-path", library / GUEST / "sandbox.wit"], ["--python-path", library]
    command = [*interface, "componentize", *path, "--output", output, GUEST]
    done = subprocess.run(
        [sys.executable, "-P", "-c", _COMPONENTIZE, *map(str, command)],
        stdin=subprocess.DEVNULL,
        capture_output=True,
        encoding="utf-8",
        errors="replace",
        # It adds this folder's packages to the path, or else all of this Python's.
        env={**os.environ, "VIRTUAL_ENV": str(library)},
    )
    if done.returncode:
        raise InputError(Message("sandbox.not_built", reason=done.stderr.strip()[-2000:]))


def _forget_unused(home: Path) -> None:
    for lock in home.glob("*.lock"):
        folder = lock.with_suffix("")
        with suppress(OSError, Timeout), FileLock(lock, blocking=False):
            if time.time() - folder.stat().st_mtime > _SECONDS_KEPT_UNUSED:
                shutil.rmtree(folder)
