"""Finds, among a student's files, the program that answers each puzzle."""

import math
import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from typing import NamedTuple

from karel.engine.errors import InputError
from karel.messages import Message
from karel_sim.files import decode
from karel_sim.formats import UNIT_NOTE
from karel_sim.tutor import puzzle_named_in
from karel_tools.course import chapter_of
from karel_tools.files.archives import Entry, Parts, Unpacked, is_python, listed, safe_name, stem
from karel_tools.grading.intake.platforms import TYPED_IN, typed_text
from karel_tools.grading.intake.puzzle_index import USUAL_NAMES, PuzzleIndex
from karel_tools.homework.saved_work import WORK_NOTE, PuzzleWork, SavedWork, read_work

_LIBRARY_FOLDERS = {"lib", "karel", "stanfordkarel", "site-packages"}
_NOT_A_PROGRAM = re.compile(r"test_.*|.*_test|conftest|setup|boot|__init__|stanfordkarel")
_STARTS_KAREL = re.compile(
    r"^[^#\n]*\b(?:(?<!\.)run|run_karel_program|execute_karel_task|load_state_file|def main)\s*\(",
    re.MULTILINE,
)
_IMPORT = re.compile(r"^[ \t]*(?:from[ \t]+([\w.]+)|import[ \t]+([\w., ]+))", re.MULTILINE)
# How browsers and Canvas number a later copy: "code (2)", "code-2". Drive's "code(2)" has no order.
_COPY_NUMBER = re.compile(r"(?<=.)(?: \((\d{1,9})\)|-(\d{1,9})|\(\d{1,9}\))$")
# Where a student may have put a program that cannot be read from there.
_DOCUMENT = re.compile(r"\.(docx?|odt|rtf|pdf|pages|ipynb|rar|7z|png|jpe?g|heic)$", re.IGNORECASE)

# By puzzle, what a zip from the browser app holds for it.
WorkFinder = Callable[[SavedWork], Mapping[str, PuzzleWork]]


class Candidate:
    """One program or module. `asks_for` is the puzzle's name as it is written there.

    One from the browser app was `written_in` a puzzle, and has the app's `record` of that.
    """

    def __init__(self, parts: Parts, data: bytes, attempt: int = 0) -> None:
        self.parts = parts
        self.data = data
        self.attempt = attempt
        self.written_in = ""
        self.record: PuzzleWork | None = None
        self.is_counted = False
        self.path = "/".join(parts)
        self.stem = stem(parts[-1])
        copy = _COPY_NUMBER.search(self.stem)
        self.original = self.stem[: copy.start()] if copy else self.stem
        self.copy = int(copy[1] or copy[2] or 0) if copy else 0
        self.is_own_work = not _NOT_A_PROGRAM.fullmatch(self.original.casefold())
        self.is_own_work &= _LIBRARY_FOLDERS.isdisjoint(parts[-3:-1])
        self.was_typed_in = parts[-1] in TYPED_IN
        self.text, self.fault = "", None
        try:
            self.text = decode(data, self.path)
        except InputError:
            self.fault = Message("intake.binary", file=self.path)
        if self.was_typed_in:
            self.text = typed_text(self.text)
            self.data = self.text.encode(errors="replace")
        if self.text.startswith(("{\\rtf", "%PDF")):
            self.text, self.fault = "", Message("intake.binary", file=self.path)
        elif not (self.fault or self.text.strip()):
            self.fault = Message("intake.empty", file=self.path)
        self.starts_karel = bool(_STARTS_KAREL.search(self.text))
        self.asks_for = puzzle_named_in(self.text)
        words = (re.findall(r"\w+", " ".join(found)) for found in _IMPORT.findall(self.text))
        self.imports = {word for line in words for word in line} - {self.original, "karel"}

    @property
    def file_name(self) -> str:
        """What it is run under."""
        return safe_name(self.stem + ".py")

    def ticked(self) -> "Candidate | None":
        """The program that earned its puzzle's tick in the app, if that was another."""
        texts = self.record.programs if self.record else []
        if not texts[1:]:
            return None
        earlier = Candidate(self.parts, texts[1].encode(errors="replace"))
        earlier.written_in = self.written_in
        return earlier


class _Rank(NamedTuple):
    """The highest wins. Files that tie on the first seven could each be the program."""

    own_work: bool
    starts_karel: bool
    not_imported: bool
    worked_on: bool
    attempt: int
    asks_for_puzzle: bool
    named_for_puzzle: bool
    usual_name: int
    shallow: int
    copy: int


@dataclass
class Answer:
    """A program, with the student's modules that it imports. Any of its `rivals` could be meant.

    So could the `less_likely`, which only their names put behind it.
    """

    program: Candidate
    modules: list[Candidate]
    notes: list[Message] = field(default_factory=list)
    rivals: list["Answer"] = field(default_factory=list)
    less_likely: list["Answer"] = field(default_factory=list)
    names_another: bool = False


