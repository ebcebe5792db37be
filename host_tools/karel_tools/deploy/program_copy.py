"""A program as a board needs it: code.py, its own modules, its puzzles and their sheets."""

from contextlib import suppress
from pathlib import Path

from karel.device.drive import CHOICE_FILE, FOLDERS
from karel.engine.errors import InputError
from karel.messages import Message
from karel_sim.check import program_files, puzzle_names, review
from karel_sim.data import CHAPTERS
from karel_sim.formats import (
    EXTENSIONS,
    PuzzleFile,
    default_world,
    look_for_puzzle,
    open_puzzle,
    puzzle_files_among,
)
from karel_sim.source import Program
from karel_tools.deploy.drive_files import SCRIPT, DriveFiles, Files
from karel_tools.deploy.puzzle_copy import add_files, board_json, copy_puzzle, places_for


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
            self._add({places[0]: board_json(puzzle.data)})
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
        copy = copy_puzzle(puzzle, place)
        self._add(copy.files)
        self.origins += copy.origins
        self.warnings += copy.warnings

    def _add(self, files: Files) -> None:
        add_files(self.files, files)


def _puzzles_beside(folder: Path) -> list[Path]:
    """The files there that may be puzzles. Of two with one name, a laptop's choice is first."""
    return [
        folder / inner / name
        for inner in FOLDERS
        for extension in EXTENSIONS
        for name in puzzle_files_among(sorted(path.name for path in (folder / inner).glob("*")))
        if name.lower().endswith(extension)
    ]
