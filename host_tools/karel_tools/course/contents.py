"""The bundled chapters, in teaching order, and the starter program for any puzzle."""

import re
import sys
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import NamedTuple

from karel.engine.errors import InputError
from karel.engine.puzzle import Puzzle
from karel.messages import Message
from karel_sim.data import CHAPTERS
from karel_sim.formats import find_puzzle, open_puzzle
from karel_sim.tutor import starter_text, with_earlier_functions

_NAME = re.compile(r"karel_ch0*(\d+[a-z]?)(?:_(\w+))?")
# These two keep the bare names that they have in Adafruit's guide.
_SLUGS = {"1": "first_steps", "5a": "pile_up"}
# The first chapter of each unit.
_UNITS = {
    "1": "commands",
    "3": "functions",
    "5a": "for",
    "8": "while",
    "10a": "if",
    "13": "refinement",
    "15a": "parameters",
    "19": "variables",
    "22": "mazes",
    "26a": "recursion",
    "30a": "project",
    "31": "games",
}
_TURNS = ["turn_right", "turn_around"]
# Where earlier turns would be clutter, or would do the pupil's task for them.
_WITHOUT_TURNS = "1 2 2a 3 4a 5a 8 9 9a 10a 12 12a 15a 18a 19a 20a 20b 21 23a 26a 32 33"
# The other functions that a pupil writes once and uses again, and where.
_USED_IN = {
    "move_to_wall": "13 14 15 16 18 19 20 21a 28 30a",
    "go_to_other_end": "15",
    "take_end_beeper": "15",
    "put_pile": "19 20a 21a 28",
    "pick_pile": "20a 20b 21 21a 28",
    "follow_left_wall": "23",
    "corner_ahead": "30",
}
# A program of such a name would be imported in place of the module, or run in place of code.py.
_TAKEN = sys.stdlib_module_names | {
    *("karel", "karel_sim", "karel_tools", "stanfordkarel", "board", "displayio", "click", "rich"),
    *("main", "py", "pytest", "conftest", "test_homework"),
}
_RANGE = re.compile(r"(\d+[a-z]?)(?:[-–](\d+[a-z]?))?")


class Chapter(NamedTuple):
    """`number` is what a pupil types, such as "5a"."""

    number: str
    slug: str
    path: Path

    @property
    def stem(self) -> str:
        return self.path.stem

    @property
    def file_name(self) -> str:
        """Of the pupil's program, such as "ch05a_pile_up.py"."""
        return f"{self.stem.split('_')[1]}_{self.slug}.py"

    @property
    def solution(self) -> Path:
        return CHAPTERS / "solutions" / f"{self.stem}.py"

    def load(self) -> Puzzle:
        return open_puzzle(self.path).build()

    @property
    def unit(self) -> Message:
        """The heading that it stands under."""
        so_far = [each.number for each in _course() if each.path.name <= self.path.name]
        return Message("course.unit_" + [_UNITS[n] for n in so_far if n in _UNITS][-1])

    def needs(self) -> list[str]:
        """The pupil's earlier functions that are of use here."""
        turns = [] if self.number in _WITHOUT_TURNS.split() else _TURNS
        return turns + [name for name, where in _USED_IN.items() if self.number in where.split()]


@cache
def _course() -> tuple[Chapter, ...]:
    files = sorted(CHAPTERS.glob("*.json"), key=lambda path: path.name)
    named = ((match, path) for path in files if (match := _NAME.fullmatch(path.stem)))
    return tuple(Chapter(match[1], match[2] or _SLUGS[match[1]], path) for match, path in named)


def chapters() -> list[Chapter]:
    return list(_course())


def chapter_of(name: str | Path) -> Chapter | None:
    """The chapter that a number, a puzzle's name, or its file or program stands for."""
    last = re.split(r"[/\\]", str(name).lower())[-1]
    for each in _course():
        if last in (each.stem, each.path.name, each.file_name) or each.number == _number(str(name)):
            return each
    return None


def chapters_in(text: str) -> list[Chapter]:
    """Those that "8-10" or "1,2,5a" names, in that order. Text of any other form names none.

    Raises InputError for a number that no chapter has.
    """
    ranges = [_RANGE.fullmatch(part) for part in "".join(text.lower().split()).split(",")]
    numbers = [each.number for each in _course()]

    def place(number: str) -> int:
        if _number(number) not in numbers:
            raise InputError(Message("course.no_chapter", name=number, last=numbers[-1]))
        return numbers.index(_number(number))

    chosen: list[Chapter] = []
    for found in filter(None, ranges if all(ranges) else ()):
        first, last = sorted((place(found[1]), place(found[2] or found[1])))
        chosen += _course()[first : last + 1]
    return list(dict.fromkeys(chosen))


def program_name(stem: str) -> str:
    """The file of a pupil's program for a puzzle that is no chapter."""
    return f"{stem}_karel.py" if stem.lower() in _TAKEN else f"{stem}.py"


def _number(name: str) -> str:
    return re.sub(r"^(karel_)?(chapter|ch)?[ _]?0*", "", name.lower())


def find_chapter(name: str) -> Path:
    """A chapter by its number, its word or its program's name, or else any puzzle's file."""
    for each in _course():
        if name.lower() in (each.slug, each.file_name) or each.number == _number(name):
            return each.path
    return find_puzzle(name)


def starter_for(path: Path, name: str | None = None, earlier: Iterable[str] = ()) -> str:
    """The program to begin the puzzle at `path` from, in the language in use.

    `name` is what it calls the puzzle, by default the file's stem. `earlier` holds the text of the
    pupil's other programs, the most trusted first, and the functions needed are copied from them.
    """
    chapter = chapter_of(path)
    needs = chapter.needs() if chapter else _TURNS
    text = starter_text(open_puzzle(path).build(), name or path.stem)
    return with_earlier_functions(text, earlier, needs)
