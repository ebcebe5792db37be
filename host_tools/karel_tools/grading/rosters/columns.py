"""Settles which of a roster's columns the marks go in. A column is chosen by its name alone."""

import re
from typing import NamedTuple

from karel.engine.errors import InputError
from karel.messages import Message
from karel_tools.files.archives import distinct, listed
from karel_tools.grading.doubts import COLUMN, Unsettled
from karel_tools.grading.grades import rounded, title_of
from karel_tools.grading.names import BRIGHTSPACE, CANVAS, MOODLE, exact, spelling
from karel_tools.grading.rosters.roster import COMMENT_HEADING, Roster, heading_of, maximum_column
from karel_tools.grading.rosters.table import as_text, number_in
from karel_tools.homework.assignments import Assignment

_ASSIGNMENT_HEADING = {
    CANVAS: re.compile(r"(?P<title>.*?) ?[(（]\d+[)）]", re.DOTALL),
    BRIGHTSPACE: re.compile(
        r"(?P<title>.*) Points Grade(?: <.*?Max ?Points:(?P<most>[\d.]+).*>)?", re.IGNORECASE
    ),
}
# As a teacher heads a column of their own list: "Week 1 (out of 20)", "Week 1 [20 pts]".
_OWN_HEADING = re.compile(
    r"(?P<title>.+?)(?:\s*[(\[（]?"
    r"(?:(?:/|out of|max\.?:?|sobre) ?|(?<=[(\[（])(?=\d+ ?[pm点]))(?P<most>\d+)"
    r"(?: ?(?:pts?\.?|points|marks|puntos|点(?:満点)?))?[)\]）]?)?",
    re.DOTALL | re.IGNORECASE,
)
_IDENTITY = re.compile(
    "student|(last|first|user)name|(sisuser|sislogin|integration|orgdefined)?id|rootaccount"
    "|sections?|email|endoflineindicator"
)
_MAXIMUM_HEADINGS = ("points", "maxpoints")


class Column(NamedTuple):
    """`puzzles` are the numbers of those that it adds up. `most` is its maximum, if it has one."""

    at: int
    puzzles: range
    most: float | None = None


