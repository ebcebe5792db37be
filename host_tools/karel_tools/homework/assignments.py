"""An assignment: a folder of puzzle files, or the word `course`."""

import re
from pathlib import Path
from typing import NamedTuple

from karel.engine.errors import InputError
from karel.engine.puzzle import Puzzle
from karel.messages import Message
from karel_sim.files import read_text
from karel_sim.formats import PuzzleFile, is_maze_text, open_puzzle

COURSE = "course"


class Exercise(NamedTuple):
    """One puzzle of an assignment, hidden worlds and all."""

    path: Path
    file: PuzzleFile
    puzzle: Puzzle

    @property
    def stem(self) -> str:
        return self.path.stem

    @property
    def points(self) -> float:
        """What it is worth: its `points`, or one for each world."""
        given = self.file.data.get("points")
        return len(self.puzzle.starts) if given is None else given

    def points_for(self, passed: int) -> float:
        """The worlds share the points evenly."""
        return self.points * passed / len(self.puzzle.starts)


class Assignment(NamedTuple):
    """`folder` is None for the course. `notes` name the files that were not taken as puzzles."""

    name: str
    folder: Path | None
    exercises: list[Exercise]
    notes: list[Message]

    @property
    def points(self) -> float:
        return sum(exercise.points for exercise in self.exercises)


def open_assignment(name: str | Path) -> Assignment:
    """Raises InputError if it is missing or empty, or if one of its puzzles is broken.

    The bare word means the course even beside a folder of that name, which is `./course`.
    """
    if isinstance(name, str) and name.lower() == COURSE:
        from karel_tools.course import chapters

        return Assignment(COURSE, None, [_exercise(each.path) for each in chapters()], [])
    folder = Path(name)
    if not folder.is_dir():
        code = "assignment.not_a_folder" if folder.exists() else "assignment.missing"
        raise InputError(Message(code, folder=folder))
    exercises: dict[str, Exercise] = {}
    notes = []
    for path in sorted(filter(_may_be_a_puzzle, folder.iterdir()), key=_in_order):
        try:
            exercise = _exercise(path)
        except InputError as error:
            if not _may_be_prose(path):
                raise
            notes.append(Message("assignment.left_out", file=path, why=error.message))
            continue
        # Windows and macOS could not hold both starters.
        twin = exercises.setdefault(path.stem.casefold(), exercise)
        if twin is not exercise:
            raise InputError(Message("assignment.same_name", one=twin.path, other=path))
    if not exercises:
        raise InputError(Message("assignment.empty", folder=folder))
    return Assignment(folder.resolve().name, folder, list(exercises.values()), notes)


def _exercise(path: Path) -> Exercise:
    file = open_puzzle(path.absolute())
    return Exercise(path, file, file.build())


def _may_be_a_puzzle(path: Path) -> bool:
    name = path.name.lower()
    if name.startswith((".", "~$")) or name.endswith(".schema.json") or path.is_dir():
        return False
    is_a_goal = name.endswith("_end.w") and path.with_name(path.name[:-6] + path.suffix).exists()
    return path.suffix.lower() in (".json", ".w", ".kwld", ".txt") and not is_a_goal


def _may_be_prose(path: Path) -> bool:
    """A .txt may be the teacher's notes. One that is mostly walls is a broken maze."""
    try:
        text = read_text(path) if is_maze_text(path) else None
    except InputError:
        return path.suffix.lower() == ".txt"
    return text is not None and sum(map(str.isalpha, text)) * 2 >= len("".join(text.split()))


def _in_order(path: Path) -> tuple[list[tuple[int, str]], str]:
    """By stem, with hw2 before hw10."""
    parts = re.split(r"([0-9]+)", path.stem.casefold())
    return [(int(part), "") if at % 2 else (0, part) for at, part in enumerate(parts)], path.name
