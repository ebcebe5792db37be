"""Gathers the findings about a program's files into messages."""

import ast
from collections.abc import Iterator
from importlib.util import find_spec

from karel.engine.errors import InputError
from karel.engine.vocabulary import COMMANDS, SENSORS
from karel.messages import ENGLISH, Message
from karel_sim.check.board_python import HARDWARE_MODULES, VERSIONS, board_lacks
from karel_sim.check.main_rules import starting_faults
from karel_sim.check.missing import MissingParts
from karel_sim.check.program_file import (
    LIBRARY_NAMES,
    Finding,
    ProgramFile,
    program_files,
    puzzle_names,
)
from karel_sim.check.refused_syntax import encoding_findings, syntax_findings
from karel_sim.check.walking import imported_modules, is_caught
from karel_sim.diagnosis import explain_syntax, missing_brackets
from karel_sim.formats import load_named
from karel_sim.source import Program


def board_warnings(program: Program, version: int | None = None) -> list[Message]:
    """All that a board would refuse or do differently, as far as reading the files can tell."""
    found = _findings(program_files(program), True, version)
    return [finding.message(file.name) for file, finding in found]


def review(
    files: list[ProgramFile], as_saved: bool = True, version: int | None = None
) -> tuple[list[Message], list[Message]]:
    """The problems that keep a program from running on a board, and the warnings.

    `as_saved` includes how each file is encoded. `version` is CircuitPython's major one. Without
    it, what fails only on the older is a warning.
    """
    problems = [_unreadable(file, file.error) for file in files if file.error]
    warnings: list[Message] = []
    for file, finding in _findings(files, as_saved, version):
        (problems if finding.fatal else warnings).append(finding.message(file.name))
    return problems, warnings


def _findings(
    files: list[ProgramFile], as_saved: bool, version: int | None
) -> list[tuple[ProgramFile, Finding]]:
    """In the order of the files and their lines."""
    missing = MissingParts(files)
    found = [(files[0], finding) for finding in starting_faults(files[0])]
    older, newer = VERSIONS
    for file in files:
        in_file = [*syntax_findings(file, newer), *missing.findings(file, newer)]
        if (version or older) <= older:
            known = set(map(_identity, in_file))
            in_file += [
                Finding(each.line, Message("board_check.in_9", what=each.what), bool(version))
                for each in (*syntax_findings(file, older), *missing.findings(file, older))
                if _identity(each) not in known
            ]
        in_file += encoding_findings(file.program.path) if as_saved else []
        found += [(file, finding) for finding in in_file]
    distinct = {(files.index(file), *_identity(each)): (file, each) for file, each in found}
    return [distinct[key] for key in sorted(distinct)]


def _identity(finding: Finding) -> tuple[int, str]:
    return finding.line, finding.what.text(ENGLISH)


def _unreadable(source: ProgramFile, error: SyntaxError) -> Message:
    failure = explain_syntax(error, source.program.source)
    what = Message("board_check.with_hint", what=failure.message, hint=failure.hint)
    return Finding(failure.line or 1, what).message(source.name)


def unmet_needs(sources: list[ProgramFile]) -> Iterator[Message]:
    """Warnings only, since a board's drive may hold what this computer lacks."""
    for source in sources:
        for slip in missing_brackets(source.tree):
            yield Finding(slip.line, slip.what).message(source.name)
        for finding in (*_unknown_modules(source), *_commands_never_imported(source)):
            yield finding.message(source.name)
    for name in puzzle_names(sources).names:
        try:
            load_named(name, sources[0].folder)
        except InputError as error:
            yield Message("check.in_file", file=sources[0].name, what=error.message)


def _unknown_modules(source: ProgramFile) -> Iterator[Finding]:
    for node, caught in source.reached:
        if isinstance(node, ast.stmt) and not is_caught("ImportError", caught):
            for module in imported_modules(node):
                if not _can_be_found(module.partition(".")[0], source):
                    yield Finding(node.lineno, Message("teach.no_module", name=module))


def _can_be_found(name: str, source: ProgramFile) -> bool:
    # What a board lacks has a finding of its own.
    if name in (*LIBRARY_NAMES, *HARDWARE_MODULES, "__main__") or board_lacks(name):
        return True
    return source.is_own(name) or (source.folder / name).is_dir() or bool(find_spec(name))


def _commands_never_imported(source: ProgramFile) -> Iterator[Finding]:
    nodes = [node for node, _ in source.reached]
    if any(isinstance(node, ast.ImportFrom) for node in nodes):
        return
    defined = {node.name for node in nodes if isinstance(node, ast.FunctionDef)}
    wanted = {*COMMANDS, *SENSORS} - defined
    called = (node.func for node in nodes if isinstance(node, ast.Call))
    lines = [name.lineno for name in called if isinstance(name, ast.Name) and name.id in wanted]
    if lines:
        yield Finding(min(lines), Message("teach.import", text="from karel import *"))
