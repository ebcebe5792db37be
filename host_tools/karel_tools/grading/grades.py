"""What grading yields. It holds sentences, code and one picture an answer, and never a trace."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from functools import cache
from typing import TYPE_CHECKING, Any, NamedTuple

from karel.engine.ending import ERROR, FINISHED, LIMIT, SOLVED, UNSOLVED
from karel.engine.puzzle import in_language
from karel.messages import Message, language, say
from karel_tools.course import chapter_of
from karel_tools.homework.assignments import Assignment, Exercise

if TYPE_CHECKING:
    from karel_tools.grading.roster import RollCall

NOT_RUN = "not_run"
MISSING = "missing"
STATUSES = (SOLVED, FINISHED, UNSOLVED, ERROR, LIMIT, NOT_RUN, MISSING)
PASSING = (SOLVED, FINISHED)

# What XML forbids, and what would steer a terminal or reverse the text around it.
_UNPRINTABLE = re.compile(
    "[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]"
)


def printable(text: object) -> str:
    return _UNPRINTABLE.sub(lambda found: ascii(found[0])[1:-1], str(text))


def one_line(text: object) -> str:
    return " ".join(printable(text).split())


def shortened(text: object, most: int = 600) -> str:
    """Keeps the end too, which is where a sentence says what to do."""
    whole = str(text)
    return whole if len(whole) <= most else f"{whole[: most // 2]} … {whole[-most // 2 :]}"


def status_word(status: str) -> str:
    return _status_word(status, language())


@cache
def _status_word(status: str, lang: str) -> str:
    """Reports want it for each world of each student, and each lookup reads a file."""
    return Message("grade.status_" + status).text(lang)


def rounded(points: float) -> float:
    """To the two places that gradebooks keep. A whole number has no ".0"."""
    near = round(points + 1e-9, 2)
    return int(near) if near == int(near) else near


def title_of(exercise: Exercise) -> str:
    return in_language(exercise.puzzle.title, language()) or exercise.stem


def challenge_points(exercise: Exercise) -> float:
    return (exercise.puzzle.challenge or {}).get("points") or 0


def worth(exercise: Exercise) -> float:
    """A challenge's points come on top of the puzzle's."""
    return exercise.points + challenge_points(exercise)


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


class Marks(NamedTuple):
    """One run. `shown` is the first world that fails, else the first; `scene` is its end as JSON.

    `place` is the file and line at which that world stopped, if it did. `challenge` has what is
    still missing: it is empty once the challenge is met, and None if there is none or no run.
    """

    worlds: tuple[WorldGrade, ...]
    shown: int = 0
    scene: str = ""
    notes: tuple[str, ...] = ()
    cause: Cause | None = None
    place: tuple[str, int] | None = None
    challenge: tuple[str, ...] | None = None

    @classmethod
    def from_json(cls, data: list[Any]) -> "Marks":
        worlds, shown, scene, notes, cause, place, challenge = data
        return cls(
            tuple(WorldGrade(status, (*reasons,)) for status, reasons in worlds),
            shown,
            scene,
            (*notes,),
            cause and Cause(*cause),
            place and (*place,),
            None if challenge is None else (*challenge,),
        )

    @property
    def status(self) -> str:
        return self.worlds[self.shown].status

    @property
    def reasons(self) -> tuple[str, ...]:
        return self.worlds[self.shown].reasons


@dataclass(slots=True)
class Grade:
    """One student's result on one puzzle. `code` has the name and text of each of their files.

    `open_marks` is all that the student may be told: a run that never met a hidden world.
    """

    exercise: Exercise
    marks: Marks
    open_marks: Marks
    file: str = ""
    file_notes: tuple[str, ...] = ()
    code: tuple[tuple[str, str], ...] = ()
    debugger: str = ""

    @classmethod
    def without_a_run(cls, exercise: Exercise, status: str, reason: str) -> "Grade":
        worlds = (WorldGrade(status, (reason,)),) * len(exercise.puzzle.starts)
        marks = Marks(worlds, cause=Cause(NOT_RUN) if status == NOT_RUN else None)
        return cls(exercise, marks, marks._replace(worlds=worlds[sum(exercise.puzzle.hidden) :]))

    @property
    def status(self) -> str:
        return self.marks.status

    @property
    def passed(self) -> int:
        return sum(world.status in PASSING for world in self.marks.worlds)

    @property
    def total(self) -> int:
        return len(self.marks.worlds)

    @property
    def hidden_passed(self) -> int:
        worlds = zip(self.marks.worlds, self.exercise.puzzle.hidden, strict=True)
        return sum(world.status in PASSING for world, is_hidden in worlds if is_hidden)

    @property
    def met_challenge(self) -> bool:
        return self.marks.challenge == ()

    @property
    def points(self) -> float:
        bonus = challenge_points(self.exercise) if self.met_challenge else 0
        return self.exercise.points_for(self.passed) + bonus

    @property
    def notes(self) -> tuple[str, ...]:
        return self.file_notes + self.marks.notes

    @property
    def reason(self) -> str:
        """The first reason for failing, with its world where that matters."""
        if not self.marks.reasons:
            return ""
        reason, cause = one_line(self.marks.reasons[0]), self.marks.cause
        if cause and cause.world:
            return say("grade.reason_in_world", world=cause.world, reason=reason)
        return reason

    def to_json(self) -> dict[str, Any]:
        missing = list(self.marks.challenge or ())
        challenge = self.exercise.puzzle.challenge and {
            "met": self.met_challenge,
            "missing": missing,
        }
        return {
            "status": self.status,
            "passed": self.passed,
            "total": self.total,
            "points": rounded(self.points),
            "out_of": rounded(worth(self.exercise)),
            "challenge": challenge,
            "reason": self.reason,
            "file": self.file or None,
            "notes": list(self.notes),
            "worlds": [world._asdict() for world in self.marks.worlds],
        }


@dataclass(slots=True)
class Student:
    """`submission` names the file or folder. `feedback` is the path of their own page, if any."""

    name: str
    submission: str
    id: str = ""
    late: bool = False
    handed_in: bool = True
    grades: list[Grade] = field(default_factory=list)
    notes: tuple[str, ...] = ()
    other_files: tuple[str, ...] = ()
    feedback: str = ""

    @property
    def points(self) -> float:
        return sum(grade.points for grade in self.grades)

    @property
    def all_notes(self) -> tuple[str, ...]:
        return self.notes + tuple(note for grade in self.grades for note in grade.notes)

    def to_json(self) -> dict[str, Any]:
        return {"student_id": self.id or None, "late": self.late, "other_files": self.other_files}


Answered = tuple[Student, Grade]


@dataclass
class ClassGrades:
    """`is_assignment` is false for `--puzzle`. `not_graded` names those whom Ctrl-C cut off."""

    assignment: Assignment
    is_assignment: bool
    students: list[Student]
    warnings: list[Message] = field(default_factory=list)
    not_graded: list[str] = field(default_factory=list)
    roll_call: "RollCall | None" = None

    @property
    def out_of(self) -> float:
        return sum(map(worth, self.assignment.exercises))

    def label(self, exercise: Exercise) -> str:
        """Short enough to head a column: the stem, or in the course the chapter's number."""
        chapter = None if self.assignment.folder else chapter_of(exercise.stem)
        return chapter.number if chapter else exercise.stem

    def answers(self, number: int) -> list[Answered]:
        return [(student, student.grades[number]) for student in self.students]

    def counts(self) -> dict[str, int]:
        counts = Counter(grade.status for student in self.students for grade in student.grades)
        return {status: counts[status] for status in STATUSES if counts[status]}

    def by_cause(self) -> list[tuple[Cause, list[Answered]]]:
        """Within each puzzle, and the commonest first. A world is named only if all fail in it."""
        groups: dict[tuple[str, str, int], list[Answered]] = defaultdict(list)
        for student in self.students:
            for number, grade in enumerate(student.grades):
                if cause := grade.marks.cause:
                    groups[cause.code, cause.detail, number].append((student, grade))
        causes = []
        for (code, detail, _), group in sorted(groups.items(), key=lambda g: (-len(g[1]), g[0])):
            worlds = {grade.marks.cause.world for _, grade in group if grade.marks.cause}
            causes.append((Cause(code, worlds.pop() if len(worlds) == 1 else 0, detail), group))
        return causes

    def cause_sentence(self, cause: Cause, group: list[Answered]) -> str:
        sentence, exercise = cause.sentence(len(group)), group[0][1].exercise
        label = self.label(exercise)
        puzzle = label if label == exercise.stem else f"{label}. {title_of(exercise)}"
        return f"{puzzle}: {sentence}" if self.is_assignment else sentence

    def summary(self) -> Message:
        passed = sum(all(g.status in PASSING for g in each.grades) for each in self.students)
        return Message("grade.summary", passed=passed, total=len(self.students))

    def to_json(self) -> dict[str, Any]:
        if self.is_assignment:
            head = {"students": list(map(self._student_json, self.students))}
        else:
            head = {"submissions": list(map(_submission_json, self.students))}
        causes = [
            {
                "cause": cause.code,
                "puzzle": group[0][1].exercise.stem,
                "world": cause.world or None,
                "count": len(group),
                "text": cause.sentence(len(group)),
                "names": [
                    each.name if self.is_assignment else each.submission for each, _ in group
                ],
            }
            for cause, group in self.by_cause()
        ]
        return {
            **head,
            "counts": self.counts(),
            "causes": causes,
            "roster": self.roll_call and vars(self.roll_call),
            "warnings": list(map(str, self.warnings)),
            "not_graded": self.not_graded,
        }

    def _student_json(self, student: Student) -> dict[str, Any]:
        return {
            "name": student.name,
            "points": rounded(student.points),
            "out_of": rounded(self.out_of),
            "puzzles": {grade.exercise.stem: grade.to_json() for grade in student.grades},
            "notes": list(student.notes),
            **student.to_json(),
        }


def _submission_json(student: Student) -> dict[str, Any]:
    names = {"name": student.submission, "student": student.name}
    return names | student.grades[0].to_json() | student.to_json() | {"notes": student.all_notes}
