"""A puzzle as a board needs it: JSON, where the board looks, with its author's sheet."""

import json
import posixpath
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from karel.device.drive import FOLDERS, json_name
from karel.engine.errors import InputError
from karel.engine.puzzle import THEMES
from karel.messages import Message
from karel_sim.check import as_on_a_board, sheet_problems
from karel_sim.files import read_bytes, read_text
from karel_sim.formats import PuzzleFile, puzzle_text
from karel_tools.deploy.drive_files import Files, fits_drive


class PuzzleCopy(NamedTuple):
    """`origins` has every file read."""

    files: Files
    origins: list[Path]
    warnings: list[Message]


def copy_puzzle(puzzle: PuzzleFile, place: str, with_lesson: bool = False) -> PuzzleCopy:
    path, data, theme = Path(puzzle.source), puzzle.data, puzzle.build().theme
    copy = PuzzleCopy({}, [path], [])
    if theme not in THEMES:
        sheet = path.parent / theme.replace("\\", "/")
        picture = read_bytes(sheet)
        copy.warnings.extend(sheet_problems(theme, path))
        if not picture.startswith(b"BM"):  # It could be any of the teacher's files.
            theme, picture = THEMES[0], b""
            data = data | {"theme": theme}
        elif not fits_drive(theme):
            theme = sheet.name
            data = data | {"theme": theme}
        if picture:
            copy.files[posixpath.join(posixpath.dirname(place), theme)] = picture
        copy.origins.append(sheet)
    copy.files[place] = board_json(data, read_text(path), with_lesson)
    return copy


def copy_for_menu(puzzles: Iterable[PuzzleFile]) -> PuzzleCopy:
    """A teacher's puzzles keep their lessons, which the menu shows."""
    every = PuzzleCopy({}, [], [])
    for puzzle in puzzles:
        copy = copy_puzzle(puzzle, places_for(Path(puzzle.source).name)[0], with_lesson=True)
        add_files(every.files, copy.files)
        every.origins.extend(copy.origins)
        every.warnings.extend(copy.warnings)
    return every


def add_files(files: Files, more: Files) -> None:
    # The drive does not tell capital letters from small ones.
    taken = {name.lower(): content for name, content in files.items()}
    for name, content in more.items():
        if taken.get(name.lower(), content) != content:
            raise InputError(Message("deploy.same_name", file=name))
    files.update(more)


def board_json(data: dict[str, Any], text: str = "", with_lesson: bool = False) -> bytes:
    """A puzzle as pupils' boards get it. The author's own text is kept where it says the same."""
    kept = as_on_a_board(data)
    if with_lesson and "lesson" in data:
        kept["lesson"] = data["lesson"]
    with suppress(ValueError):
        if json.loads(text) == kept:
            return text.encode()
    return puzzle_text(kept).encode()


def places_for(name: str) -> list[str]:
    """Where a board looks for a puzzle of that name, in order."""
    wanted = posixpath.normpath(json_name(name))
    folder, short = posixpath.split(wanted)
    # A path from the root means the drive's, unless it is plainly one on the laptop.
    if folder.lstrip("/") + "/" in FOLDERS:
        wanted = wanted.lstrip("/")
    places = [place for place in (wanted, *(f + short for f in FOLDERS)) if fits_drive(place)]
    if not places:
        raise InputError(Message("deploy.bad_name", name=name))
    return places
