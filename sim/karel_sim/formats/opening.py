"""Opens a puzzle by its name, whatever its format."""

import re
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from karel.device.drive import empty_world
from karel.engine.errors import InputError
from karel.engine.layout import MAX_SIDE
from karel.engine.puzzle import THEMES
from karel.messages import Message
from karel_sim.data import CHAPTERS
from karel_sim.files import decode, read_bytes, read_text
from karel_sim.formats import lookup
from karel_sim.formats.json_text import parse_json
from karel_sim.formats.kwld import parse_kwld
from karel_sim.formats.maze import parse_maze
from karel_sim.formats.maze.as_puzzle import puzzle_from_maze, read_maze_puzzle
from karel_sim.formats.puzzle_file import Data, PuzzleFile
from karel_sim.formats.stanford import parse_world, world_files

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


def read_puzzle_file(path: Path) -> Data:
    """The file's data, not yet checked against the puzzle format."""
    ending = path.suffix.lower()
    if ending == ".py":
        raise InputError(Message("file.program_for_puzzle", file=path))
    if ending == ".w":
        return parse_world(world_files(path))
    if is_maze_text(path):
        return read_maze_puzzle(path)
    return _parse(path, read_text(path, encoding="utf-8" if path.parent == CHAPTERS else None))


def parse_puzzle_file(path: Path, beside: Mapping[str, bytes]) -> Data:
    """As `read_puzzle_file`, with no disk: `beside` has it and its neighbours, by name."""
    goal = f"{path.stem}_end.w".lower() if path.suffix.lower() == ".w" else ""
    paths = [path, *(path.with_name(name) for name in beside if name.lower() == goal)]
    texts = {each: decode(beside[each.name], str(each)) for each in paths}
    return parse_world(texts) if goal else _parse(path, texts[path])


def _parse(path: Path, text: str) -> Data:
    if path.suffix.lower() == ".kwld":
        return parse_kwld(path, text)
    if path.suffix.lower() == ".json" or text.lstrip().startswith("{"):
        return parse_json(text, str(path))
    return puzzle_from_maze(parse_maze(text, str(path)), str(path))


def read_sheet(theme: str, puzzle_file: str | Path) -> bytes | None:
    """The file of an author's own sprites, if the theme names one that can be read."""
    with suppress(InputError, ValueError):
        if theme not in THEMES:
            return read_bytes(Path(puzzle_file).parent / theme.replace("\\", "/"))
    return None


def is_maze_text(path: Path) -> bool:
    # The text is looked at too, since Notepad saves puzzle.json as puzzle.json.txt.
    is_named_otherwise = path.suffix.lower() in (".json", ".w", ".kwld", ".py")
    return not is_named_otherwise and not read_text(path).lstrip().startswith("{")
