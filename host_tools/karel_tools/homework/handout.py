"""What pupils get of an assignment: starters and puzzles, and perhaps a test that runs itself."""

import base64
import hashlib
import json
import os
import re
import sys
from importlib import metadata
from pathlib import Path, PurePosixPath

import karel_sim
import karel_tools
from karel.engine.errors import InputError
from karel.engine.puzzle import THEMES, in_language
from karel.messages import Message, language, say
from karel_sim.data import CHAPTERS, FIRMWARE, LIBRARY
from karel_sim.files import read_bytes
from karel_sim.formats import puzzle_text, without_hidden
from karel_sim.tutor import challenge_in_words, puzzle_named_in
from karel_tools.course import chapter_of, starter_for
from karel_tools.files.replacing import save_output, save_outputs
from karel_tools.files.zipping import zipped
from karel_tools.homework.assignments import Assignment, Exercise

Files = dict[str, bytes]

_DISTRIBUTION = "karel-circuitpython"
_TEST = "test_homework.py"
# A program of such a name would be imported in place of the module.
_TAKEN = sys.stdlib_module_names | {
    *("karel", "karel_sim", "karel_tools", "stanfordkarel", "board", "displayio", "click", "rich"),
    *("py", "pytest", "conftest", Path(_TEST).stem),
}
_MOST_NAMED = 5

_TEST_TEXT = """\
# {comment}
import pytest

PUZZLES = {puzzles}


@pytest.mark.parametrize("program", PUZZLES)
def test_program(run_karel, program):
    result = run_karel(program, PUZZLES[program])
    if not result.passed:
        result.assert_solved()
"""
_WORKFLOW_TEXT = """\
name: Karel

on: [push, workflow_dispatch]

permissions:
  contents: read

jobs:
  homework:
    runs-on: ubuntu-latest
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: "3.12"
      - run: python -m pip install pytest "./{wheel}"
      - run: pytest
        env:
          KAREL_LANG: {language}
"""


def handout_files(assignment: Assignment, with_ci: bool) -> tuple[Files, list[Message]]:
    """By their path in the handout, and the warnings.

    Each is made afresh, and not copied from the teacher's folder, so no answer comes along.
    """
    files: Files = {}
    warnings = list(assignment.notes)
    programs: dict[str, str] = {}
    for exercise in assignment.exercises:
        chapter = None if assignment.folder else chapter_of(exercise.path)
        program = chapter.file_name if chapter else _program_name(exercise.stem, assignment)
        programs[program] = f"{'chapters/' if chapter else ''}{exercise.stem}.json"
        data = dict(without_hidden(exercise.file.data))
        data.pop("$schema", None)
        if sheet := _add_sheet(files, exercise, warnings):
            data["theme"] = sheet
        files[programs[program]] = puzzle_text(data).encode()
        files[program] = _starter(exercise).encode()
        # A misspelt "hidden" is among them.
        warnings += exercise.puzzle.warnings
    wheel = _add_ci(files, programs) if with_ci else None
    files["README.md"] = _readme(assignment, programs, wheel).encode()
    return files, warnings


def write_handout(files: Files, target: Path, assignment: Assignment) -> list[Message]:
    """As a zip or a folder. The messages say what was kept, and what else the folder holds."""
    if target.suffix.lower() == ".zip":
        return save_output(target, zipped(files))
    if target.is_file():
        raise InputError(Message("handout.not_a_folder", file=target))
    if assignment.folder and target.is_dir() and target.samefile(assignment.folder):
        raise InputError(Message("handout.same_folder", folder=target))
    notes = save_outputs(target, files)
    if others := _others_in(target, files):
        names = ", ".join(others[:_MOST_NAMED]) + (", …" if others[_MOST_NAMED:] else "")
        what = Message("handout.others", folder=target, names=names)
        notes.append(Message("check.warning", what=what))
    return notes


def _others_in(folder: Path, files: Files, prefix: str = "") -> list[str]:
    found = []
    for name in sorted(set(os.listdir(folder)) - {".git", ".DS_Store"}):
        if any(path.startswith(f"{prefix}{name}/") for path in files):
            found += _others_in(folder / name, files, f"{prefix}{name}/")
        elif prefix + name not in files:
            found.append(prefix + name)
    return found


def _program_name(stem: str, assignment: Assignment) -> str:
    others = {each.stem.lower() for each in assignment.exercises} - {stem.lower()}
    while stem.lower() in _TAKEN or stem.lower() in others:
        stem += "_karel"
    return stem + ".py"


def _starter(exercise: Exercise) -> str:
    text = starter_for(exercise.path, exercise.stem)
    named = puzzle_named_in(text)
    if not named or named in (exercise.stem, f"{exercise.stem}.json"):
        return text
    # An author's starter, in another course's style, names the file where the teacher has it.
    here = json.dumps(f"{exercise.stem}.json", ensure_ascii=False)
    return re.sub(rf"""(?<=\()\s*(["']){re.escape(named)}\1""", lambda _: here, text)


