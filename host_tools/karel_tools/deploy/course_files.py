"""The course as a drive holds it: each chapter's puzzle, starter, title and lesson."""

import json
from functools import cache

from karel import messages
from karel.engine.puzzle import in_language
from karel_sim.check import as_on_a_board
from karel_sim.data import FIRMWARE
from karel_tools.course import chapters, starter_for
from karel_tools.deploy.drive_files import SCRIPT, Files
from karel_tools.deploy.library import shipped_text

STARTERS = "starters"
_LINE_BYTES = 128


def menu_program() -> bytes:
    """The code.py of a board that was given no program."""
    return shipped_text(FIRMWARE / SCRIPT)


@cache
def chapter_puzzles() -> Files:
    """By file name alone, since where each goes depends on what the drive has."""
    return {each.path.name: _packed(shipped_text(each.path)) for each in chapters()}


def _packed(puzzle: bytes) -> bytes:
    """With no spaces, which would be a third of its size."""
    data = as_on_a_board(json.loads(puzzle))
    return json.dumps(data, separators=(",", ":"), ensure_ascii=False).encode()


@cache
def course_files(language: str) -> Files:
    """All but the puzzles. A drive has room for these in one language only."""
    spoken = messages.language()
    messages.set_language(language)
    try:
        starters = {each.file_name: starter_for(each.path).encode() for each in chapters()}
        for_menu = _for_menu(messages.language())
    finally:
        messages.set_language(spoken)
    starters["menu.py"] = menu_program()
    return {f"{STARTERS}/{name}": content for name, content in starters.items()} | for_menu


def _for_menu(language: str) -> Files:
    """Two files, since each takes a whole cluster. karel/device/menu/shelves.py reads them."""
    contents = lessons = b""
    for each in chapters():
        puzzle = each.load()
        lesson = in_language(puzzle.lesson, language).encode()
        title = in_language(puzzle.title, language)
        fields = each.stem, each.number, each.file_name, title, len(lessons), len(lesson)
        contents += "\t".join(map(str, fields)).encode().ljust(_LINE_BYTES - 1) + b"\n"
        lessons += lesson
    return {"chapters/contents.txt": contents, "chapters/lessons.txt": lessons}
