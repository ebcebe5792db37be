"""The class list: who is on it, whose work is whose, and the same file with the marks filled in."""

import csv
import io
import locale
import re
import sys
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path

from karel.engine.errors import InputError
from karel.messages import Message, language
from karel_sim.files import MEGABYTE, read_text
from karel_tools.grading.intake import Submission, alphabetical, put_in_order
from karel_tools.grading.matching import Member, RowFinder, letters_of
from karel_tools.grading.platforms import CANVAS, MOODLE, Person

_WORKBOOKS = (".xlsx", ".xls", ".xlsm", ".ods", ".numbers")
_ASIAN_CODE_PAGES = ("cp932", "gb18030", "cp949", "big5hkscs")
_DELIMITERS = "\t;,|"
_ROWS_ABOVE_HEADER = 12
# The headings of a list's columns, as letters_of() gives them.
_NAME_HEADING = re.compile(
    "(student|pupil|learner|full|first|last|given|family|sur|fore|vor|nach)*(names?|students?|pupils?)"
    "|first|last|nombres?(completo|yapellidos?|del(alumno|estudiante))?|apellidos?s?(ynombres?)?"
    "|(primer|segundo)apellido|alumn[oa]s?a?|estudiantes?|nom|prenom|eleve|nome|cognome|sobrenome"
    "|naam|voornaam|achternaam|schuler(in)?|(生徒|児童|学生)?(氏名|名前|姓?名)|なまえ|姓|苗字|名字|生徒"
)
_OTHER_HEADING = re.compile(
    "e?mail(address)?|correo.*|(user|login)(name)?|usuario|(student)?id|メール.*"
)
_CANVAS_NAMES = ("student", "lastname", "firstname")
_CANVAS_LOGINS = ("sisuserid", "sisloginid")
_FEWEST_IN_WORKSHEET = 6
_PARTICIPANT = re.compile(r"(\D+?)\s*(\d+)")
# As a spreadsheet may show a whole number: 12345, 12345.0 or 12,345. Or rounded, as 1.2E+15.
_ID = re.compile(r"(\d+|\d{1,3}(?:[.,'\s]\d{3})+)(?:[.,]0{1,2})?")
_ROUNDED_ID = re.compile(r"\d[\d.,]*E\+\d+", re.IGNORECASE)
_NUMBER = re.compile(r"\d[\d.,'\s]{0,30}")

Row = list[str]


@dataclass
class RollCall:
    """Names of those on the roster with no work, of work with no row, and of doubtful matches."""

    missing: list[str] = field(default_factory=list)
    unmatched: list[str] = field(default_factory=list)
    matched_twice: list[str] = field(default_factory=list)

    def warnings(self) -> Iterator[Message]:
        for kind, names in vars(self).items():
            if names:
                yield Message("roster." + kind, count=len(names), names="; ".join(names))


