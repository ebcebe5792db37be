"""Reads Stanford's `.w` worlds. Corners count from 1, and NAME_end.w is the goal of NAME.w."""

import re
import unicodedata
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from karel.engine.colors import PAINTS, color_code, nearest_paint
from karel.engine.errors import InputError, PuzzleError
from karel.engine.layout import DIRECTIONS, MAX_SIDE
from karel.loader.checker import MAX_COUNT, shown
from karel.messages import Message
from karel.messages.spelling import likely, nearest
from karel_sim.files import read_text
from karel_sim.formats.lookup import in_any_case
from karel_sim.formats.world_draft import LineError, WorldDraft, at_lines, refuse_any

# What each keyword takes. The example goes into the message for a line that is wrong.
EXAMPLES = {
    "dimension": "Dimension: (8, 8)",
    "wall": "Wall: (3, 2); north",
    "beeper": "Beeper: (3, 2); 5",
    "color": "Color: (3, 2); Red",
    "karel": "Karel: (1, 1); east",
    "beeperbag": "BeeperBag: INFINITY",
    "speed": "Speed: 0.5",
}
WITHOUT_CORNER = ("beeperbag", "speed")
STATED_ONCE = ("dimension", "karel", "beeperbag")
OLD_COLORS = {
    "gray30": "dark_gray",
    "gray55": "gray",
    "gray80": "light_gray",
    "magenta3": "magenta",
    "snow": "white",
}

_COMMENT = re.compile(r"#|//")
_STATEMENT = re.compile(r"((?:beeper[ _]bag)|[^\W\d]+)\s*(:?)\s*(.*)")
_CORNER = re.compile(r"\(\s*(-?[0-9]{1,10})\s*,\s*(-?[0-9]{1,10})\s*\)")
_ANY_PAIR = re.compile(r"[(\[{<]?\s*[0-9]+\s*[,;]\s*[0-9]+\s*[)\]}>]")
_PAIR_AND_VALUE = re.compile(r"[0-9]\s*,\s*[0-9]+\s*[)\]}>]?\s*;")
_VALUE_START = re.compile(r"[\W_]*+(?:[0-9]|inf)")
_SPEED = re.compile(r"[0-9]+([.,][0-9]*)?|\.[0-9]+")


@dataclass(frozen=True)
class _Statement:
    """`corner` counts from 1, as in the file. It is the size in a `dimension`."""

    keyword: str
    corner: tuple[int, int] | None
    value: int | str


@dataclass
class _WorldFile:
    """`unused` says, by line, why that line has no effect."""

    path: Path
    draft: WorldDraft
    has_speed: bool
    unused: dict[int, Message] = field(default_factory=dict)


def goal_path(path: Path) -> Path:
    name = f"{path.stem}_end{path.suffix}"
    return in_any_case(path.parent, name) or path.with_name(name)


def world_files(path: Path) -> dict[Path, str]:
    """The text of a world, and of its goal if it has one."""
    paths = [path, goal_path(path)] if goal_path(path).is_file() else [path]
    return {each: read_text(each) for each in paths}


def parse_world(texts: dict[Path, str]) -> dict[str, Any]:
    """The puzzle's JSON, from `world_files`. Raises PuzzleError with every fault of both."""
    start, *ends = (file.draft for file in _start_and_goal(texts))
    data = {"input": start.as_start()}
    for end in ends:
        found, wanted = f"{end.width}x{end.height}", f"{start.width}x{start.height}"
        if found != wanted:
            what = Message("puzzle.goal_size", found=found, wanted=wanted)
            file = str(list(texts)[-1])
            raise PuzzleError(Message("puzzle.in_file", file=file, path="Dimension", what=what))
        # An empty `colors` says that every corner must end unpainted.
        data["goal"] = goal = end.as_json()
        goal.setdefault("colors", {})
        if end.walls == start.walls:
            goal.pop("walls", None)
    return data


def reading_losses(path: Path) -> list[Message]:
    """What the files say that a puzzle has no place for."""
    has_speed = any(file.has_speed for file in _start_and_goal(world_files(path)))
    return [Message("stanford.lost_speed")] if has_speed else []


def unused_line_warnings(path: Path) -> list[Message]:
    try:
        files = _start_and_goal(world_files(path))
        return [note for file in files for note in at_lines(file.path, file.unused)]
    except InputError:
        return []  # Whoever reads the world is told.


def bag_advice(path: Path) -> Message | None:
    try:
        has_bag = "bag" in _parse_file(path, read_text(path)).draft.karel
    except InputError:
        return None  # The file has changed since it was played.
    example = EXAMPLES["beeperbag"]
    return None if has_bag else Message("world.no_bag", file=path.name, example=example)


def _start_and_goal(texts: dict[Path, str]) -> list[_WorldFile]:
    files: list[_WorldFile] = []
    problems: list[Message] = []
    for path, text in texts.items():
        try:
            files.append(_parse_file(path, text))
        except PuzzleError as error:
            problems += error.problems
    if problems:
        raise PuzzleError(*problems)
    return files


