"""Takes a class through the grader's pipeline, one step at each of the page's calls."""

import json
from base64 import b64decode
from collections.abc import Generator, Iterator
from contextlib import suppress
from dataclasses import replace
from typing import Any

from karel.engine.errors import InputError
from karel.messages import Message, say
from karel_sim.explain import debugger_data
from karel_sim.result import Result
from karel_tools.desk.overview import overview
from karel_tools.desk.sealed_runs import sealed
from karel_tools.desk.units import as_text, assignment_of
from karel_tools.files.archives import Entry, bytes_entries
from karel_tools.files.zipping import zipped
from karel_tools.grading.adjustments import Adjustment, adjustments_csv
from karel_tools.grading.doubts import Unsettled
from karel_tools.grading.grades import Student
from karel_tools.grading.intake.sources import HandedIn, from_files
from karel_tools.grading.marking import Outcome, Run
from karel_tools.grading.pipeline import Grading, Options
from karel_tools.grading.reports import Reports, feedback_pages
from karel_tools.homework.saved_work import WORK_NOTE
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
        self._students: dict[int, Student] = {}
        self._runs: dict[int, list[tuple[Run, Outcome]]] = {}
        self._adjustments: list[Adjustment] = []
        self._warnings: list[Message] = []

    def begin(self, unit: Json, drops: list[Json], roster: Json | None, options: Json) -> Json:
        """Each of the `drops` has files by their paths. A later one adds to the earlier."""
        self._tasks, self._students, self._runs, self._warnings = {}, {}, {}, []
        table = (roster["name"], b64decode(roster["bytes"])) if roster else None
        assignment, handed_in = assignment_of(unit), _together(drops)
        try:
            self._grading = Grading(
                assignment, handed_in, table, Options(debuggers=False, **options)
            )
        except Unsettled as unsettled:
            return {"unsettled": unsettled.doubt.to_json()}
        return {"count": len(self._grading.submissions)}

    def start(self, task: str, number: int, puzzle: str = "") -> Json:
        """A task about one submission. The answer is its own, or an `order` for `resume`."""
        self._tasks[number] = (
            self._steps(number, puzzle)
            if task == "steps"
            else self._mark(number, task == "feedback")
        )
        return self.resume(number, None)

    def resume(self, number: int, heard: Any) -> Json:
        try:
            return {"order": self._tasks[number].send(heard)}
        except StopIteration as end:
            return dict(end.value)

    def finish(self, adjustments: list[Json]) -> Json:
        """An adjustment that fits nobody now is left out and named, since it may fit again."""
        given = [Adjustment(**each) for each in adjustments]
        self._warnings = []
        try:
            self._grading.adjust(given, self._class)
        except InputError:
            given = list(self._fitting(given))
            self._grading.adjust(given, self._class)
        self._adjustments = given
        graded = self._grading.finish(self._class)
        graded.warnings += self._warnings
        return overview(graded) | {
            "columns": self._grading.columns,
            "gradebook": as_text(graded.gradebook.data),
            "adjustments": as_text(adjustments_csv(given)),
        }

    def check_adjustment(self, adjustment: Json) -> Json:
        self._grading.adjust([Adjustment(**adjustment)])
        self._grading.adjust(self._adjustments)
        return {}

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

    def _fitting(self, adjustments: list[Adjustment]) -> Iterator[Adjustment]:
        for each in adjustments:
            try:
                self._grading.adjust([each])
                yield each
            except InputError as error:
                self._warnings.append(Message("desk.unused_adjustment", why=error.message))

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


def _together(drops: list[Json]) -> HandedIn:
    """A zip that was dropped by itself is a platform's download, unless the app made it."""
    entries: dict[str, Entry] = {}
    parts, warnings = [], []
    for drop in drops:
        files = {path: b64decode(content) for path, content in drop.items()}
        part = from_files(files)
        if part.was_zipped and any(each.parts == (WORK_NOTE,) for each in part.entries):
            part = HandedIn("class", bytes_entries(files))
        for entry in part.entries:
            earlier = entries.get(entry.path)
            if earlier and earlier.size != entry.size:
                warnings.append(Message("desk.replaced", file=entry.path))
            entries[entry.path] = entry
        parts.append(part)
        warnings += part.warnings
    return parts[0]._replace(entries=list(entries.values()), warnings=tuple(warnings))
