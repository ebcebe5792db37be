"""What `karel grade --json` prints."""

from typing import Any

from karel_tools.grading.grades import ClassGrades, Grade, Student, rounded

Json = dict[str, Any]


def class_json(graded: ClassGrades, one_puzzle: bool = False) -> Json:
    if one_puzzle:
        head = {"submissions": list(map(_submission, graded.students))}
    else:
        head = {"students": list(map(_student, graded.students))}
    causes = [
        {
            "cause": cause.code,
            "puzzle": group[0][1].exercise.stem,
            "world": cause.world or None,
            "count": len(group),
            "text": cause.sentence(len(group)),
            "names": [each.submission if one_puzzle else each.name for each, _ in group],
        }
        for cause, group in graded.by_cause()
    ]
    alike = [
        {
            "students": [student.name for student, _ in each.answers],
            "puzzle": each.answers[0][1].exercise.stem,
            "why": each.why,
        }
        for each in graded.alike
    ]
    return {
        **head,
        "counts": graded.counts(),
        "causes": causes,
        "alike": alike,
        "roster": graded.roll_call and vars(graded.roll_call),
        "columns": graded.gradebook.columns,
        "withheld": [each._asdict() for each in graded.gradebook.withheld],
        "warnings": list(map(str, graded.warnings)),
        "not_graded": graded.not_graded,
    }


def _student(student: Student) -> Json:
    return {
        "name": student.name,
        "points": rounded(student.points),
        "out_of": rounded(student.out_of),
        "puzzles": {grade.exercise.stem: _grade(grade) for grade in student.grades},
        "notes": list(student.notes),
        **_about(student),
    }


def _submission(student: Student) -> Json:
    names = {"name": student.submission, "student": student.name}
    return names | _grade(student.grades[0]) | _about(student) | {"notes": student.all_notes}


def _about(student: Student) -> Json:
    return {
        "student_id": student.id or None,
        "late": student.late,
        "other_files": student.other_files,
        "has_mark": student.has_mark,
        "adjusted": student.is_adjusted,
        "comment": student.comments,
    }


def _grade(grade: Grade) -> Json:
    challenge = {"met": grade.met_challenge, "missing": list(grade.marks.challenge or ())}
    return {
        "status": grade.status,
        "passed": grade.passed,
        "total": grade.total,
        "points": rounded(grade.points),
        "out_of": rounded(grade.exercise.out_of),
        "challenge": challenge if grade.exercise.puzzle.challenge else None,
        "reason": grade.reason,
        "file": grade.file or None,
        "notes": list(grade.notes),
        "worlds": [world._asdict() for world in grade.marks.worlds],
        "runs": grade.runs,
        "hints": grade.hints,
    }
