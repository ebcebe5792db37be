"""What grading yields. It holds sentences and one picture a student, and never a trace."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from karel.engine.ending import ERROR, FINISHED, LIMIT, SOLVED, UNSOLVED
from karel.engine.puzzle import Puzzle
from karel.messages import Message, say

NOT_RUN = "not_run"
STATUSES = (SOLVED, FINISHED, UNSOLVED, ERROR, LIMIT, NOT_RUN)
PASSING = (SOLVED, FINISHED)

# What XML forbids, and what would steer a terminal or reverse the text around it.
_UNPRINTABLE = re.compile(
    "[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]"
)


def printable(text: object) -> str:
    return _UNPRINTABLE.sub(lambda found: ascii(found[0])[1:-1], str(text))


def one_line(text: object) -> str:
    return " ".join(printable(text).split())


def status_word(status: str) -> str:
    return say("grade.status_" + status)


class Cause(NamedTuple):
    """Why a program failed, in terms that many can share. `world` counts from 1; 0 is any."""

    code: str
    world: int = 0
    detail: str = ""

    def sentence(self, count: int) -> str:
        cause = Message("grade.cause_" + self.code, count=count, detail=self.detail)
        return say("grade.in_world", cause=cause, world=self.world) if self.world else str(cause)


class WorldGrade(NamedTuple):
    status: str
    reasons: tuple[str, ...] = ()


@dataclass(slots=True)
class Grade:
    """`shown` is the first world that fails, else the first, and `scene` is its end as JSON."""

    name: str
    student: str
    student_id: str
    late: bool
    worlds: tuple[WorldGrade, ...] = ()
    shown: int = 0
    file: str = ""
    notes: tuple[str, ...] = ()
    cause: Cause | None = None
    scene: str = ""
    debugger: str = ""

    @property
    def status(self) -> str:
        return self.worlds[self.shown].status

    @property
    def passed(self) -> int:
        return sum(world.status in PASSING for world in self.worlds)

    @property
    def reason(self) -> str:
        """The first reason for failing, with its world where that matters."""
        reasons = self.worlds[self.shown].reasons
        if not reasons:
            return ""
        if self.cause and self.cause.world:
            return say("grade.reason_in_world", world=self.shown + 1, reason=one_line(reasons[0]))
        return one_line(reasons[0])

    def to_json(self) -> dict[str, Any]:
        return {
            "name": self.name,
            "status": self.status,
            "passed": self.passed,
            "total": len(self.worlds),
            "reason": self.reason,
            "student": self.student,
            "student_id": self.student_id or None,
            "late": self.late,
            "file": self.file or None,
            "notes": list(self.notes),
            "worlds": [world._asdict() for world in self.worlds],
        }


@dataclass
class ClassGrades:
    """`not_graded` names the submissions that Ctrl-C left without a result."""

    puzzle: Puzzle
    grades: list[Grade]
    warnings: list[Message] = field(default_factory=list)
    not_graded: list[str] = field(default_factory=list)

    def counts(self) -> dict[str, int]:
        counts = Counter(grade.status for grade in self.grades)
        return {status: counts[status] for status in STATUSES if counts[status]}

    def by_cause(self) -> list[tuple[Cause, list[Grade]]]:
        """The commonest first."""
        groups = defaultdict(list)
        for grade in self.grades:
            if grade.cause:
                groups[grade.cause].append(grade)
        return sorted(groups.items(), key=lambda group: (-len(group[1]), group[0]))

    def summary(self) -> Message:
        passed = sum(grade.status in PASSING for grade in self.grades)
        return Message("grade.summary", passed=passed, total=len(self.grades))

    def to_json(self) -> dict[str, Any]:
        return {
            "submissions": [grade.to_json() for grade in self.grades],
            "counts": self.counts(),
            "causes": [
                {
                    "cause": cause.code,
                    "world": cause.world or None,
                    "count": len(group),
                    "text": cause.sentence(len(group)),
                    "names": [grade.name for grade in group],
                }
                for cause, group in self.by_cause()
            ],
            "warnings": list(map(str, self.warnings)),
            "not_graded": self.not_graded,
        }
