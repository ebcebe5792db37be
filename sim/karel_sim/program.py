"""A student's program: its text, however it was saved, and its syntax tree."""

import ast
import codecs
import re
import warnings
from pathlib import Path
from typing import NamedTuple

from karel_sim.files import decode, read_bytes

_CODING_LINE = re.compile(rb"(?:[^\n]*\n)??[ \t]*#[^\n]*?coding[:=][ \t]*([-\w.]+)")


class Program(NamedTuple):
    path: Path
    source: str

    def parse(self) -> ast.Module:
        """A new tree each time. Raises SyntaxError for all that Python will not compile."""
        try:
            with warnings.catch_warnings(action="ignore"):
                tree = ast.parse(self.source, str(self.path))
                # A stray `return` or `break` is only found at this stage.
                compile(tree, str(self.path), "exec", dont_inherit=True)
        except (RecursionError, MemoryError):
            raise SyntaxError("too deeply nested", (str(self.path), 1, 1, "")) from None
        return tree


def load_program(path: Path) -> Program:
    """Raises InputError if the file is missing or is not text."""
    data = read_bytes(path)
    return Program(path.absolute(), decode(data, str(path), _declared_encoding(data)))


def _declared_encoding(data: bytes) -> str | None:
    """An editor that saves as UTF-8 leaves an older `coding:` line standing, so UTF-8 wins."""
    declared = _CODING_LINE.match(data)
    if not declared or _reads_as(data, "utf-8"):
        return None
    name = declared[1].decode()
    return codecs.lookup(name).name if _reads_as(data, name) else None


def _reads_as(data: bytes, encoding: str) -> bool:
    try:
        data.decode(encoding)
    except (UnicodeError, LookupError):
        return False
    return True
