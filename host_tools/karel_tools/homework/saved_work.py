"""The zip that the browser app's "Download my work" gives: a pupil's programs, and a note on them.

A pupil can write anything there, so a tick is only a claim. work_zip.js makes the zip.
"""

import hashlib
import json
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import PurePosixPath
from typing import Any

from karel.engine.errors import InputError
from karel.messages import Message
from karel_sim.files import decode

Json = dict[str, Any]

WORK_NOTE = "karel-work.json"
FORMAT = 2
# The unit of every chapter of the course, whichever handout lists it.
COURSE_UNIT = "course"

_WORDING = ("title", "task", "hints", "lesson", "starter", "theme", "labels", "points", "$schema")
_NOT_JUDGED = (*_WORDING, "challenge", "coach", "worlds_withheld")
_FORMERLY_UNSEEN = (*_WORDING, "worlds_withheld")
_MOST_COUNTED = 10**15


def fingerprint(data: Json) -> str:
    """Of a puzzle as pupils get it. It changes only with what decides a verdict."""
    return _digest(data, _NOT_JUDGED)


def format_1_fingerprint(data: Json) -> str:
    """What a tick of format 1 has. Pupils then got every key, and no count of hidden worlds."""
    shown = [world for world in data.get("more_worlds") or () if not world.get("hidden")]
    if len(shown) < len(data.get("more_worlds") or ()):
        return _digest(
            data | {"more_worlds": shown}, _FORMERLY_UNSEEN + ("more_worlds",) * (not shown)
        )
    return _digest(data, _FORMERLY_UNSEEN)


def _digest(data: Json, left_out: tuple[str, ...]) -> str:
    kept = {key: value for key, value in data.items() if key not in left_out}
    return hashlib.sha256(json.dumps(kept, sort_keys=True).encode()).hexdigest()[:16]


@dataclass(frozen=True)
class UnitPuzzle:
    """`data` is the puzzle's JSON, and empty for a chapter of the course."""

    stem: str
    data: str = ""
    sheet: Json | None = None


@dataclass(frozen=True)
class Unit:
    """`id` is its handout's, or empty. `key` tells it from the pupil's other units."""

    key: str
    id: str = ""
    title: str = ""
    puzzles: list[UnitPuzzle] = field(default_factory=list)
    time: int = 0


@dataclass(frozen=True)
class Tick:
    """`text` is the program that solved the puzzle of that fingerprint."""

    text: str
    fingerprint: str = ""
    star: bool = False
    time: int = 0


@dataclass(frozen=True)
class Version:
    text: str
    why: str = "typed"
    time: int = 0


@dataclass(frozen=True)
class PuzzleWork:
    """All that a pupil did on one puzzle. Times are in milliseconds since 1970, or 0.

    `unit` is a Unit's key, COURSE_UNIT, or empty where that is not known. `text` is the program
    as it was left, which the zip has at `file`, or None if none was begun. `coached` is how many
    of the `hints` were about the program itself.
    """

    unit: str
    stem: str
    file: str = ""
    text: str | None = None
    time: int = 0
    solved: Tick | None = None
    versions: list[Version] = field(default_factory=list)
    runs: int = 0
    hints: int = 0
    coached: int = 0

    @property
    def programs(self) -> list[str]:
        """What to mark: the program as it was left, then the solving one if that is another."""
        texts = (self.text, self.solved.text if self.solved else None)
        return list(dict.fromkeys(text for text in texts if text is not None))


@dataclass(frozen=True)
class SavedWork:
    """Format 1 has no versions, runs or hints."""

    student: str
    puzzles: list[PuzzleWork]
    units: list[Unit] = field(default_factory=list)
    format: int = FORMAT

    def work_on(self, unit_id: str, stem: str, data: Json, title: str = "") -> PuzzleWork | None:
        """What was written in that puzzle of that unit, and never in another unit's of its name.

        `data` is the puzzle as pupils get it. It and the unit's `title` find the work where the
        identity is missing or has changed. A chapter's `unit_id` is COURSE_UNIT.
        """
        units = {unit.key: unit for unit in self.units}

        def likeness(work: PuzzleWork) -> tuple[bool, ...]:
            unit = units.get(work.unit) or Unit("", work.unit if work.unit == COURSE_UNIT else "")
            own = next((each.data for each in unit.puzzles if each.stem == work.stem), "")
            return (
                bool(unit.id) and unit.id == unit_id,
                bool(own) and fingerprint(json.loads(own)) == fingerprint(data),
                bool(title) and unit.title == title,
                unit.id in ("", COURSE_UNIT),
            )

        named = [each for each in self.puzzles if each.stem.casefold() == stem.casefold()]
        found = [each for each in named if each.programs and any(likeness(each))]
        return max(found, key=lambda each: (likeness(each), each.time), default=None)


