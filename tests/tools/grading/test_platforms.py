"""The same 30 pupils through each platform's download and roster."""

import json
from itertools import product
from typing import NamedTuple

import pytest

from tests.making import program, save
from tests.tools.grading.homework import WALK, rows_of, street, text_of, workbook_of, zipped

RIGHT, HALF, WRONG = (program(body, "walk") for body in (WALK, "move(); move()", "move()"))
ESSAY = "walk.docx", b"PK\3\4 a document"


class Pupil(NamedTuple):
    """`attempts` are each a file's name and content. `mark` is out of 10, or None for no change."""

    number: int
    first: str
    last: str
    attempts: list
    entered: str
    mark: int | None

    @property
    def name(self):
        return f"{self.first} {self.last}"

    @property
    def user(self):
        return f"pupil{self.number}"

    @property
    def email(self):
        return f"{self.user}@school.example"


def walks(*texts):
    return [("walk.py", text) for text in texts]


STORIES = [
    (walks(RIGHT), "", 10),
    (walks(HALF), "", 5),
    (walks(WRONG), "", 0),
    (walks(WRONG, RIGHT), "", 10),
    (walks(RIGHT, WRONG), "", 0),
    (walks(WRONG, RIGHT, HALF), "", 5),
    ([ESSAY], "", None),
    ([ESSAY], "10", None),
    (walks(RIGHT), "9", None),
    ([], "", None),
]
NAMES = product(
    ["Red", "Azúl", "Green", "Gold-Leaf", "Grey"], ["Oak", "Ash", "Piña", "Elm", "Fir", "Yew"]
)
PUPILS = [Pupil(101 + n, *name, *STORIES[n % 10]) for n, name in enumerate(NAMES)]


def attempts():
    for pupil in PUPILS:
        for number, (name, content) in enumerate(pupil.attempts, 1):
            yield pupil, number, name, content


def latest():
    return [(pupil, *pupil.attempts[-1]) for pupil in PUPILS if pupil.attempts]


# Each gives the download's files, the roster's rows above the pupils, and a row for a pupil and a
# mark. A cell of None is of another assignment, and a column of those is not written back.


def canvas():
    files = {
        f"{p.last}{p.first}".lower().replace("-", "")
        + f"_{p.number}_{p.number}0{n}_"
        + name.replace(".", f"-{n - 1}." if n > 1 else "."): content
        for p, n, name, content in attempts()
    }
    head = [
        ["Student", "ID", "Section", "Essay (70)", "Week 1 (71)"],
        ["    Points Possible", "", "", "5.00", "10.00"],
    ]
    return files, head, lambda p, mark: [f"{p.last}, {p.first}", str(p.number), "A", None, mark]


def moodle():
    files = {f"{p.name}_{p.number}_assignsubmission_file/{name}": c for p, name, c in latest()}
    head = [["Identifier", "Full name", "Status", "Grade", "Maximum Grade", "Grade can be changed"]]
    return files, head, lambda p, mark: [f"Participant {p.number}", p.name, "-", mark, "10", "Yes"]


def blackboard():
    files = {
        f"Week 1_{p.user}_attempt_2031-04-0{n}-09-30-00_{name}": content
        for p, n, name, content in attempts()
    }
    head = [["Last Name", "First Name", "Username", "Week 1"]]
    return files, head, lambda p, mark: [p.last, p.first, p.user, mark]


def gradescope():
    files = {f"submission_{p.number}/{name}": content for p, name, content in latest()}
    files["submission_metadata.yml"] = "".join(
        f"submission_{p.number}:\n  :submitters:\n  - :name: {p.name}\n    :email: {p.email}\n"
        for p, _, _ in latest()
    )
    return files, [["Name", "Email", "week1"]], lambda p, mark: [p.name, p.email, mark]


def brightspace():
    times = ["Sep 9, 2031 1159 AM", "Sep 9, 2031 115 PM", "Oct 1, 2031 905 AM"]
    files = {
        f"{p.number}-500 - {p.name} - {times[n - 1]}/{name}": content
        for p, n, name, content in attempts()
    }
    grades = [f"{name} Points Grade <Numeric MaxPoints:10>" for name in ("Essay", "Week 1")]
    head = [["OrgDefinedId", "Last Name", "First Name", *grades, "End-of-Line Indicator"]]
    return (
        files | {"index.html": "<html>"},
        head,
        lambda p, mark: [f"#00{p.number}", p.last, p.first, None, mark, "#"],
    )


def teams():
    top = "Student Work/Submitted files"
    files = {f"{top}/{p.name}/Week 1/Version {n + 8}/{name}": c for p, n, name, c in attempts()}
    for p in PUPILS:
        files[f"{top}/{p.name}/Week 0/Version 1/walk.py"] = RIGHT
        files[f"Student Work/Working files/{p.name}/Week 1/walk.py"] = RIGHT
    head = [["First Name", "Last Name", "Email Address", "Week 1", "Points", "Feedback"]]
    return files, head, lambda p, mark: [p.first, p.last, p.email, mark, "10", ""]


def google_classroom():
    files = {f"Week 1/{p.name} - {name}": content for p, name, content in latest()}
    head = [
        ["Last Name", "First Name", "Email Address", "Essay", "Week 1"],
        ["Date", "", "", "Mar 1, 2031", "Mar 3, 2031"],
        ["Points", "", "", "100", "10"],
    ]
    return files, head, lambda p, mark: [p.last, p.first, p.email, "77", mark]


def github_classroom():
    files = {f"week1-submissions/week1-{p.user}/{name}": c for p, name, c in latest()}
    files |= {f"week1-submissions/week1-{p.user}/README.md": "Walk" for p, _, _ in latest()}
    head = [["identifier", "github_username", "github_id", "name", "week1"]]
    return files, head, lambda p, mark: [p.name, p.user, f"77{p.number}", "", mark]


PLATFORMS = [
    *(canvas, moodle, blackboard, gradescope),
    *(brightspace, teams, google_classroom, github_classroom),
]


@pytest.mark.parametrize("platform", PLATFORMS)
def test_only_the_cells_that_should_change_do(invoke, tmp_path, platform):
    save(tmp_path / "week1" / "walk.json", street(3, points=10, more_worlds=[street(5)]))
    files, head, row = platform()
    zipped(tmp_path / "download.zip", files)
    given = head + [["3" if c is None else c for c in row(p, p.entered)] for p in PUPILS]
    roster = "roster.xlsx" if platform is teams else "roster.csv"
    save(tmp_path / roster, workbook_of(given) if platform is teams else text_of(given))

    words = ["download.zip", "--assignment", "week1", "--roster", roster, "-o", "out", "--json"]
    done = invoke("grade", *words)

    assert done.returncode == 0, done.stderr
    wanted = head + [row(p, p.entered if p.mark is None else str(p.mark)) for p in PUPILS]
    kept = [at for at, cell in enumerate(wanted[-1]) if cell is not None]
    assert rows_of(tmp_path / "out" / "gradebook.csv") == [[r[at] for at in kept] for r in wanted]
    results = json.loads(done.stdout)
    causes = [each["why"] for each in results["withheld"]]
    assert [sum(word in why for why in causes) for word in (".docx", "already has 9")] == [6, 3]
    assert (len(causes), len(results["roster"]["missing"]), results["alike"]) == (9, 3, [])