class Work:
    """All that one student handed in. `unread` says why some of it may hold a further answer."""

    def __init__(
        self,
        entries: Iterable[Entry],
        index: PuzzleIndex,
        attempts: Mapping[Parts, int] | None = None,
        find_work: WorkFinder = lambda saved: {},
    ) -> None:
        unpacked = Unpacked(entries)
        self.notes = unpacked.problems
        self.unread = [each for each in self.notes if each.code != "intake.twice_in_zip"]
        self._files = unpacked.files
        self._index = index
        self._attempts = attempts or {}
        self._accounted_for = {parts for parts in self._files if parts[-1] == WORK_NOTE}
        self._candidates = [
            each for note in sorted(self._accounted_for) for each in self._saved(note, find_work)
        ]
        for parts, data in sorted(self._files.items()):
            if parts not in self._accounted_for and (is_python(parts[-1]) or parts[-1] in TYPED_IN):
                file = Candidate(parts, data, self._attempt(parts))
                self._candidates += [file] if file.starts_karel or not file.was_typed_in else []
        self._imported = {name for each in self._candidates for name in each.imports}

    def only_answer(self, wanted: str | None) -> Answer:
        """For a class that was set one puzzle. Raises InputError if there is no program."""
        found = self._candidates
        if wanted:
            name = stem(wanted).casefold()
            found = [
                each for each in found if name in (each.stem.casefold(), each.original.casefold())
            ]
        if found:
            answer = self._best(found, self._index.stems[0])
            self._note_documents({self._index.stems[0]: answer})
            return answer
        if self.notes:
            raise InputError(self.notes.pop())
        why = self.why_nothing_ran(wanted)
        self._accounted_for.update(self._files)
        raise InputError(why)

    def why_nothing_ran(self, wanted: str | None = None) -> Message:
        if others := self.other_files():
            return Message("intake.no_program", wanted=wanted or ".py", files=listed(others))
        return Message("intake.no_answers" if self._files else "intake.no_files")

    def answers(self) -> dict[str, Answer]:
        """By puzzle. A program that answers none of them gets a note."""
        by_puzzle = defaultdict(list)
        for each in self._candidates:
            if puzzle := self._puzzle_of(each):
                by_puzzle[puzzle].append(each)
        answers = {puzzle: self._best(found, puzzle) for puzzle, found in by_puzzle.items()}
        for answer in answers.values():
            program = answer.program
            asks_for = None if program.written_in else program.asks_for
            answer.names_another = bool(asks_for and not self._index.named(asks_for))
        for each in self._candidates:
            if not each.is_own_work or each.parts in self._accounted_for:
                continue
            if not (puzzle := self._puzzle_of(each)):
                code = "intake.other_puzzle" if each.asks_for else "intake.no_puzzle"
                self.notes.append(Message(code, file=each.path, name=each.asks_for))
                if not (chapter_of(each.asks_for or "-") or self._is_module(each)):
                    self.unread.append(self.notes[-1])
            elif self._index.is_starter(each.text, puzzle):
                continue
            else:
                values = {"file": answers[puzzle].program.path, "others": each.path}
                answers[puzzle].notes.append(Message("intake.chosen", **values))
            self._accounted_for.add(each.parts)
        self._note_documents(answers)
        return answers

    def other_files(self) -> list[str]:
        """Those that were neither run nor spoken of, nor came with the handout."""
        others = sorted(self._files.keys() - self._accounted_for)
        return ["/".join(parts) for parts in others if not self._is_handed_out(parts)]

    def is_one_program(self) -> bool:
        """Whether these files are a program and the modules that it needs."""
        programs = [each for each in self._candidates if not self._is_module(each)]
        return len(programs) == 1 < len(self._candidates)

    def files_for(self, program: Candidate, modules: list[Candidate]) -> dict[str, bytes]:
        """The program, and all beside or below it. The app's programs had nothing beside them."""
        home = program.parts[:-1]
        files = {} if program.written_in else dict(self._files)
        # Canvas turns a second helpers.py into helpers-1.py, and the program still imports helpers.
        files |= {(*each.parts[:-1], each.original + ".py"): each.data for each in modules}
        named = {
            "/".join(map(_name_to_run_under, parts[len(home) :])): data
            for parts, data in files.items()
            if parts[: len(home)] == home and parts[len(home) :] and parts != program.parts
        }
        named[program.file_name] = program.data
        # A zip can hold both a file and a folder of one name.
        return {
            path: data
            for path, data in named.items()
            if not any(path[: slash.start()] in named for slash in re.finditer("/", path))
        }

    def _saved(self, note: Parts, find_work: WorkFinder) -> list[Candidate]:
        """Each answers the puzzle that it was written in. Without the note, the programs say."""
        files = {"/".join(parts): data for parts, data in self._files.items()}
        found = []
        with suppress(InputError):
            saved = read_work(files, "/".join(note))
            self._accounted_for.update(tuple(each.file.split("/")) for each in saved.puzzles)
            for puzzle, record in find_work(saved).items():
                parts = (
                    tuple(record.file.split("/")) if record.file else (*note[:-1], puzzle + ".py")
                )
                text = record.programs[0].encode(errors="replace")
                file = Candidate(parts, text, self._attempt(note))
                file.written_in, file.record, file.is_counted = puzzle, record, saved.format > 1
                file.is_own_work = file.starts_karel = True
                found.append(file)
        return found

    def _attempt(self, parts: Parts) -> int:
        """A zip's is that of all that is in it."""
        return max(self._attempts.get(parts[: at + 1], 0) for at in range(len(parts)))

    def _note_documents(self, answers: Mapping[str, Answer]) -> None:
        """One that is called after a puzzle with a program of the student's own is about that,
        unless it came later than all the programs.
        """
        begun = [p for p, one in answers.items() if not self._index.is_starter(one.program.text, p)]
        documents = [
            parts
            for parts in sorted(self._files.keys() - self._accounted_for)
            if _may_hold_a_program(parts[-1], self._files[parts])
        ]
        last = max((one.program.attempt for one in answers.values()), default=math.inf)
        later = [parts for parts in documents if self._attempt(parts) > last]
        apart = [each for each in documents if self._index.within(stem(each[-1]))[0] not in begun]
        if found := later or apart:
            code = "intake.later_document" if later else "intake.not_programs"
            self.unread.append(Message(code, files=listed([*map("/".join, found)])))

    def _is_handed_out(self, parts: Parts) -> bool:
        if parts[-1] in (UNIT_NOTE, "README.md"):
            return (*parts[:-1], UNIT_NOTE) in self._files
        return parts[-1].endswith(".json") and stem(parts[-1]) in self._index.stems

    def _is_module(self, file: Candidate) -> bool:
        return file.original in self._imported and not file.starts_karel

    def _asked_for(self, file: Candidate) -> str | None:
        return file.written_in or (self._index.named(file.asks_for) if file.asks_for else None)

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

    def _best(self, found: list[Candidate], puzzle: str) -> Answer:
        tied, close = [], []
        if found[1:]:
            ranks = {each: self._rank(each, puzzle) for each in found}
            found = sorted(found, key=ranks.__getitem__, reverse=True)
            tied = [each for each in found[1:] if ranks[each][:7] == ranks[found[0]][:7]]
            close = [each for each in found[1:] if ranks[each][:5] == ranks[found[0]][:5]]
        program = found[0]
        earlier = [
            each
            for each in found[1:]
            if (each.starts_karel and each.attempt < program.attempt)
            or (each in tied and _is_earlier_copy(each, program, tied))
        ]
        answer = Answer(program, self._modules_of(program))
        answer.rivals = [
            Answer(each, self._modules_of(each)) for each in tied if each not in earlier
        ]
        answer.less_likely = [
            Answer(each, self._modules_of(each))
            for each in close
            if each not in tied and self._puzzle_of(each) == puzzle
        ]
        self._accounted_for.update(
            each.parts for each in (program, *answer.modules, *tied, *earlier)
        )
        if earlier:
            answer.notes.append(Message("intake.resubmitted", file=program.path))
        if program.path.lower().endswith(".txt"):
            answer.notes.append(Message("intake.text_extension", file=program.path))
        return answer

    def _rank(self, file: Candidate, puzzle: str) -> _Rank:
        name = file.original.casefold()
        texts = file.record.programs if file.record else [file.text]
        return _Rank(
            own_work=file.is_own_work,
            starts_karel=file.starts_karel,
            not_imported=file.original not in self._imported,
            worked_on=not all(self._index.is_starter(text, puzzle) for text in texts),
            attempt=file.attempt,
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


def _may_hold_a_program(name: str, data: bytes) -> bool:
    is_text = name.lower().endswith(".txt") or "." not in name
    return bool(_DOCUMENT.search(name)) or (is_text and b"def main" in data)


def _is_earlier_copy(file: Candidate, later: Candidate, others: list[Candidate]) -> bool:
    """lesson-1.py and lesson-2.py are two programs, unless there is a lesson.py too."""
    has_first = any(each.stem == file.original for each in others)
    is_a_copy = has_first or file.original in USUAL_NAMES or file.stem.endswith(")")
    is_same = (file.parts[:-1], file.original) == (later.parts[:-1], later.original)
    return is_a_copy and is_same and file.copy < later.copy


def _name_to_run_under(name: str) -> str:
    return safe_name(stem(name) + ".py" if is_python(name) else name)
