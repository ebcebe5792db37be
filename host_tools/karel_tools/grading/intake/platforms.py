"""Reads the student out of the names that Canvas and Moodle give to exported files."""

import re
from dataclasses import dataclass

from karel_tools.grading.intake import names

# name[_LATE]_user_attachment_original. Attachment ids are long, which tells them from dates.
_CANVAS = re.compile(
    r"(?P<student>\D.*?)(?P<late>_(?:LATE|late))?_(?P<id>\d+)_(?P<upload>\d{3,})_(?P<file>.+)"
)
# A link or a text entry in place of a file.
_CANVAS_NO_FILE = re.compile(
    r"(?P<student>\D.*?)(?P<late>_(?:LATE|late))?_(?P<id>\d+)_(?P<file>(?:link|text)\.html)"
)
# A folder, or with "download submissions in folders" off, the start of each file's name.
_MOODLE = re.compile(
    r"(?P<student>.+?)_(?P<id>\d+)_assignsubmission_(?:file|onlinetext|comments)_?(?P<file>.*)"
)
# Canvas turns the second upload of code.py into code-1.py.
_UPLOAD_NUMBER = re.compile(r"(?<=.)-\d+(?=\.[^-]+$)")


@dataclass(frozen=True)
class Label:
    """`file` is the name that the student gave it. A later `upload` has a higher number."""

    student: str
    student_id: str
    file: str
    late: bool = False
    upload: int = 0


def read_label(name: str) -> Label | None:
    if found := _MOODLE.fullmatch(name):
        return Label(found["student"], found["id"], found["file"])
    if found := _CANVAS.fullmatch(name):
        file = _UPLOAD_NUMBER.sub("", found["file"])
        return Label(found["student"], found["id"], file, bool(found["late"]), int(found["upload"]))
    if found := _CANVAS_NO_FILE.fullmatch(name):
        return Label(found["student"], found["id"], found["file"], bool(found["late"]))
    return None


def is_a_coincidence(labels: list[Label], is_alone: bool) -> bool:
    """Whether one student's Canvas uploads are really a class, named like hw_1_2026_ana.py."""
    programs = {
        names.stem(label.file): label.upload for label in labels if names.is_python(label.file)
    }
    if len(programs) < 2 or 0 in programs.values() or programs.keys() & {"code", "main"}:
        return False
    return is_alone or len(set(programs.values())) < len(programs)