def read_work(files: Mapping[str, bytes], note: str = WORK_NOTE) -> SavedWork:
    """From a zip's files, by path. `note` is the note's path, and each `file` will be one too.

    Raises InputError if the note is damaged, or of a later format.
    """
    folder = PurePosixPath(note).parent

    def program(name: str) -> Json:
        path = (folder / name).as_posix()
        # One file that is missing, or is not text, does not take the rest of the work with it.
        with suppress(KeyError, InputError):
            return {"file": path, "text": decode(files[path], path)}
        return {}

    try:
        said = json.loads(decode(files[note], note))
        number = _field(said, "format", 1)
        if number > FORMAT:
            raise InputError(Message("app.later_format", file=note))
        said = _as_format_2(said) if number == 1 else said
        puzzles = [
            PuzzleWork(
                _field(each, "unit", ""),
                _stem(each),
                **program(_field(each, "file", "")),
                time=_field(each, "time", 0),
                solved=_tick(each["solved"]) if each.get("solved") else None,
                versions=list(map(_version, _field(each, "versions", []))),
                runs=_field(each, "runs", 0),
                hints=_field(each, "hints", 0),
                coached=_field(each, "coached", 0),
            )
            for each in _field(said, "work", [])
        ]
        units = list(map(_unit, _field(said, "units", [])))
        return SavedWork(_field(said, "student", ""), puzzles, units, number)
    except (ValueError, TypeError, LookupError, AttributeError, RecursionError):
        raise InputError(Message("app.broken_note", file=note)) from None


def _as_format_2(note: Json) -> Json:
    """Format 1 knew a puzzle by its name alone, so those that were opened make one unit."""
    opened, ticks = _field(note, "puzzles", []), _field(note, "solved", {})
    files = {stem: name for name, stem in _field(note, "programs", {}).items()}
    stems = {each["stem"] for each in opened}
    work = [
        {"unit": "files" if stem in stems else "", "stem": stem}
        | {"file": files.get(stem), "solved": ticks.get(stem)}
        for stem in {**files, **ticks}
    ]
    units = [{"key": "files", "puzzles": opened}] if opened else []
    return {"student": note.get("student"), "units": units, "work": work}


def _field(record: Json, name: str, default: object) -> Any:
    """It has the default's type, or else the note is damaged."""
    value = default if record.get(name) is None else record[name]
    if type(value) is not type(default) or (type(value) is int and not 0 <= value < _MOST_COUNTED):
        raise TypeError(name)
    return value


def _stem(record: Json) -> str:
    stem: str = _field(record, "stem", "")
    if not stem or "/" in stem:
        raise ValueError(stem)
    return stem


def _tick(record: Json) -> Tick:
    text, solved = _field(record, "text", ""), _field(record, "fingerprint", "")
    return Tick(text, solved, _field(record, "star", False), _field(record, "time", 0))


def _version(record: Json) -> Version:
    why = _field(record, "why", "typed")
    return Version(_field(record, "text", ""), why, _field(record, "time", 0))


def _unit(record: Json) -> Unit:
    key, identity, title = (_field(record, name, "") for name in ("key", "id", "title"))
    puzzles = list(map(_unit_puzzle, _field(record, "puzzles", [])))
    return Unit(key, identity, title, puzzles, _field(record, "time", 0))


def _unit_puzzle(record: Json) -> UnitPuzzle:
    data, sheet = _field(record, "data", ""), _field(record, "sheet", {})
    if data and not isinstance(json.loads(data), dict):
        raise TypeError(data)
    picture = {name: _field(sheet, name, "") for name in ("name", "bytes")}
    return UnitPuzzle(_stem(record), data, picture if sheet else None)
