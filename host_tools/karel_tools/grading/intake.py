"""Sorts the files of a class, however they were packed, into one submission for each student."""

import unicodedata
import zipfile
from collections import Counter, defaultdict
from collections.abc import Callable, Container, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from pathlib import Path

from karel.engine.errors import InputError
from karel.messages import Message
from karel_tools.files.archives import (
    ZIP_FAULTS,
    Entry,
    Parts,
    distinct,
    file_entry,
    folder_entries,
    is_python,
    is_zip,
    listed,
    members_of,
    stem,
    zip_entries,
)
from karel_tools.grading import platforms
from karel_tools.grading.choosing import USUAL_NAMES, PuzzleIndex, Work
from karel_tools.grading.platforms import Label, Person, read_label

_PUZZLE_FOLDERS = ("chapters", "worlds", "puzzles")
_MOST_MODULES = 10

Groups = dict[str, list[Entry]]


@dataclass(slots=True)
class Submission:
    """`name` is the file's stem or the folder's name. `student` is the person's, made distinct.

    A student whom only the roster knows has `files` of None.
    """

    name: str
    person: Person
    files: list[Entry] | None
    late: bool = False
    notes: tuple[Message, ...] = ()
    student: str = ""


@dataclass
class Intake:
    """`is_autograder` says that one student's folder was given as such."""

    submissions: list[Submission] = field(default_factory=list)
    warnings: list[Message] = field(default_factory=list)
    is_autograder: bool = False


@contextmanager
def open_intake(
    source: Path,
    index: PuzzleIndex,
    *,
    is_assignment: bool = False,
    one_student: bool = False,
    skip: Callable[[str], bool] = lambda folder: False,
) -> Iterator[Intake]:
    """The submissions in a folder, a zip or one file, in order of name."""
    intake = Intake()
    with ExitStack() as stack:
        name = source.resolve().name if source.is_dir() else stem(source.name)
        if source.is_dir():
            entries = list(folder_entries(str(source), skip))
        elif not source.exists():
            raise InputError(Message("intake.missing", path=str(source)))
        elif is_python(source.name):
            entries = [file_entry(source)]
        else:
            entries = zip_entries(stack.enter_context(_open_zip(source)), intake.warnings.append)
        entries.sort(key=lambda entry: entry.parts)
        sorter = _Sorter(index, is_assignment, intake.warnings.append)
        uploader = platforms.autograder_student(source)
        if one_student or uploader is not None:
            intake.is_autograder = True
            intake.submissions = [_own_folder(uploader or name, entries)]
        else:
            intake.submissions = sorter.sort(name, entries, zipped=not source.is_dir())
        if sorter.ignored:
            files = ", ".join(sorter.ignored)
            intake.warnings.append(
                Message("intake.ignored", count=len(sorter.ignored), files=files)
            )
        if not intake.submissions:
            raise InputError(Message("intake.no_submissions", path=str(source)))
        put_in_order(intake.submissions)
        yield intake


def put_in_order(submissions: list[Submission]) -> None:
    """Also tells them apart: two students may share a name, and a file may have a folder's."""
    submissions.sort(key=lambda each: (alphabetical(each.name), each.person.id))
    namesakes = Counter(each.person.name for each in submissions)
    students = distinct(
        f"{who.name} ({who.id})" if who.id and namesakes[who.name] > 1 else who.name
        for who in (each.person for each in submissions)
    )
    names = distinct(each.name for each in submissions)
    for submission, name, student in zip(submissions, names, students, strict=True):
        submission.name, submission.student = name, student


def alphabetical(name: str) -> tuple[str, str]:
    letters = unicodedata.normalize("NFD", name.casefold())
    return "".join(letter for letter in letters if not unicodedata.combining(letter)), name


def _open_zip(source: Path) -> zipfile.ZipFile:
    try:
        return zipfile.ZipFile(source)
    except PermissionError:
        raise
    except ZIP_FAULTS as error:
        raise InputError(Message("intake.not_a_class", path=str(source))) from error


