"""The stages of grading. The command and the browser's desk both go through them:

    grading = Grading(assignment, handed_in, roster)
    students = [answered(grading.mark(each), runner) for each in grading.submissions]
    graded = grading.finish(students)

A caller whose runs are asynchronous drives `mark` itself. `reports.Reports` makes the files.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field

from karel.engine.errors import InputError
from karel.messages import Message, say
from karel_tools.files.archives import listed
from karel_tools.grading.adjustments import Adjustment, Adjustments
from karel_tools.grading.alike import find_alike
from karel_tools.grading.doubts import (
    AS_GRADED,
    FOLDER,
    PROGRAM,
    UNGRADED,
    Choices,
    Doubt,
    Unsettled,
)
from karel_tools.grading.grades import (
    MISSING,
    NOT_RUN,
    ClassGrades,
    Grade,
    RollCall,
    Student,
    shortened,
    title_of,
)
from karel_tools.grading.intake.choosing import Answer, Work
from karel_tools.grading.intake.puzzle_index import PuzzleIndex
from karel_tools.grading.intake.roll_call import call_the_roll
from karel_tools.grading.intake.sorting import Sorter
from karel_tools.grading.intake.sources import HandedIn
from karel_tools.grading.intake.submission import Submission, put_in_order
from karel_tools.grading.marking import (
    Asking,
    Marked,
    Outcome,
    Run,
    T,
    add_debugger,
    is_flawless,
    mark,
)
from karel_tools.grading.names import spelling
from karel_tools.grading.rosters.columns import Columns
from karel_tools.grading.rosters.gradebook import filled_gradebook, plain_gradebook
from karel_tools.grading.rosters.matching import RowFinder
from karel_tools.grading.rosters.roster import Roster
from karel_tools.homework.assignments import Assignment, Exercise, require_sound
from karel_tools.homework.saved_work import COURSE_UNIT, PuzzleWork, SavedWork

_MOST_RIVALS = 5
# What could not be opened may be a later attempt, even at a puzzle that has an answer.
_UNOPENED = ("intake.bad_zip", "intake.too_deep", "intake.unreadable", "intake.later_document")


@dataclass(frozen=True)
class Options:
    """With `one_puzzle`, whatever was handed in answers that puzzle, and `program` picks a file.

    `column` is the roster's for the marks, and `folder` this homework's in a download of several.
    `debuggers` costs one more run for each failure.
    """

    one_puzzle: bool = False
    program: str | None = None
    column: str | None = None
    folder: str | None = None
    replace_marks: bool = False
    debuggers: bool = True
    choices: Choices = field(default_factory=dict)


def answered(asking: Asking[T], runner: Callable[[Run], Outcome]) -> T:
    """Gives each run that is asked for to the runner."""
    try:
        run = next(asking)
        while True:
            run = asking.send(runner(run))
    except StopIteration as end:
        value: T = end.value
        return value


class Grading:
    """Settles whose work is whose, and where the marks go. `roster` is a file's name and bytes.

    Raises InputError, which is Unsettled where the teacher can choose. `columns` has the headings
    that `Options.column` could name.
    """

    def __init__(
        self,
        assignment: Assignment,
        handed_in: HandedIn,
        roster: tuple[str, bytes] | None = None,
        options: Options | None = None,
    ) -> None:
        require_sound(assignment)
        for each in assignment.exercises:
            if each.puzzle.withheld:
                raise InputError(Message("assignment.pupils_copy", file=each.path))
        self.assignment = assignment
        self.options = options = options or Options()
        self.is_one_students = handed_in.owner is not None
        self._index = PuzzleIndex.of(assignment)
        names = [options.column] if options.column else [assignment.name, assignment.title]
        self._roster = Roster(*roster, names) if roster else None
        self._roll_call: RollCall | None = None
        self.columns: list[str] = []
        finder = None
        if self._roster:
            columns = Columns(self._roster, assignment, options.column)
            self.columns = [columns.heads[at] for at in columns.titles]
            titles = [assignment.name, *names, *self._index.stems]
            titles += map(title_of, assignment.exercises)
            finder = RowFinder(self._roster.members, self._roster.platform, titles)
        sorter = Sorter(self._index, finder, options.one_puzzle, self._choose_folders)
        self.submissions = sorter.submissions(handed_in)
        if not self.submissions:
            none = Message("intake.no_submissions", path=handed_in.name)
            raise InputError(none, *handed_in.warnings, *sorter.warnings)
        self._warnings = [*handed_in.warnings, *sorter.warnings]
        if self._roster and finder:
            self.submissions, self._roll_call = call_the_roll(
                self.submissions, self._roster.members, finder, options.choices
            )
        else:
            put_in_order(self.submissions)
        self._adjustments = self._fitted(())

    def adjust(self, adjustments: Iterable[Adjustment], students: Iterable[Student] = ()) -> None:
        """Replaces the earlier ones, in those `students` too. Raises InputError for a misfit."""
        self._adjustments = self._fitted(adjustments)
        for student in students:
            self._adjustments.apply(student)

    def mark(self, submission: Submission) -> Asking[Student]:
        """Several submissions may be under way at once."""
        student = Student(
            submission.student,
            submission.name,
            submission.person.id,
            submission.late,
            submission.files is not None,
            submission.row,
            submission.doubt,
            submission.team,
        )
        work = Work(submission.files or (), self._index, submission.attempts, self._saved_work)
        answers, no_program = self._answers_in(work) if student.handed_in else ({}, None)
        for exercise in self.assignment.exercises:
            if answer := answers.get(exercise.stem):
                grade = yield from self._mark_answer(exercise, answer, work, submission)
            elif no_program:
                grade = Grade.without_a_run(exercise, NOT_RUN, shortened(no_program))
            else:
                grade = Grade.without_a_run(exercise, MISSING, say("grade.no_answer"))
            student.grades.append(grade)
        student.notes = tuple(map(shortened, (*submission.notes, *work.notes)))
        student.other_files = tuple(work.other_files())
        if student.handed_in:
            self._doubt_the_ungraded(student, work, f"{UNGRADED}/{submission.key}")
        self._adjustments.apply(student)
        return student

    def finish(self, students: list[Student]) -> ClassGrades:
        """Whoever is not among the `students` counts as cut off."""
        done = {student.name for student in students}
        left = [each for each in self.submissions if each.student not in done]
        assignment, options = self.assignment, self.options
        if self._roster:
            book = filled_gradebook(
                self._roster, assignment, students, options.column, options.replace_marks
            )
        else:
            book = plain_gradebook(assignment, students)
        warnings = [*self._warnings, *assignment.notes, *book.notes]
        warnings += [each for one in assignment.exercises for each in one.puzzle.warnings]
        if missing := [each.name for each in students if not (each.handed_in or each.has_mark)]:
            doubtful = {name for each in students if each.doubt for name in each.doubt.candidates}
            if missing := [name for name in missing if name not in doubtful]:
                names = "; ".join(missing)
                warnings.append(Message("roster.missing", count=len(missing), names=names))
        if left:
            total = len(self.submissions)
            warnings.append(Message("grade.interrupted", done=len(students), total=total))
        not_graded = [each.name if options.one_puzzle else each.student for each in left]
        alike = find_alike(assignment, students)
        return ClassGrades(assignment, students, book, alike, warnings, not_graded, self._roll_call)

    def _fitted(self, adjustments: Iterable[Adjustment]) -> Adjustments:
        members = self._roster.members if self._roster else []
        return Adjustments(adjustments, self.assignment, self.submissions, members)

    def _choose_folders(self, titles: list[str]) -> list[str]:
        assignment, options = self.assignment, self.options
        if options.folder in titles:
            return [options.folder]
        own = [assignment.name, assignment.title, options.column or ""]
        names = {spelling(name) for name in ([options.folder] if options.folder else own) if name}
        found = [title for title in titles if spelling(title) in names]
        if len(found) == 1:
            return found
        if not (found or options.folder) and (found := [*filter(self._index.is_name, titles)]):
            return found
        raise Unsettled(FOLDER, Message("doubt.folder", folders=listed(titles, 30)), titles)

    def _saved_work(self, saved: SavedWork) -> dict[str, PuzzleWork]:
        found = {}
        for each in self.assignment.exercises:
            unit = COURSE_UNIT if each.chapter else self.assignment.id
            data = {} if each.chapter else each.pupils_copy().data
            if work := saved.work_on(unit, each.stem, data, self.assignment.title):
                found[each.stem] = work
        return found

    def _answers_in(self, work: Work) -> tuple[dict[str, Answer], Message | None]:
        """By puzzle. For one puzzle that has none, also why."""
        if not self.options.one_puzzle:
            return work.answers(), None
        try:
            return {self._index.stems[0]: work.only_answer(self.options.program)}, None
        except InputError as error:
            return {}, error.message

    def _mark_answer(
        self, exercise: Exercise, answer: Answer, work: Work, submission: Submission
    ) -> Asking[Grade]:
        """Programs that could each be meant are all run. It matters only if their marks differ.

        One that is less likely to be meant matters only if it earns more.
        """
        key = f"{PROGRAM}/{submission.key}/{exercise.stem}"
        rivals = {each.program.path: each for each in (answer, *answer.rivals)}
        less_likely = {each.program.path: each for each in answer.less_likely[:_MOST_RIVALS]}
        if chosen := (rivals | less_likely).get(self.options.choices.get(key, "")):
            rivals, less_likely = {chosen.program.path: chosen}, {}
        marked: list[Marked] = []
        for each in list(rivals.values())[:_MOST_RIVALS]:
            marked.append((yield from mark(exercise, each, work, self._index)))
        grade, run = marked[0]
        if others := list(rivals)[1:]:
            note = Message("intake.chosen", file=grade.file, others=listed(others))
            grade.file_notes += (shortened(note),)
        for path, each in () if is_flawless(grade) else less_likely.items():
            other = yield from mark(exercise, each, work, self._index)
            if other.grade.earned > grade.earned:
                rivals[path] = each
                marked.append(other)
        if len({each.grade.earned for each in marked}) > 1 or len(rivals) > _MOST_RIVALS:
            why = Message("doubt.program", files=listed([*rivals]), puzzle=exercise.stem)
            grade.doubt = Doubt(PROGRAM, key, why, (*rivals,), submission.student, exercise.stem)
        if run and self.options.debuggers and not grade.is_passing:
            yield from add_debugger(grade, run)
        return grade

    def _doubt_the_ungraded(self, student: Student, work: Work, key: str) -> None:
        """No answer, or a starter, earns 0 only if something ran, and nothing unread may be it."""
        if self.options.choices.get(key) == AS_GRADED:
            return
        has_run = any(grade.has_run for grade in student.grades)
        unopened = [each for each in work.unread if each.code in _UNOPENED]
        for grade in student.grades:
            causes: list[object] = [] if grade.is_passing else [*unopened]
            if grade.status == NOT_RUN:
                causes = [grade.reason]
            elif grade.status == MISSING or (grade.is_starter and not grade.is_passing):
                causes = [*work.unread] or ([] if has_run else [work.why_nothing_ran()])
            if causes and not grade.doubt:
                why = Message("doubt.ungraded", why=shortened(" ".join(map(str, causes))))
                stem = grade.exercise.stem
                grade.doubt = Doubt(UNGRADED, key, why, (AS_GRADED,), student.name, stem)
