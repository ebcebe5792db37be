"""Which of the files on this computer go into the sandbox with a program."""

import re
from pathlib import Path

from karel_sim.check import program_files
from karel_sim.files import read_bytes
from karel_sim.source import Program

_A_PROGRAM = re.compile(rb"^def main\b|\brun\(main\b|\brun_karel_program\(", re.MULTILINE)
_A_TEST = re.compile(r"(^|/)(test_[^/]*|[^/]*_test|conftest)\.py$")


def imported_modules(program: Program) -> dict[str, bytes]:
    """Those beside it that it imports, by relative path. A link may lead to anyone's file."""
    return {
        each.name: each.program.source.encode()
        for each in program_files(program)[1:]
        if _lies_in(each.program.path, each.folder)
    }


def helper_modules(program: Program) -> dict[str, bytes]:
    """Without programs and tests, since its folder may hold a classmate's or the teacher's."""
    return {
        name: text
        for name, text in imported_modules(program).items()
        if not (_A_PROGRAM.search(text) or _A_TEST.search(name))
    }


def files_in(folder: Path) -> dict[str, bytes]:
    """All but those under a name that begins with a dot."""
    paths = {path.relative_to(folder).as_posix(): path for path in folder.rglob("*")}
    return {
        name: read_bytes(path)
        for name, path in paths.items()
        if path.is_file() and "/." not in f"/{name}" and _lies_in(path, folder)
    }


def _lies_in(path: Path, folder: Path) -> bool:
    return path.resolve() == folder.resolve() / path.relative_to(folder)