class Columns:
    """`rows` are the roster's, with any new columns. `titles` has those that could be chosen.

    `marks` are the ones to fill. `comments` and `locks` are columns' numbers, if there are such.
    """

    def __init__(self, roster: Roster, assignment: Assignment, wanted: str | None) -> None:
        self.notes: list[Message] = []
        self.rows = [list(row) for row in roster.rows]
        self.heads = [] if roster.header is None else self.rows[roster.header]
        self.locks: int | None = None
        self.comments: int | None = None
        self.titles: dict[int, str] = {}
        self._roster = roster
        self._assignment = assignment
        self._letters = list(map(heading_of, self.heads))
        self._all = range(len(assignment.exercises))
        self.is_platforms = bool(roster.platform or roster.points_row)
        if roster.platform == MOODLE:
            self.marks = [self._moodles()]
            self.notes += [Message("roster.column_unused")] * bool(wanted)
        elif roster.has_row_per_assignment:
            at = self._letters.index("points")
            self.marks = [Column(at, self._all, self._most(at))]
        else:
            self.titles = self._assignment_titles()
            self.marks = self._named(wanted) or self._new(wanted)
        if roster.platform == MOODLE or roster.has_row_per_assignment:
            self.comments = self._comments_among(range(len(self._letters)))
        elif not self.is_platforms:  # Beside the marks, or they are about other work.
            after = self.marks[-1].at + 1
            beside = after + (self._letters[after : after + 1] == ["points"])
            self.comments = self._comments_among(range(beside, beside + 1))

    def written_out(self) -> list[int]:
        """An old export's other marks are left out, or the import would bring them back."""
        every = range(len(self.heads))
        if self._roster.platform not in _ASSIGNMENT_HEADING:
            return list(every)
        filled = {column.at for column in self.marks}
        kept = [
            at
            for at in every
            if at in filled or (at not in self.titles and _IDENTITY.fullmatch(self._letters[at]))
        ]
        return sorted(kept, key=lambda at: heading_of(self.heads[at]) == "endoflineindicator")

    def add(self, heading: str) -> int:
        for row in self.rows:
            row.append("")
        if self._roster.header is None:
            self.heads.append("")
        self.heads[-1] = distinct([*self.heads[:-1], as_text(heading)])[-1]
        return len(self.heads) - 1

    def _assignment_titles(self) -> dict[int, str]:
        roster = self._roster
        pattern = _ASSIGNMENT_HEADING.get(roster.platform, _OWN_HEADING)
        possible = self.rows[roster.points_row] if roster.points_row else None
        return {
            at: found["title"]
            for at, head in enumerate(self.heads)
            if (found := pattern.fullmatch(head.strip()))
            and at not in roster.name_columns
            and (not possible or number_in(possible[at] or "0") is not None)
            and (roster.platform or not _IDENTITY.fullmatch(self._letters[at]))
        }

    def _called(self, *names: str) -> list[int]:
        wanted = set(map(spelling, names)) - {""}
        return [
            at
            for at, title in self.titles.items()
            if wanted & {spelling(title), spelling(self.heads[at])}
        ]

    def _named(self, wanted: str | None) -> list[Column]:
        names = [wanted] if wanted else [self._assignment.name, self._assignment.title]
        found = self._called(*names)
        if wanted and found[1:]:
            found = [at for at in found if exact(self.heads[at]) == exact(wanted)] or found
        if len(found) == 1:
            return [Column(found[0], self._all, self._most(found[0]))]
        if found or (wanted and self.is_platforms):
            heads = [self.heads[at] for at in found or self.titles]
            values = {"file": self._roster.file, "name": names[0], "columns": listed(heads, 30)}
            raise Unsettled(COLUMN, Message("roster.no_column", **values), heads)
        each = [self._called(one.stem, title_of(one)) for one in self._assignment.exercises]
        is_one_each = all(len(own) == 1 for own in each) and len({*map(min, each)}) == len(each)
        if self.is_platforms and is_one_each:
            return [Column(at, range(n, n + 1), self._most(at)) for n, [at] in enumerate(each)]
        return []

    def _new(self, wanted: str | None) -> list[Column]:
        roster, name = self._roster, self._assignment.name
        if not self.is_platforms:
            if roster.header is None:
                self.heads += [""] * len(self.rows[0])
                self.heads[roster.name_columns[0]] = "name"
            apart = enumerate(self._assignment.exercises if self._all[1:] else ())
            columns = [Column(self.add(each.stem), range(n, n + 1)) for n, each in apart]
            return [*columns, Column(self.add(wanted or "points"), self._all)]
        others = listed([self.heads[at] for at in self.titles], 30) or "-"
        self.notes.append(Message("roster.new_column", name=name, columns=others))
        most = rounded(self._assignment.points)
        if roster.platform == BRIGHTSPACE:
            name += f" Points Grade <Numeric MaxPoints:{most}>"
        at = self.add(name)
        if roster.points_row:
            self.rows[roster.points_row][at] = str(most).replace(".", decimal_point(roster))
        return [Column(at, self._all)]

    def _most(self, at: int) -> float | None:
        """From the row of points, the heading, or a column of its own, as Teams has."""
        roster = self._roster
        if roster.points_row and (most := number_in(self.rows[roster.points_row][at])):
            return most
        pattern = _ASSIGNMENT_HEADING.get(roster.platform, _OWN_HEADING)
        if (found := pattern.fullmatch(self.heads[at].strip())) and found.groupdict().get("most"):
            return number_in(found["most"])
        if self.heads[at].rstrip(" )]）").endswith(("%", "％")):
            return 100
        beside = at + 1
        if roster.has_row_per_assignment and "maxpoints" in self._letters:
            beside = self._letters.index("maxpoints")
        if "".join(self._letters[beside : beside + 1]) in _MAXIMUM_HEADINGS:
            values = {number_in(self.rows[each.row][beside]) for each in roster.members}
            return values.pop() if len(values) == 1 else None
        return None

    def _moodles(self) -> Column:
        rows = [self.rows[member.row] for member in self._roster.members]
        columns = list(zip(*rows, strict=True))
        at = maximum_column(self.heads, columns)
        if at is None:
            raise InputError(Message("roster.no_maximum", file=self._roster.file))
        place = {head: number for number, head in enumerate(self._letters)}
        self.locks = place.get("gradecanbechanged", at + 1 if columns[at + 1 :] else None)
        most = next(filter(None, map(number_in, columns[at])), None)
        return Column(place.get("grade", at - 1), self._all, most)

    def _comments_among(self, columns: range) -> int | None:
        heads = enumerate(self._letters)
        return next((at for at, h in heads if at in columns and COMMENT_HEADING.fullmatch(h)), None)


def decimal_point(roster: Roster) -> str:
    """The file's own. Moodle reads a point in every language, and a comma only in some."""
    cells = (cell.strip() for row in roster.rows for cell in row)
    if seen := {found[1] for cell in cells if (found := re.fullmatch(r"\d+([.,])\d\d?", cell))}:
        return max(seen) if roster.delimiter == "," else min(seen)
    return "," if roster.delimiter == ";" and roster.platform != MOODLE else "."
