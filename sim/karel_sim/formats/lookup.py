"""Finds the file for a puzzle's name. Whatever a board finds on its drive is found here too."""

import os
import re
from collections.abc import Iterable
from importlib.machinery import PathFinder
from pathlib import Path
from unicodedata import normalize

from karel.device.drive import FOLDERS, chapter_stem
from karel.engine.errors import InputError
from karel.messages import Message
from karel.messages.spelling import likely
from karel_sim.data import CHAPTERS
from karel_sim.formats.puzzle_names import EXTENSIONS, puzzle_files_among

MOST_NAMED = 6
# Programs name these with no file of their own. The others of that package are `WxH`.
_STANFORD_WORLDS = re.compile(
    r"(checkerboard|collect_newspaper|color|extension|garden|hospital|midpoint|midpoint_finding"
    r"|square|stone_mason|triple)_karel|default_world|sample_quad[12]|triple[123]"
)


def find_puzzle(name: str | int, program_folder: Path | None = None) -> Path:
    """Raises InputError, which names the likely one, if there is no such file."""
    found = look_for_puzzle(name, program_folder)
    if not found:
        raise InputError(why_missing(str(name), program_folder))
    return found


def look_for_puzzle(name: str | int, program_folder: Path | None = None) -> Path | None:
    """The user's own files come before the bundled ones, and the name as written before others."""
    spelt = str(name).replace("\\", "/")
    # On a board, /chapters is beside the program.
    short = spelt.removeprefix("./").removeprefix("/").removeprefix("chapters/")
    names = dict.fromkeys((spelt, short, short.removeprefix("worlds/")))
    as_written = [each + ending for each in names for ending in ("", *EXTENSIONS)]
    stem = bare_name(spelt)
    # A board ignores a name's folders and its ending. That suits a program, but a tool that is
    # given a wrong path must not work on some other file.
    as_on_a_board = [stem + ending for ending in EXTENSIONS] if program_folder and stem else []
    for folders in (own_folders(program_folder), _bundled_folders()):
        found = _first_file(folders, as_written) or _first_file(folders, as_on_a_board)
        if found:
            return found
    if program_folder or spelt == stem:
        return _chapter(stem, [*own_folders(program_folder), CHAPTERS])
    return None


def look_for_own_world(script: Path, *, in_stanfords: bool) -> Path | None:
    """The world with the script's name. Other courses use the names of Stanford's package too."""
    files = [script.stem + ending for ending in (".w", ".kwld", ".json")]
    bundled = _bundled_folders() if in_stanfords else [CHAPTERS]
    return _first_file(own_folders(script.parent), files) or _first_file(bundled, files)


def own_folders(program_folder: Path | None) -> list[Path]:
    homes = [program_folder, Path()] if program_folder else [Path()]
    folders = [home / folder for home in homes for folder in FOLDERS]
    return [in_any_case(folder.parent, folder.name) or folder for folder in folders]


def bare_name(name: str) -> str:
    """Without its folders, and without the ending of a puzzle file."""
    last = name.replace("\\", "/").rpartition("/")[2]
    stem, ending = os.path.splitext(last)
    return stem if ending.lower() in EXTENSIONS else last


def in_any_case(folder: Path, name: str) -> Path | None:
    """What Windows, macOS or a board would open for `folder / name`, spelt as it is on disk."""
    if os.path.exists(folder / name):
        return folder / name
    for part in Path(name).parts:
        if not os.path.exists(folder / part):
            part = next((each for each in _listing(folder) if _same(each, part)), "")
        if not part:
            return None
        folder /= part
    return folder


def worlds_beside(program_folder: Path | None) -> list[Path]:
    """The puzzle files that a program there can name."""
    folders = own_folders(program_folder)[: len(FOLDERS)]
    files = [file for folder in folders for file in _puzzle_files(folder)]
    return [file for file in files if file.suffix.lower() != ".txt"]


def listed(names: Iterable[str]) -> str:
    first, rest = (every := list(dict.fromkeys(names)))[:MOST_NAMED], every[MOST_NAMED:]
    return ", ".join(first + ["…"] * bool(rest))


def why_missing(name: str, program_folder: Path | None) -> Message:
    stem = bare_name(name)
    if chapter_stem(stem) and not _chapter(stem, [CHAPTERS]):
        chapters = [file.stem.split("_")[1] for file in CHAPTERS.glob("karel_ch*.json")]
        return Message("course.no_chapter", name=name, last=max(chapters).removeprefix("ch"))
    if _STANFORD_WORLDS.fullmatch(stem.lower()) and not _stanford_folders():
        return Message("world.needs_stanford", name=name)
    named_folder = Path(name.replace("\\", "/")).parent
    folders = [named_folder, *own_folders(program_folder), *_bundled_folders()]
    known = sorted({file.stem for folder in folders for file in _puzzle_files(folder)})
    completions = (other for other in known if f"{other}_".lower().startswith(stem.lower() + "_"))
    if guess := next(completions, None) or likely(stem, known):
        return Message("puzzle.missing_near", name=name, nearest=guess)
    if beside := worlds_beside(program_folder):
        return Message("world.missing_beside", name=name, worlds=listed(f.name for f in beside))
    return Message("puzzle.missing", name=name)


def _chapter(name: str, folders: list[Path]) -> Path | None:
    if not chapter_stem(name):
        return None
    start = chapter_stem(name) + "_"
    files = (file for folder in folders for file in _puzzle_files(folder))
    chapters = (file for file in files if file.suffix.lower() == ".json")
    return next((file for file in chapters if f"{file.stem}_".lower().startswith(start)), None)


def _first_file(folders: list[Path], names: list[str]) -> Path | None:
    places = [(folder, name) for folder in folders if os.path.isdir(folder) for name in names]
    exact = (folder / name for folder, name in places)
    loose = (in_any_case(folder, name) for folder, name in places)
    return next((p for paths in (exact, loose) for p in paths if p and os.path.isfile(p)), None)


def _same(first: str, second: str) -> bool:
    return normalize("NFC", first).casefold() == normalize("NFC", second).casefold()


def _bundled_folders() -> list[Path]:
    return [CHAPTERS, *_stanford_folders()]


def _stanford_folders() -> list[Path]:
    # Found without importing it, since the package needs tkinter.
    stanford = PathFinder.find_spec("stanfordkarel")
    packages = (stanford.submodule_search_locations or []) if stanford else []
    return [Path(package, "worlds") for package in packages]


def _puzzle_files(folder: Path) -> list[Path]:
    return [folder / name for name in puzzle_files_among(_listing(folder))]


def _listing(folder: Path) -> list[str]:
    try:
        return sorted(os.listdir(folder))
    except (OSError, ValueError):
        return []
