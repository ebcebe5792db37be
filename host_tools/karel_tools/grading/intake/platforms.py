"""Reads whose work a file is, and which attempt, out of the names that a platform gives it."""

import json
import re
from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, replace
from html.parser import HTMLParser
from itertools import takewhile

import yaml

from karel.engine.errors import InputError
from karel.messages import Message
from karel_sim.files import decode
from karel_tools.files.archives import Entry, Unpacked, is_python, is_zip, stem
from karel_tools.grading.names import (
    BLACKBOARD,
    BRIGHTSPACE,
    CANVAS,
    GRADESCOPE,
    MOODLE,
    Person,
    tidy_name,
)
from karel_tools.homework.saved_work import WORK_NOTE

GRADESCOPE_METADATA = "submission_metadata.yml"
# The pages in which Moodle and Canvas keep what a student typed in.
TYPED_IN = ("onlinetext.html", "text.html")

# After the student comes the attachment's id and name, or else a link or a text entry.
# Attachment ids are long, which tells them from dates.
_CANVAS_FILE = r"_(?:(?P<upload>[1-9]\d{2,18})_(?P<file>.+)|(?P<page>(?:link|text)\.html))"
_CANVAS_ANONYMOUS = r"(?P<late>LATE_)?(?P<name>anon_(?P<id>[A-Za-z0-9]{5}))" + _CANVAS_FILE
_CANVAS = r"(?P<name>.+?)(?P<late>_(?:LATE|late))?_(?P<id>[1-9]\d*)" + _CANVAS_FILE
# A folder, or the start of each file's name. The default group has no number.
_MOODLE = r"(?P<name>.+?)(?:_(?P<id>\d+))?_assignsubmission_[a-z]+_?(?P<file>.*)"
# Title, user name, "attempt" in the site's language, and the time. With no file it is the receipt.
_BLACKBOARD = (
    r"(?P<name>.+_.+)_[^\W\d_]+_(?P<upload>\d{4}(?:-\d\d){5})(?:_(?P<file>.+)|(?P<page>\.txt))"
)
# The student's number and the assignment's, the name and the time. A folder, or a file's prefix.
_BRIGHTSPACE = (
    r"(?P<id>\d+)-\d+ - (?P<name>.+?) ?- (?P<time>(?:(?! - ).)*\d{4}(?:(?! - ).)*\d(?:(?! - ).)*)"
    r"(?: - (?P<file>.+))?"
)
_TIME = re.compile(
    r"(?:(?P<day_first>\d\d?) )?(?P<month>[a-z]{3})[a-z]*\.?(?: (?P<day>\d\d?))?,? (?P<year>\d{4}) "
    r"(?P<hour>\d\d?):?(?P<minute>\d\d)\s?(?P<half>[ap])?(?:\.?m\.?)?"
)
_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_PATTERNS = [
    (BRIGHTSPACE, re.compile(_BRIGHTSPACE)),
    (MOODLE, re.compile(_MOODLE)),
    (BLACKBOARD, re.compile(_BLACKBOARD)),
    (CANVAS, re.compile(_CANVAS_ANONYMOUS)),
    (CANVAS, re.compile(_CANVAS)),
]
_RECEIPT = re.compile(r"[^:\n]+: (?P<name>.+) \((?P<user>[^()\n]+)\)$", re.MULTILINE)
_NOT_A_PERSON = re.compile(
    r"(karel|hw|homework|lab|task|lesson|week|unit|ch|chapter|assignment|tarea|kadai)\d*",
    re.IGNORECASE,
)
_LARGEST_NOTE = 1 << 20


@dataclass(frozen=True, slots=True)
class Label:
    """`file` is the name that the student gave it. A later `upload` has a higher number.

    It is 0 where the platform does not say, or says it in a language that is not known here.
    """

    person: Person
    file: str
    late: bool = False
    upload: int = 0


def read_label(name: str) -> Label | None:
    for platform, pattern in _PATTERNS:
        if found := pattern.fullmatch(name):
            part = found.groupdict("")
            person = Person(part["name"], part.get("id", ""), platform)
            upload = int(part.get("upload", "").replace("-", "") or 0)
            upload = upload or _moment(part.get("time", ""))
            return Label(
                person, part["file"] or part.get("page", ""), bool(part.get("late")), upload
            )
    return None


def _moment(time: str) -> int:
    """From "Sep 9, 2025 926 AM", a number that grows with the time."""
    found = _TIME.fullmatch(time.lower())
    if not found or found["month"] not in _MONTHS:
        return 0
    day, hour = int(found["day"] or found["day_first"] or 0), int(found["hour"])
    if found["half"]:
        hour = hour % 12 + 12 * (found["half"] == "p")
    month = _MONTHS.index(found["month"])
    return int(f"{found['year']}{month:02}{day:02}{hour:02}{found['minute']}")


