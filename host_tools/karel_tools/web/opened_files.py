"""Reads what is opened in the app: a handout, puzzle files, programs, or a zip of saved work."""

import io
import json
import os
import zipfile
import zlib
from collections.abc import Callable
from pathlib import Path, PurePosixPath
from typing import Any

from karel.engine.errors import InputError
from karel.messages import Message
from karel_sim.files import MEGABYTE, read_text
from karel_sim.formats import EXTENSIONS, PuzzleFile, open_puzzle
from karel_sim.tutor import puzzle_named_in
from karel_tools.course import chapter_of
from karel_tools.web.chapter_data import chapter_json, starters

Json = dict[str, Any]

# What "Download my work" puts beside the programs.
WORK_NOTE = "karel-work.json"
_MOST_UNPACKED = 40 * MEGABYTE
_MOST_FILES = 2000
# A handout that grades itself has these.
_NOT_PROGRAMS = ("test_homework.py", "conftest.py")
_BROKEN_ZIP = (zipfile.BadZipFile, zlib.error, RuntimeError, NotImplementedError, EOFError, OSError)


class Opening:
    """`known` has each puzzle on the map, as its stem and its program's file name.

    A program that belongs to none of them goes to `current`, the one on the screen.
    """

    def __init__(self, folder: Path, known: dict[str, str], current: str) -> None:
        self._folder = folder
        self._known = dict(known)
        self._current = current
        self._chapters: dict[str, Json] = {}
        self._programs: dict[str, Json] = {}
        self._starters: set[str] = set()
        self._solved: list[Json] = []
        self._problems: list[Message] = []

    def read(self, files: dict[str, bytes], lay_out: Callable[[Json], PuzzleFile]) -> Json:
        """`lay_out` puts a puzzle from a zip of saved work on the disk."""
        chosen = [self._save(name, content) for name, content in files.items()]
        paths = [path for each in chosen for path in self._unpacked(each)]
        stems: dict[str, str] = {}
        for path in paths:
            if path.name == WORK_NOTE:
                stems |= self._read_note(path, lay_out)
            elif path.suffix.lower() not in (".py", ".bmp"):
                self._read_puzzle(path, is_chosen=path in chosen)
        programs = [p for p in paths if p.suffix.lower() == ".py" and p.name not in _NOT_PROGRAMS]
        for path in programs:
            self._read_program(path, stems.get(path.name), is_alone=len(paths) == 1)
        return {
            "chapters": list(self._chapters.values()),
            "programs": list(self._programs.values()),
            "solved": self._solved,
            "problems": [
                str(each).replace(f"{self._folder}{os.sep}", "") for each in self._problems
            ],
        }

    def _save(self, name: str, content: bytes) -> Path:
        parts = PurePosixPath(name.replace("\\", "/")).parts
        path = self._folder.joinpath(*(part for part in parts if part.strip("./")))
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)
        return path

    def _unpacked(self, path: Path) -> list[Path]:
        if path.suffix.lower() != ".zip":
            return [path]
        try:
            with zipfile.ZipFile(io.BytesIO(path.read_bytes())) as archive:
                members = [each for each in archive.infolist() if _is_content(each)]
                size = sum(member.file_size for member in members)
                if size > _MOST_UNPACKED or len(members) > _MOST_FILES:
                    self._problems.append(Message("app.too_large", file=path.name))
                    return []
                path.unlink()
                return [self._save(f"{path.name}/{m.filename}", archive.read(m)) for m in members]
        except _BROKEN_ZIP:
            self._problems.append(Message("app.broken_zip", file=path.name))
            return []

    def _read_note(self, path: Path, lay_out: Callable[[Json], PuzzleFile]) -> dict[str, str]:
        """Gives each program's puzzle. Without the note, the programs themselves still say."""
        try:
            note = json.loads(read_text(path))
            for puzzle in note.get("puzzles", []):
                self._add(lay_out(puzzle))
            self._solved += [
                {"stem": stem, "star": tick["star"] is True}
                | {key: str(tick[key]) for key in ("text", "fingerprint")}
                for stem, tick in note.get("solved", {}).items()
            ]
            return {name: str(stem) for name, stem in note.get("programs", {}).items()}
        except (InputError, ValueError, TypeError, KeyError, AttributeError, RecursionError):
            self._problems.append(Message("app.broken_note", file=path.name))
            return {}

    def _read_puzzle(self, path: Path, is_chosen: bool) -> None:
        """In a zip, a file that does not look like a puzzle is passed over: it may be a README."""
        name = path.name.lower()
        is_a_goal = name.endswith("_end.w") and path.with_name(path.name[:-6] + ".w").exists()
        if is_a_goal or name.endswith(".schema.json"):
            return
        if path.suffix.lower() not in EXTENSIONS:
            if is_chosen:
                self._problems.append(Message("app.unknown_kind", file=path.name))
            return
        try:
            self._add(open_puzzle(path))
        except InputError as error:
            if is_chosen or path.suffix.lower() != ".txt":
                self._problems.append(error.message)

    def _add(self, file: PuzzleFile) -> None:
        chapter = chapter_json(file)
        stem = chapter["stem"]
        if (course := chapter_of(stem)) and course.stem == stem:
            chapter |= {"fileName": course.file_name, "number": course.number}
        if stem in self._chapters:
            self._problems.append(Message("app.twice", file=file.source, name=stem))
            return
        self._chapters[stem] = chapter
        self._starters |= starters(file)
        self._known[stem] = chapter["fileName"]

    def _read_program(self, path: Path, noted: str | None, is_alone: bool) -> None:
        try:
            text = read_text(path)
        except InputError as error:
            self._problems.append(error.message)
            return
        named = puzzle_named_in(text) or ""
        stem = noted or self._stem_for(named) or self._stem_for(path.name)
        stem = stem or (self._current if is_alone else "")
        if not stem:
            self._problems.append(Message("app.homeless", file=path))
        elif stem in self._programs:
            self._problems.append(Message("app.twice", file=path, name=stem))
        # A handout's own starter is no work, and the app has it in each language.
        elif text not in self._starters:
            self._programs[stem] = {"stem": stem, "text": text}

    def _stem_for(self, name: str) -> str | None:
        bare = PurePosixPath(name.replace("\\", "/")).name.casefold()
        wanted = {bare, PurePosixPath(bare).stem, PurePosixPath(bare).stem.removesuffix("_karel")}
        found = (s for s, file in self._known.items() if {s.casefold(), file.casefold()} & wanted)
        chapter = chapter_of(name) if name else None
        return next(found, chapter.stem if chapter and chapter.stem in self._known else None)


def _is_content(member: zipfile.ZipInfo) -> bool:
    parts = PurePosixPath(member.filename.replace("\\", "/")).parts
    return not member.is_dir() and not any(part.startswith((".", "__")) for part in parts)
