"""The bundled chapters, in teaching order, and the starter program for a puzzle."""

import json
import os
import re
import textwrap
from pathlib import Path
from typing import NamedTuple

from karel.engine.puzzle import THEMES, Puzzle, in_language
from karel.messages import language, say
from karel_sim.data import CHAPTERS
from karel_sim.formats import open_puzzle
from karel_sim.formats.lookup import find_puzzle

_NAME = re.compile(r"karel_ch0*(\d+[a-z]?)(?:_(\w+))?")
# In characters. Japanese ones are twice as wide.
_COMMENT_WIDTHS = {"ja": 38}


class Chapter(NamedTuple):
    """`number` is what a student types, such as "5a"."""

    number: str
    slug: str
    path: Path

    def load(self) -> Puzzle:
        return open_puzzle(self.path).build()


def chapters() -> list[Chapter]:
    matches = ((_NAME.fullmatch(path.stem), path) for path in sorted(CHAPTERS.glob("*.json")))
    return [Chapter(match[1], match[2] or "", path) for match, path in matches if match]


def find_chapter(name: str) -> Path:
    """By number, by the word in its name, or as any puzzle is found."""
    short = re.sub(r"^(karel_)?(chapter|ch)?[ _]?0*", "", name.lower())
    found = (each.path for each in chapters() if name.lower() == each.slug or short == each.number)
    return next(found, None) or find_puzzle(name)


def starter(path: Path, folder: Path) -> str:
    """The text of a code.py in that folder, for the puzzle at that path."""
    puzzle = open_puzzle(path).build()
    title, task = (in_language(text, language()) for text in (puzzle.title, puzzle.task))
    heading = [line for text in (title, task) if text for line in (*_comment(text), "#")][:-1]
    module = "karel.maze" if _is_maze(puzzle) else "karel"
    lines = [
        *heading,
        *[""] * bool(heading),
        f"from {module} import *",
        "\n",
        "def main():",
        f"    # {say('course.write_here')}",
        "    pass",
        "\n",
        f"run(main, {json.dumps(_name_from(folder, path), ensure_ascii=False)})",
    ]
    return "\n".join(lines) + "\n"


def _comment(text: str) -> list[str]:
    printable = "".join(sign if sign.isprintable() else " " for sign in text)
    # Python would take "coding: x" in the first two lines for the file's encoding.
    harmless = re.sub(r"coding([:=])", r"coding \1", printable)
    return [f"# {line}" for line in textwrap.wrap(harmless, _COMMENT_WIDTHS.get(language(), 76))]


def _is_maze(puzzle: Puzzle) -> bool:
    """Elsewhere, writing turn_right() is part of the lesson."""
    goal = puzzle.goals[0]
    seeks_flag = bool(goal and goal.flag and not goal.beeper_corners)
    return puzzle.rules.trail or (seeks_flag and puzzle.theme != THEMES[0])


def _name_from(folder: Path, path: Path) -> str:
    if path.resolve().parent == CHAPTERS:
        return path.stem
    try:
        return Path(os.path.relpath(path, folder)).as_posix()
    except ValueError:  # On Windows, it is on another drive.
        return path.resolve().as_posix()
