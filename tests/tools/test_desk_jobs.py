"""What the desk's page asks of Python, without a browser. Every program here is said to hang."""

import json

import pytest

from karel_tools.desk.jobs import JOBS
from karel_tools.desk.units import as_text
from karel_tools.files.zipping import zipped
from tests.making import program, puzzle

WALK = puzzle(">.", ".>", points=10, more_worlds=[puzzle(">..", "..>", hidden=True)])
CODE = program("move()", "walk").encode()
HUNG = {"events": [], "fate": "stuck"}


def unit_of(data):
    entry = {"stem": "walk", "text": json.dumps(data), "answer": ""}
    return {"id": "1", "title": "Week 1", "entries": [entry]}


def zip_of(*paths):
    return zipped(dict.fromkeys(paths, CODE))


def marked(*drops, roster="", adjustments=(), **options):
    drops = [{path: as_text(content) for path, content in each.items()} for each in drops]
    table = {"name": "roster.csv", "bytes": as_text(roster.encode())} if roster else None
    begun = JOBS["begin"](unit=unit_of(WALK), drops=drops, roster=table, options=options)
    for number in range(begun["count"]):
        answer = JOBS["start"](task="mark", number=number)
        while "order" in answer:
            answer = JOBS["resume"](ticket=answer["ticket"], heard=HUNG)
    return JOBS["finish"](adjustments=list(adjustments))


def scores(graded):
    return {each["name"]: each["score"] for each in graded["students"]}


def given(student, points, comment=""):
    return {"student": student, "puzzle": "walk", "points": points, "comment": comment}


TEAMS = [f"Submitted files/{name}/Week 1/Version 1/walk.py" for name in ("Ada", "Bo")]
DOWNLOADS = {
    "teams": {"teams.zip": zip_of(*TEAMS)},
    "teams with drafts": {"teams.zip": zip_of(*TEAMS, "Working files/Bo/Week 1/walk.py")},
    "teams unzipped": dict.fromkeys(TEAMS, CODE),
    "teams, by its folder's name": {
        "Submitted files.zip": zip_of(*(each.partition("/")[2] for each in TEAMS))
    },
    "drive": {"download.zip": zip_of("Homework/Ada/walk.py", "Homework/Bo/walk.py")},
    "folder": dict.fromkeys(["Homework/Ada/walk.py", "Homework/Bo/walk.py"], CODE),
}


@pytest.mark.parametrize("download", DOWNLOADS.values(), ids=DOWNLOADS)
@pytest.mark.parametrize(
    "late",
    [{"Cy.zip": zip_of("walk.py")}, {"Cy.zip": zip_of("Week 1/walk.py")}, {"Cy/walk.py": CODE}],
    ids=["zip", "zipped folder", "folder"],
)
def test_late_work_and_a_second_download_join_the_class(download, late):
    assert list(scores(marked(download))) == ["Ada", "Bo"]
    assert list(scores(marked(download, late, download))) == ["Ada", "Bo", "Cy"]


@pytest.mark.parametrize("download", DOWNLOADS.values(), ids=DOWNLOADS)
def test_a_choice_survives_a_late_hand_in(download):
    roster, late = "Name\nAda\nRobert Two\nCy\n", {"Cy.zip": zip_of("walk.py")}
    [doubt] = marked(download, roster=roster)["doubts"]
    graded = marked(download, late, roster=roster, choices={doubt["key"]: "Robert Two"})
    assert scores(graded) == {"Ada": "0/10", "Cy": "0/10", "Robert Two": "0/10"}


def test_a_broken_download_is_named_and_the_rest_go_on():
    graded = marked(DOWNLOADS["teams"], {"cut.zip": b"PK\3\4"})
    assert list(scores(graded)) == ["Ada", "Bo"]
    assert "cut.zip" in graded["warnings"][0]


def test_a_mark_is_changed_or_taken_back_after_a_roster_has_renamed_the_pupil():
    work, roster = {"class/ada_one/walk.py": CODE, "class/bo/walk.py": CODE}, "Name\nAda One\n"
    old = [given("ada_one", 4, "Good")]
    assert scores(marked(work, roster=roster, adjustments=old))["Ada One"] == "4/10"
    new = given("Ada One", 6)
    assert JOBS["adjust"](adjustments=old, given=new) == {"adjustments": [new]}
    assert JOBS["adjust"](adjustments=old, given=given("Ada One", None)) == {"adjustments": []}
    assert "70" in JOBS["adjust"](adjustments=old, given=given("Ada One", 70))["refusal"]
    clashing = JOBS["finish"](adjustments=[*old, new])
    assert scores(clashing)["Ada One"] == "6/10"
    assert "not used" in clashing["warnings"][-1]


def test_two_tasks_about_one_pupil_are_told_apart():
    marked(DOWNLOADS["teams"])
    first, second = (JOBS["start"](task="steps", number=0, puzzle="walk") for _ in range(2))
    assert first["ticket"] != second["ticket"]


def test_no_advice_needs_a_terminal():
    work = {"class/Ada One/walk.py": CODE, "class/Bo Two/essay.docx": b""}
    graded = marked(work, roster="Name,Week 1\nAda One,9\nBo Two,\n")
    words = json.dumps([graded[part] for part in ("doubts", "withheld")])
    assert ("Your own mark" in words, "Replace marks" in words, "--" in words) == (
        True,
        True,
        False,
    )
    refusal = JOBS["hand_out"](unit=unit_of(puzzle(">.")))["refusal"]
    assert ("press Edit" in refusal, "karel " in refusal) == (True, False)


@pytest.mark.parametrize("name", ["roster.csv", "class.zip"])
def test_what_is_no_unit_is_sent_to_its_place(name):
    refusal = JOBS["open_unit"](name=name, content=as_text(zip_of(*TEAMS)))["refusal"]
    assert refusal.startswith(f"{name} is not a unit's zip.")


def test_a_handout_is_not_taken_for_the_unit_whose_hidden_worlds_it_lacks():
    handout = JOBS["hand_out"](unit=unit_of(WALK))["zip"]
    assert "pupils' handout" in JOBS["open_unit"](name="Week 1.zip", content=handout)["refusal"]


@pytest.mark.parametrize(
    "table",
    [
        b"student,puzzle,points,comment\nAda,walk,lots,\n",
        b"student,puzzle,points,comment\nAda,walk,1,Good, but slow\n",
        b'student,puzzle,points,comment\nAda,walk,1,"Good\n',
    ],
)
def test_adjustments_with_a_fault_are_refused_and_never_taken_for_the_roster(table):
    assert "mine.csv" in JOBS["adjustments_in"](name="mine.csv", content=as_text(table))["refusal"]


def test_a_table_with_other_headings_may_be_the_roster():
    content = as_text(b"Student,Points\nAda,1\n")
    assert JOBS["adjustments_in"](name="class.csv", content=content) == {"adjustments": None}
