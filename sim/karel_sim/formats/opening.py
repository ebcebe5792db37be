"""Opens a puzzle by its name, whatever its format."""

import re
from pathlib import Path
from shlex import quote

from karel.device.drive import empty_world
from karel.engine.errors import InputError
from karel.engine.layout import MAX_SIDE
from karel.messages import Message
from karel.messages.spelling import nearest
from karel_sim.data import CHAPTERS
from karel_sim.files import read_text
from karel_sim.formats import lookup
from karel_sim.formats.json_text import parse_json
from karel_sim.formats.kwld import read_kwld
from karel_sim.formats.maze.as_puzzle import read_maze_puzzle
from karel_sim.formats.puzzle_file import Data, PuzzleFile
from karel_sim.formats.stanford import read_world

_SIZE = re.compile(r"([0-9]{1,9})[x×]([0-9]{1,9})", re.IGNORECASE)


def load_named(name: str | int | Path, program_folder: Path | None = None) -> PuzzleFile:
    """What a program or --puzzle names: a file, a chapter's number, or a size such as "5x3".

    Raises InputError if it is missing or unreadable. `build` checks the rest.
    """
    name = str(name)
    if path := lookup.look_for_puzzle(name, program_folder):
        return PuzzleFile(read_puzzle_file(path), str(path))
    size = _SIZE.fullmatch(lookup.bare_name(name))
    if not size:
        raise InputError(lookup.why_missing(name, program_folder))
    width, height = int(size[1]), int(size[2])
    if not (0 < width <= MAX_SIDE and 0 < height <= MAX_SIDE):
        raise InputError(Message("world.size", name=name, most=MAX_SIDE))
    return PuzzleFile(empty_world(width, height), "")


def open_puzzle(name: str | int | Path, program_folder: Path | None = None) -> PuzzleFile:
    """Finds, reads and checks a puzzle. Raises InputError if it is missing or broken."""
    puzzle = load_named(name, program_folder)
    puzzle.build_to_play()
    return puzzle


def default_world(script: Path) -> PuzzleFile | None:
    """For a Stanford program that names none: the world with its script's name."""
    path = lookup.look_for_own_world(script)
    return PuzzleFile(read_puzzle_file(path), str(path)) if path else None


def empty_world_warning(script: Path) -> Message:
    """For a program that names no world and has no `default_world`."""
    program, own = _as_one_word(script.name), script.stem + ".w"
    names = [file.name for file in lookup.worlds_beside(script.parent)]
    if not names:
        return Message("world.empty", program=program, own=own)
    first = nearest(own, names)
    worlds = lookup.listed([first, *names])
    values = {"program": program, "own": own, "worlds": worlds, "first": _as_one_word(first)}
    return Message("world.empty_beside", **values)


def _as_one_word(name: str) -> str:
    """Double quotes are the kind that Windows' shells know too."""
    if re.fullmatch(r"[\w.-]+", name):
        return name
    if re.search(r'["$`!\\]', name):
        return quote(name)
    return f'"{name}"'


def read_puzzle_file(path: Path) -> Data:
    """The file's data, not yet checked against the puzzle format."""
    ending = path.suffix.lower()
    if ending == ".py":
        raise InputError(Message("file.program_for_puzzle", file=path))
    if ending == ".w":
        return read_world(path)
    if ending == ".kwld":
        return read_kwld(path)
    if not is_maze_text(path):
        encoding = "utf-8" if path.parent == CHAPTERS else None
        return parse_json(read_text(path, encoding=encoding), str(path))
    return read_maze_puzzle(path)


def is_maze_text(path: Path) -> bool:
    # The text is looked at too, since Notepad saves puzzle.json as puzzle.json.txt.
    is_named_otherwise = path.suffix.lower() in (".json", ".w", ".kwld", ".py")
    return not is_named_otherwise and not read_text(path).lstrip().startswith("{")
