"""The class list: which platform's it is, where its headings are, and who is on it."""

import re
import unicodedata
from collections import Counter
from collections.abc import Collection, Iterable
from dataclasses import replace

from karel.engine.errors import InputError
from karel.messages import Message
from karel_tools.files.archives import distinct, listed
from karel_tools.grading.doubts import COLUMN, Unsettled
from karel_tools.grading.names import BRIGHTSPACE, CANVAS, MOODLE, letters_of, spelling, words_of
from karel_tools.grading.rosters.matching import Member
from karel_tools.grading.rosters.table import ROWS_ABOVE_HEADER, Row, number_in, read_table

# Headings, as heading_of() gives them.
_NAME_HEADING = re.compile(
    "((student|pupil|learner|child)s?|full|display|legal|first|last|given|family|sur|fore|vor|nach)*"
    "(names?|students?|pupils?)(of(the)?(student|pupil|learner|child))?"
    "|first|last|nombres?(completo|yapellidos?|del(alumno|estudiante))?|apellidos?s?(ynombres?)?"
    "|(primer|segundo)apellido|alumn[oa]s?a?|estudiantes?|nom|prenom|eleve|nome|cognome|sobrenome"
    "|naam|voornaam|achternaam|schuler(in)?|(生徒|児童|学生)?(氏名|名前|姓?名)|なまえ|姓|苗字|名字|生徒"
)
_SIGN_HEADING = re.compile(
    ".*mail(address)?|.*correo.*|(github)?(user|login)(name)?|usuario|メール.*"
    "|(student|pupil|user|orgdefined)?(id|no|num|number|numero)(number)?|.*番号|学号"
)
COMMENT_HEADING = re.compile(
    "(feedback)?(comments?)?(?<=.)|comentarios?.*|.*コメント|.*kommentar.*"
)
_TELLS_NOBODY = re.compile(
    "(period|section|class|block|group|year|grade|status|grupo|clase|curso|estado)s?|組|クラス|学年"
)
# The rows of Canvas's and Google Classroom's files, and of teachers' own, that are not students.
_POINTS_ROW = re.compile(
    "(possible)?points(possible)?|marks(possible|available)|max(imum)?(points|marks?|score|grade)"
    "|outof|maximum|puntos(posibles)?|pontos|punkte|punten|punti|punkty|poang|баллы"
    "|点数|配点|満点|ポイント|分数|점수"
)
# Under the students, "Points" or "Maximum" may be a figure about the class.
_POINTS_ROW_BELOW = re.compile(".*(possible|available).*|outof|満点|配点")
_OTHER_ROW = re.compile(
    "(due)?date|fecha|data|datum|дата|日付|日期|날짜|(class)?average|total|promedio|平均点?"
)
_CANVAS_NAMES = ("student", "lastname", "firstname")
_CANVAS_LOGINS = ("sisuserid", "sisloginid")
_FEWEST_IN_WORKSHEET = 6
_PARTICIPANT = re.compile(r"(\D+?)\s*(\d+)")
# As a spreadsheet may show a whole number: 12345, 12345.0 or 12,345. Or rounded, as 1.2E+15.
_ID = re.compile(r"(\d+|\d{1,3}(?:[.,'\s]\d{3})+)(?:[.,]0{1,2})?")
_ROUNDED_ID = re.compile(r"\d[\d.,]*E\+\d+", re.IGNORECASE)
_MAY_BE_A_MARK = re.compile(r"\d{1,3}([.,]\d+)?%?")


