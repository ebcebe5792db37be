"""A handout as a repository that tests itself, with the Karel that it needs."""

import base64
import hashlib
import json
from importlib import metadata
from pathlib import Path

import karel_sim
import karel_tools
from karel.messages import language, say
from karel_sim.data import CHAPTERS, FIRMWARE, LIBRARY
from karel_sim.formats import for_pupils, puzzle_text
from karel_tools.files.zipping import zipped
from karel_tools.homework.assignments import Assignment
from karel_tools.homework.handout import Files, commands, handout_files, puzzle_path

_DISTRIBUTION = "karel-circuitpython"
_TEST = "test_homework.py"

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


def repository_files(assignment: Assignment) -> Files:
    """The package is in no index, so the repository carries it as a wheel."""
    name, content = _own_wheel()
    wheel = f".karel/{name}"
    how = commands(f"python -m pip install pytest {wheel}", "pytest")
    files = handout_files(assignment, f"{say('handout.how_ci')}\n\n{how}")
    programs = {each.program_name: puzzle_path(each) for each in assignment.exercises}
    puzzles = json.dumps(programs, ensure_ascii=False, indent=4)
    texts = {
        _TEST: _TEST_TEXT.format(comment=say("handout.test_comment"), puzzles=puzzles),
        "pytest.ini": f"[pytest]\npython_files = {_TEST}\naddopts = -v --tb=short\n",
        ".gitignore": "__pycache__/\n.pytest_cache/\n.venv/\n*.bak\n",
        ".github/workflows/karel.yml": _WORKFLOW_TEXT.format(wheel=wheel, language=language()),
    }
    return files | {path: text.encode() for path, text in texts.items()} | {wheel: content}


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
        data = for_pupils(json.loads(path.read_bytes()))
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
