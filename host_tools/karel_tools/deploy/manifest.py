"""The record, kept on the drive, of the files that deploy put there and what each held."""

import hashlib
import json
from typing import NamedTuple

from karel.engine.errors import InputError
from karel.messages import Message

MANIFEST = "lib/karel_manifest.json"
FORMAT = 1

# A file's content, by its path from the drive's root, with forward slashes.
Files = dict[str, bytes]


class Manifest(NamedTuple):
    """Digests by path. `library` is what ships with Karel, `program` what came from a user."""

    library: dict[str, str]
    program: dict[str, str]

    def vouches_for(self, name: str, content: bytes) -> bool:
        """Did deploy put this file there, exactly as it is now?"""
        return digest(content) in (self.library.get(name), self.program.get(name))

    def to_bytes(self) -> bytes:
        data = {"format": FORMAT, "library": self.library, "program": self.program}
        return json.dumps(data, indent=0, sort_keys=True).encode() + b"\n"


def digest(content: bytes) -> str:
    """Half of SHA-256: ample to notice an edit, on a drive where space is short."""
    return hashlib.sha256(content).hexdigest()[:32]


def digests(files: Files) -> dict[str, str]:
    return {name: digest(content) for name, content in files.items()}


def read_manifest(content: bytes | None) -> Manifest:
    """A missing or damaged manifest vouches for nothing, so every file counts as the user's."""
    try:
        data = json.loads(content or b"")
    except (ValueError, RecursionError):
        data = None
    if not isinstance(data, dict) or not isinstance(data.get("format"), int):
        return Manifest({}, {})
    if data["format"] > FORMAT:
        raise InputError(Message("deploy.newer_manifest", file=MANIFEST))
    return Manifest(_entries(data.get("library")), _entries(data.get("program")))


def stays_on_drive(name: str) -> bool:
    """Is this a plain path that leads down from the root, on any system?"""
    parts = name.split("/")
    is_plain = name.isprintable() and set(name).isdisjoint('\\:*?"<>|')
    return is_plain and all(part not in ("", ".", "..") for part in parts)


def _entries(value: object) -> dict[str, str]:
    entries = value.items() if isinstance(value, dict) else ()
    return {name: text for name, text in entries if stays_on_drive(name) and isinstance(text, str)}
