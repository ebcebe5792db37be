"""Takes a class through the grader's pipeline, one step at each of the page's calls."""

import json
from base64 import b64decode
from collections.abc import Generator
from contextlib import suppress
from dataclasses import replace
from itertools import count
from typing import Any

from karel.engine.errors import InputError
from karel.messages import Message, say
from karel_sim.explain import debugger_data
from karel_sim.result import Result
from karel_tools.desk.drops import together
from karel_tools.desk.overview import overview
from karel_tools.desk.sealed_runs import sealed
from karel_tools.desk.units import as_text, assignment_of
from karel_tools.files.zipping import zipped
from karel_tools.grading.adjustments import Adjustment, adjustments_csv, read_adjustments
from karel_tools.grading.doubts import Unsettled
from karel_tools.grading.grades import Student
from karel_tools.grading.intake.puzzle_index import PuzzleIndex
from karel_tools.grading.marking import Outcome, Run
from karel_tools.grading.pipeline import Grading, Options
from karel_tools.grading.reports import Reports, feedback_pages
from karel_tools.web import theme_json

Json = dict[str, Any]
# It yields orders for workers, and returns the page's answer.
Task = Generator[Json, Json, Json]

_MOST_STEPS = 40_000


class Marking:
    """`begin` starts afresh, but a run that has been made is never made again."""

    _grading: Grading

    def __init__(self) -> None:
        self._outcomes: dict[str, Outcome] = {}
        self._tasks: dict[int, Task] = {}
        self._tickets = count()
        self._students: dict[int, Student] = {}
        self._runs: dict[int, list[tuple[Run, Outcome]]] = {}
        self._adjustments: list[Adjustment] = []

    def begin(self, unit: Json, drops: list[Json], roster: Json | None, options: Json) -> Json:
        """Each of the `drops` has files by their paths."""
        self._students, self._runs = {}, {}
        table = (roster["name"], b64decode(roster["bytes"])) if roster else None
        assignment = assignment_of(unit)
        files = [{path: b64decode(content) for path, content in each.items()} for each in drops]
        handed_in = together(files, PuzzleIndex.of(assignment), say("desk.dropped"))
        try:
            self._grading = Grading(
                assignment, handed_in, table, Options(debuggers=False, **options)
            )
        except Unsettled as unsettled:
            return {"unsettled": unsettled.doubt.to_json()}
        return {"count": len(self._grading.submissions)}

    def start(self, task: str, number: int, puzzle: str = "") -> Json:
        """A task about one submission. The answer is its own, or an `order` for `resume`.

        Its `ticket` tells it from any other about that submission, such as one left running.
        """
        ticket = next(self._tickets)
        self._tasks[ticket] = (
            self._steps(number, puzzle)
            if task == "steps"
            else self._mark(number, task == "feedback")
        )
        return self.resume(ticket, None)

    def resume(self, ticket: int, heard: Any) -> Json:
        try:
            return {"order": self._tasks[ticket].send(heard), "ticket": ticket}
        except StopIteration as end:
            del self._tasks[ticket]
            return dict(end.value)

    def finish(self, adjustments: list[Json]) -> Json:
        """An adjustment that fits nobody now is left out and named, since it may fit again."""
        given, warnings = self._fitting([Adjustment(**each) for each in adjustments])
        self._grading.adjust(given, self._class)
        self._adjustments = given
        graded = self._grading.finish(self._class)
        graded.warnings += warnings
        return overview(graded) | {
            "columns": self._grading.columns,
            "gradebook": as_text(graded.gradebook.data),
            "adjustments": as_text(adjustments_csv(given)),
        }

    def adjust(self, adjustments: list[Json], given: Json) -> Json:
        """It takes the place of any for that mark, by whatever name the pupil went then."""
        try:
            self._grading.adjust([Adjustment(**given)])
            mark = self._marks_named(given)
            kept = [each for each in adjustments if self._marks_named(each) != mark]
        finally:
            self._grading.adjust(self._adjustments, self._class)
        is_empty = given["points"] is None and not given["comment"]
        return {"adjustments": kept if is_empty else [*kept, given]}

    def feedback_zip(self) -> Json:
        pages: dict[str, bytes] = {}

        def keep(name: str, content: bytes) -> str:
            if name.startswith("feedback/"):
                pages[name] = content
            return name

        reports = Reports(self._grading, keep)
        for student in self._class:
            reports.add_student(student)
        return {"zip": as_text(zipped(pages))}

    def feedback_to_print(self) -> Json:
        students = [each for each in self._class if each.handed_in]
        return {"page": feedback_pages(self._grading.assignment.title, students, debuggers=False)}

    @property
    def _class(self) -> list[Student]:
        return [self._students[number] for number in sorted(self._students)]

    def _marks_named(self, adjustment: Json) -> list[tuple[str, int]]:
        """Where the grader would put it: nowhere, or in one place of one pupil's row."""
        probe = Adjustment(adjustment["student"], adjustment["puzzle"], comment="?")
        try:
            self._grading.adjust([probe], self._class)
        except InputError:
            return []
        return [
            (student.name, at)
            for student in self._class
            for at, given in enumerate([student.given, *(each.given for each in student.grades)])
            if given.comment
        ]

    def _fitting(self, adjustments: list[Adjustment]) -> tuple[list[Adjustment], list[Message]]:
        """And why each other does not. Of two that clash, the later counts."""
        with suppress(InputError):
            self._grading.adjust(adjustments)
            return adjustments, []
        fitting: list[Adjustment] = []
        warnings = []
        for each in reversed(adjustments):
            try:
                self._grading.adjust([each, *fitting])
                fitting.insert(0, each)
            except InputError as error:
                warnings.append(Message("desk.unused_adjustment", why=error.message))
        return fitting, warnings

    def _outcome(self, run: Run) -> Generator[Json, Json, Outcome]:
        key = repr((run.program.file, run.program.source, json.dumps(run.puzzle), *run[2:]))
        if key not in self._outcomes:
            self._outcomes[key] = yield from sealed(run)
        return self._outcomes[key]

    def _mark(self, number: int, for_feedback: bool) -> Task:
        grading = self._grading
        grading.options = replace(grading.options, debuggers=for_feedback)
        asking, runs = grading.mark(grading.submissions[number]), []
        try:
            run = next(asking)
            while True:
                runs.append((run, (yield from self._outcome(run))))
                run = asking.send(runs[-1][1])
        except StopIteration as end:
            self._students[number], self._runs[number] = end.value, runs
        return {}

    def _steps(self, number: int, puzzle: str) -> Task:
        """The run that counted, for the debugger. The teacher sees the hidden worlds too."""
        grade = next(each for each in self._students[number].grades if each.exercise.stem == puzzle)
        exercise, text = grade.exercise, grade.code[0][1].removesuffix("\n…")
        made = [
            (run, outcome)
            for run, outcome in self._runs[number]
            if run.puzzle is exercise.file and run.program.source.startswith(text)
        ]
        run, _ = min(made, key=lambda each: isinstance(each[1], Result) and each[1].passed)
        result = yield from self._outcome(run._replace(steps=True, world=None))
        # The steps are the program's own word, and may be anything.
        with suppress(LookupError, TypeError, ValueError, AttributeError):
            if isinstance(result, Result):
                theme = theme_json(exercise.puzzle.theme, sheet=exercise.sheet)
                return {"run": debugger_data(result, True, _MOST_STEPS), "theme": theme}
        return {"refusal": say("debug.no_steps")}


def adjustments_in(name: str, content: str) -> Json:
    """None if the table is no file of adjustments, and so may be a roster."""
    try:
        found = read_adjustments(name, b64decode(content))
    except InputError as error:
        if error.message.code != "adjust.headings":
            raise
        return {"adjustments": None}
    return {"adjustments": [each._replace(place=None)._asdict() for each in found]}
