"""A puzzle as the app's page needs it before Python has loaded.

This runs when a site is built, and in the browser for a file that is opened there.
"""

import base64
import json
import re
import struct
from collections.abc import Callable
from importlib import import_module
from pathlib import Path
from typing import Any, TypeVar

from karel import messages
from karel.engine.layout import FLAG
from karel.engine.puzzle import THEMES, Puzzle, in_language
from karel.engine.vocabulary import COMMANDS, SENSORS
from karel.messages import Message
from karel_sim.check import sheet_problems
from karel_sim.diagnosis import taught_by
from karel_sim.explain import goal_json, in_all_languages, preview_data, world_json
from karel_sim.formats import PuzzleFile, for_pupils
from karel_sim.source import STYLES
from karel_sim.tutor import challenge_in_words, describe, starter_text
from karel_tools.course import Chapter, program_name
from karel_tools.course.lessons import lesson_html
from karel_tools.homework.saved_work import fingerprint, format_1_fingerprint

Json = dict[str, Any]
T = TypeVar("T")

_EXAMPLES = {"paint_corner": "red", "corner_color_is": "red"}
_TURNS = ["turn_right", "turn_around"]


def chapter_json(file: PuzzleFile, chapter: Chapter | None = None, is_stored: bool = False) -> Json:
    """`chapter` is its place in the course, if it has one. Hidden worlds are left out.

    One that `is_stored` has been given to the pupil already, and is taken as it is.
    """
    path = Path(file.source)
    data = file.data if is_stored else for_pupils(file.data, file.source)
    puzzle = PuzzleFile(data, file.source).build()
    starter = _starter(file)
    lesson = puzzle.lesson
    return {
        "stem": path.stem,
        "fileName": chapter.file_name if chapter else program_name(path.stem),
        "number": chapter.number if chapter else "",
        "part": in_all_languages(chapter.unit) if chapter else None,
        "needs": chapter.needs() if chapter else _TURNS,
        "title": in_all_languages(puzzle.title),
        "task": in_all_languages(puzzle.task),
        "hints": [in_all_languages(hint) for hint in puzzle.hints],
        "lesson": _by_language(lambda: lesson_html(in_language(lesson, messages.language())))
        if lesson
        else None,
        "challenge": _by_language(lambda: challenge_in_words(puzzle)) if puzzle.challenge else None,
        "starter": starter,
        "names": _names(starter[messages.ENGLISH], puzzle),
        "taught": _taught(chapter) if chapter else None,
        "hasCoach": puzzle.coach and any(puzzle.goals),
        "isFree": not (any(puzzle.goals) or puzzle.challenge),
        "withheld": data.get("worlds_withheld") or 0,
        "preview": preview_data(puzzle),
        "worlds": [_world(puzzle, number) for number in range(len(puzzle.starts))],
        "theme": puzzle.theme,
        "sheet": _sheet(puzzle.theme, path),
        # As text, since JavaScript would turn 1.0 into 1.
        "data": json.dumps({k: v for k, v in data.items() if not (chapter and k == "lesson")}),
        "fingerprint": fingerprint(data),
        "formerFingerprint": format_1_fingerprint(file.data),
    }


def names_json() -> Json:
    """Each of Karel's names, for completion and the keys."""
    return {
        name: {
            "kind": "command" if name in COMMANDS else "sensor",
            "help": in_all_languages(Message(f"reference.{name}")),
            "example": _EXAMPLES.get(name),
        }
        for name in (*COMMANDS, *SENSORS)
    }


def _by_language(make: Callable[[], T]) -> dict[str, T]:
    before, made = messages.language(), {}
    try:
        for code in messages.languages():
            messages.set_language(code)
            made[code] = make()
    finally:
        messages.set_language(before)
    return made


def starters(file: PuzzleFile) -> set[str]:
    """In each language, as a handout has it and as the app does."""
    whole, stem = file.build(), Path(file.source).stem
    return {*_by_language(lambda: starter_text(whole, stem)).values(), *_starter(file).values()}


def _starter(file: PuzzleFile) -> dict[str, str]:
    """Without the task as a comment, since the page shows that beside it."""
    bare = file.build()
    bare.title = bare.task = ""
    return _by_language(lambda: starter_text(bare, Path(file.source).stem))


def _names(starter: str, puzzle: Puzzle) -> list[str]:
    """Those that the starter's import gives and the rules allow."""
    style = next((style for style in STYLES if style.import_line in starter), STYLES[0])
    module = import_module(
        style.module if style.module.startswith("karel") else "karel.stanfordkarel"
    )
    given = getattr(module, "__all__", None) or dir(module)
    return [n for n in (*COMMANDS, *SENSORS) if n in given and n not in puzzle.rules.forbid]


def _taught(chapter: Chapter) -> list[str]:
    """The words that the course has brought in so far. Those of use in this chapter come first."""
    taught = (taught_by(chapter.stem) or [])[::-1]
    used = chapter.solution.read_text(encoding="utf-8") if chapter.solution.is_file() else ""
    return sorted(taught, key=lambda word: not re.search(rf"\b{word}\b", used))


def _world(puzzle: Puzzle, number: int) -> Json:
    """The goal is drawn as a world. Where Karel may face any way, a frame stands for Karel."""
    about: Json = {"words": _by_language(lambda: describe(puzzle, number))}
    goal = puzzle.goals[number]
    if not goal or not (ghost := goal_json(goal)):
        return about
    flags = [at for at, tile in enumerate(goal.scene.layout.tiles) if tile == FLAG]
    if goal.flag and len(flags) == 1:
        ghost["at"] = flags[0]
    picture = world_json(goal.scene) | {"at": -1, "trail": []}
    if ghost["at"] >= 0 and goal.direction is not None:
        return about | {"goal": picture | {"at": ghost["at"], "direction": goal.direction}}
    return about | {"goal": picture, "ghost": ghost | {"beepers": {}, "paint": {}}}


def _sheet(theme: str, puzzle_file: Path) -> Json | None:
    """An author's own sprite sheet, with its first colours: the floor, the void and the walls."""
    if theme in THEMES or sheet_problems(theme, puzzle_file):
        return None
    name = theme.replace("\\", "/")
    bmp = (puzzle_file.parent / name).read_bytes()
    pixels, header = struct.unpack_from("<II", bmp, 10)
    palette = range(14 + header, pixels, 4)[:3]
    colors = [f"#{bmp[at : at + 3][::-1].hex()}" for at in palette]
    return {"name": name, "bytes": base64.b64encode(bmp).decode("ascii"), "colors": colors}
