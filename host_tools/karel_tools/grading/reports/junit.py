"""JUnit XML: a suite for each student, and a case for each world."""

from collections import Counter
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from karel.engine.ending import UNSOLVED
from karel.messages import say
from karel_tools.grading.grades import PASSING, ClassGrades, Grade, one_line, printable


def junit_text(graded: ClassGrades) -> str:
    """Built a suite at a time, because a whole class's tree is many times the size of its text."""
    totals = _totals([world.status for grade in graded.grades for world in grade.worlds])
    attributes = "".join(f' {name}="{count}"' for name, count in totals.items())
    lines = ['<?xml version="1.0" encoding="utf-8"?>', f'<testsuites name="karel"{attributes}>']
    lines += ("  " + tostring(_suite(grade), encoding="unicode") for grade in graded.grades)
    return "\n".join([*lines, "</testsuites>\n"])


def _suite(grade: Grade) -> Element:
    name = printable(grade.name)
    totals = _totals([world.status for world in grade.worlds])
    suite = Element("testsuite", {"name": name, **totals})
    for number, world in enumerate(grade.worlds, 1):
        case = SubElement(suite, "testcase", classname=name, name=say("grade.world", world=number))
        if tag := _tag(world.status):
            problem = SubElement(case, tag, type=world.status, message=one_line(world.reasons[0]))
            problem.text = printable("\n".join(world.reasons))
    indent(suite, level=1)
    return suite


def _tag(status: str) -> str:
    return "" if status in PASSING else "failure" if status == UNSOLVED else "error"


def _totals(statuses: list[str]) -> dict[str, str]:
    tags = Counter(map(_tag, statuses))
    counts = {"tests": len(statuses), "failures": tags["failure"], "errors": tags["error"]}
    return {name: str(count) for name, count in counts.items()}
