"""The one file that the editor may write, and what it remembers of that file between runs."""

import hashlib
import json
import os
from contextlib import suppress
from pathlib import Path

from karel.engine.errors import InputError
from karel.messages import Message
from karel_sim.cache import cache_folder
from karel_sim.files import MAX_BYTES, MEGABYTE, decode, read_bytes, write_atomically
from karel_sim.formats import parse_json
from karel_tools.editor.drafts import Data, new_puzzle
from karel_tools.files.replacing import save_edit

_FORMAT = 1
_RUNS_REMEMBERED = 10


class ChangedOnDisk(InputError):
    """Something else wrote the file after the page read it."""


class EditedFile:
    """A version names the file's content. It is None while there is no file."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.place = os.path.realpath(path)
        self._notes = cache_folder() / "editor" / _hash(os.fsencode(os.path.normcase(self.place)))

    def read(self) -> tuple[Data, str | None]:
        content = self._content()
        text = decode(content or b"", str(self.path))
        version = None if content is None else _hash(content)
        # An empty file is what "New text document" makes.
        return parse_json(text, str(self.path)) if text.strip() else new_puzzle(), version

    def write(self, text: str, expected: str | None) -> str:
        content, found = text.encode(), self._content()
        if found is not None and _hash(found) != expected:
            raise ChangedOnDisk(Message("editor.changed_on_disk", file=self.path.name))
        if len(content) > MAX_BYTES:
            raise InputError(Message("editor.too_large", most=MAX_BYTES // MEGABYTE))
        save_edit(self.path, content, keep_old=False)
        return _hash(content)

    def keep_unsaved(self, work: Data | None) -> bool:
        """Whether it could be kept. None forgets it."""
        return self._note("unsaved", {"work": work})

    def unsaved(self) -> Data | None:
        return self._noted("unsaved").get("work")

    def note_run(self, port: int, token: str) -> None:
        tokens = [_hash(token.encode()), *self._noted("run").get("tokens", [])][:_RUNS_REMEMBERED]
        self._note("run", {"port": port, "tokens": tokens})

    def last_port(self) -> int:
        return int(self._noted("run").get("port", 0))

    def was_served_with(self, token: str) -> bool:
        return _hash(token.encode()) in self._noted("run").get("tokens", [])

    def _content(self) -> bytes | None:
        return read_bytes(self.path) if self.path.exists() else None

    def _note(self, name: str, note: Data) -> bool:
        with suppress(OSError, InputError):
            self._notes.mkdir(mode=0o700, parents=True, exist_ok=True)
            write_atomically(self._notes / f"{name}.json", json.dumps({"format": _FORMAT} | note))
            return True
        return False

    def _noted(self, name: str) -> Data:
        with suppress(OSError, ValueError):
            note = json.loads((self._notes / f"{name}.json").read_bytes())
            if isinstance(note, dict) and note.get("format") == _FORMAT:
                return note
        return {}


def _hash(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()