class Roster:
    """`platform` is CANVAS, MOODLE, BRIGHTSPACE, or empty for any other list.

    `header` and `points_row` are rows' numbers. `titles` are what the homework is called: a list
    that `has_row_per_assignment`, as Teams' does, is cut down to that one's rows.
    """

    def __init__(self, file: str, data: bytes, titles: Collection[str] = ()) -> None:
        self.file = file
        self.rows, self.delimiter, other_sheets = read_table(file, data)
        self.platform = ""
        self.header: int | None = None
        self.name_columns: list[int] = []
        self.has_row_per_assignment = False
        members = self._read_canvas() or self._read_moodle() or self._read_list(titles)
        if self.header is None:  # A cover sheet's few lines would pass for a list of names.
            for sheet, cells in other_sheets:
                if any(_NAME_HEADING.fullmatch(heading_of(cell)) for cell in cells):
                    raise InputError(Message("roster.other_sheet", file=file, sheet=sheet))
        if not members:
            raise InputError(Message("roster.no_names", file=file))
        self.members = _told_apart(members)
        self.points_row = self._find_points_row()

    def _find_points_row(self) -> int | None:
        """Canvas's is the only row of numbers above the students, whatever it is called."""
        for at, row in self._body() if self.header is not None else ():
            if at < self.members[0].row:
                if _is_points_row(row) or (self.platform == CANVAS and any(map(number_in, row))):
                    return at
            elif at > self.members[-1].row and _is_points_row(row, _POINTS_ROW_BELOW):
                return at
        return None

    def _read_canvas(self) -> list[Member]:
        """Canvas writes these headings in English, whatever the course's language."""
        for number, row in enumerate(self.rows[:ROWS_ABOVE_HEADER]):
            column = {letters_of(head): at for at, head in reversed(list(enumerate(row)))}
            names = [column[head] for head in _CANVAS_NAMES if head in column]
            has_points = any(map(_is_points_row, self.rows[number + 1 : number + 4]))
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
            raise InputError(Message("roster.rounded_id", file=self.file, name=name, id=shown))
        found = _ID.fullmatch(shown)
        return found and Member(at, name, re.sub(r"\D", "", found[1]).lstrip("0"), logins)

    def _read_moodle(self) -> list[Member]:
        """Moodle's headings are in the site's language, so its shape is what is recognised."""
        for number, heads in enumerate(self.rows[:ROWS_ABOVE_HEADER]):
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
            is_a_name = _NAME_HEADING.fullmatch(heading_of(heads[first]))
            if letters[first] == "identifier" or (
                not is_a_name and maximum_column(heads, columns) is not None
            ):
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
                        (m[0], *self._signs(row)),
                        _cells(row, range(len(row))),
                    )
                    for at, row, m in found
                ]
        return []

    def _read_list(self, titles: Collection[str]) -> list[Member]:
        found = [self._headings_in(row) for row in self.rows[:ROWS_ABOVE_HEADER]]
        # A title such as "Students" has fewer than the headings below it.
        most = max(found, key=lambda each: sum(map(len, each)), default=([], []))
        if any(most):
            self.header, self.name_columns = found.index(most), most[0] or most[1][:1]
        else:
            self.name_columns = _name_columns([row for _, row in self._body()])
        heading = [] if self.header is None else self.rows[self.header]
        heads = list(map(heading_of, heading))
        if "endoflineindicator" in heads:
            self.platform = BRIGHTSPACE
        if {"identifier", "githubusername"} <= {*heads}:  # Its `name` is the account's own.
            self.name_columns = [heads.index("identifier")]
        if {"assignments", "points"} <= {*heads}:
            self._keep_one_assignment(heads.index("assignments"), titles)
        teams = [at for at, head in enumerate(heads) if head == "groupname"]
        members = []
        for at, row in self._body():
            names = _cells(row, self.name_columns)
            label = "".join(map(letters_of, names))
            is_a_label = _POINTS_ROW.fullmatch(label) or _OTHER_ROW.fullmatch(label)
            name = _whole_name(names or _cells(row, most[1])[:1])
            if row != heading and letters_of(name) and not is_a_label:
                members.append(Member(at, name, "", self._signs(row), _cells(row, teams)))
        return members

    def _keep_one_assignment(self, column: int, titles: Collection[str]) -> None:
        assert self.header is not None
        there = list(dict.fromkeys(filter(None, (row[column] for _, row in self._body()))))
        wanted = [each for each in there if spelling(each) in map(spelling, titles)]
        if len(wanted) != 1:
            values = {"name": next(iter(titles), ""), "columns": listed(there, 30)}
            raise Unsettled(COLUMN, Message("roster.no_column", file=self.file, **values), there)
        self.rows[self.header + 1 :] = [row for _, row in self._body() if row[column] == wanted[0]]
        self.has_row_per_assignment = True

    def _signs(self, row: Row) -> tuple[str, ...]:
        """The cells that may tell who it is. A mark, a class or a comment does not."""
        if len(row) == len(self.name_columns):
            return ()
        if self.header is None:
            return _cells(row, range(len(row)))
        columns = [
            at
            for at, head in enumerate(map(heading_of, self.rows[self.header]))
            if not (_TELLS_NOBODY.fullmatch(head) or COMMENT_HEADING.fullmatch(head))
            and (_SIGN_HEADING.fullmatch(head) or not _MAY_BE_A_MARK.fullmatch(row[at].strip()))
        ]
        return _cells(row, columns)

    def _headings_in(self, row: Row) -> tuple[list[int], list[int]]:
        """The columns headed as a name, and as an address or a number."""
        heads = [(at, heading_of(cell)) for at, cell in enumerate(row) if "@" not in cell]
        names, signs = (
            [at for at, head in heads if pattern.fullmatch(head) and not self._is_a_role(row, at)]
            for pattern in (_NAME_HEADING, _SIGN_HEADING)
        )
        return names, signs

    def _is_a_role(self, row: Row, at: int) -> bool:
        """As "Student" is, beside most of the names."""
        others = [other for _, other in self._body() if other != row]
        return 2 * sum(other[at] == row[at] for other in others) > len(others)

    def _body(self, header: int | None = None) -> list[tuple[int, Row]]:
        header = self.header if header is None else header
        first = 0 if header is None else header + 1
        return [
            (at, row) for at, row in enumerate(self.rows) if at >= first and "".join(row).strip()
        ]


def heading_of(cell: str) -> str:
    """Its letters, without a remark such as "(Last, First)"."""
    return letters_of(re.sub(r"[(（].*", "", cell, flags=re.DOTALL))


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


def _is_points_row(row: Row, label: re.Pattern[str] = _POINTS_ROW) -> bool:
    return any(label.fullmatch(letters_of(cell)) for cell in row)


def _told_apart(members: list[Member]) -> list[Member]:
    """Namesakes get their number or address, which lasts when the rows are sorted anew."""
    names = Counter(member.name for member in members)
    signs = Counter(sign for member in members for sign in set(member.signs))

    def student(member: Member) -> str:
        mark = member.id or next((sign for sign in member.signs if signs[sign] == 1), "")
        return f"{member.name} ({mark})" if mark and names[member.name] > 1 else member.name

    students = distinct(map(student, members))
    return [replace(each, student=name) for each, name in zip(members, students, strict=True)]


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
    words = {word for part in parts for word in words_of(part)}
    full = (part for part in parts if " " in part and words <= {*words_of(part)})
    return next(full, " ".join(parts))
