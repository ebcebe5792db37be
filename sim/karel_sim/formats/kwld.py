"""Reads `.kwld` worlds. A street is a row and an avenue a column, and both count from 1."""

import re
import unicodedata
from pathlib import Path
from typing import Any

from karel.engine.errors import PuzzleError
from karel.engine.layout import MAX_SIDE
from karel.loader.checker import MAX_COUNT, shown
from karel.messages import Message
from karel.messages.spelling import nearest
from karel_sim.formats.world_draft import XY, LineError, WorldDraft, refuse_any

# Each keyword takes as many numbers as its example has.
_EXAMPLES = {
    "streets": "streets 8",
    "avenues": "avenues 8",
    "beepers": "beepers 2 3 5",
    "eastwestwalls": "eastwestwalls 2 1 4",
    "northsouthwalls": "northsouthwalls 3 1 2",
}
_KAREL_EXAMPLE = "1-1-east-inf"
_KAREL = re.compile(
    r"([0-9]{1,9})-([0-9]{1,9})-(east|north|west|south)-([0-9]{1,9}|inf(?:init[ey])?)"
)
_COMMENT = re.compile(r"#|//")
_TITLE = "karelworld"  # Karel J. Robot's files start so, and leave the robot to the program.

_Entry = tuple[str, list[Any]]


def parse_kwld(path: Path, text: str) -> dict[str, Any]:
    """The puzzle's JSON. Raises PuzzleError with every line that is wrong."""
    faults: dict[int, Message] = {}
    entries: dict[int, _Entry] = {}
    first_lines: dict[str, int] = {}
    for number, line in enumerate(text.split("\n"), 1):
        try:
            entry = _read_line(line)
        except LineError as error:
            faults[number] = error.message
            continue
        if entry:
            entries[number] = entry
            first = first_lines.setdefault(entry[0], number)
            if entry[0] in ("karel", "streets", "avenues") and entries[first] != entry:
                faults[number] = Message("stanford.twice", first=first)
    if "streets" not in first_lines:
        refuse_any(path, faults)
        example = _EXAMPLES["streets"]
        raise PuzzleError(Message("stanford.no_dimension", file=str(path), example=example))
    sides = (first_lines.get("avenues", first_lines["streets"]), first_lines["streets"])
    draft = WorldDraft(*(entries[number][1][0] for number in sides))
    for number, entry in entries.items():
        try:
            _add(draft, *entry)
        except LineError as error:
            faults[number] = error.message
    refuse_any(path, faults)
    return {"input": draft.as_start()}


def _read_line(line: str) -> _Entry | None:
    code = _COMMENT.split(unicodedata.normalize("NFKC", line), maxsplit=1)[0]
    code = code.replace("\ufeff", "").strip()
    keyword, *words = code.lower().split() or [_TITLE]
    if keyword == _TITLE and not words:
        return None
    if keyword[0].isdigit():
        karel = _KAREL.fullmatch(re.sub(r"\s*[-–−]\s*", "-", code.lower()))
        if not karel or (karel[4].isdigit() and int(karel[4]) > MAX_COUNT):
            raise LineError("stanford.form", found=shown(code), example=_KAREL_EXAMPLE)
        bag = int(karel[4]) if karel[4].isdigit() else "infinite"
        return "karel", [int(karel[1]), int(karel[2]), karel[3], bag]
    if keyword not in _EXAMPLES:
        example = _EXAMPLES[nearest(keyword, _EXAMPLES)]
        raise LineError("stanford.kwld_keyword", found=shown(keyword), example=example)
    numbers = [int(word) for word in words if re.fullmatch("[0-9]{1,9}", word)]
    if not len(numbers) == len(words) == _EXAMPLES[keyword].count(" ") or max(numbers) > MAX_COUNT:
        raise LineError("stanford.form", found=shown(code), example=_EXAMPLES[keyword])
    if keyword in ("streets", "avenues") and not 0 < numbers[0] <= MAX_SIDE:
        raise LineError("stanford.size", most=MAX_SIDE)
    return keyword, numbers


def _add(draft: WorldDraft, keyword: str, values: list[Any]) -> None:
    match keyword, values:
        case "karel", [street, avenue, direction, bag]:
            x, y = _corner(draft, street, avenue)
            draft.karel = {"x": x, "y": y, "direction": direction, "bag": bag}
        case "beepers", [street, avenue, count]:
            draft.add_beepers(_corner(draft, street, avenue), count)
        # North of street 0 and east of avenue 0 are the world's own edges.
        case "eastwestwalls", [street, first, last] if street:
            for avenue in range(min(first, last), max(first, last) + 1):
                draft.add_wall(_corner(draft, street, avenue), "north")
        case "northsouthwalls", [avenue, first, last] if avenue:
            for street in range(min(first, last), max(first, last) + 1):
                draft.add_wall(_corner(draft, street, avenue), "east")


def _corner(draft: WorldDraft, street: int, avenue: int) -> XY:
    corner = (avenue - 1, street - 1)
    if not draft.contains(corner):
        size = {"streets": draft.height, "avenues": draft.width}
        raise LineError("stanford.kwld_outside", street=street, avenue=avenue, **size)
    return corner
