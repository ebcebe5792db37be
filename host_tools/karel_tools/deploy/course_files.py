"""The course as a drive holds it: each chapter's puzzle, and its starter."""

import json
from functools import cache

from karel import messages
from karel_sim.check import as_on_a_board
from karel_sim.data import FIRMWARE
from karel_tools.course import chapters, starter_for
from karel_tools.deploy.drive_files import SCRIPT, Files
from karel_tools.deploy.library import shipped_text

STARTERS = "starters"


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
    finally:
        messages.set_language(spoken)
    starters["menu.py"] = menu_program()
    return {f"{STARTERS}/{name}": content for name, content in starters.items()}
