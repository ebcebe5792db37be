"""Marks one answer. It asks for each run that it needs, so that any runner will do."""

import json
import re
from collections.abc import Generator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple, TypeVar

from karel.engine.ending import LIMIT
from karel.messages import Message
from karel_sim.formats import PuzzleFile
from karel_sim.judge import WorldResult
from karel_sim.result import Result
from karel_sim.source import Program
from karel_tools.grading.causes import cause_of
from karel_tools.grading.grades import NOT_RUN, PASSING, Grade, Marks, WorldGrade, shortened
from karel_tools.grading.intake.choosing import Answer, Candidate, Work
from karel_tools.grading.intake.puzzle_index import PuzzleIndex
from karel_tools.homework.assignments import Exercise
from karel_tools.pages.debugger import debugger_page
from karel_tools.web import world_json

# A program that draws random numbers gets the worst of this many runs, with the seeds from 0 on.
_DRAWS = 20
_CHANCE = re.compile(rb"^[^#\n]*\b(u?random|secrets|uuid)\b", re.MULTILINE)
_MOST_REASONS = 5
_MOST_NOTES = 3
_LONGEST_CODE = 20_000
_MOST_FILES_SHOWN = 5
# What the report cannot take from the puzzle's own start.
_CHANGING = ("at", "direction", "beepers", "paint", "trail")


class Run(NamedTuple):
    """The arguments of one `run_sealed`. `world` picks one, counted from 1."""

    program: Program
    puzzle: PuzzleFile
    files: dict[str, bytes]
    seed: int = 0
    world: int | None = None
    steps: bool = False
    hint: bool = False


T = TypeVar("T")
# What a run gave, or why it could not be made.
Outcome = Result | Message
# It yields each Run, is sent that one's Outcome, and in the end returns a T.
Asking = Generator[Run, Outcome, T]


class Marked(NamedTuple):
    """`run` is the one that counted."""

    grade: Grade
    run: Run | None = None


def mark(exercise: Exercise, answer: Answer, work: Work, index: PuzzleIndex) -> Asking[Marked]:
    """Of the app's program and the one that earned its tick, the better counts."""
    program, notes = answer.program, list(answer.notes)
    best = yield from _mark_program(exercise, answer, program, work, index)
    ticked = program.ticked()
    if ticked and not is_flawless(best.grade):
        earlier = yield from _mark_program(exercise, answer, ticked, work, index)
        if _standing(earlier.grade) > _standing(best.grade):
            best = earlier
            notes.append(Message("grade.ticked"))
    if answer.names_another and best.grade.status not in PASSING:
        values = {"file": program.path, "name": program.asks_for}
        notes.append(Message("grade.names_other", puzzle=exercise.stem, **values))
    grade = best.grade
    grade.file_notes = (*map(shortened, notes), *grade.file_notes)
    if program.record and program.is_counted:
        grade.runs, grade.hints = program.record.runs, program.record.hints
    return best


def is_flawless(grade: Grade) -> bool:
    return grade.status in PASSING and not grade.marks.challenge


def add_debugger(grade: Grade, run: Run) -> Asking[None]:
    """And the coach's hint. Where an open world fails, both are the student's too, so their run
    has no hidden world.
    """
    exercise, is_teachers = grade.exercise, grade.fails_only_where_hidden
    # A program that never ends would use up its time in every world again.
    world = grade.marks.shown + 1 if grade.status == LIMIT else None
    puzzle = run.puzzle if is_teachers else exercise.pupils_copy()
    result = yield run._replace(puzzle=puzzle, world=world, steps=True, hint=not is_teachers)
    if isinstance(result, Result):
        # The steps are the program's own word, and may be anything.
        with suppress(LookupError, TypeError, ValueError, AttributeError):
            grade.debugger = debugger_page(result, True, is_teachers, exercise.sheet)
        if result.hint and result.hint.program:
            grade.hint = tuple(map(shortened, result.hint.steps))
            if exercise.puzzle.hidden_count:  # The change was found without them.
                program = Program(run.program.location, result.hint.program)
                mended = yield run._replace(program=program)
                if not (isinstance(mended, Result) and mended.solved):
                    grade.hint = ()


