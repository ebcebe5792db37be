"""The student's own files, compiled once for all the worlds of a run."""

import ast
import os
from collections.abc import Callable
from pathlib import Path
from types import CodeType, FrameType
from typing import NamedTuple

from karel_sim.source.program import Program, load_program
from karel_sim.source.rewriting import add_marks, end_at_idle_loops


class Place(NamedTuple):
    file: str
    line: int


class OwnCode:
    """`programs` holds the script and each module that it has imported, by file.

    `add_probes` sees each file's tree as the student wrote it, before the runner's own marks.
    """

    def __init__(
        self, script: Program, add_probes: Callable[[ast.Module, Path], ast.Module] | None = None
    ) -> None:
        self.script = script
        self.folder = os.path.dirname(script.file)
        self.programs = {script.file: script}
        # The runner's own call. The file that started it may be the student's too.
        self.beneath: FrameType | None = None
        self._add_probes = add_probes
        self._compiled: dict[str, CodeType] = {}

    def code(self, file: str) -> CodeType:
        if file not in self._compiled:
            self._compiled[file] = self._compile(self.program(file))
        return self._compiled[file]

    def program(self, file: str) -> Program:
        if file not in self.programs:
            self.programs[file] = load_program(Path(file))
        return self.programs[file]

    def places(self, frame: FrameType | None) -> list[Place]:
        """The student's own lines among the calls under way, innermost first."""
        found = []
        while frame and frame is not self.beneath:
            if frame.f_code.co_filename in self.programs:
                found.append(Place(frame.f_code.co_filename, _line_of(frame)))
            frame = frame.f_back
        return found

    def short_name(self, file: str) -> str | None:
        """How a message names a file: the script itself goes without saying."""
        if file == self.script.file:
            return None
        path, folder = Path(file), self.script.path.parent
        return path.relative_to(folder).as_posix() if folder in path.parents else path.name

    def _compile(self, program: Program) -> CodeType:
        tree = program.tree()
        if program is self.script:
            end_at_idle_loops(tree)
        if self._add_probes:
            tree = self._add_probes(tree, program.path)
        add_marks(tree, program.file)
        return program.compile(tree)


def _line_of(frame: FrameType) -> int:
    """The jump that closes a loop may have no line of its own."""
    lines = (line for start, _, line in frame.f_code.co_lines() if start <= frame.f_lasti and line)
    return frame.f_lineno or [frame.f_code.co_firstlineno, *lines][-1]
