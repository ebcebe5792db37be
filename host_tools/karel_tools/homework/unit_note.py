"""karel-unit.json, which gives a folder of puzzles or a handout its identity, title and order."""

import json
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from karel.engine.errors import InputError
from karel.messages import Message
from karel_sim.files import decode
from karel_sim.formats import UNIT_NOTE, parse_json

_FORMAT = 1


class UnitNote(NamedTuple):
    """`puzzles` has chapters' numbers and the names of files. Any part may be empty."""

    id: str
    title: str
    puzzles: list[str]


def unit_note(id: str, title: str, puzzles: Sequence[str]) -> bytes:
    note = {"format": _FORMAT, "id": id, "title": title, "puzzles": list(puzzles)}
    return (json.dumps(note, ensure_ascii=False, indent=2) + "\n").encode(errors="replace")


def read_unit_note(files: Mapping[str, bytes], shown_as: str = UNIT_NOTE) -> UnitNote | None:
    """None if the files have none. Raises InputError if it is broken."""
    if UNIT_NOTE not in files:
        return None
    note = parse_json(decode(files[UNIT_NOTE], shown_as), shown_as)
    if not isinstance(note, dict) or note.keys() - {"format", *UnitNote._fields}:
        raise InputError(Message("assignment.bad_note", file=shown_as))
    match {"format": _FORMAT, "id": "", "title": "", "puzzles": []} | note:
        case {"format": 1, "id": str(id), "title": str(title), "puzzles": list(puzzles)}:
            return UnitNote(id, title, [str(each) for each in puzzles])
    raise InputError(Message("assignment.bad_note", file=shown_as))
