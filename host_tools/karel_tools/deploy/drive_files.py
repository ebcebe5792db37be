"""What a drive holds, and the three files there that describe it.

boot_out.txt is the board's, settings.toml the owner's, and the manifest ours.
"""

import codecs
import json
import os
import re
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from karel.engine.errors import InputError
from karel.messages import Message
from karel_sim.files import decode
from karel_tools.files.ledger import Ledger, leads_down

BOOT_OUT = "boot_out.txt"
SETTINGS = "settings.toml"
MANIFEST = "lib/karel_manifest.json"
MANIFEST_FORMAT = 1
SCRIPT = "code.py"

# A file's content, by its path from the drive's root, with forward slashes.
Files = dict[str, bytes]

_BANNER = re.compile(r"Adafruit CircuitPython (\d+\.\S+) on [^;\n]*;(.*)")
_BOARD_ID = re.compile(r"Board ID:[ \t]*([\w.-]+)", re.ASCII)
_UID = re.compile(r"^UID:[ \t]*([0-9A-Fa-f]{1,64})", re.MULTILINE)
_TABLE = re.compile(rb"^[ \t]*\[", re.MULTILINE)


class BootInfo(NamedTuple):
    """`board_id` names the model, and `uid` this one board. A plain folder has neither."""

    version: str = ""
    board: str = ""
    board_id: str = ""
    uid: str = ""
    chip: str = ""

    @classmethod
    def parse(cls, boot_out: bytes) -> "BootInfo":
        # Without its zero bytes, ASCII saved as UTF-16 reads the same.
        text = boot_out.replace(b"\0", b"").decode("utf-8", "replace")
        banner, board_id, uid = _BANNER.search(text), _BOARD_ID.search(text), _UID.search(text)
        version, hardware = banner.groups() if banner else ("", "")
        board, _, chip = map(str.strip, hardware.partition(" with "))
        return cls(version, board, board_id[1] if board_id else "", uid[1] if uid else "", chip)

    @property
    def major(self) -> int | None:
        return int(self.version.partition(".")[0]) if self.version else None


class Manifest(NamedTuple):
    """What deploy wrote. `library` is what ships with Karel, `program` what came from a user."""

    library: Ledger
    program: Ledger

    @classmethod
    def parse(cls, content: bytes | None) -> "Manifest":
        """A missing or damaged one vouches for nothing, so every file counts as the user's."""
        try:
            data = json.loads(content or b"")
        except (ValueError, RecursionError):
            data = None
        if not isinstance(data, dict) or not isinstance(data.get("format"), int):
            return cls(Ledger(), Ledger())
        if data["format"] > MANIFEST_FORMAT:
            raise InputError(Message("deploy.newer_manifest", file=MANIFEST))
        return cls(_ledger(data.get("library")), _ledger(data.get("program")))

    def to_bytes(self) -> bytes:
        ledgers = {"library": self.library.short_digests(), "program": self.program.short_digests()}
        data = {"format": MANIFEST_FORMAT, **ledgers}
        return json.dumps(data, indent=0, sort_keys=True).encode() + b"\n"


def _ledger(value: object) -> Ledger:
    entries = value.items() if isinstance(value, dict) else ()
    return Ledger((name, text) for name, text in entries if fits_drive(name) and type(text) is str)


def fits_drive(name: str) -> bool:
    """Can a FAT drive hold a file at this path?"""
    return leads_down(name) and name.isprintable() and set(name).isdisjoint('*?"<>|')


