"""Reads each kind of puzzle file into the JSON shape that the firmware's loader takes."""

from pathlib import Path
from typing import Any, NamedTuple

from karel.engine.errors import InputError
from karel.engine.puzzle import THEMES, Puzzle
from karel.loader import load_puzzle
from karel.messages import Message
from karel_sim.files import read_text
from karel_sim.formats.json_text import parse_json
from karel_sim.formats.lookup import find_puzzle


class PuzzleFile(NamedTuple):
    """A puzzle as JSON data, and its file ("" if a program made it)."""

    data: dict[str, Any]
    source: str

    def build(self) -> Puzzle:
        return load_puzzle(self.data, self.source)


def open_puzzle(name: str | Path, program_folder: Path | None = None) -> PuzzleFile:
    """Finds, reads and checks a puzzle. Raises InputError if it is missing or broken."""
    path = find_puzzle(str(name), program_folder)
    puzzle = PuzzleFile(read_puzzle_file(path), str(path))
    puzzle.build()
    return puzzle


def read_puzzle_file(path: Path) -> dict[str, Any]:
    """The file's data, not yet checked against the puzzle format."""
    if path.suffix.lower() == ".py":
        raise InputError(Message("file.program_for_puzzle", file=path))
    if path.suffix.lower() == ".w":
        from karel_sim.formats.stanford import read_world

        return read_world(path)
    if not is_maze_text(path):
        return parse_json(read_text(path), str(path))
    from karel_sim.formats.maze_puzzle import read_maze_puzzle

    return read_maze_puzzle(path)


def is_maze_text(path: Path) -> bool:
    # The text is looked at too, since Notepad saves puzzle.json as puzzle.json.txt.
    is_named_otherwise = path.suffix.lower() in (".json", ".w", ".py")
    return not is_named_otherwise and not read_text(path).lstrip().startswith("{")


def missing_sheet(theme: str | None, puzzle_file: Path) -> list[Message]:
    """A warning, if the author's own sprite sheet is not where a board will look for it."""
    if not theme or theme.lower() in THEMES:
        return []
    if (puzzle_file.parent / theme.replace("\\", "/")).is_file():
        return []
    return [Message("check.no_sheet", file=puzzle_file, name=theme)]