class Roster:
    """`platform` is CANVAS, MOODLE, or empty for a plain list. `header` is a row's number."""

    def __init__(self, path: Path) -> None:
        if path.suffix.lower() in _WORKBOOKS:
            raise InputError(Message("roster.workbook", file=path))
        self.path = path
        self.platform = ""
        self.header: int | None = None
        self.name_columns: list[int] = []
        try:
            self.delimiter, self.rows = _table(
                read_text(path, 64 * MEGABYTE, code_pages=_code_pages())
            )
        except csv.Error as error:
            raise InputError(Message("roster.bad_csv", file=path, why=error)) from None
        self.members = self._read_canvas() or self._read_moodle() or self._read_list()
        if not self.members:
            raise InputError(Message("roster.no_names", file=path))
        # The row of each student who was matched beyond doubt.
        self.row_of: dict[str, int] = {}

    def call(self, submissions: list[Submission]) -> tuple[list[Submission], RollCall]:
        """The submissions under the roster's names, with an empty one for whoever is missing."""
        finder = RowFinder(self.members, self.platform)
        found = [finder.find(each.person) for each in submissions]
        claims = Counter(member for members, _ in found for member in members)
        roll = RollCall()
        placed: list[tuple[Submission, Member | None]] = []
        for submission, (members, is_group) in zip(submissions, found, strict=True):
            if not members:
                roll.unmatched.append(submission.student)
                placed.append((submission, None))
            elif (members[1:] and not is_group) or any(claims[each] > 1 for each in members):
                rows = " / ".join(each.name for each in members)
                roll.matched_twice.append(f"{submission.name} → {rows}")
                placed.append((submission, None))
            else:
                placed += [(_as_member(submission, each, is_group), each) for each in members]
        for member in self.members:
            if not claims[member]:
                roll.missing.append(member.name)
                person = Person(member.name, member.id, self.platform)
                placed.append((Submission(member.name, person, None), member))
        everyone = [submission for submission, _ in placed]
        put_in_order(everyone)
        everyone.sort(key=lambda each: alphabetical(each.student))
        self.row_of = {submission.student: member.row for submission, member in placed if member}
        return everyone, roll

    def _read_canvas(self) -> list[Member]:
        """Canvas writes these headings in English, whatever the course's language."""
        for number, row in enumerate(self.rows[:_ROWS_ABOVE_HEADER]):
            column = {letters_of(head): at for at, head in reversed(list(enumerate(row)))}
            names = [column[head] for head in _CANVAS_NAMES if head in column]
            has_points = any(is_points_row(each) for each in self.rows[number : number + 4])
            is_as_exported = has_points or "sisloginid" in column or row[:2] == ["Student", "ID"]
            if names and "id" in column and "section" in column and is_as_exported:
                self.platform, self.header, self.name_columns = CANVAS, number, names
                logins = [column[head] for head in _CANVAS_LOGINS if head in column]
                members = (
                    self._canvas_member(at, row[column["id"]], _cells(row, logins))
                    for at, row in self._body()
                )
                return list(filter(None, members))
        return []

    def _canvas_member(self, at: int, id_cell: str, logins: tuple[str, ...]) -> Member | None:
        name = ", ".join(_cells(self.rows[at], self.name_columns))
        shown = unicodedata.normalize("NFKC", id_cell).strip()
        if _ROUNDED_ID.fullmatch(shown):
            raise InputError(Message("roster.rounded_id", file=self.path, name=name, id=shown))
        found = _ID.fullmatch(shown)
        return found and Member(at, name, re.sub(r"\D", "", found[1]).lstrip("0"), logins)

    def _read_moodle(self) -> list[Member]:
        """Moodle's headings are in the site's language, so its shape is what is recognised."""
        for number, heads in enumerate(self.rows[:_ROWS_ABOVE_HEADER]):
            if sum(map(bool, heads)) < _FEWEST_IN_WORKSHEET:
                continue
            letters = list(map(letters_of, heads))
            first = letters.index("identifier") if "identifier" in letters else 0
            body = self._body(number)
            found = [
                (at, row, m)
                for at, row in body
                if (m := _PARTICIPANT.fullmatch(row[first].strip()))
            ]
            is_mostly_one_word = 2 * len(found) >= len(body) and len({m[1] for *_, m in found}) == 1
            if not is_mostly_one_word or _PARTICIPANT.fullmatch(heads[first].strip()):
                continue
            columns = list(zip(*(row for _, row, _ in found), strict=True))
            if letters[first] == "identifier" or maximum_column(heads, columns) is not None:
                named = [at for at, head in enumerate(letters) if _NAME_HEADING.fullmatch(head)]
                # With blind marking there are no names, and the status comes second.
                is_blind = letters[1] == "status" or len(found) > 2 * len(set(columns[1]))
                name = named[0] if named else first if is_blind else 1
                self.platform, self.header, self.name_columns = MOODLE, number, [name]
                return [
                    Member(
                        at,
                        " ".join(row[name].split()) or m[0],
                        m[2],
                        (m[0], *_cells(row, range(len(row)))),
                    )
                    for at, row, m in found
                ]
        return []

    def _read_list(self) -> list[Member]:
        found = [self._headings_in(row) for row in self.rows[:_ROWS_ABOVE_HEADER]]
        # A title such as "Students" has fewer than the headings below it.
        most = max(found, key=lambda each: sum(map(len, each)), default=([], []))
        if any(most):
            self.header, self.name_columns = found.index(most), most[0] or most[1][:1]
        else:
            self.name_columns = _name_columns([row for _, row in self._body()])
        heading = None if self.header is None else self.rows[self.header]
        return [
            Member(at, name, "", _cells(row, range(len(row))) if self._has_others(row) else ())
            for at, row in self._body()
            if row != heading and letters_of(name := _whole_name(_cells(row, self.name_columns)))
        ]

    def _headings_in(self, row: Row) -> tuple[list[int], list[int]]:
        """The columns headed as a name, and as an address or a number."""
        heads = list(map(letters_of, row))
        names = [
            at
            for at, head in enumerate(heads)
            if _NAME_HEADING.fullmatch(head) and not self._is_a_role(row, at)
        ]
        return names, [at for at, head in enumerate(heads) if _OTHER_HEADING.fullmatch(head)]

    def _is_a_role(self, row: Row, at: int) -> bool:
        """As "Student" is, beside most of the names."""
        others = [other for _, other in self._body() if other != row]
        return 2 * sum(other[at] == row[at] for other in others) > len(others)

    def _has_others(self, row: Row) -> bool:
        return len(row) > len(self.name_columns)

    def _body(self, header: int | None = None) -> list[tuple[int, Row]]:
        header = self.header if header is None else header
        first = 0 if header is None else header + 1
        return [
            (at, row) for at, row in enumerate(self.rows) if at >= first and "".join(row).strip()
        ]