def read_labels(tops: dict[str, Entry]) -> tuple[dict[str, Label], list[str]]:
    """The label of each name that has one, and the names that only look like Canvas's."""
    labels = {top: label for top in tops if (label := read_label(top))}
    uploads: dict[Person, dict[str, Label]] = defaultdict(dict)
    for top, label in labels.items():
        uploads[label.person][top] = label
    is_alone = len({person.name for person in uploads}) == 1
    lookalikes: list[str] = []
    for person, own in uploads.items():
        if person.platform == CANVAS and _are_classmates(person, [*own.values()], is_alone):
            lookalikes += own
    for top in lookalikes:
        del labels[top]
    from_blackboard = {each: own for each, own in uploads.items() if each.platform == BLACKBOARD}
    pieces = zip(*(person.name.split("_")[:-1] for person in from_blackboard), strict=False)
    title = "_".join(each[0] for each in takewhile(lambda each: len(set(each)) == 1, pieces))
    for person, own in from_blackboard.items():
        receipts = {top for top, label in own.items() if label.file == ".txt"}
        known = _blackboard_user(person.name, title, [tops[top] for top in sorted(receipts)])
        for top, label in own.items():
            labels[top] = replace(label, person=known, file=top if top in receipts else label.file)
    return labels, lookalikes


def _are_classmates(person: Person, labels: list[Label], is_alone: bool) -> bool:
    """Whether one student's uploads are really a class, numbered like karel_9_1001_code.py."""
    programs = [label for label in labels if is_python(label.file)]
    if len(programs) < 2:
        return False
    # Canvas gives each file an id of its own, and numbers a second file of one name.
    if len({label.upload for label in programs}) < len(programs):
        return True
    names = {stem(label.file) for label in programs}
    if _NOT_A_PERSON.fullmatch(person.name):
        return True
    return is_alone and len(names) < len(programs)


def _blackboard_user(prefix: str, title: str, receipts: list[Entry]) -> Person:
    """Both the title and the user name may hold underscores, so the receipt is asked first."""
    for receipt in receipts:
        found = _RECEIPT.match(_small_text(receipt))
        if found and prefix.endswith("_" + found["user"]):
            return Person(found["user"], "", BLACKBOARD, (found["name"],))
    user = prefix.removeprefix(title + "_") if title else prefix.rpartition("_")[2]
    return Person(user, "", BLACKBOARD)


def gradescope_submitters(metadata: Entry) -> dict[str, list[Person]]:
    """By the name of their folder. Raises InputError if the file is not what Gradescope writes."""
    assert metadata.read
    try:
        # The base loader makes nothing but text, so a student number keeps its leading zeros.
        data = yaml.load(decode(metadata.read(), metadata.name), yaml.BaseLoader)
        return {
            folder: [
                _submitter(each[":name"], each.get(":sid"), each.get(":email")) for each in all_
            ]
            for folder, submission in data.items()
            if (all_ := submission[":submitters"])
        }
    except (yaml.YAMLError, LookupError, TypeError, AttributeError, RecursionError):
        raise InputError(Message("intake.bad_metadata", file=metadata.name)) from None


def typed_name(entries: Iterable[Entry]) -> str:
    """The name that was typed in the browser app, if these files are from there."""
    candidates = [each for each in entries if each.name == WORK_NOTE or is_zip(each.name)]
    names = set()
    for parts, data in Unpacked(candidates).files.items():
        if parts[-1] == WORK_NOTE:
            with suppress(InputError, ValueError, LookupError, TypeError, RecursionError):
                name = json.loads(decode(data, WORK_NOTE))["student"]
                names.add(tidy_name(name) if isinstance(name, str) else "")
    return " & ".join(sorted(filter(None, names)))


def typed_text(page: str) -> str:
    """What a student typed or pasted into a platform's own editor."""
    reader = _TextReader()
    with suppress(AssertionError):  # The parser's answer to some malformed declarations.
        reader.feed(page)
        reader.close()
    return "".join(reader.pieces).replace("\xa0", " ").strip("\n") + "\n"


class _TextReader(HTMLParser):
    _BLOCKS = ("p", "div", "pre", "li")

    def __init__(self) -> None:
        super().__init__()
        self.pieces: list[str] = []
        self._is_verbatim = self._is_unseen = False

    def handle_starttag(self, tag: str, attrs: object) -> None:
        self._is_verbatim |= tag == "pre"
        self._is_unseen |= tag in ("head", "h1")
        if tag == "br":
            self.pieces.append("\n")

    def handle_endtag(self, tag: str) -> None:
        self._is_verbatim &= tag != "pre"
        self._is_unseen &= tag not in ("head", "h1")
        if tag in self._BLOCKS:
            self.pieces.append("\n")

    def handle_data(self, data: str) -> None:
        if not self._is_unseen:
            self.pieces.append(data if self._is_verbatim else re.sub(r"\n[ \t]*", "", data))


def _submitter(name: str, number: object, email: object) -> Person:
    aliases = tuple(each for each in (number, email) if each and isinstance(each, str))
    return Person(tidy_name(name), number if isinstance(number, str) else "", GRADESCOPE, aliases)


def _small_text(entry: Entry) -> str:
    with suppress(InputError):
        if entry.read and entry.size < _LARGEST_NOTE:
            return decode(entry.read(), entry.name)
    return ""
