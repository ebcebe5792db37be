"""The one file that the editor may write."""

import hashlib
from pathlib import Path

from karel.engine.errors import InputError
from karel.messages import Message
from karel_sim.files import MAX_BYTES, decode, read_bytes, write_atomically
from karel_sim.formats.json_text import parse_json
from karel_tools.editor.drafts import Data, new_puzzle


class ChangedOnDisk(InputError):
    """Something else wrote the file after the page read it."""


class EditedFile:
    """A version names the file's content. It is None while there is no file."""

    def __init__(self, path: Path) -> None:
        self.path = path

    def read(self) -> tuple[Data, str | None]:
        content = self._content()
        text = decode(content or b"", str(self.path))
        # An empty file is what "New text document" makes.
        return parse_json(text, str(self.path)) if text.strip() else new_puzzle(), _version(content)

    def write(self, text: str, expected: str | None) -> str | None:
        content, found = text.encode(), self._content()
        if found is not None and _version(found) != expected:
            raise ChangedOnDisk(Message("editor.changed_on_disk", file=self.path.name))
        if len(content) > MAX_BYTES:
            raise InputError(Message("editor.too_large", most=MAX_BYTES // 2**20))
        write_atomically(self.path, content)
        return _version(content)

    def _content(self) -> bytes | None:
        return read_bytes(self.path) if self.path.exists() else None


def _version(content: bytes | None) -> str | None:
    return None if content is None else hashlib.sha256(content).hexdigest()