class _Sorter:
    """`ignored` gathers the names that are nobody's work."""

    def __init__(
        self, index: PuzzleIndex, is_assignment: bool, warn: Callable[[Message], None]
    ) -> None:
        self.ignored: list[str] = []
        self._index = index
        self._is_assignment = is_assignment
        self._warn = warn

    def sort(self, name: str, entries: list[Entry], zipped: bool) -> list[Submission]:
        groups = self._with_exports_opened(_by_top(entries))
        work = {top: group for top, group in groups.items() if _is_work(top, group)}
        if _is_file(groups.get(platforms.GRADESCOPE_METADATA, [])):
            return self._from_gradescope(groups)
        classes = {top: group for top, group in work.items() if _is_an_export(group)}
        if not classes and self._is_one_students(groups, work):
            return [_own_folder(name, entries)]
        if wrapper := _wrapper(work if zipped else groups, name, zipped):
            self.ignored += [top for top in groups if top != wrapper]
            return self.sort(wrapper, _inside(groups[wrapper]), zipped=False)
        self.ignored += [top for top in groups if top not in work]
        if self._is_assignment and work and all(map(self._is_puzzles_folder, work.items())):
            classes = work
        rest = {top: group for top, group in work.items() if top not in classes}
        return self._from_classes(classes) + self._from_students(rest)

    def _is_one_students(self, groups: Groups, work: Groups) -> bool:
        if platforms.WORK_MARKER in groups:
            return True
        loose = [group[0] for top, group in work.items() if _is_file(group) and is_python(top)]
        if not work or any(map(read_label, work)):
            return False
        if self._is_assignment:
            homes = [top for top, group in work.items() if self._is_puzzles_name(top, group)]
            if len(homes) == len(work) and not any(map(self._is_puzzles_folder, work.items())):
                return True
            if len(loose) == len(work) and len(homes) * 2 >= len(work):
                # Unless they are starters, left among a class's answers to the same puzzles.
                others = Work((each for each in loose if each.name not in homes), self._index)
                return (
                    others.answers()
                    .keys()
                    .isdisjoint(self._index.within(stem(top))[0] for top in homes)
                )
        is_small = 1 < len(loose) == len(work) <= _MOST_MODULES
        return is_small and Work(loose, self._index).is_one_program()

    def _is_puzzles_name(self, top: str, group: list[Entry]) -> bool:
        puzzle, rest = self._index.within(stem(top) if _is_file(group) else top)
        return bool(puzzle) and not rest

    def _is_puzzles_folder(self, item: tuple[str, list[Entry]]) -> bool:
        """As in hw1/ada.py and hw2/ada.py. One student's would be hw1/code.py or hw1/hw1.py."""
        top, group = item
        inner = _by_top(_inside(group))
        is_a_program = (
            is_python(name) and (stem(name) in USUAL_NAMES or self._is_puzzles_name(name, files))
            for name, files in inner.items()
        )
        return bool(inner) and self._is_puzzles_name(top, group) and not any(is_a_program)

    def _from_classes(self, classes: Groups) -> list[Submission]:
        """Several folders with a class in each: one for each puzzle, or for each section."""
        parts, namesakes = [], set[str]()
        for top, group in classes.items():
            found = self.sort(top, _inside(group), zipped=False)
            counts = Counter(each.person.name for each in found)
            namesakes.update(name for name, count in counts.items() if count > 1)
            for each in found:
                each.files = [file.moved(top, *file.parts) for file in each.files or ()]
            parts += found
        # Moodle numbers a student afresh in each assignment.
        renumbered = {
            each.person.name for each in parts if each.person.platform == platforms.MOODLE
        }
        are_puzzles = all(self._index.within(top)[0] for top in classes)
        return _merged(parts, renumbered - namesakes if are_puzzles else ())

    def _with_exports_opened(self, groups: Groups) -> Groups:
        """A platform's zip in the folder is a class, and not one student's work."""
        opened = {}
        for top, group in groups.items():
            if _is_file(group) and is_zip(top) and not read_label(top) and stem(top) not in groups:
                warnings: list[Message] = []
                inside = [
                    each.moved(stem(top), *each.parts)
                    for each in members_of(group[0], warnings.append)
                ]
                if _is_an_export(inside):
                    top, group = stem(top), sorted(inside, key=lambda entry: entry.parts)
                    for warning in warnings:
                        self._warn(warning)
            opened[top] = group
        return opened

    def _from_gradescope(self, groups: Groups) -> list[Submission]:
        submissions = []
        metadata = groups.pop(platforms.GRADESCOPE_METADATA)[0]
        for folder, people in platforms.gradescope_submitters(metadata).items():
            files = _files_inside(groups.pop(folder, []))
            together = Message("intake.together", names=", ".join(each.name for each in people))
            notes = (together,) if people[1:] else ()
            submissions += [Submission(each.name, each, files, notes=notes) for each in people]
        self.ignored += [top for top, group in groups.items() if not _is_work(top, group)]
        rest = {top: group for top, group in groups.items() if _is_work(top, group)}
        return submissions + self._from_students(rest)

    def _from_students(self, work: Groups) -> list[Submission]:
        labels, lookalikes = platforms.read_labels({top: group[0] for top, group in work.items()})
        if lookalikes:
            self._warn(Message("intake.lookalikes", files=listed(lookalikes, 3)))
        uploads: dict[Person, list[tuple[Label, list[Entry]]]] = defaultdict(list)
        submissions: list[Submission] = []
        single_files: list[Submission] = []
        for top, group in work.items():
            if top in labels:
                uploads[labels[top].person].append((labels[top], group))
            elif not _is_file(group):
                submissions.append(_own_folder(top, _files_inside(group)))
            elif is_zip(top):
                submissions.append(_own_folder(stem(top), group))
            elif not is_python(top):
                self.ignored.append(top)
            elif self._is_assignment:
                # ada_hw1.py and ada_hw2.py are both Ada's.
                name = self._index.within(stem(top))[1] or stem(top)
                single_files.append(Submission(name, Person(name), group))
            else:
                submissions.append(Submission(stem(top), Person(stem(top)), group))
        return [*submissions, *_merged(single_files), *map(_from_uploads, uploads.values())]


