"""Reads what is opened in the app: a handout, puzzle files, programs, or a zip of saved work.

Whatever it was, the page gets it as one pupil's work. See saving/portfolio.js.
"""

import os
import posixpath
import re
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import asdict, replace
from pathlib import Path, PurePosixPath
from typing import Any

from karel.engine.errors import InputError
from karel.messages import Message
from karel_sim.files import decode
from karel_sim.formats import EXTENSIONS, UNIT_NOTE, PuzzleFile, open_puzzle, puzzle_files_among
from karel_sim.tutor import puzzle_named_in
from karel_tools.course import Chapter, chapter_of, chapters
from karel_tools.files.archives import is_python, is_zip, stem, unzipped
from karel_tools.homework.saved_work import (
    COURSE_UNIT,
    WORK_NOTE,
    PuzzleWork,
    Unit,
    fingerprint,
    read_work,
)
from karel_tools.homework.unit_note import UnitNote, read_unit_note
from karel_tools.web.chapter_data import chapter_json, starters

Json = dict[str, Any]
Files = dict[str, bytes]

# A handout that grades itself has these.
_NOT_PROGRAMS = ("test_homework.py", "conftest.py")
_ON_A_BOARD = re.compile(r"(.*/)lib/karel/.*")
# As a unit's time: any copy that the pupil has already is at least as good.
_LONG_AGO = 1


