"""A graded class, as the desk's page shows it."""

from typing import Any

from karel_tools.desk.wording import at_desk
from karel_tools.grading.grades import (
    Answered,
    ClassGrades,
    Grade,
    Student,
    rounded,
    status_word,
    title_of,
)

Json = dict[str, Any]


def overview(graded: ClassGrades) -> Json:
    """An answer is named by the places of its student and its puzzle."""
    places = {id(each): at for at, each in enumerate(graded.students)}

    def place_of(answer: Answered) -> list[int]:
        return [places[id(answer[0])], answer[0].grades.index(answer[1])]

    doubts = {doubt.key: doubt for each in graded.students for doubt in each.doubts}
    return {
        "summary": " ".join(
            str(each) for each in (graded.summary(), graded.gradebook.where) if each
        ),
        "puzzles": [
            {"stem": each.stem, "title": title_of(each)} for each in graded.assignment.exercises
        ],
        "students": list(map(_student, graded.students)),
        "causes": [
            {"why": graded.cause_sentence(cause, group), "answers": list(map(place_of, group))}
            for cause, group in graded.by_cause()
        ],
        "alike": [
            {
                "why": graded.about(each.answers[0][1].exercise, each.why),
                "answers": list(map(place_of, each.answers)),
                "lines": list(map(sorted, each.lines)),
            }
            for each in graded.alike
        ],
        "doubts": [each.to_json() | {"why": at_desk(each.why)} for each in doubts.values()],
        "withheld": [
            {"student": each.student, "why": at_desk(each.why)}
            for each in graded.gradebook.withheld
        ],
        "warnings": list(map(at_desk, graded.warnings)),
    }


def _student(student: Student) -> Json:
    return {
        "name": student.name,
        "isOnRoster": student.row is not None,
        "score": student.score,
        "notes": student.notes_on_files,
        "given": student.given._asdict(),
        "grades": [_grade(each) | {"isBlank": not student.handed_in} for each in student.grades],
    }


def _grade(grade: Grade) -> Json:
    return {
        "status": grade.status,
        "word": status_word(grade.status),
        "score": grade.score,
        "earned": rounded(grade.earned),
        "hasStar": grade.met_challenge,
        "hasRun": grade.has_run,
        "reasons": [grade.reason, *grade.notes] if grade.reason else grade.notes,
        "code": grade.code,
        "runs": grade.runs,
        "hints": grade.hints,
        "given": grade.given._asdict(),
    }