class DriveFiles:
    """A drive as plain data. Like a real one, it ignores letter case."""

    def __init__(self, files: Files | None = None) -> None:
        self._names = list(files or ())
        self._files = {name.lower(): content for name, content in (files or {}).items()}

    def read(self, name: str) -> bytes | None:
        return self._files.get(name.lower())

    def entries(self, folder: str) -> list[str] | None:
        """The names in a folder, of which "" is the root. None if there is no such folder."""
        start = f"{folder}/".lower().lstrip("/")
        inside = (name[len(start) :] for name in self._names if name.lower().startswith(start))
        return sorted({name.partition("/")[0] for name in inside}) or (None if folder else [])

    def shown(self, name: str) -> str:
        """The path as the user knows it."""
        return name

    def contains(self, path: Path) -> bool:
        """Is this file of the computer's in fact on the drive?"""
        return False

    @cached_property
    def boot(self) -> BootInfo:
        return BootInfo.parse(self.read(BOOT_OUT) or b"")

    @cached_property
    def manifest(self) -> Manifest:
        return Manifest.parse(self.read(MANIFEST))

    def is_folder(self, name: str) -> bool:
        return self.entries(name) is not None

    def is_untouched(self, name: str) -> bool:
        """Did deploy put this file there, exactly as it is now?"""
        return any(ledger.vouches_for(name, self.read(name)) for ledger in self.manifest)

    def files_under(self, name: str) -> Iterator[str]:
        """The file of that name, or all in the folder. The `._` twins that macOS adds are not."""
        entries = self.entries(name)
        if entries is None:
            yield name
        for entry in entries or ():
            if not entry.startswith("._"):
                yield from self.files_under(f"{name}/{entry}")


class MountedFiles(DriveFiles):
    """A drive that is a folder of this computer. Each file is read once, since it is slow."""

    def __init__(self, root: Path) -> None:
        super().__init__()
        self.root = root
        self._seen: dict[str, bytes | None] = {}

    def read(self, name: str) -> bytes | None:
        if name not in self._seen:
            path = self.root / name
            try:
                self._seen[name] = path.read_bytes() if path.is_file() else None
            except OSError as error:
                raise self._unreadable(name, error) from None
        return self._seen[name]

    def entries(self, folder: str) -> list[str] | None:
        path = self.root / folder
        try:
            return sorted(os.listdir(path)) if path.is_dir() else None
        except OSError as error:
            raise self._unreadable(folder, error) from None

    def shown(self, name: str) -> str:
        return str(self.root / name)

    def contains(self, path: Path) -> bool:
        return path.resolve().is_relative_to(self.root.resolve())

    def _unreadable(self, name: str, error: OSError) -> InputError:
        reason = error.strerror or error
        return InputError(Message("deploy.unreadable", file=self.shown(name), reason=reason))


def setting(settings: bytes, key: str) -> str | None:
    """A key's value in settings.toml, as it is written there."""
    found = _line_of(key).search(_keys_and_tables(settings)[0])
    return found[1].strip().decode(errors="replace") if found else None


def text_setting(settings: bytes, key: str) -> str:
    """Without its quotes. Empty if the key is not there."""
    return (setting(settings, key) or "").strip("\"'")


def with_setting(settings: bytes, key: str, value: str) -> bytes:
    """The file holds a Wi-Fi password, so every other line is kept byte for byte."""
    keys, tables = _keys_and_tables(settings)
    line = f"{key} = {value}".encode()
    if _line_of(key).search(keys):
        return _line_of(key).sub(line, keys) + tables
    newline = b"\r\n" if b"\r\n" in settings else b"\n"
    if keys and not keys.endswith(b"\n"):
        keys += newline
    return keys + line + newline + tables


def _line_of(key: str) -> re.Pattern[bytes]:
    return re.compile(rb"(?m)^[ \t]*%b[ \t]*=([^\r\n#]*?)(?=[ \t]*(#|\r|$))" % key.encode())


def _keys_and_tables(settings: bytes) -> tuple[bytes, bytes]:
    """A board reads plain UTF-8, and only the keys that come before the first table."""
    if b"\0" in settings:
        settings = decode(settings, SETTINGS).encode()
    settings = settings.removeprefix(codecs.BOM_UTF8)
    table = _TABLE.search(settings)
    end = table.start() if table else len(settings)
    return settings[:end], settings[end:]
