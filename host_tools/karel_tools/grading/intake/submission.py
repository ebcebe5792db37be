"""One student's files, and how several such bundles become one."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field

from karel.messages import Message
from karel_tools.files.archives import Entry, Parts, distinct
from karel_tools.grading.doubts import Doubt
from karel_tools.grading.names import Person, alphabetical

# How a browser numbers a later download. Google Drive's "(1)", with no space, is in no order.
_LATER_DOWNLOAD = re.compile(r".+ \((\d{1,9})\)")


@dataclass(slots=True)
class Submission:
    """`name` is the file's stem or the folder's name. `student` is the person's, made distinct.

    A student whom only the roster knows has `files` of None. `attempts` has a higher number for a
    later file or folder. `typed` is the name that was given in the browser app. `section` has the
    folders of classes that it lay in, and `context` the words of the names around its own.
    """

    name: str
    person: Person
    files: list[Entry] | None
    late: bool = False
    notes: tuple[Message, ...] = ()
    attempts: dict[Parts, int] = field(default_factory=dict)
    typed: str = ""
    folder: str = ""
    section: Parts = ()
    context: frozenset[str] = frozenset()
    team: str = ""
    student: str = ""
    row: int | None = None
    doubt: Doubt | None = None

    @property
    def key(self) -> str:
        """It stays the same when other work is added, so that a teacher's choice does."""
        who = self.person
        return "/".join((*self.section, f"{who.name} {who.id}" if who.id else who.name))

    def move_into(self, folder: str) -> None:
        self.files = [file.moved(folder, *file.parts) for file in self.files or ()]
        self.attempts = {(folder, *parts): number for parts, number in self.attempts.items()}


def combined(parts: list[Submission]) -> Submission:
    """The first, with the files of them all. Two folders keep their names, to keep them apart."""
    whole = parts[0]
    for part in parts if parts[1:] else ():
        if part.folder:
            part.move_into(part.folder)
            part.folder = ""
        if later := _LATER_DOWNLOAD.fullmatch(part.name):
            part.attempts |= {file.parts: int(later[1]) for file in part.files or ()}
    for part in parts[1:]:
        whole.files = [*(whole.files or ()), *(part.files or ())]
        whole.attempts |= part.attempts
        whole.late |= part.late
        whole.notes += part.notes
    return whole


def put_in_order(submissions: list[Submission], taken: Iterable[str] = ()) -> None:
    """Also names each that has no `student` yet, with a name that is not `taken`.

    A name that was typed counts only if it is nobody else's: the zip may be a classmate's.
    """
    submissions.sort(key=lambda each: (alphabetical(each.name), each.person.id))
    taken = list(taken)
    unnamed = [each for each in submissions if not each.student]
    claims = Counter([*taken, *(name for each in unnamed for name in {each.typed, each.name})])
    names = [
        each.typed
        if each.typed and claims[each.typed] == 1 and not each.person.platform
        else each.person.name
        for each in unnamed
    ]
    namesakes = Counter([*taken, *names])
    for at, each in enumerate(unnamed):
        if namesakes[names[at]] > 1 and (mark := each.person.id or "/".join(each.section)):
            names[at] += f" ({mark})"
    for each, student in zip(unnamed, distinct([*taken, *names])[len(taken) :], strict=True):
        each.student = student
    for each, name in zip(submissions, distinct(s.name for s in submissions), strict=True):
        each.name = name
