"""The puzzle and the answer that `karel edit` may write, and what it remembers between runs."""

import hashlib
import json
import os
import re
from contextlib import suppress
from pathlib import Path

from karel.engine.errors import InputError
from karel.messages import Message
from karel_sim.cache import cache_folder
from karel_sim.files import decode, read_bytes, read_text, write_atomically
from karel_sim.formats import parse_json
from karel_tools.editor.drafts import Data, new_puzzle
from karel_tools.editor.jobs import ANSWERS, read_any_format
from karel_tools.files.places import require_folder, require_writable
from karel_tools.files.replacing import save_edit

_FORMAT = 1
_RUNS_REMEMBERED = 10
# The name of a page's note. Release 0.1.0 kept one for all pages, with no ending.
_UNSAVED = re.compile(r"unsaved[0-9a-f-]{0,40}")


class ChangedOnDisk(InputError):
    """Something else wrote the file after the page read it."""


class EditedFile:
    """A version names the file's content. It is None while there is no file.

    Until there is, the puzzle is read from `converted`, a file in another format, if that is given.
    """

    def __init__(
        self, path: Path, solution: Path | None = None, converted: Path | None = None
    ) -> None:
        self.path, self.solution, self._converted = path, solution, converted
        self.answer_path = solution or path.parent / ANSWERS / f"{path.stem}.py"
        self.place = os.path.realpath(path)
        self._notes = cache_folder() / "editor" / _hash(os.fsencode(os.path.normcase(self.place)))

    def read(self) -> tuple[Data, list[Message], str | None]:
        """The puzzle, remarks on how it was read, and its version."""
        content = self._content()
        if content is None:
            return *(
                read_any_format(self._converted) if self._converted else (new_puzzle(), [])
            ), None
        text = decode(content, str(self.path))
        # An empty file is what "New text document" makes.
        data = parse_json(text, str(self.path)) if text.strip() else new_puzzle()
        return data, [], _hash(content)

    def read_answer(self) -> str:
        return read_text(self.answer_path) if self.answer_path.exists() else ""

    def write(
        self, text: str, expected: str | None, answer: str | None, anyway: bool
    ) -> tuple[str, list[Message]]:
        """Gives the new version, and names the copies kept of what others had written."""
        content, found = text.encode(), self._content()
        is_changed = found is not None and _hash(found) != expected
        if is_changed and not anyway:
            raise ChangedOnDisk(Message("editor.changed_on_disk", file=self.path.name))
        require_writable(self.path)
        kept = [] if answer is None else self._write_answer(answer.encode(errors="replace"))
        return _hash(content), [*save_edit(self.path, content, keep_old=is_changed), *kept]

    def _write_answer(self, content: bytes) -> list[Message]:
        """A text that the editor did not write itself is kept as a copy."""
        path = self.answer_path
        require_folder(path.parent)
        path.parent.mkdir(exist_ok=True)
        is_ours = path.is_file() and _hash(read_bytes(path)) == self._noted("answer").get("hash")
        kept = save_edit(path, content, keep_old=not is_ours)
        self._note("answer", {"hash": _hash(content)})
        return [Message("editor.saved_answer", file=path), *kept]

    def keep_unsaved(self, page: str, work: Data | None) -> bool:
        """Whether it could be kept. None forgets it. Each page has a note of its own."""
        if not _UNSAVED.fullmatch(page):
            return False
        if work:
            return self._note(page, {"work": work})
        with suppress(OSError):
            (self._notes / f"{page}.json").unlink(missing_ok=True)
            return True
        return False

    def unsaved(self) -> dict[str, Data]:
        pages = (path.stem for path in self._notes.glob("unsaved*.json"))
        return {page: work for page in pages if (work := self._noted(page).get("work"))}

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