def _mark_program(
    exercise: Exercise, answer: Answer, program: Candidate, work: Work, index: PuzzleIndex
) -> Asking[Marked]:
    grade, counted = Grade.without_a_run(exercise, NOT_RUN, str(program.fault)), None
    if not program.fault:
        files = work.files_for(program, answer.modules)
        run = Run(Program(Path(program.file_name), program.text), exercise.file, files)
        sources = [each.text.encode(errors="replace") for each in (program, *answer.modules)]
        draws = _DRAWS if any(map(_CHANCE.search, sources)) else 1
        tries = []
        for seed in range(draws):
            outcome = yield run._replace(seed=seed)
            tries.append(_grade_of(exercise, outcome, program, index))
            if not tries[-1].passed or tries[-1].status == LIMIT:
                break
        grade = min(tries, key=_standing)
        counted = None if grade.status == NOT_RUN else run._replace(seed=tries.index(grade))
        if _standing(grade) < max(map(_standing, tries)):
            grade.file_notes += (str(Message("grade.luck")),)
    grade.file, grade.is_starter = program.path, index.is_starter(program.text, exercise.stem)
    if grade.is_starter and grade.passed and not grade.earned:
        grade.file_notes += (str(Message("grade.untouched")),)
    shown = [program, *answer.modules][:_MOST_FILES_SHOWN]
    grade.code = tuple((each.path, _beginning(each.text)) for each in shown if each.text)
    return Marked(grade, counted)


def _standing(grade: Grade) -> tuple[float, int, bool]:
    return grade.earned, grade.passed, grade.met_challenge


def _grade_of(
    exercise: Exercise, outcome: Outcome, program: Candidate, index: PuzzleIndex
) -> Grade:
    if isinstance(outcome, Message):
        return Grade.without_a_run(exercise, NOT_RUN, shortened(outcome))
    grade = Grade(exercise, _marks(outcome))
    name = outcome.named_puzzle or program.asks_for
    # A program that names none takes the world that its own file is called after.
    finds_it = program.written_in or index.named(name or program.original) == exercise.stem
    if grade.status in PASSING and not finds_it:
        code = "grade.supplied_other" if name else "grade.supplied"
        grade.file_notes = (shortened(Message(code, file=program.path, name=name)),)
    return grade


def _marks(result: Result) -> Marks:
    assert result.puzzle
    shown, failure = result.shown, result.shown.failure
    worlds = [
        WorldGrade(world.status, tuple(map(shortened, world.reasons(_MOST_REASONS))))
        for world in result.worlds
    ]
    # A program that never had a world has failed them all.
    worlds += worlds[-1:] * (len(result.puzzle.starts) - len(worlds))
    number = result.worlds.index(shown)
    # The teacher hears of the puzzle's own faults once, and not for each student.
    said = {*worlds[number].reasons, *map(str, result.puzzle.warnings)}
    notes = [note for note in map(shortened, result.warnings) if note not in said]
    return Marks(
        tuple(worlds),
        number,
        _scene(shown),
        tuple(notes[:_MOST_NOTES]),
        cause_of(result),
        (failure.file or "", failure.line) if failure and failure.line else None,
        tuple(map(shortened, result.challenge.missing)) if result.challenge else None,
    )


def _scene(result: WorldResult) -> str:
    if not result.world:
        return ""
    drawn, marks = world_json(result.world), result.circuit or result.wrong_corners()
    return json.dumps({key: drawn[key] for key in _CHANGING} | {"marks": marks})


def _beginning(text: str) -> str:
    return text if len(text) <= _LONGEST_CODE else text[:_LONGEST_CODE] + "\n…"
