"""What grading yields. It holds sentences, code and one picture an answer, and never a trace."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from typing import NamedTuple

from karel.engine.ending import ERROR, FINISHED, LIMIT, SOLVED, UNSOLVED
from karel.engine.puzzle import in_language
from karel.messages import Message, language, say
from karel_sim.plain_text import one_line
from karel_tools.files.archives import listed
from karel_tools.grading.doubts import Doubt
from karel_tools.homework.assignments import Assignment, Exercise

NOT_RUN = "not_run"
MISSING = "missing"
STATUSES = (SOLVED, FINISHED, UNSOLVED, ERROR, LIMIT, NOT_RUN, MISSING)
PASSING = (SOLVED, FINISHED)


def shortened(text: object, most: int = 600) -> str:
    """Keeps the end too, which is where a sentence says what to do."""
    whole = str(text)
    return whole if len(whole) <= most else f"{whole[: most // 2]} … {whole[-most // 2 :]}"


def status_word(status: str) -> str:
    return say("grade.status_" + status)


def rounded(points: float) -> float:
    """To the two places that gradebooks keep. A whole number has no ".0"."""
    near = round(points + 1e-9, 2)
    return int(near) if near == int(near) else near


def title_of(exercise: Exercise) -> str:
    return in_language(exercise.puzzle.title, language()) or exercise.stem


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

    @property
    def status(self) -> str:
        return self.worlds[self.shown].status

    @property
    def reasons(self) -> tuple[str, ...]:
        return self.worlds[self.shown].reasons

    @property
    def passed(self) -> int:
        return sum(world.status in PASSING for world in self.worlds)


class Given(NamedTuple):
    """The teacher's own mark and comment. Without `points`, the mark stays as graded."""

    points: float | None = None
    comment: str = ""


@dataclass(slots=True, eq=False)
class Grade:
    """One student's result on one puzzle. `code` has the name and text of each of their files.

    `runs` and `hints` are what the browser app counted, if it did. `debugger` is the whole page
    for a failure, and `debugger_file` its name among the reports. `hint` has the coach's steps.
    """

    exercise: Exercise
    marks: Marks
    file: str = ""
    file_notes: tuple[str, ...] = ()
    code: tuple[tuple[str, str], ...] = ()
    is_starter: bool = False
    runs: int | None = None
    hints: int | None = None
    doubt: Doubt | None = None
    given: Given = field(default_factory=Given)
    hint: tuple[str, ...] = ()
    debugger: str = ""
    debugger_file: str = ""

    @classmethod
    def without_a_run(cls, exercise: Exercise, status: str, reason: str) -> "Grade":
        worlds = (WorldGrade(status, (reason,)),) * len(exercise.puzzle.starts)
        return cls(exercise, Marks(worlds, cause=Cause(NOT_RUN) if status == NOT_RUN else None))

    @property
    def status(self) -> str:
        return self.marks.status

    @property
    def passed(self) -> int:
        return self.marks.passed

    @property
    def total(self) -> int:
        return len(self.marks.worlds)

    @property
    def is_answered(self) -> bool:
        return self.status != MISSING

    @property
    def has_run(self) -> bool:
        return self.status not in (NOT_RUN, MISSING)

    @property
    def is_passing(self) -> bool:
        return self.status in PASSING

    @property
    def tally(self) -> str:
        """For a cell of the grid."""
        return f"{self.passed}/{self.total}" + "*" * self.met_challenge if self.is_answered else "-"

    @property
    def open_marks(self) -> Marks:
        """All that the student may be told. Hidden worlds come last, and are played apart."""
        marks = self.marks
        worlds = marks.worlds[: self.total - sum(self.exercise.puzzle.hidden)]
        if marks.shown < len(worlds):
            return marks._replace(worlds=worlds)
        return Marks(worlds, notes=marks.notes, challenge=marks.challenge)

    @property
    def fails_only_where_hidden(self) -> bool:
        return self.exercise.puzzle.hidden[self.marks.shown]

    @property
    def hidden_passed(self) -> int:
        return self.passed - self.open_marks.passed

    @property
    def met_challenge(self) -> bool:
        return self.marks.challenge == ()

    @property
    def world_points(self) -> float:
        """What each world that passes earns. A starter may pass one by the way."""
        is_idle = self.is_starter and not self.is_passing
        return 0 if is_idle else self.exercise.points / self.total

    @property
    def earned(self) -> float:
        """As graded."""
        return self.world_points * self.passed + self.exercise.star_points * self.met_challenge

    @property
    def points(self) -> float:
        return self.earned if self.given.points is None else self.given.points

    @property
    def score(self) -> str:
        return f"{'?' if self.open_doubt else rounded(self.points)}/{rounded(self.exercise.out_of)}"

    @property
    def open_doubt(self) -> Doubt | None:
        return self.doubt if self.given.points is None else None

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