def _by_top(entries: Iterable[Entry]) -> Groups:
    groups: Groups = defaultdict(list)
    for entry in entries:
        groups[entry.parts[0]].append(entry)
    return dict(groups)


def _is_file(group: list[Entry]) -> bool:
    return len(group) == 1 and len(group[0].parts) == 1 and group[0].read is not None


def _inside(group: list[Entry]) -> list[Entry]:
    return [entry.moved(*entry.parts[1:]) for entry in group if entry.parts[1:]]


def _files_inside(group: list[Entry]) -> list[Entry]:
    return [entry for entry in _inside(group) if entry.read]


def _is_work(top: str, group: list[Entry]) -> bool:
    if _is_file(group):
        return is_python(top) or is_zip(top) or bool(read_label(top))
    return top not in _PUZZLE_FOLDERS or any(is_python(entry.name) for entry in group)


def _is_an_export(group: list[Entry]) -> bool:
    """Whether this folder holds what a platform gives for several students."""
    tops = {entry.parts[0]: entry for entry in _inside(group)}
    labels = platforms.read_labels(tops)[0].values()
    return len({label.person for label in labels}) > 1 and not read_label(group[0].parts[0])


def _wrapper(groups: Groups, outer_name: str, zipped: bool) -> str | None:
    """The one folder that zipping or unzipping puts around a whole class."""
    if len(groups) != 1:
        return None
    [(top, group)] = groups.items()
    inside = {entry.parts[0] for entry in _inside(group)}
    if not inside or read_label(top):
        return None
    is_a_class = zipped and len(inside if top == outer_name else [*filter(is_python, inside)]) > 2
    if inside & {"code.py", "main.py"} and not is_a_class:
        return None
    is_an_export = platforms.GRADESCOPE_METADATA in inside or any(map(read_label, inside))
    return top if top == outer_name or is_an_export or (zipped and len(inside) > 1) else None


def _own_folder(name: str, entries: list[Entry]) -> Submission:
    typed = platforms.browser_student(entries)
    person = Person(typed, aliases=(name,)) if typed else Person(name)
    return Submission(name, person, [entry for entry in entries if entry.read])


def _from_uploads(uploads: list[tuple[Label, list[Entry]]]) -> Submission:
    """One student's uploads, in which a later file replaces an earlier one of the same name."""
    files: dict[Parts, Entry] = {}
    notes, name, best = [], "", -1
    for label, group in sorted(uploads, key=lambda upload: upload[0].upload):
        top = group[0].parts[0]
        arrived = [group[0].moved(label.file or top)] if _is_file(group) else _files_inside(group)
        if any(file.parts in files for file in arrived):
            notes.append(Message("intake.resubmitted", file=top))
        files.update((file.parts, file) for file in arrived)
        rank = max(map(_likeness_to_a_program, arrived), default=0)
        if rank >= best:
            name, best = stem(top) if _is_file(group) else top, rank
    late = any(label.late for label, _ in uploads)
    return Submission(name, uploads[0][0].person, [*files.values()], late, (*notes,))


def _likeness_to_a_program(file: Entry) -> int:
    if is_python(file.name):
        return 3 if stem(file.name).partition("-")[0] in USUAL_NAMES else 2
    return int(is_zip(file.name))


def _merged(parts: list[Submission], by_name: Container[str] = ()) -> list[Submission]:
    """One submission for each person. For the names in `by_name`, the number does not count."""
    merged: dict[tuple[str, str], Submission] = {}
    for part in parts:
        who = part.person
        whole = merged.setdefault(
            (who.name.casefold(), "" if who.name in by_name else who.id), part
        )
        if whole is not part:
            whole.files = [*(whole.files or ()), *(part.files or ())]
            whole.late |= part.late
            whole.notes += part.notes
    return list(merged.values())
