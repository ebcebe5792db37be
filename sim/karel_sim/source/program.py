"""A student's program: its text, however it was saved, and its syntax tree."""

import ast
import os
import warnings
from pathlib import Path
from types import CodeType
from typing import Any, NamedTuple

from karel.engine.errors import InputError
from karel.messages import Message
from karel_sim.files import read_text


class Program(NamedTuple):
    location: str | Path
    source: str

    @property
    def file(self) -> str:
        return os.fspath(self.location)

    @property
    def path(self) -> Path:
        return Path(self.location)

    def parse(self) -> ast.Module:
        """A new tree each time. Raises SyntaxError for all that Python will not compile."""
        tree = self.tree()
        # A stray `return` or `break` is only found at this stage.
        self.compile(tree)
        return tree

    def tree(self) -> ast.Module:
        tree: ast.Module = self._compile(self.source, ast.PyCF_ONLY_AST)
        return tree

    def compile(self, tree: ast.Module) -> CodeType:
        code: CodeType = self._compile(tree, 0)
        return code

    def _compile(self, source: str | ast.Module, flags: int) -> Any:
        try:
            with warnings.catch_warnings(action="ignore"):
                return compile(source, self.file, "exec", flags, dont_inherit=True)
        except (RecursionError, MemoryError):
            raise SyntaxError("too deeply nested", (self.file, None, None, "")) from None


def load_program(path: Path) -> Program:
    """Raises InputError if the file is missing, is not text or is a puzzle."""
    source = read_text(path)
    if path.suffix.lower() in (".json", ".w", ".kwld"):
        raise InputError(Message("file.puzzle_for_program", file=path))
    return Program(path.absolute(), source)