def _add_sheet(files: Files, exercise: Exercise, warnings: list[Message]) -> str | None:
    """The sheet's path in the handout. One from outside the assignment's folder moves inside."""
    theme = exercise.puzzle.theme
    if theme in THEMES:
        return None
    name = PurePosixPath(theme.replace("\\", "/"))
    source = exercise.path.parent / name
    content = read_bytes(source) if source.is_file() else b""
    if not content.startswith(b"BM"):
        warnings.append(Message("handout.no_sheet", file=exercise.path, name=theme))
        return THEMES[0]
    if name.is_absolute() or ".." in name.parts or ":" in theme:
        name = PurePosixPath("sheets", f"{exercise.stem}-{name.name}")
    files[str(name)] = content
    return str(name)


def _readme(assignment: Assignment, programs: dict[str, str], wheel: str | None) -> str:
    name = assignment.name if assignment.folder else say("handout.course")
    parts = [f"# {_as_text(name)}", say("handout.how")]
    if wheel:
        parts += [
            say("handout.how_ci"),
            _commands(f"python -m pip install pytest {wheel}", "pytest"),
        ]
    for exercise, (program, file) in zip(assignment.exercises, programs.items(), strict=True):
        puzzle = exercise.puzzle
        title, task = (in_language(text, language()) for text in (puzzle.title, puzzle.task))
        worth = [say("handout.points", count=_shortest(exercise.points))]
        if bonus := (puzzle.challenge or {}).get("points"):
            worth.append(say("handout.bonus", points=_shortest(bonus)))
        if hidden := sum(puzzle.hidden):
            worth.append(say("handout.hidden", count=hidden))
        lesson = [f"karel lesson {_typed(file)}"] if puzzle.lesson else []
        parts += [f"## {_as_text(title or exercise.stem)}", _as_text(task)]
        parts += [_as_text(challenge_in_words(puzzle)), " ".join(worth)]
        parts.append(_commands(*lesson, f"karel run {_typed(program)}"))
    return "\n\n".join(filter(None, parts)) + "\n"


def _shortest(number: float) -> float:
    return int(number) if number == int(number) else number


def _as_text(text: str) -> str:
    """One line that Markdown shows as it is."""
    line = " ".join(re.sub(r"[\x00-\x1f\x7f-\x9f]", " ", text).split())
    return re.sub(r"[\\`*\[\]<>&#|~$]|(?<!\w)_|_(?!\w)|^[-+]", r"\\\g<0>", line)


def _commands(*lines: str) -> str:
    return "\n".join("    " + line for line in lines)


def _typed(name: str) -> str:
    return name if re.fullmatch(r"\w[\w./-]*", name) else f'"./{name}"'


def _add_ci(files: Files, programs: dict[str, str]) -> str:
    """Gives the wheel's path. The package is in no index, so the repository carries it."""
    name, content = _own_wheel()
    wheel = f".karel/{name}"
    puzzles = json.dumps(programs, ensure_ascii=False, indent=4)
    texts = {
        _TEST: _TEST_TEXT.format(comment=say("handout.test_comment"), puzzles=puzzles),
        "pytest.ini": f"[pytest]\npython_files = {_TEST}\naddopts = -v --tb=short\n",
        ".gitignore": "__pycache__/\n.pytest_cache/\n.venv/\n*.bak\n",
        ".github/workflows/karel.yml": _WORKFLOW_TEXT.format(wheel=wheel, language=language()),
    }
    files |= {path: text.encode() for path, text in texts.items()} | {wheel: content}
    return wheel


def _own_wheel() -> tuple[str, bytes]:
    """The running package, packed again without the model answers.

    It is made from the installed files, which a checkout and a wheel both have, so it needs no
    build tool and no network.
    """
    files: Files = {}
    for package in (LIBRARY, Path(karel_sim.__file__).parent, Path(karel_tools.__file__).parent):
        for path in sorted(package.rglob("*")):
            if path.is_file() and "__pycache__" not in path.parts and path.suffix != ".bak":
                files[path.relative_to(package.parent).as_posix()] = path.read_bytes()
    for path in sorted(FIRMWARE.glob("*.py")):
        files[f"karel_data/firmware/{path.name}"] = path.read_bytes()
    for path in sorted(CHAPTERS.glob("*.json")):
        data = without_hidden(json.loads(path.read_bytes()))
        files[f"karel_data/chapters/{path.name}"] = puzzle_text(data).encode()

    installed = metadata.distribution(_DISTRIBUTION)
    stem = f"{_DISTRIBUTION.replace('-', '_')}-{installed.version}"
    info = f"{stem}.dist-info/"
    for name in ("METADATA", "entry_points.txt", "licenses/LICENSE"):
        if text := installed.read_text(name):
            files[info + name] = text.encode()
    files[info + "WHEEL"] = (
        b"Wheel-Version: 1.0\nGenerator: karel\nRoot-Is-Purelib: true\nTag: py3-none-any\n"
    )
    record = [f"{name},sha256={_digest(data)},{len(data)}\n" for name, data in files.items()]
    files[info + "RECORD"] = "".join([*record, f"{info}RECORD,,\n"]).encode()
    return f"{stem}-py3-none-any.whl", zipped(files)


def _digest(content: bytes) -> str:
    return base64.urlsafe_b64encode(hashlib.sha256(content).digest()).decode().rstrip("=")