class Opening:
    """`known` has the `unit`, `stem` and `fileName` of each puzzle on the map, the likeliest first.

    A lone program that belongs to none of them goes to `current`, the one on the screen.
    `lay_out` puts a stored puzzle on the disk.
    """

    def __init__(
        self,
        folder: Path,
        known: list[Json],
        current: Json | None,
        lay_out: Callable[[Json], PuzzleFile],
    ) -> None:
        self._folder, self._known, self._current, self._lay_out = folder, known, current, lay_out
        self._files: Files = {}
        self._student: str | None = None
        self._units: list[Json] = []
        self._work: dict[tuple[str, str], PuzzleWork] = {}
        # The puzzles among the files, as `known` has them, with their `file` and its `folder`.
        self._opened: list[Json] = []
        self._problems: list[Message] = []

    def read(self, chosen: Files) -> Json:
        """`name` is None unless it was somebody's saved work."""
        for name, content in chosen.items():
            self._unpack(name, content)
        is_alone = len(self._files) == 1
        for note in [path for path in self._files if posixpath.basename(path) == WORK_NOTE]:
            self._read_saved_work(note)
        boards = {found[1] for found in map(_ON_A_BOARD.fullmatch, self._files) if found}
        for board in boards:
            self._leave_out(lambda path, board=board: _is_karels_own(path, board))
        self._read_units(boards)
        for path in self._files:
            if is_python(path) and posixpath.basename(path) not in _NOT_PROGRAMS:
                with self._noting_problems():
                    self._read_program(path, is_alone)
            elif path in chosen and not path.lower().endswith((*EXTENSIONS, ".bmp")):
                self._problems.append(Message("app.unknown_kind", file=path))
        return {
            "name": self._student,
            "units": self._units,
            "work": list(map(_work_json, self._work.values())),
            "problems": [
                str(each).replace(f"{self._folder}{os.sep}", "") for each in self._problems
            ],
        }

    @contextmanager
    def _noting_problems(self) -> Iterator[None]:
        try:
            yield
        except InputError as error:
            self._problems.append(error.message)

    def _unpack(self, name: str, content: bytes) -> None:
        if not is_zip(name):
            self._files[name] = content
            return
        files, problems = unzipped(name, content)
        self._files |= {f"{name}/{path}": each for path, each in files.items()}
        for each in problems:
            is_damage = each.code == "intake.bad_zip"
            self._problems.append(Message("app.broken_zip", file=name) if is_damage else each)

    def _leave_out(self, is_unwanted: Callable[..., bool]) -> None:
        self._files = {path: each for path, each in self._files.items() if not is_unwanted(path)}

    def _read_saved_work(self, note: str) -> None:
        """Where the note is damaged, the programs themselves still say what they are for."""
        home = note.removesuffix(WORK_NOTE)
        if self._student is not None:
            self._problems.append(Message("app.second_work", file=home.rstrip("/") or note))
            self._leave_out(lambda path: path.startswith(home) if home else path == note)
            return
        with self._noting_problems():
            saved = read_work(self._files, note)
            self._student = " ".join(saved.student.split())
            # The work may go to another pupil, who has other units.
            self._known = [each for each in self._known if each["unit"] == COURSE_UNIT]
            self._current = None
            homes: dict[tuple[str, str], str] = {}
            for unit in saved.units:
                alone = [replace(unit, puzzles=[each]) for each in unit.puzzles]
                for part in [unit] if unit.title else alone:
                    homes |= self._read_stored_unit(part, saved.format)
            for each in saved.puzzles:
                is_course = each.unit in (COURSE_UNIT, "") and _chapter_called(each.stem)
                key = homes.get((each.unit, each.stem), COURSE_UNIT if is_course else "")
                self._work[key, each.stem] = replace(each, unit=key)
                self._files.pop(each.file, None)

    def _read_stored_unit(self, unit: Unit, format: int) -> dict[tuple[str, str], str]:
        """Gives the key under which the page will find the work on each puzzle."""
        key, puzzles = self._next_key(), []
        for puzzle in unit.puzzles:
            with self._noting_problems():
                if not puzzle.data:
                    puzzles += [_listed(puzzle.stem)] if _chapter_called(puzzle.stem) else []
                    continue
                file = self._lay_out(asdict(puzzle))
                if format == 1 and _is_the_courses(file):
                    puzzles.append(_listed(puzzle.stem))
                else:
                    puzzles.append(asdict(puzzle) | {"chapter": chapter_json(file, is_stored=True)})
        self._add_unit(unit.id, unit.title, puzzles, unit.time or _LONG_AGO)
        return {(unit.key, each["stem"]): key if each["data"] else COURSE_UNIT for each in puzzles}

    def _read_units(self, boards: set[str]) -> None:
        """A folder is one unit. Files that were chosen one by one, or were on a board, each are."""
        notes = (path for path in self._files if posixpath.basename(path) == UNIT_NOTE)
        folders: dict[str, list[str]] = {path.removesuffix(UNIT_NOTE): [] for path in notes}
        for path in puzzle_files_among(self._files):
            folders.setdefault(re.sub(r"(chapters/)?[^/]*$", "", path), []).append(path)
        if folders:
            self._put_on_disk()
        for folder, paths in folders.items():
            paths.sort(key=_in_order)
            note = None
            with self._noting_problems():
                content = self._files.get(folder + UNIT_NOTE)
                note = read_unit_note({UNIT_NOTE: content} if content else {}, folder + UNIT_NOTE)
            if note:
                self._read_handout(folder, note, paths)
            elif folder and folder not in boards:
                self._add_unit("", self._title_of(folder), self._puzzles(folder, paths))
            else:
                for path in paths:
                    self._add_unit("", "", self._puzzles(folder, [path]), _LONG_AGO * bool(folder))

    def _put_on_disk(self) -> None:
        """A puzzle's goal and its sheet are found beside it."""
        for name, content in self._files.items():
            if name.lower().endswith((*EXTENSIONS, ".bmp")):
                path = self._folder / name
                try:
                    path.parent.mkdir(parents=True, exist_ok=True)
                    path.write_bytes(content)
                except OSError:
                    continue  # If it is a puzzle, it will be named as missing.

    def _read_handout(self, folder: str, note: UnitNote, paths: list[str]) -> None:
        own = [path for path in paths if not path.startswith(f"{folder}chapters/")]
        puzzles = []
        for entry in dict.fromkeys([*note.puzzles, *(path[len(folder) :] for path in own)]):
            if folder + entry in own:
                puzzles += self._puzzles(folder, [folder + entry], are_own=True)
            elif chapter := chapter_of(entry):
                puzzles.append(self._opened_chapter(folder, chapter))
            else:
                file = folder + UNIT_NOTE
                self._problems.append(Message("assignment.not_there", file=file, name=entry))
        identity = "" if note.id == COURSE_UNIT else note.id
        self._add_unit(identity, note.title or self._title_of(folder), puzzles)

    def _puzzles(self, folder: str, paths: list[str], are_own: bool = False) -> list[Json]:
        """In a zip, a .txt that is no maze is passed over: it may be somebody's notes."""
        puzzles = []
        for path in paths:
            try:
                file = open_puzzle(self._folder / path)
                if not are_own and (chapter := _is_the_courses(file)):
                    puzzles.append(self._opened_chapter(folder, chapter))
                    continue
                made = chapter_json(file)
            except InputError as error:
                if not (folder and path.lower().endswith(".txt")):
                    self._problems.append(error.message)
                continue
            place = {"unit": self._next_key(), "stem": made["stem"]}
            if any(place.items() <= each.items() for each in self._opened):
                self._problems.append(Message("app.twice", file=path, name=made["stem"]))
                continue
            self._opened.append(made | place | {"folder": folder, "file": file})
            stored = {name: made[name] for name in ("stem", "data", "sheet")}
            puzzles.append(stored | {"chapter": made})
        return puzzles

    def _opened_chapter(self, folder: str, chapter: Chapter) -> Json:
        place = {"unit": COURSE_UNIT, "stem": chapter.stem, "fileName": chapter.file_name}
        self._opened.append(place | {"folder": folder, "file": open_puzzle(chapter.path)})
        return _listed(chapter.stem)

    def _next_key(self) -> str:
        """No unit on the page has such a key."""
        return f"+{len(self._units)}"

    def _add_unit(self, id: str, title: str, puzzles: list[Json], time: int = 0) -> None:
        puzzles = list({each["stem"]: each for each in puzzles}.values())
        if puzzles:
            unit = {"key": self._next_key(), "id": id, "title": title, "time": time}
            self._units.append(unit | {"puzzles": puzzles})

    def _title_of(self, folder: str) -> str:
        """A handout of 0.1.0 has it only in its README."""
        readme = self._files.get(folder + "README.md", b"").decode(errors="replace")
        if heading := re.match(r"# (.+)", readme):
            return re.sub(r"\\(.)", r"\1", heading[1]).strip()
        return PurePosixPath(folder or "Karel").name.removesuffix(".zip")

    def _read_program(self, path: str, is_alone: bool) -> None:
        text = decode(self._files[path], path)
        beside = [each for each in self._opened if path.startswith(each["folder"])]
        places = [*beside, *self._opened, *self._known]
        name = posixpath.basename(path)
        # The app names a program after the puzzle that it was written in, whatever it asks for.
        place = next((each for each in places if each["fileName"] == name), None)
        place = place or _named(puzzle_named_in(text) or "", places) or _named(name, places)
        place = place or (self._current if is_alone else None)
        if not place:
            raise InputError(Message("app.homeless", file=path))
        # A handout's own starter is no work, and the app has it in each language.
        if "file" in place and text in starters(place["file"]):
            return
        key = place["unit"], place["stem"]
        if key in self._work:
            raise InputError(Message("app.twice", file=path, name=place["stem"]))
        # One that was chosen by itself is meant to be used.
        chosen_at = int(time.time() * 1000) if is_alone else 0
        self._work[key] = PuzzleWork(*key, text=text, time=chosen_at)


