"""Finds and reads puzzles on a board's drive."""

import json
import os

from karel.engine.errors import InputError, PuzzleError
from karel.engine.layout import MAX_SIDE, OPEN
from karel.messages import Message

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from karel.engine.puzzle import Data

FOLDERS = ("", "chapters/", "worlds/")
# On a board every script is code.py, so deploy writes the name of its default world here.
CHOICE_FILE = "karel_world.txt"
_BYTE_ORDER_MARK = b"\xef\xbb\xbf"


def json_name(name: str) -> str:
    """The file that holds a puzzle on a drive. Deploy converts the other formats to JSON."""
    name = name.replace("\\", "/")
    for extension in (".json", ".w", ".kwld", ".txt"):
        if name.lower().endswith(extension):
            return name[: -len(extension)] + ".json"
    return name + ".json"


def read_puzzle(name: str) -> "tuple[Data, str]":
    wanted = json_name(name)
    short = wanted.split("/")[-1]
    for path in _candidates(wanted, short):
        try:
            with open(path, "rb") as file:
                if file.read(3) != _BYTE_ORDER_MARK:
                    file.seek(0)
                return json.load(file), path
        except OSError:
            continue
        except (ValueError, RuntimeError):
            raise PuzzleError(Message("puzzle.unreadable_on_board", file=path))
    sides = short[:-5].lower().split("x")
    if len(sides) == 2 and all(side.isdigit() and 0 < int(side) <= MAX_SIDE for side in sides):
        return empty_world(int(sides[0]), int(sides[1])), ""
    raise InputError(_missing(name, short))


def _candidates(wanted: str, short: str) -> "Iterator[str]":
    yield wanted
    for folder in FOLDERS:
        yield folder + short
    start = chapter_stem(short[:-5])
    if start:
        for folder, stem in puzzles():
            if (stem.lower() + "_").startswith(start + "_"):
                yield folder + stem + ".json"


def chapter_stem(name: str) -> str:
    """How a chapter's file name begins: "karel_ch05a" for "5a". Empty if it is no number."""
    digits = name[:-1] if name[-1:].isalpha() else name
    if not digits or any(sign not in "0123456789" for sign in digits):
        return ""
    return "karel_ch" + ("0" if len(digits) < 2 else "") + name.lower()


def puzzles() -> "Iterator[tuple[str, str]]":
    """The folder and the stem of each, in the places where `run` looks."""
    for folder in FOLDERS:
        try:
            files = sorted(os.listdir(folder[:-1] or "."))
        except OSError:
            continue
        for file in files:
            if file.endswith(".json") and not file.startswith("."):
                yield folder, file[:-5]


def _missing(name: str, short: str) -> Message:
    from karel.messages.spelling import nearest

    known = [stem for _, stem in puzzles()]
    known = [stem for stem in known if stem.startswith(short[:-5] + "_")] or known
    if known:
        return Message("puzzle.missing_near", name=name, nearest=nearest(short[:-5], known))
    return Message("puzzle.missing", name=name)


def recorded_choice() -> str:
    try:
        with open(CHOICE_FILE, "rb") as file:
            return file.read().decode().strip()
    except OSError:
        return ""


def empty_world(width: int = 8, height: int = 8) -> "Data":
    karel = {"x": 0, "y": 0, "direction": "east", "bag": "infinite"}
    return {"input": {"karel": karel, "world": [[OPEN] * width for _ in range(height)]}}
