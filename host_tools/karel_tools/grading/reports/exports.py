"""The grades for other programs to read: a spreadsheet, JUnit XML, and Gradescope's JSON."""

import json
from collections import Counter
from collections.abc import Iterable, Iterator
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from karel.engine.ending import UNSOLVED
from karel.messages import say
from karel_sim.plain_text import one_line, printable
from karel_tools.grading.grades import PASSING, ClassGrades, Grade, Student, rounded, title_of
from karel_tools.grading.rosters.table import as_text, csv_bytes

_COLUMNS = ("name", "student", "student_id", "late", "status", "passed", "total", "reason")


def grades_csv(graded: ClassGrades) -> bytes:
    """A row for each student and puzzle."""
    worlds = max(len(each.puzzle.starts) for each in graded.assignment.exercises)
    heads = [*_COLUMNS, *(f"world_{number + 1}" for number in range(worlds)), "file", "notes"]
    rows = (_row(student, grade, worlds) for student in graded.students for grade in student.grades)
    return csv_bytes([[*heads, "puzzle", "points", "out_of", "comment"], *rows])


def _row(student: Student, grade: Grade, worlds: int) -> list[str]:
    late = say("grade.late") if student.late else ""
    statuses = [world.status for world in grade.marks.worlds] + [""] * (worlds - grade.total)
    notes = " ".join(student.notes + grade.notes)
    points = "" if grade.open_doubt else rounded(grade.points)
    cells = [student.submission, student.name, student.id, late, grade.status, grade.passed]
    cells += [grade.total, grade.reason, *statuses, grade.file, notes, grade.exercise.stem]
    cells += [points, rounded(grade.exercise.out_of), grade.given.comment]
    return list(map(as_text, cells))


def junit_xml(graded: ClassGrades, one_puzzle: bool) -> bytes:
    """Built a suite at a time, because a whole class's tree is many times the size of its text."""
    totals = _totals(grade for student in graded.students for grade in student.grades)
    attributes = "".join(f' {name}="{count}"' for name, count in totals.items())
    lines = ['<?xml version="1.0" encoding="utf-8"?>', f'<testsuites name="karel"{attributes}>']
    suites = (_suite(student, one_puzzle) for student in graded.students)
    lines += ("  " + tostring(suite, encoding="unicode") for suite in suites)
    return "\n".join([*lines, "</testsuites>\n"]).encode(errors="replace")


def _suite(student: Student, one_puzzle: bool) -> Element:
    name = printable(student.submission if one_puzzle else student.name)
    suite = Element("testsuite", {"name": name, **_totals(student.grades)})
    for grade in student.grades:
        puzzle = "" if one_puzzle else f"{printable(grade.exercise.stem)}: "
        for number, (status, reasons) in enumerate(grade.marks.worlds, 1):
            world = puzzle + say("grade.world", world=number)
            case = SubElement(suite, "testcase", classname=name, name=world)
            if tag := _tag(status):
                problem = SubElement(case, tag, type=status, message=one_line(reasons[0]))
                problem.text = printable("\n".join(reasons))
    indent(suite, level=1)
    return suite


def _tag(status: str) -> str:
    return "" if status in PASSING else "failure" if status == UNSOLVED else "error"


def _totals(grades: Iterable[Grade]) -> dict[str, str]:
    tags = Counter(_tag(world.status) for grade in grades for world in grade.marks.worlds)
    counts = {"tests": tags.total(), "failures": tags["failure"], "errors": tags["error"]}
    return {name: str(count) for name, count in counts.items()}


def gradescope_json(student: Student) -> bytes:
    """The student reads this, so the hidden worlds are one test with only a count."""
    lines = [say("grade.no_mark")] * (not student.has_certain_points) + [*student.notes_on_files]
    tests: list[dict[str, object]] = []
    for grade in student.grades:
        puzzle = f"{printable(title_of(grade.exercise))}: " * (len(student.grades) > 1)
        lines.append(puzzle + say("grade.worlds_passed", passed=grade.passed, total=grade.total))
        lines += grade.file_notes + grade.open_marks.notes
        for name, score, most, passed, output in _tests(grade):
            tests.append(
                {
                    "name": puzzle + name,
                    "number": str(len(tests) + 1),
                    "score": rounded(score),
                    "max_score": rounded(most),
                    "status": "passed" if passed else "failed",
                    "output": printable(output),
                }
            )
    results = {
        "score": rounded(student.points),
        "output": printable("\n".join(filter(None, [*lines, student.comments]))),
        "output_format": "text",
        "test_output_format": "text",
        "test_name_format": "text",
        "tests": tests,
    }
    return json.dumps(results, indent=2).encode() + b"\n"


def _tests(grade: Grade) -> Iterator[tuple[str, float, float, bool, str]]:
    exercise = grade.exercise
    earns, share = grade.world_points, exercise.points / grade.total
    for number, (status, reasons) in enumerate(grade.open_marks.worlds, 1):
        passed = status in PASSING
        output = "\n".join(reasons) or say("ending." + status)
        yield say("grade.world", world=number), earns * passed, share, passed, output
    if hidden := sum(exercise.puzzle.hidden):
        count = grade.hidden_passed
        output = say("grade.hidden_passed", passed=count, total=hidden)
        yield say("grade.hidden_worlds"), earns * count, share * hidden, count == hidden, output
    if exercise.puzzle.challenge:
        met, most = grade.met_challenge, exercise.out_of - exercise.points
        verdict = say("grade.challenge_met" if met else "grade.challenge_unmet")
        output = "\n".join([verdict, *(grade.marks.challenge or ())])
        yield say("grade.challenge"), exercise.star_points * met, most, met, output