def _work_json(work: PuzzleWork) -> Json:
    counts = {"hints": max(0, work.hints - work.coached), "failed": 0}
    return {name: value for name, value in asdict(work).items() if name != "file"} | counts


def _listed(stem: str) -> Json:
    return {"stem": stem, "data": "", "sheet": None}


def _chapter_called(stem: str) -> Chapter | None:
    return next((each for each in chapters() if each.stem == stem), None)


def _is_the_courses(file: PuzzleFile) -> Chapter | None:
    chapter = _chapter_called(Path(file.source).stem)
    is_same = chapter and fingerprint(open_puzzle(chapter.path).data) == fingerprint(file.data)
    return chapter if is_same else None


def _is_karels_own(path: str, board: str) -> bool:
    """On a board's drive: the library, the course and its starters, and their records."""
    ours = ("lib/", "chapters/", "starters/", "karel_backups/", "karel_manifest.json", "boot")
    return path.startswith(tuple(board + each for each in ours))


def _named(name: str, places: list[Json]) -> Json | None:
    bare = posixpath.basename(name.replace("\\", "/")).casefold()
    wanted = {bare, stem(bare), stem(bare).removesuffix("_karel")}
    if name and (chapter := chapter_of(name)):
        wanted.add(chapter.stem)
    found = (p for p in places if {p["stem"].casefold(), p["fileName"].casefold()} & wanted)
    return next(found, None)


def _in_order(path: str) -> list[str]:
    """With hw2 before hw10."""
    return [part.zfill(12) if part.isdigit() else part for part in re.split(r"(\d+)", path.lower())]
