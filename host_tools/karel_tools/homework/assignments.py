"""An assignment, or unit: chapters and a teacher's own puzzles, in order, with a title."""

import hashlib
import os
import posixpath
import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from karel.engine.errors import InputError
from karel.engine.puzzle import THEMES, Puzzle, in_language
from karel.messages import Message, language, say
from karel_sim.check import unsoundness
from karel_sim.data import CHAPTERS
from karel_sim.files import MEGABYTE, decode, read_bytes
from karel_sim.formats import (
    UNIT_NOTE,
    PuzzleFile,
    for_pupils,
    open_puzzle,
    parse_puzzle_file,
    puzzle_files_among,
    read_sheet,
)
from karel_tools.course import Chapter, chapter_of, chapters, chapters_in, program_name
from karel_tools.files.archives import MAX_MEGABYTES, is_zip, unzipped
from karel_tools.homework.unit_note import UnitNote, read_unit_note

COURSE = "course"

_CHAPTER_POINTS, _CHAPTER_STAR_POINTS = 10, 2


class Exercise(NamedTuple):
    """One puzzle of an assignment, hidden worlds and all. `sheet` is its author's own BMP."""

    path: Path
    file: PuzzleFile
    puzzle: Puzzle
    chapter: Chapter | None = None
    sheet: bytes | None = None

    @property
    def stem(self) -> str:
        return self.path.stem

    @property
    def program_name(self) -> str:
        return self.chapter.file_name if self.chapter else program_name(self.stem)

    @property
    def label(self) -> str:
        """Short enough to head a column."""
        return self.chapter.number if self.chapter else self.stem

    @property
    def heading(self) -> str:
        title = in_language(self.puzzle.title, language()) or self.stem
        if self.chapter:
            return say("course.chapter", number=self.chapter.number, title=title)
        return title

    @property
    def points(self) -> float:
        """What solving it earns: its `points`, or one for each world. Chapters are all alike."""
        given = _CHAPTER_POINTS if self.chapter else self.file.data.get("points")
        return len(self.puzzle.starts) if given is None else given

    @property
    def star_points(self) -> float:
        """What meeting its challenge adds."""
        if not (challenge := self.puzzle.challenge):
            return 0
        return _CHAPTER_STAR_POINTS if self.chapter else challenge.get("points") or 0

    @property
    def out_of(self) -> float:
        """Not every chapter has a star, so a chapter's is extra."""
        return self.points + (0 if self.chapter else self.star_points)

    def pupils_copy(self) -> PuzzleFile:
        return PuzzleFile(for_pupils(self.file.data, str(self.path)), self.file.source)

    def require_sound(self) -> None:
        """Raises InputError, with every reason, if marks on this puzzle would mean nothing."""
        if reasons := [] if self.chapter else unsoundness(self.file.data, str(self.path)):
            raise InputError(*reasons, Message("assignment.unsound", file=self.path))


class Assignment(NamedTuple):
    """`id` lasts through corrections. `notes` name the files that were not taken as puzzles.

    `folder` is None unless it was read from one.
    """

    name: str
    folder: Path | None
    exercises: list[Exercise]
    notes: list[Message]
    id: str = ""
    title: str = ""

    @property
    def points(self) -> float:
        return sum(exercise.points for exercise in self.exercises)


def require_sound(assignment: Assignment) -> None:
    for exercise in assignment.exercises:
        exercise.require_sound()


def open_exercise(name: str | Path) -> Exercise:
    """A puzzle's file, or a chapter. Raises InputError if it is missing or broken."""
    file = open_puzzle(name)
    path, puzzle = Path(file.source or name), file.build()
    chapter = chapter_of(path) if path.resolve().parent == CHAPTERS else None
    return Exercise(path, file, puzzle, chapter, read_sheet(puzzle.theme, path))


def open_one_puzzle(name: str) -> Assignment:
    """An assignment of that file or chapter alone."""
    only = open_exercise(name)
    title = in_language(only.puzzle.title, language()) or only.stem
    return Assignment(only.stem, None, [only], [], title=title)


def names_an_assignment(name: str) -> bool:
    """And not one puzzle or one chapter."""
    if Path(name).is_file():
        return is_zip(name)
    return name.lower() == COURSE or Path(name).is_dir() or len(chapters_in(name)) > 1


def open_assignment(name: str | Path) -> Assignment:
    """A folder, its zip, chapters such as "8-10" or "1,2,5a", or the word `course`.

    The bare word means the course even beside a folder of that name, which is `./course`.
    Raises InputError if it is missing or empty, or if one of its puzzles is broken.
    """
    path = Path(name)
    if isinstance(name, str) and name.lower() == COURSE:
        return _of_chapters(COURSE, chapters(), say("assignment.course"))
    if path.is_dir():
        return _open_folder(path)
    if path.is_file() and is_zip(path.name):
        files, problems = unzipped(path.name, read_bytes(path, MAX_MEGABYTES * MEGABYTE))
        if problems:
            raise InputError(*problems)
        return read_assignment(path.stem, files)
    if chosen := chapters_in(str(name)):
        title = say("assignment.chapters", count=len(chosen), numbers=name)
        return _of_chapters(str(name), chosen, title)
    code = "assignment.not_a_folder" if path.exists() else "assignment.missing"
    raise InputError(Message(code, folder=path))


