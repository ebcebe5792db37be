"""What pupils get of an assignment: its starters, its puzzles and a README, as bytes."""

import json
import re
from pathlib import PurePosixPath

from karel.engine.puzzle import THEMES, in_language
from karel.messages import Message, language, say
from karel_sim.formats import UNIT_NOTE, puzzle_text
from karel_sim.plain_text import as_one_word, printable
from karel_sim.tutor import challenge_in_words, puzzle_named_in, starter_text, terms_in_words
from karel_tools.files.ledger import leads_down
from karel_tools.homework.assignments import Assignment, Exercise, require_sound
from karel_tools.homework.unit_note import unit_note

Files = dict[str, bytes]


def handout_files(assignment: Assignment, foreword: str = "") -> Files:
    """By their path in the handout. `foreword` is Markdown for its README.

    Each is made afresh, and not copied from the teacher's folder, so no answer comes along.
    Raises InputError if a puzzle is not sound.
    """
    require_sound(assignment)
    exercises = assignment.exercises
    order = [each.chapter.number if each.chapter else puzzle_path(each) for each in exercises]
    files = {UNIT_NOTE: unit_note(assignment.id, assignment.title, order)}
    for exercise in exercises:
        data = exercise.pupils_copy().data
        if exercise.puzzle.theme not in THEMES:
            data["theme"] = _add_sheet(files, exercise)
        files[puzzle_path(exercise)] = puzzle_text(data).encode()
        files[exercise.program_name] = _starter(exercise).encode()
    parts = [f"# {_as_text(assignment.title)}", say("handout.how"), foreword]
    parts += [part for exercise in exercises for part in _about(exercise)]
    files["README.md"] = ("\n\n".join(filter(None, parts)) + "\n").encode()
    return files


def handout_warnings(assignment: Assignment) -> list[Message]:
    """What of the teacher's files pupils do not get."""
    warnings = list(assignment.notes)
    for exercise in assignment.exercises:
        warnings += exercise.puzzle.warnings
        if exercise.puzzle.theme not in THEMES and not _has_sheet(exercise):
            theme = exercise.puzzle.theme
            warnings.append(Message("handout.no_sheet", file=exercise.path, name=theme))
    return warnings


def puzzle_path(exercise: Exercise) -> str:
    return f"{'chapters/' if exercise.chapter else ''}{exercise.stem}.json"


def _starter(exercise: Exercise) -> str:
    text = starter_text(exercise.puzzle, exercise.stem)
    named = puzzle_named_in(text)
    if not named or named in (exercise.stem, f"{exercise.stem}.json"):
        return text
    # An author's starter, in another course's style, names the file where the teacher has it.
    here = json.dumps(f"{exercise.stem}.json", ensure_ascii=False)
    return re.sub(rf"""(?<=\()\s*(["']){re.escape(named)}\1""", lambda _: here, text)


def _has_sheet(exercise: Exercise) -> bool:
    return (exercise.sheet or b"").startswith(b"BM")


def _add_sheet(files: Files, exercise: Exercise) -> str:
    """Gives the puzzle's theme. A sheet from outside the assignment's folder moves inside."""
    if not (exercise.sheet and _has_sheet(exercise)):
        return THEMES[0]
    name = PurePosixPath(exercise.puzzle.theme.replace("\\", "/"))
    if not leads_down(str(name)):
        name = PurePosixPath("sheets", f"{exercise.stem}-{name.name}")
    files[str(name)] = exercise.sheet
    return str(name)


def _about(exercise: Exercise) -> list[str]:
    puzzle = exercise.puzzle
    worth = [say("handout.points", count=_shortest(exercise.points))]
    if bonus := exercise.star_points:
        worth.append(say("handout.bonus", points=_shortest(bonus)))
    if puzzle.hidden_count:
        worth.append(say("handout.hidden", count=puzzle.hidden_count))
    lesson = [f"karel lesson {as_one_word(puzzle_path(exercise))}"] if puzzle.lesson else []
    task = in_language(puzzle.task, language()).strip()
    return [
        f"## {_as_text(exercise.heading)}",
        # In Markdown, two spaces keep a line's end.
        *("  \n".join(map(_as_text, each.splitlines())) for each in re.split(r"\n\s*\n", task)),
        _as_text(" ".join(terms_in_words(puzzle))),
        _as_text(challenge_in_words(puzzle)),
        " ".join(worth),
        commands(*lesson, f"karel run {as_one_word(exercise.program_name)}"),
    ]


def _shortest(number: float) -> float:
    return int(number) if number == int(number) else number


def _as_text(text: str) -> str:
    """One line that Markdown shows as it is."""
    line = printable(" ".join(text.split()))
    line = re.sub(r"[\\`*\[\]<>&#|~$]|(?<!\w)_|_(?!\w)|^[-+=]", r"\\\g<0>", line)
    return re.sub(r"^(\d+)([.)])", r"\1\\\2", line)


def commands(*lines: str) -> str:
    """As a block of code in Markdown."""
    return "\n".join("    " + printable(line).replace("\n", "\\n") for line in lines)
