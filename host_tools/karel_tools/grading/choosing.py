"""Finds, among a student's files, the program that answers each puzzle."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from karel.engine.errors import InputError
from karel.messages import Message
from karel_sim.files import decode
from karel_sim.tutor import puzzle_named_in
from karel_tools.course import chapter_of
from karel_tools.files.archives import Entry, Parts, Unpacked, is_python, listed, safe_name, stem
from karel_tools.grading.platforms import WORK_MARKER
from karel_tools.homework.assignments import Assignment

USUAL_NAMES = ("main", "code")

_LIBRARY_FOLDERS = {"lib", "karel", "stanfordkarel", "site-packages"}
_NOT_A_PROGRAM = re.compile(r"test_.*|.*_test|conftest|setup|boot|__init__|stanfordkarel")
_STARTS_KAREL = re.compile(
    r"^[^#\n]*\b(?:(?<!\.)run|run_karel_program|execute_karel_task|load_state_file|def main)\s*\(",
    re.MULTILINE,
)
_IMPORT = re.compile(r"^[ \t]*(?:from[ \t]+([\w.]+)|import[ \t]+([\w., ]+))", re.MULTILINE)
# How browsers, file managers and Canvas number a later copy: "code (2)", "code-2".
_COPY_NUMBER = re.compile(r"(?<=.)(?: ?\((\d{1,9})\)|-(\d{1,9}))$")
_WORD = re.compile(r"\d+|[^\W\d_]+")
_LONGEST_NAME = 12
_EMPTY_STARTER = "def main():\n    pass"


class PuzzleIndex:
    """Tells which of the puzzles, by its file's stem, a name stands for."""

    def __init__(self, stems: Iterable[str], starters: Mapping[str, str] | None = None) -> None:
        self.stems = list(stems)
        self._starters = starters or {}
        self._by_stem = {each.casefold(): each for each in self.stems}
        self._by_spelling: dict[str, set[str]] = defaultdict(set)
        self._by_number: dict[str, str] = {}
        for each in self.stems:
            spellings = [each]
            if (chapter := chapter_of(each)) and chapter.stem == each:
                self._by_number[chapter.number] = each
                self._by_number[f"{chapter.number}_{chapter.slug}"] = each
                short = f"ch{chapter.number}"
                spellings += [short, f"chapter{chapter.number}", chapter.slug, short + chapter.slug]
            for spelling in spellings:
                self._by_spelling[_spelling(_WORD.findall(spelling))].add(each)

    @classmethod
    def of(cls, assignment: Assignment) -> "PuzzleIndex":
        starters = {each.stem: each.puzzle.starter for each in assignment.exercises}
        return cls(starters, starters)

    def is_starter(self, text: str, puzzle: str) -> bool:
        """Whether a program is still as it was handed out."""
        starter = self._starters.get(puzzle, "").strip() or _EMPTY_STARTER
        return _statements(text) == _statements(starter)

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
        words = list(_WORD.finditer(name))
        found = [
            (first, last, puzzle)
            for first in range(len(words))
            for last in range(first, min(first + _LONGEST_NAME, len(words)))
            for puzzle in self._by_spelling.get(
                _spelling(w[0] for w in words[first : last + 1]), ()
            )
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


def _statements(program: str) -> list[str]:
    """Without the comments, imports and run(), which a handout adds or changes."""
    lines = (line.partition("#")[0].rstrip() for line in program.splitlines())
    return [line for line in lines if line and not line.startswith(("from ", "run("))]


def _spelling(words: Iterable[str]) -> str:
    """The same for "HW-01" and "hw1", and not for "hw1-1" and "hw11"."""
    folded = (unicodedata.normalize("NFKC", word).casefold() for word in words)
    return "".join(f"<{word.lstrip('0')}>" if word.isdigit() else word for word in folded)


class Candidate:
    """One Python file. `asks_for` is the puzzle's name as it is written there."""

    def __init__(self, parts: Parts, data: bytes) -> None:
        self.parts = parts
        self.path = "/".join(parts)
        self.stem = stem(parts[-1])
        copy = _COPY_NUMBER.search(self.stem)
        self.original = self.stem[: copy.start()] if copy else self.stem
        self.copy = int(copy[1] or copy[2]) if copy else 0
        self.is_own_work = not _NOT_A_PROGRAM.fullmatch(self.original.casefold())
        self.is_own_work &= _LIBRARY_FOLDERS.isdisjoint(parts[-3:-1])
        self.text, self.fault = "", None
        try:
            self.text = decode(data, self.path)
        except InputError:
            self.fault = Message("intake.binary", file=self.path)
        if self.text.startswith(("{\\rtf", "%PDF")):
            self.text, self.fault = "", Message("intake.binary", file=self.path)
        elif not (self.fault or self.text.strip()):
            self.fault = Message("intake.empty", file=self.path)
        self.starts_karel = bool(_STARTS_KAREL.search(self.text))
        self.asks_for = puzzle_named_in(self.text)
        words = (re.findall(r"\w+", " ".join(found)) for found in _IMPORT.findall(self.text))
        self.imports = {word for line in words for word in line} - {self.original, "karel"}


class _Rank(NamedTuple):
    """The highest wins. Files that tie on the first six could each be the program."""

    own_work: bool
    starts_karel: bool
    not_imported: bool
    worked_on: bool
    asks_for_puzzle: bool
    named_for_puzzle: bool
    usual_name: int
    shallow: int
    copy: int


@dataclass
class Answer:
    """A program, with the student's modules that it imports."""

    program: Candidate
    modules: list[Candidate]
    notes: list[Message] = field(default_factory=list)


class Work:
    """All that one student handed in."""

    def __init__(self, entries: Iterable[Entry], index: PuzzleIndex) -> None:
        unpacked = Unpacked(entries)
        self.notes = unpacked.problems
        self._files = unpacked.files
        self._index = index
        self._candidates = [
            Candidate(parts, data)
            for parts, data in sorted(self._files.items())
            if is_python(parts[-1])
        ]
        self._imported = {name for each in self._candidates for name in each.imports}
        self._accounted_for: set[Parts] = set()

    def only_answer(self, wanted: str | None) -> Answer:
        """For a class that was set one puzzle. Raises InputError if there is no program."""
        found = self._candidates
        if wanted:
            name = stem(wanted).casefold()
            found = [
                each for each in found if name in (each.stem.casefold(), each.original.casefold())
            ]
        if found:
            return self._best(found, self._index.stems[0], "intake.chosen")
        if self.notes:
            raise InputError(self.notes.pop())
        if not self._files:
            raise InputError(Message("intake.no_files"))
        files = listed(self.other_files())
        self._accounted_for.update(self._files)
        raise InputError(Message("intake.no_program", wanted=wanted or ".py", files=files))

    def answers(self) -> dict[str, Answer]:
        """By puzzle. A program that answers none of them gets a note."""
        by_puzzle = defaultdict(list)
        for each in self._candidates:
            if puzzle := self._puzzle_of(each):
                by_puzzle[puzzle].append(each)
        answers = {
            puzzle: self._best(found, puzzle, "intake.chosen_for_puzzle")
            for puzzle, found in by_puzzle.items()
        }
        for each in self._candidates:
            if not each.is_own_work or each.parts in self._accounted_for:
                continue
            if not (puzzle := self._puzzle_of(each)):
                code = "intake.other_puzzle" if each.asks_for else "intake.no_puzzle"
                self.notes.append(Message(code, file=each.path, name=each.asks_for))
            elif self._index.is_starter(each.text, puzzle):
                continue
            else:
                answer = answers[puzzle]
                values = {"file": answer.program.path, "others": each.path}
                answer.notes.append(Message("intake.chosen_for_puzzle", **values))
            self._accounted_for.add(each.parts)
        return answers

    def other_files(self) -> list[str]:
        """Those that were neither run nor spoken of."""
        rest = sorted(self._files.keys() - self._accounted_for)
        return ["/".join(parts) for parts in rest if parts[-1] != WORK_MARKER]

    def is_one_program(self) -> bool:
        """Whether these files are a program and the modules that it needs."""
        programs = [each for each in self._candidates if not self._is_module(each)]
        return len(programs) == 1 < len(self._candidates)

    def write(self, answer: Answer, folder: Path) -> Path:
        """The program's path, once it and all beside or below it are in the folder."""
        *parents, name = answer.program.parts
        files = dict(self._files)
        # Canvas turns a second helpers.py into helpers-1.py, and the program still imports helpers.
        for module in answer.modules:
            files[(*module.parts[:-1], module.original + ".py")] = self._files[module.parts]
        for parts, data in files.items():
            if parts != answer.program.parts and list(parts[: len(parents)]) == parents:
                path = folder.joinpath(*map(_name_to_run_under, parts[len(parents) :]))
                # A zip can hold both a file and a folder of one name.
                with suppress(OSError):
                    path.parent.mkdir(parents=True, exist_ok=True)
                    path.write_bytes(data)
        program = folder / _name_to_run_under(name)
        program.write_bytes(self._files[answer.program.parts])
        return program

    def _is_module(self, file: Candidate) -> bool:
        return file.original in self._imported and not file.starts_karel

    def _asked_for(self, file: Candidate) -> str | None:
        return self._index.named(file.asks_for) if file.asks_for else None

    def _named_for(self, file: Candidate) -> str | None:
        names = [file.stem, *map(stem, reversed(file.parts[:-1]))]
        return next(filter(None, (self._index.within(name)[0] for name in names)), None)

    def _puzzle_of(self, file: Candidate) -> str | None:
        if puzzle := self._asked_for(file):
            return puzzle if file.is_own_work or file.starts_karel else None
        # A name that is no puzzle's may be a slip. A chapter's is not.
        if not file.is_own_work or self._is_module(file) or chapter_of(file.asks_for or "-"):
            return None
        can_only_be_one = len(self._index.stems) == 1 and not file.asks_for
        return self._named_for(file) or (self._index.stems[0] if can_only_be_one else None)

    def _best(self, found: list[Candidate], puzzle: str, doubt: str) -> Answer:
        rivals = []
        if found[1:]:
            ranks = {each: self._rank(each, puzzle) for each in found}
            found = sorted(found, key=ranks.__getitem__, reverse=True)
            rivals = [each for each in found[1:] if ranks[each][:6] == ranks[found[0]][:6]]
        program = found[0]
        answer = Answer(program, self._modules_of(program))
        self._accounted_for.update(each.parts for each in (program, *answer.modules, *rivals))
        if all(_is_first_copy(each, program) for each in rivals) and rivals:
            answer.notes.append(Message("intake.resubmitted", file=program.path))
        elif rivals:
            others = listed([each.path for each in rivals])
            answer.notes.append(Message(doubt, file=program.path, others=others))
        if program.path.lower().endswith(".txt"):
            answer.notes.append(Message("intake.text_extension", file=program.path))
        return answer

    def _rank(self, file: Candidate, puzzle: str) -> _Rank:
        name = file.original.casefold()
        return _Rank(
            own_work=file.is_own_work,
            starts_karel=file.starts_karel,
            not_imported=file.original not in self._imported,
            worked_on=not self._index.is_starter(file.text, puzzle),
            asks_for_puzzle=self._asked_for(file) == puzzle,
            named_for_puzzle=self._named_for(file) == puzzle,
            usual_name=USUAL_NAMES.index(name) + 1 if name in USUAL_NAMES else 0,
            shallow=-len(file.parts),
            copy=file.copy,
        )

    def _modules_of(self, program: Candidate) -> list[Candidate]:
        """Of several copies of a module, the latest."""
        depth = len(program.parts) - 1
        beside = [each for each in self._candidates if each.parts[:depth] == program.parts[:-1]]
        latest = {each.original: each for each in sorted(beside, key=lambda each: each.copy)}
        files = [program]
        for file in files:
            needed = (latest[name] for name in sorted(file.imports & latest.keys()))
            files += [each for each in needed if each not in files and each.is_own_work]
        return files[1:]


def _is_first_copy(file: Candidate, later: Candidate) -> bool:
    """lesson-1.py and lesson-2.py are two programs, but code.py and code-1.py are one."""
    is_a_copy = not file.copy or file.original in USUAL_NAMES
    return is_a_copy and file.original == later.original and file.copy < later.copy


def _name_to_run_under(name: str) -> str:
    return safe_name(stem(name) + ".py" if is_python(name) else name)
