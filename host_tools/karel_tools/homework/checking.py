"""Checks each file as what it is: a program or a puzzle."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from karel.engine.errors import InputError
from karel.messages import Message
from karel_sim.check import (
    can_recurse,
    check_puzzle,
    default_stack,
    program_files,
    review,
    sheet_problems,
    unmet_needs,
)
from karel_sim.files import read_bytes
from karel_sim.formats import (
    default_world,
    load_named,
    look_for_puzzle,
    puzzle_files_among,
    read_puzzle_file,
    unused_lines,
)
from karel_sim.run import message_from
from karel_sim.sandbox import run_unasked
from karel_sim.source import Program, load_program
from karel_sim.tutor import puzzle_named_in


class FileReport(NamedTuple):
    """`unreadable` says why the file could not be checked at all."""

    path: Path
    problems: Sequence[Message] = ()
    warnings: Sequence[Message] = ()
    unreadable: Message | None = None


def check_files(paths: Iterable[Path], version: int | None = None) -> Iterator[FileReport]:
    for path in paths:
        if not path.is_dir():
            yield _check(path if path.exists() else look_for_puzzle(str(path)) or path, version)
        elif inside := _checked_in(path):
            yield from (_check(each, version) for each in inside)
        else:
            yield FileReport(path, unreadable=Message("check.empty_folder", file=path))


def _checked_in(folder: Path) -> list[Path]:
    names = [path.name for path in folder.iterdir()]
    programs = [name for name in names if name.lower().endswith(".py") and name[0] != "."]
    paths = sorted(folder / name for name in (*programs, *puzzle_files_among(names)))
    return [path for path in paths if path.suffix.lower() != ".txt" or _is_a_puzzle(path)]


def _is_a_puzzle(path: Path) -> bool:
    try:  # Most text files are not mazes.
        return bool(read_puzzle_file(path))
    except InputError:
        return False


def _check(path: Path, version: int | None) -> FileReport:
    try:
        read_bytes(path)
    except InputError as error:
        if not path.is_file() or error.message.code == "file.unreadable":
            return FileReport(path, unreadable=error.message)
    try:
        if ".py" in (suffix.lower() for suffix in path.suffixes):
            program = load_program(path)
            files = program_files(program)
            problems, warnings = review(files, version=version)
            warnings += unmet_needs(files)
            warnings += recursion_warnings(program, default_stack(version or 10))
            return FileReport(path, problems, warnings)
        data = read_puzzle_file(path)
        problems, warnings = check_puzzle(data, str(path))
        return FileReport(
            path, problems or sheet_problems(data.get("theme"), path), warnings + unused_lines(path)
        )
    except InputError as error:
        return FileReport(path, error.problems)


def recursion_warnings(program: Program, stack_bytes: int) -> list[Message]:
    """Only a run can show these. A program is run, sealed, if it can recurse."""
    if not can_recurse(program):
        return []
    name = puzzle_named_in(program.source)
    try:  # The sandbox has no puzzle but this one, or one that the program makes.
        puzzle = load_named(name, program.path.parent) if name else default_world(program)[0]
        result = run_unasked(program, puzzle, stack_bytes=stack_bytes, seed=0)
    except InputError:
        return []
    findings = result.findings if result else {}
    return [message_from(each) for each in findings.get("stack") or ()]