@dataclass(slots=True)
class Student:
    """`submission` names the file or folder, and `row` is theirs in the roster.

    `doubt` is about whose work it is. Those of one `team` handed in the same files. `given` is
    about all the puzzles together. `feedback_file` names their own page, once there is one.
    """

    name: str
    submission: str
    id: str = ""
    late: bool = False
    handed_in: bool = True
    row: int | None = None
    doubt: Doubt | None = None
    team: str = ""
    grades: list[Grade] = field(default_factory=list)
    notes: tuple[str, ...] = ()
    other_files: tuple[str, ...] = ()
    given: Given = field(default_factory=Given)
    feedback_file: str = ""

    @property
    def points(self) -> float:
        total = self.given.points
        return sum(grade.points for grade in self.grades) if total is None else total

    @property
    def out_of(self) -> float:
        return sum(grade.exercise.out_of for grade in self.grades)

    @property
    def doubts(self) -> list[Doubt]:
        """Those that are still open. A mark from the teacher settles any about the work."""
        about_work = [grade.open_doubt for grade in self.grades if self.given.points is None]
        return list(filter(None, [self.doubt, *about_work]))

    @property
    def has_certain_points(self) -> bool:
        """With no work, it takes the teacher's word for all of it."""
        if self.given.points is not None:
            return True
        is_given = all(grade.given.points is not None for grade in self.grades)
        return is_given or (self.handed_in and not any(grade.open_doubt for grade in self.grades))

    @property
    def has_mark(self) -> bool:
        """It is certain whose the points are, too."""
        return self.has_certain_points and not self.doubt

    @property
    def score(self) -> str:
        unknown = "?" if self.handed_in else "-"
        points = rounded(self.points) if self.has_certain_points else unknown
        return f"{points}/{rounded(self.out_of)}"

    @property
    def notes_on_files(self) -> tuple[str, ...]:
        others = (say("grade.other_files", files=listed([*self.other_files], 30)),)
        return self.notes + others * bool(self.other_files)

    @property
    def is_adjusted(self) -> bool:
        givens = (self.given, *(grade.given for grade in self.grades))
        return any(each.points is not None for each in givens)

    @property
    def comments(self) -> str:
        """All of the teacher's, on one line."""
        about_puzzles = (
            f"{title_of(grade.exercise)}: " * (len(self.grades) > 1) + grade.given.comment
            for grade in self.grades
            if grade.given.comment
        )
        return one_line(" ".join([self.given.comment, *about_puzzles]))

    @property
    def all_notes(self) -> tuple[str, ...]:
        return self.notes + tuple(note for grade in self.grades for note in grade.notes)


Answered = tuple[Student, Grade]


class Withheld(NamedTuple):
    """A student whose cell in the gradebook stays as it was."""

    student: str
    why: str


@dataclass
class Gradebook:
    """`data` is the CSV file, and `columns` are the roster's headings that were filled."""

    data: bytes
    columns: list[str] = field(default_factory=list)
    withheld: list[Withheld] = field(default_factory=list)
    notes: list[Message] = field(default_factory=list)

    @property
    def where(self) -> Message | None:
        names = listed(self.columns, 5)
        return Message("roster.filled", count=len(self.columns), names=names) if names else None


class Alike(NamedTuple):
    """`lines` has, for each answer, the numbers of those that show it."""

    answers: list[Answered]
    why: str
    lines: list[set[int]]


@dataclass
class RollCall:
    """Names of those on the roster with no work, of work with no row, and of doubtful matches."""

    missing: list[str] = field(default_factory=list)
    unmatched: list[str] = field(default_factory=list)
    matched_twice: list[str] = field(default_factory=list)


@dataclass
class ClassGrades:
    """`not_graded` names those whom Ctrl-C cut off."""

    assignment: Assignment
    students: list[Student]
    gradebook: Gradebook
    alike: list[Alike] = field(default_factory=list)
    warnings: list[Message] = field(default_factory=list)
    not_graded: list[str] = field(default_factory=list)
    roll_call: RollCall | None = None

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
        return self.about(group[0][1].exercise, cause.sentence(len(group)))

    def about(self, exercise: Exercise, sentence: str) -> str:
        """With the puzzle's name in front, if there are several."""
        puzzle = exercise.label + f". {title_of(exercise)}" * bool(exercise.chapter)
        return f"{puzzle}: {sentence}" if self.assignment.exercises[1:] else sentence

    def summary(self) -> Message:
        passed = sum(all(grade.is_passing for grade in each.grades) for each in self.students)
        return Message("grade.summary", passed=passed, total=len(self.students))

    def key(self) -> str:
        """To the grid's signs."""
        signs = {
            "grid": True,
            "challenge": any(each.puzzle.challenge for each in self.assignment.exercises),
            "adjusted": any(each.is_adjusted for each in self.students),
        }
        return " ".join(say("grade.key_" + name) for name, is_used in signs.items() if is_used)
