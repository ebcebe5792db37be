"""A program as a board needs it: code.py, its own modules, its puzzles and their sheets."""

import json
import posixpath
from contextlib import suppress
from pathlib import Path
from typing import Any

from karel.device.drive import CHOICE_FILE, FOLDERS, json_name
from karel.engine.errors import InputError
from karel.engine.puzzle import THEMES
from karel.messages import Message
from karel_sim.check import as_on_a_board, program_files, puzzle_names, review, sheet_problems
from karel_sim.data import CHAPTERS
from karel_sim.files import read_bytes, read_text
from karel_sim.formats import (
    EXTENSIONS,
    PuzzleFile,
    default_world,
    for_pupils,
    look_for_puzzle,
    open_puzzle,
    puzzle_files_among,
    puzzle_text,
)
from karel_sim.source import Program
from karel_tools.deploy.drive_files import SCRIPT, DriveFiles, Files, fits_drive


class ProgramCopy:
    """Reads the files beside the program. `warnings` are those of `karel check`.

    `origins` has every file read. `bundled` has the puzzles that it names and that a board has
    anyway, by name: a chapter's file, or None for an empty world of a given size.
    """

    def __init__(self, program: Program, drive: DriveFiles) -> None:
        self._drive = drive
        self._folder = program.path.parent
        files = program_files(program)
        problems, warnings = review(files, as_saved=False, version=drive.boot.major)
        self.warnings = problems + warnings
        self.origins = [file.program.path for file in files]
        self.bundled: dict[str, Path | None] = {}
        self.files: Files = {SCRIPT: program.source.encode()}
        for module in files[1:]:
            self._add({module.name: module.program.source.encode()})
        self.code = list(self.files.values())
        wanted = puzzle_names(files)
        for name in wanted.names:
            self._add_named(name)
        world, note = default_world(program) if wanted.default else (None, None)
        self.warnings += [note] if note else []
        if world:
            self._add_puzzle(world, places_for(program.path.stem)[0])
            self._add({CHOICE_FILE: f"{program.path.stem}\n".encode()})
        elif drive.read(CHOICE_FILE):
            self._add({CHOICE_FILE: b""})
        if wanted.computed:
            self._add_all_beside()

    def _add_named(self, name: str) -> None:
        places = places_for(name)
        try:
            puzzle = open_puzzle(name, self._folder)
        except InputError:
            if not look_for_puzzle(name, self._folder) and any(map(self._drive.read, places)):
                return  # Only the drive has it.
            raise
        if not puzzle.source and name.isascii():
            self.bundled[name] = None
        elif not puzzle.source:  # A board reads 5x3 as a size, but not 5×3.
            self._add({places[0]: board_json(puzzle.data, "")})
        elif Path(puzzle.source).resolve().parent == CHAPTERS:
            self.bundled[name] = Path(puzzle.source)
        else:
            self._add_puzzle(puzzle, places[0])

    def _add_all_beside(self) -> None:
        self.warnings.append(Message("deploy.computed_name"))
        for path in _puzzles_beside(self._folder):
            with suppress(InputError):  # Not every file there is a puzzle.
                place = places_for(path.relative_to(self._folder).as_posix())[0]
                self._add_puzzle(open_puzzle(path), place)

    def _add_puzzle(self, puzzle: PuzzleFile, place: str) -> None:
        """As JSON at that place, with its author's sheet."""
        path, data, theme = Path(puzzle.source), puzzle.data, puzzle.build().theme
        data = for_pupils(data, puzzle.source)
        if theme not in THEMES:
            sheet = path.parent / theme.replace("\\", "/")
            picture = read_bytes(sheet)
            self.warnings += sheet_problems(theme, path)
        if theme not in THEMES and picture.startswith(b"BM"):  # Any other file may be an answer.
            if not fits_drive(theme):
                theme = sheet.name
                data = data | {"theme": theme}
            self._add({posixpath.join(posixpath.dirname(place), theme): picture})
            self.origins.append(sheet)
        self._add({place: board_json(data, read_text(path))})
        self.origins.append(path)

    def _add(self, files: Files) -> None:
        # The drive does not tell capital letters from small ones.
        taken = {name.lower(): content for name, content in self.files.items()}
        for name, content in files.items():
            if taken.get(name.lower(), content) != content:
                raise InputError(Message("deploy.same_name", file=name))
        self.files.update(files)


def board_json(data: dict[str, Any], text: str) -> bytes:
    """A puzzle as pupils' boards get it. The author's own text is kept where it says the same."""
    kept = as_on_a_board(data)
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


def _puzzles_beside(folder: Path) -> list[Path]:
    """The files there that may be puzzles. Of two with one name, a laptop's choice is first."""
    return [
        folder / inner / name
        for inner in FOLDERS
        for extension in EXTENSIONS
        for name in puzzle_files_among(sorted(path.name for path in (folder / inner).glob("*")))
        if name.lower().endswith(extension)
    ]