def is_points_row(row: Row) -> bool:
    """Canvas's row of each assignment's maximum."""
    return "pointspossible" in map(letters_of, row)


def maximum_column(heads: Row, columns: list[tuple[str, ...]]) -> int | None:
    """In Moodle's worksheet: one number all the way down, after the marks, which may be blank."""
    letters = list(map(letters_of, heads))
    named = [letters.index("maximumgrade")] if "maximumgrade" in letters else []
    for at in named or range(len(columns) - 2, 1, -1):
        values = set(map(number_in, columns[at])) - {None}
        marks = [cell for cell in columns[at - 1] if cell.strip(" -")]
        is_in_place = all(map(number_in, columns[at])) and None not in map(number_in, marks)
        if len(values) == 1 and (named or is_in_place):
            return at
    return None


def number_in(cell: str) -> float | None:
    """The last point or comma is the decimal one, as Canvas has it."""
    cell = unicodedata.normalize("NFKC", cell).strip()
    if not _NUMBER.fullmatch(cell):
        return None
    *whole, last = re.split("[.,]", re.sub(r"['\s]", "", cell))
    return float(f"{''.join(whole)}.{last}" if whole else last)


def _code_pages() -> tuple[str, ...]:
    """Excel saves in the computer's own. Others can be told from it only if they are Asian."""
    own = locale.getencoding() if sys.platform == "win32" else ""
    if language() == "ja" or own == "cp932":
        return ("cp932",)
    return (own if re.fullmatch(r"cp125\d|cp874", own) else "cp1252", *_ASIAN_CODE_PAGES)


def _table(text: str) -> tuple[str, list[Row]]:
    """Split by the sign that gives most rows the same number of cells, and padded to one width."""
    stated = re.match(r"\"?sep=(.)\"?\n", text)
    text = text[stated.end() :] if stated else text

    def split(delimiter: str) -> list[Row]:
        return list(csv.reader(io.StringIO(text), delimiter=delimiter))

    def evenness(delimiter: str) -> int:
        widths = Counter(len(row) for row in split(delimiter) if row)
        most = max((count for width, count in widths.items() if width > 1), default=0)
        return most if most >= widths[1] or most > 2 else 0

    delimiter = stated[1] if stated else max(_DELIMITERS, key=evenness)
    if not stated and not evenness(delimiter):
        delimiter, rows = ",", [[", ".join(map(str.strip, row))] for row in split(",")]
    else:
        rows = split(delimiter)
    width = max(map(len, rows), default=0)
    return delimiter, [row + [""] * (width - len(row)) for row in rows]


def _name_columns(rows: list[Row]) -> list[int]:
    """With no headings: the first column of words, and the next if it holds the rest of a name."""
    columns = list(zip(*rows, strict=True))
    wordy = [
        at
        for at, column in enumerate(columns)
        if 2 * sum(bool(re.fullmatch(r"[^\d@]+", cell)) for cell in column) >= len(column)
    ]
    if wordy[1:] and wordy[1] == wordy[0] + 1 and (len(set(columns[wordy[1]])) > 1 or not rows[1:]):
        return wordy[:2]
    return wordy[:1] or [0]


def _cells(row: Row, columns: Iterable[int]) -> tuple[str, ...]:
    return tuple(filter(None, (" ".join(row[at].split()) for at in columns)))


def _whole_name(parts: tuple[str, ...]) -> str:
    """A list may have the full name beside its parts."""
    words = {word for part in parts for word in part.replace(",", " ").split()}
    full = (part for part in parts if " " in part and words <= {*part.replace(",", " ").split()})
    return next(full, " ".join(parts))


def _as_member(submission: Submission, member: Member, is_group: bool) -> Submission:
    person = replace(submission.person, name=member.name, id=member.id or submission.person.id)
    if not is_group:
        return replace(submission, person=person)
    together = Message("intake.together", names=submission.person.name)
    return replace(submission, name=member.name, person=person, notes=(*submission.notes, together))
