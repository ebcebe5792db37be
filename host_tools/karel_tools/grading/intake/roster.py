"""Sorts the files of a class into one submission for each student."""

import os
import unicodedata
import zipfile
from collections import defaultdict
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from pathlib import Path

from karel.engine.errors import InputError
from karel.messages import Message
from karel_tools.grading.intake import names
from karel_tools.grading.intake.entries import (
    ZIP_FAULTS,
    Entry,
    file_entry,
    folder_entries,
    zip_entries,
)
from karel_tools.grading.intake.platforms import Label, is_a_coincidence, read_label
from karel_tools.grading.output_folder import holds_reports

_PUZZLE_FOLDERS = ("chapters", "worlds")
_LISTED = 5


@dataclass(slots=True)
class Submission:
    """`name` is the file's stem or the folder's name; `student` drops a platform's additions."""

    name: str
    student: str
    files: list[Entry]
    student_id: str = ""
    late: bool = False
    notes: tuple[Message, ...] = ()


@dataclass
class Roster:
    submissions: list[Submission] = field(default_factory=list)
    warnings: list[Message] = field(default_factory=list)


@contextmanager
def open_roster(source: Path, output: Path | None = None) -> Iterator[Roster]:
    """The submissions in a folder, a zip or one file, in order of name."""
    roster = Roster()
    with ExitStack() as stack:
        if source.is_dir():
            entries = list(folder_entries(str(source), lambda path: _is_output(path, output)))
            entries = _unwrapped(entries, source.resolve().name, zipped=False)
        elif not source.exists():
            raise InputError(Message("grade.missing", path=str(source)))
        elif names.is_python(source.name):
            entries = [file_entry(source)]
        else:
            entries = zip_entries(stack.enter_context(_open_zip(source)), roster.warnings.append)
            entries = _unwrapped(entries, source.stem, zipped=True)
        _enrol(roster, sorted(entries, key=lambda entry: entry.parts))
        if not roster.submissions:
            raise InputError(Message("grade.no_submissions", path=str(source)))
        yield roster


def _is_output(path: str, output: Path | None) -> bool:
    if (
        output
        and os.path.basename(path) == output.name
        and Path(path).resolve() == output.resolve()
    ):
        return True
    return holds_reports(path)


def _open_zip(source: Path) -> zipfile.ZipFile:
    try:
        return zipfile.ZipFile(source)
    except PermissionError:
        raise
    except ZIP_FAULTS as error:
        raise InputError(Message("grade.not_a_class", path=str(source))) from error


def _unwrapped(entries: list[Entry], outer_name: str, zipped: bool) -> list[Entry]:
    """Without the one folder that zipping or unzipping puts around a whole class."""
    tops = {entry.parts[0] for entry in entries if not (zipped and _is_a_note(entry))}
    inner = [entry.moved(*entry.parts[1:]) for entry in entries if len(entry.parts) > 1]
    if len(tops) != 1 or not inner or read_label(top := tops.pop()):
        return entries
    inside = {entry.parts[0] for entry in inner}
    is_a_class = (
        zipped and len(inside if top == outer_name else [*filter(names.is_python, inside)]) > 2
    )
    if inside & {"code.py", "main.py"} and not is_a_class:
        return entries
    if top == outer_name or any(map(read_label, inside)) or (zipped and len(inside) > 1):
        return _unwrapped(inner, top, zipped=False)
    return entries


def _is_a_note(entry: Entry) -> bool:
    is_work = names.is_python(entry.name) or names.is_zip(entry.name) or read_label(entry.name)
    return _is_file([entry]) and not is_work


def _enrol(roster: Roster, entries: list[Entry]) -> None:
    by_top: dict[str, list[Entry]] = defaultdict(list)
    for entry in entries:
        by_top[entry.parts[0]].append(entry)
    labelled: dict[tuple[str, str], list[tuple[Label, list[Entry]]]] = defaultdict(list)
    for top, group in by_top.items():
        if label := read_label(top):
            labelled[label.student, label.student_id].append((label, group))
    labelled = {
        student: uploads
        for student, uploads in labelled.items()
        if not is_a_coincidence([label for label, _ in uploads], len(labelled) == 1)
    }
    for uploads in labelled.values():
        for _, group in uploads:
            del by_top[group[0].parts[0]]
    ignored = []
    for top, group in by_top.items():
        if submission := _plain_submission(top, group):
            roster.submissions.append(submission)
        else:
            ignored.append(top)
    roster.submissions += map(_platform_submission, labelled.values())
    roster.submissions.sort(key=lambda submission: _alphabetical(submission.name))
    _tell_apart(roster.submissions)
    if ignored:
        listed = ", ".join(ignored[:_LISTED]) + (", ..." if ignored[_LISTED:] else "")
        roster.warnings.append(Message("grade.ignored", count=len(ignored), files=listed))


def _is_file(group: list[Entry]) -> bool:
    return len(group) == 1 and len(group[0].parts) == 1 and group[0].read is not None


def _contents(group: list[Entry]) -> list[Entry]:
    return [entry.moved(*entry.parts[1:]) for entry in group if entry.read and entry.parts[1:]]


def _plain_submission(top: str, group: list[Entry]) -> Submission | None:
    if _is_file(group):
        wanted = names.is_python(top) or names.is_zip(top)
        return Submission(names.stem(top), names.stem(top), group) if wanted else None
    files = _contents(group)
    if top in _PUZZLE_FOLDERS and not any(names.is_python(file.name) for file in files):
        return None
    return Submission(top, top, files)


def _platform_submission(uploads: list[tuple[Label, list[Entry]]]) -> Submission:
    """One student's uploads, in which a later file replaces an earlier one of the same name."""
    files: dict[tuple[str, ...], Entry] = {}
    notes, name, best = [], "", -1
    for label, group in sorted(uploads, key=lambda upload: upload[0].upload):
        top = group[0].parts[0]
        arrived = [group[0].moved(label.file or top)] if _is_file(group) else _contents(group)
        if any(file.parts in files for file in arrived):
            notes = [Message("grade.resubmitted", file=top)]
        files.update((file.parts, file) for file in arrived)
        rank = max(map(_likeness_to_a_program, arrived), default=0)
        if rank >= best:
            name, best = names.stem(top) if _is_file(group) else top, rank
    late = any(label.late for label, _ in uploads)
    label = uploads[0][0]
    return Submission(name, label.student, [*files.values()], label.student_id, late, (*notes,))


def _likeness_to_a_program(file: Entry) -> int:
    if names.is_python(file.name):
        return 3 if names.stem(file.name) in ("code", "main") else 2
    return int(names.is_zip(file.name))


def _alphabetical(name: str) -> tuple[str, str]:
    letters = unicodedata.normalize("NFD", name.casefold())
    return "".join(letter for letter in letters if not unicodedata.combining(letter)), name


def _tell_apart(submissions: list[Submission]) -> None:
    """Two students may share a name, and a file may have the name of a folder."""
    namesakes: dict[str, int] = defaultdict(int)
    for submission in submissions:
        namesakes[submission.student] += 1
    unique = names.distinct(submission.name for submission in submissions)
    for submission, name in zip(submissions, unique, strict=True):
        submission.name = name
        if not submission.student_id:
            submission.student = name
        elif namesakes[submission.student] > 1:
            submission.student += f" ({submission.student_id})"
