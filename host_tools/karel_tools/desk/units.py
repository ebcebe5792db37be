"""A unit as the desk keeps it, and all that is made from one.

A unit has an `id`, a `title` and `entries`. An entry is a `chapter`'s number, or a puzzle's `stem`
with its `text`, its `answer` and perhaps a `sheet`. Bytes travel in base64.
"""

import json
from base64 import b64decode, b64encode
from typing import Any

from karel.engine.errors import InputError
from karel.messages import Message
from karel_sim.files import decode
from karel_sim.formats import UNIT_NOTE, puzzle_text
from karel_tools.editor.jobs import ANSWERS
from karel_tools.files.archives import is_zip, stem, unzipped
from karel_tools.files.zipping import zipped
from karel_tools.homework.assignments import Assignment, Exercise, read_assignment
from karel_tools.homework.handout import handout_files, handout_warnings, puzzle_path
from karel_tools.homework.unit_note import unit_note
from karel_tools.pages.worksheets import worksheets

Json = dict[str, Any]


def as_text(content: bytes) -> str:
    return b64encode(content).decode("ascii")


def folder_of(unit: Json) -> dict[str, bytes]:
    """An assignment's folder, as the `karel` command takes it."""
    order = [each.get("chapter") or f"{each['stem']}.json" for each in unit["entries"]]
    files = {UNIT_NOTE: unit_note(unit["id"], unit["title"], order)}
    for own in (each for each in unit["entries"] if "stem" in each):
        files[f"{own['stem']}.json"] = own["text"].encode(errors="replace")
        if own["answer"].strip():
            files[f"{ANSWERS}/{own['stem']}.py"] = own["answer"].encode(errors="replace")
        if sheet := own.get("sheet"):
            files[sheet["name"]] = b64decode(sheet["bytes"])
    return files


def assignment_of(unit: Json) -> Assignment:
    if not unit["entries"]:
        raise InputError(Message("desk.empty_unit"))
    return read_assignment(unit["title"], folder_of(unit))


def unit_zip(unit: Json) -> Json:
    return {"zip": as_text(zipped(folder_of(unit)))}


def open_unit(name: str, content: str) -> Json:
    no_unit = InputError(Message("desk.not_a_unit", file=name))
    if not is_zip(name):
        raise no_unit
    files, problems = unzipped(name, b64decode(content))
    if problems:
        raise InputError(*problems)
    try:
        assignment = read_assignment(stem(name), files)
    except InputError as error:
        raise no_unit if error.message.code == "assignment.empty" else error from None
    # Marks on a handout would leave the hidden worlds out.
    if any(each.puzzle.withheld for each in assignment.exercises):
        raise InputError(Message("desk.is_handout", file=name))
    entries = [_entry(each, files) for each in assignment.exercises]
    unit = {"id": assignment.id, "title": assignment.title, "entries": entries}
    return {"unit": unit, "notes": list(map(str, assignment.notes))}


def _entry(exercise: Exercise, files: dict[str, bytes]) -> Json:
    if exercise.chapter:
        return {"chapter": exercise.chapter.number}
    wanted = (f"/{ANSWERS}/{exercise.stem}.py", f"/{exercise.program_name}")
    found = next((path for end in wanted for path in files if f"/{path}".endswith(end)), None)
    sheet = exercise.sheet and {"name": exercise.puzzle.theme, "bytes": as_text(exercise.sheet)}
    return {
        "stem": exercise.stem,
        "text": puzzle_text(exercise.file.data),
        "answer": decode(files[found], found) if found else "",
        "sheet": sheet,
    }


def hand_out(unit: Json) -> Json:
    """`linked` has the few files that the app needs, as text. A sprite sheet fits no link."""
    assignment = assignment_of(unit)
    files = handout_files(assignment)
    own = [each for each in assignment.exercises if not each.chapter]
    linked = {
        name: json.dumps(json.loads(files[name]), separators=(",", ":"), ensure_ascii=False)
        for name in (UNIT_NOTE, *map(puzzle_path, own))
    }
    return {
        "zip": as_text(zipped(files)),
        "linked": None if any(each.sheet for each in own) else linked,
        "worksheets": worksheets(assignment.exercises, assignment.title),
        "warnings": list(map(str, handout_warnings(assignment))),
    }