def read_assignment(name: str, files: Mapping[str, bytes]) -> Assignment:
    """From a folder's files, by their paths with forward slashes. It needs no disk."""
    tops = {path.partition("/")[0] for path in files}
    if len(tops) == 1 and (top := tops.pop()) not in files:  # The folder itself was zipped.
        return read_assignment(top, {path[len(top) + 1 :]: data for path, data in files.items()})
    found = _read(name, Path(name), files, name)
    exercises = []
    for each in found.exercises:
        sheet = files.get(posixpath.normpath(each.puzzle.theme.replace("\\", "/")))
        exercises.append(each if each.puzzle.theme in THEMES else each._replace(sheet=sheet))
    return found._replace(exercises=exercises)


def _of_chapters(name: str, chosen: Sequence[Chapter], title: str) -> Assignment:
    return Assignment(name, None, [open_exercise(each.path) for each in chosen], [], COURSE, title)


def _open_folder(folder: Path) -> Assignment:
    names = [name for name in os.listdir(folder) if not (folder / name).is_dir()]
    goals = [name for name in names if name.lower().endswith("_end.w") or name == UNIT_NOTE]
    files = {name: read_bytes(folder / name) for name in {*puzzle_files_among(names), *goals}}
    place = folder.resolve()
    # With its parent's name, term2/week1 is not term1/week1, and both can move to another disk.
    found = _read(place.name, folder, files, f"{place.parent.name}/{place.name}")
    exercises = [each if each.chapter else _on_disk(each) for each in found.exercises]
    return found._replace(folder=folder, exercises=exercises)


def _on_disk(exercise: Exercise) -> Exercise:
    """By its whole path, which a program finds from whatever folder it runs in."""
    file = PuzzleFile(exercise.file.data, str(exercise.path.absolute()))
    sheet = read_sheet(exercise.puzzle.theme, exercise.path)
    return exercise._replace(file=file, puzzle=file.build(), sheet=sheet)


def _read(name: str, folder: Path, files: Mapping[str, bytes], identity: str) -> Assignment:
    """`folder` is how messages name the place. `identity` stands in for the id of a note."""
    note = read_unit_note(files, str(folder / UNIT_NOTE)) or UnitNote("", "", [])
    own = sorted(puzzle_files_among(each for each in files if "/" not in each), key=_in_order)
    exercises: dict[str, Exercise] = {}
    notes = []
    for entry in dict.fromkeys([*note.puzzles, *own]):
        try:
            found = [_own(folder / entry, files)] if entry in own else _listed(entry, folder)
        except InputError as error:
            if entry in note.puzzles or not _may_be_prose(entry, files[entry]):
                raise
            notes.append(Message("assignment.left_out", file=folder / entry, why=error.message))
            continue
        for exercise in found:
            # Windows and macOS could not hold both starters.
            for key in (exercise.stem, exercise.program_name):
                twin = exercises.setdefault(key.casefold(), exercise)
                if twin.path != exercise.path:
                    paths = {"one": twin.path, "other": exercise.path}
                    raise InputError(Message("assignment.same_name", **paths))
    if not exercises:
        raise InputError(Message("assignment.empty", folder=folder))
    in_order = list({each.path: each for each in exercises.values()}.values())
    unit_id = note.id or hashlib.sha256(identity.encode(errors="replace")).hexdigest()[:16]
    return Assignment(name, None, in_order, notes, unit_id, note.title or name)


def _own(path: Path, files: Mapping[str, bytes]) -> Exercise:
    file = PuzzleFile(parse_puzzle_file(path, files), str(path))
    return Exercise(path, file, file.build())


def _listed(entry: str, folder: Path) -> list[Exercise]:
    chosen = chapters_in(entry) or list(filter(None, [chapter_of(entry)]))
    if not chosen:
        raise InputError(Message("assignment.not_there", file=folder / UNIT_NOTE, name=entry))
    return [open_exercise(each.path) for each in chosen]


def _may_be_prose(name: str, content: bytes) -> bool:
    """A .txt may be the teacher's notes. One that is mostly walls is a broken maze."""
    if not name.lower().endswith(".txt"):
        return False
    try:
        signs = "".join(decode(content, name).split())
    except InputError:
        return True
    return not signs.startswith("{") and sum(map(str.isalpha, signs)) * 2 >= len(signs)


def _in_order(name: str) -> tuple[list[tuple[int, str]], str]:
    """By stem, with hw2 before hw10."""
    parts = re.split(r"([0-9]+)", Path(name).stem.casefold())
    return [(int(part), "") if at % 2 else (0, part) for at, part in enumerate(parts)], name
