"""Gradescope's results.json for one student: a test, worth one point, for each world."""

import json

from karel.messages import say
from karel_tools.grading.grades import PASSING, Grade, WorldGrade, printable


def gradescope_text(grade: Grade) -> str:
    summary = say("grade.worlds_passed", passed=grade.passed, total=len(grade.worlds))
    results = {
        "score": grade.passed,
        "output": printable("\n".join([summary, *grade.notes])),
        "output_format": "text",
        "test_output_format": "text",
        "test_name_format": "text",
        "tests": [_test(number, world) for number, world in enumerate(grade.worlds, 1)],
    }
    return json.dumps(results, indent=2) + "\n"


def _test(number: int, world: WorldGrade) -> dict[str, object]:
    passed = world.status in PASSING
    return {
        "name": say("grade.world", world=number),
        "number": str(number),
        "score": int(passed),
        "max_score": 1,
        "status": "passed" if passed else "failed",
        "output": printable("\n".join(world.reasons)) or say("ending." + world.status),
    }