def _parse_file(path: Path, text: str) -> _WorldFile:
    faults: dict[int, Message] = {}
    unused: dict[int, Message] = {}
    statements = _statements(text, faults, unused)
    draft = _empty_draft(statements, faults)
    painted: dict[tuple[int, int] | None, int] = {}
    for number, statement in statements.items():
        try:
            if draft:
                _add(draft, statement)
        except LineError as error:
            faults[number] = error.message
        if statement.keyword == "color":
            earlier = painted.get(statement.corner, number)
            if statements[earlier] != statement:
                unused[earlier] = Message("stanford.painted_over", later=number)
            painted[statement.corner] = number
    refuse_any(path, faults)
    if not draft:
        example = EXAMPLES["dimension"]
        raise PuzzleError(Message("stanford.no_dimension", file=str(path), example=example))
    has_speed = any(statement.keyword == "speed" for statement in statements.values())
    return _WorldFile(path, draft, has_speed, unused)


def _add(draft: WorldDraft, statement: _Statement) -> None:
    keyword, value = statement.keyword, statement.value
    x, y = statement.corner or (1, 1)
    corner = (x - 1, y - 1)
    if not draft.contains(corner):
        raise LineError("stanford.outside", x=x, y=y, width=draft.width, height=draft.height)
    if keyword == "beeper":
        draft.add_beepers(corner, int(value))
    elif keyword == "color":
        draft.colors[corner] = str(value)
    elif keyword == "wall":
        draft.add_wall(corner, str(value))
    elif keyword == "karel":
        draft.karel = {"x": x - 1, "y": y - 1, "direction": value} | draft.karel
    elif keyword == "beeperbag":
        draft.karel["bag"] = value


def _statements(
    text: str, faults: dict[int, Message], unused: dict[int, Message]
) -> dict[int, _Statement]:
    statements: dict[int, _Statement] = {}
    first_lines: dict[str, int] = {}
    for number, line in enumerate(text.split("\n"), 1):
        code = _COMMENT.split(unicodedata.normalize("NFKC", line), maxsplit=1)[0]
        code = code.replace("\ufeff", "").strip()
        if not code:
            continue
        try:
            statement = _read_line(code)
        except LineError as error:
            faults[number] = error.message
            continue
        if statement is None:
            unused[number] = Message("stanford.skipped", found=shown(code))
            continue
        first = first_lines.setdefault(statement.keyword, number)
        if statement.keyword in STATED_ONCE and statements.get(first, statement) != statement:
            faults[number] = Message("stanford.twice", first=first)
        else:
            statements[number] = statement
    return statements


def _empty_draft(
    statements: dict[int, _Statement], faults: dict[int, Message]
) -> WorldDraft | None:
    for number, statement in statements.items():
        if statement.keyword == "dimension" and statement.corner:
            if all(0 < side <= MAX_SIDE for side in statement.corner):
                return WorldDraft(*statement.corner)
            faults[number] = Message("stanford.size", most=MAX_SIDE)
    return None


def _read_line(code: str) -> _Statement | None:
    """What the line says, or None for prose. Raises LineError."""
    parts = _STATEMENT.fullmatch(code.lower())
    keyword = _keyword(*parts.groups()) if parts else None
    if not parts or not keyword:
        if _PAIR_AND_VALUE.search(code) or (_CORNER.search(code) and ":" in code and not parts):
            raise LineError("stanford.form", found=shown(code), example=EXAMPLES["beeper"])
        return None
    found = _CORNER.search(parts[3])
    corner = (int(found[1]), int(found[2])) if found else None
    value = _value(keyword, _CORNER.sub("", parts[3], count=1).strip("; \t"))
    if value is None or (corner is None) != (keyword in WITHOUT_CORNER):
        raise LineError("stanford.form", found=shown(code), example=EXAMPLES[keyword])
    return _Statement(keyword, corner, value)


def _keyword(word: str, colon: str, rest: str) -> str | None:
    """Stanford's reader skips prose, so only a line that looks like data can be wrong."""
    word = word.replace(" ", "").replace("_", "")
    has_values = bool(_VALUE_START.match(rest))
    if word in EXAMPLES:
        return word if colon or has_values else None
    if has_values and word.removeprefix("tennis") in ("ball", "balls"):
        raise LineError("stanford.codehs", found=shown(word), example=EXAMPLES["beeper"])
    is_set = has_values and (colon or not rest[0].isalnum())
    if _ANY_PAIR.match(rest) or (is_set and (word == "bag" or likely(word, EXAMPLES))):
        meant = EXAMPLES["beeperbag" if word == "bag" else nearest(word, EXAMPLES)].split(":")[0]
        raise LineError("stanford.keyword", found=shown(word), nearest=meant)
    return None


def _value(keyword: str, text: str) -> int | str | None:
    match keyword:
        case "dimension":
            return None if text else ""
        case "wall" | "karel":
            return text if text in DIRECTIONS else None
        case "color":
            return _color(text) if text else None
        case "speed":
            return text if _SPEED.fullmatch(text) else None
        case "beeperbag" if text in ("infinity", "infinite"):
            return "infinite"
    is_count = re.fullmatch(r"[0-9]{1,10}", text) and int(text) <= MAX_COUNT
    return int(text) if is_count else None


def _color(text: str) -> str:
    try:
        return OLD_COLORS.get(text) or PAINTS[color_code(text)]
    except ValueError:
        guess = nearest_paint(text) or nearest(text, PAINTS[1:])
        raise LineError("puzzle.color", value=shown(text), nearest=guess) from None
