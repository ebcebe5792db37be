"""Tells which of the puzzles a name stands for, and whether a program is still its starter."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Mapping

from karel_tools.course import chapter_of
from karel_tools.grading.names import LETTERS_OR_DIGITS, spelling
from karel_tools.homework.assignments import Assignment

USUAL_NAMES = ("main", "code")

_LONGEST_NAME = 12
_EMPTY_STARTER = "def main():\n    pass"


class PuzzleIndex:
    """A puzzle is known by its file's stem."""

    def __init__(self, stems: Iterable[str], starters: Mapping[str, str] | None = None) -> None:
        self.stems = list(stems)
        self._starters = starters or {}
        self._by_stem = {each.casefold(): each for each in self.stems}
        self._by_spelling: dict[str, set[str]] = defaultdict(set)
        self._by_number: dict[str, str] = {}
        for each in self.stems:
            names = [each]
            if (chapter := chapter_of(each)) and chapter.stem == each:
                self._by_number[chapter.number] = each
                self._by_number[f"{chapter.number}_{chapter.slug}"] = each
                short = f"ch{chapter.number}"
                names += [short, f"chapter{chapter.number}", chapter.slug, short + chapter.slug]
            for name in names:
                self._by_spelling[spelling(name)].add(each)

    @classmethod
    def of(cls, assignment: Assignment) -> "PuzzleIndex":
        starters = {each.stem: each.puzzle.starter for each in assignment.exercises}
        return cls(starters, starters)

    def starter(self, puzzle: str) -> str:
        return self._starters.get(puzzle, "").strip() or _EMPTY_STARTER

    def is_starter(self, text: str, puzzle: str) -> bool:
        """Whether a program is still as it was handed out, earlier functions and all."""
        starter = statements(self.starter(puzzle))
        words = set(re.findall(r"\w+", "\n".join(starter)))
        kept, is_brought_along = [], False
        for line in statements(text):
            if not line[0].isspace():
                defined = re.match(r"def (\w+)", line)
                is_brought_along = bool(defined and defined[1] not in words)
            if not is_brought_along:
                kept.append(line)
        return kept == starter

    def named(self, name: str) -> str | None:
        """For what a program asks for: a stem, a path, or a chapter's number."""
        last = unicodedata.normalize("NFC", re.split(r"[/\\]", name)[-1]).casefold()
        tried = [last, re.sub(r"\.\w+$", "", last)]
        found = next((self._by_stem[each] for each in tried if each in self._by_stem), None)
        return found or self._by_number.get(re.sub(r"^(karel_)?(ch)?0*", "", tried[1]))

    def within(self, name: str) -> tuple[str | None, str]:
        """The puzzle in a name such as "ada_HW-01", and what is left of the name."""
        if name.casefold() in self._by_stem:
            return self._by_stem[name.casefold()], ""
        name = re.sub(r" ?\(\d+\)$", "", name)
        words = list(LETTERS_OR_DIGITS.finditer(name))
        spelt = [spelling(word[0]) for word in words]
        found = [
            (first, last, puzzle)
            for first in range(len(words))
            for last in range(first, min(first + _LONGEST_NAME, len(words)))
            for puzzle in self._by_spelling.get("".join(spelt[first : last + 1]), ())
        ]
        if not found:
            return None, name
        first, last, puzzle = max(found, key=lambda each: each[1] - each[0])
        is_part = [
            first <= start and end <= last and (start, end) != (first, last)
            for start, end, _ in found
        ]
        if any(each[2] != puzzle and not part for each, part in zip(found, is_part, strict=True)):
            return None, name
        return puzzle, (name[: words[first].start()] + name[words[last].end() :]).strip(" _-.")

    def is_name(self, name: str) -> bool:
        """Whether it is a puzzle's name, and no more."""
        puzzle, rest = self.within(name)
        return bool(puzzle) and not rest


def statements(program: str) -> list[str]:
    """Without the comments, imports and run(), which a handout adds or changes.

    It is read as text, since a starter to be mended need not parse.
    """
    lines = (line.partition("#")[0].rstrip().expandtabs(4) for line in program.splitlines())
    return [line for line in lines if line and not line.startswith(("from ", "run("))]
