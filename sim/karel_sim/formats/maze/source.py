"""The numbered lines of a maze file, its header, and the checks that every format shares."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from karel.engine.errors import InputError
from karel.messages import Message

MAX_CELLS = 2000
MAX_SQUARES = 2 * MAX_CELLS + 1

_HEADER = re.compile(r'[\s"]*(\d{1,18})(?:\s*([xX×*])\s*|[\s",;]+)(\d{1,18})[\s",;]*')
# Editors and web pages leave these behind, and nobody can see them.
_INVISIBLE = {"\ufeff": "", "\u200b": "", "\x1a": "", "\xa0": " ", "\u3000": " "}


class Line(NamedTuple):
    number: int
    text: str


class Header(NamedTuple):
    line: int
    rows: int
    columns: int


class Source:
    """`lines` has no blank line, no trailing space and no header."""

    def __init__(self, text: str, name: str) -> None:
        self.name = name
        for sign, replacement in _INVISIBLE.items():
            text = text.replace(sign, replacement)
        self.raw_lines = text.split("\n")
        numbered = enumerate(map(str.rstrip, self.raw_lines), 1)
        self.lines = [Line(number, line) for number, line in numbered if line]
        self.header = _read_header(self.lines[0]) if self.lines else None
        if self.header:
            self.refuse_if_too_large(self.header.rows, self.header.columns)
            del self.lines[0]
        if not self.lines:
            raise InputError(Message("maze_file.empty", file=name))

    def fault(self, line: int, code: str, **values: object) -> InputError:
        what = Message("maze_file." + code, **values)
        return InputError(Message("maze_file.at", file=self.name, line=line, what=what))

    def refuse_if_too_large(self, rows: int, columns: int, most: int = MAX_SQUARES) -> None:
        if max(rows, columns) > most:
            first = self.lines[0].number
            raise self.fault(first, "too_large", rows=rows, columns=columns, most=most)

    def refuse_strays(self, lines: Sequence[Line], allowed: str, code: str, **values: str) -> None:
        stray = re.compile(f"[^{re.escape(allowed)}]")
        for line in lines:
            if found := stray.search(line.text):
                sign = found.group()
                column = self.raw_lines[line.number - 1].find(sign) + 1
                raise self.fault(line.number, code, sign=shown(sign), column=column, **values)

    def even_width(self, lines: Sequence[Line]) -> int:
        """The length of every row. The odd one out is to blame, even when it comes first."""
        lengths = Counter(len(line.text) for line in lines)
        width = lengths.most_common(1)[0][0]
        if self.header and self.header.columns in lengths:
            width = self.header.columns
        for line in lines:
            if len(line.text) != width:
                raise self.fault(line.number, "ragged", found=len(line.text), wanted=width)
        return width

    def check_header(self, *sizes: tuple[int, int]) -> None:
        """The header, if there is one, must give one of these (rows, columns)."""
        if self.header and self.header[1:] not in sizes:
            line, said_rows, said_columns = self.header
            rows, columns = sizes[0]
            said = f"{said_rows} x {said_columns}"
            raise self.fault(line, "header", said=said, rows=rows, columns=columns)


def _read_header(line: Line) -> Header | None:
    found = _HEADER.fullmatch(line.text) if len(line.text) < 10_000 else None
    if not found or (not found[2] and {found[1], found[3]} <= {"0", "1"}):
        return None  # "1 0" is the first row of a narrow matrix.
    return Header(line.number, int(found[1]), int(found[3]))


def shown(sign: str) -> str:
    return f'"{sign}"' if sign.isprintable() else f"U+{ord(sign):04X}"


def without_margin(lines: Sequence[Line]) -> list[Line]:
    margin = min(len(line.text) - len(line.text.lstrip()) for line in lines)
    return [Line(line.number, line.text[margin:]) for line in lines]
