"""A mark is written only when it is certain, and means the same for everyone."""

import json
from dataclasses import asdict

import pytest

from karel_sim.tutor import starter_text
from karel_tools.course import chapters, chapters_in
from karel_tools.homework.saved_work import COURSE_UNIT, WORK_NOTE, PuzzleWork, Tick
from tests.making import program, puzzle, save
from tests.tools.grading.homework import WALK, folder_of, rows_of, street, zip_bytes

RIGHT, WRONG = program(WALK, "walk"), program("move()", "walk")
NAMES = "Name\nAda One\nBo Two\n"


@pytest.fixture
def grade(invoke, tmp_path):
    """Gives the results, with the gradebook's `rows`, or else the refusal."""
    save(tmp_path / "week1" / "walk.json", street(3, points=10))

    def run(files, *options, roster=NAMES, what=("--assignment", "week1")):
        folder_of(tmp_path / "class", files)
        options += ("--roster", save(tmp_path / "roster.csv", roster)) if roster else ()
        done = invoke("grade", "class", *what, "--json", "-o", "out", *options)
        if done.returncode:
            return done.stderr
        return json.loads(done.stdout) | {"rows": rows_of(tmp_path / "out" / "gradebook.csv")[1:]}

    return run


def marks(results):
    return [row[1] for row in results["rows"]]


def page_of(folder, student):
    return (folder / "out" / "feedback" / f"{student}.html").read_text("utf-8")


def from_the_app(student, *work):
    records = [{k: v for k, v in asdict(each).items() if k != "text"} for each in work]
    note = {"format": 2, "student": student, "units": [], "work": records}
    return zip_bytes({each.file: each.text for each in work} | {WORK_NOTE: note})


def test_a_document_gets_no_mark_and_is_named_on_the_pupils_page(grade, tmp_path):
    assert marks(grade({"Ada One/walk.docx": b"PK", "Bo Two/walk.py": WRONG})) == ["", "0"]
    assert all(words in page_of(tmp_path, "Ada One") for words in ("walk.docx", "No mark yet"))
    told = (tmp_path / "out" / "gradescope" / "Ada One" / "results.json").read_text("utf-8")
    assert all(words in told for words in ("walk.docx", "No mark yet"))


def test_the_handouts_own_files_are_not_remarked_on(grade, invoke, tmp_path):
    invoke("handout", "week1", "-o", "class/Ada One")
    grade({"Ada One/walk.py": RIGHT, "Ada One/plan.md": "First walk."})
    assert "not graded: plan.md<" in page_of(tmp_path, "Ada One")


def test_a_star_comes_on_top_of_a_columns_maximum(grade, tmp_path):
    data = street(3, points=10, challenge={"use": ["while"], "points": 2})
    save(tmp_path / "week1" / "walk.json", data)
    files = {"Ada One.py": RIGHT, "Bo Two.py": program("move(); move()", "walk")}
    assert marks(grade(files, roster="Name,week1\nPoints,10\nAda One,\nBo Two,\n")) == [
        *("10", "12", "10")
    ]


@pytest.mark.parametrize(
    "data",
    [
        puzzle(">.."),
        puzzle(">..", goals={"karel": {"x": 2, "y": 0}}),
        street(3, more_worlds=[puzzle(">#.", ".#>", hidden=True)]),
        street(3, hidden_worlds=[street(4)]),
        street(3, rules={"banned": ["turn_left"]}),
        street(3) | {"goal": {"karel": {"x": 2, "y": 0}, "beepers": [[1, 0, 1]]}},
    ],
)
def test_a_puzzle_that_is_not_sound_is_not_marked(grade, tmp_path, data):
    save(tmp_path / "week1" / "walk.json", data)
    assert "cannot be handed out or marked" in grade({"Ada One.py": program("pass", "walk")})


def test_a_handout_that_lacks_hidden_worlds_is_not_marked_by(grade, invoke, tmp_path):
    save(tmp_path / "week1" / "walk.json", street(3, more_worlds=[street(5, hidden=True)]))
    invoke("handout", "week1", "-o", "given.zip")
    assert "pupils' copy" in grade({"Ada One.py": RIGHT}, what=("--assignment", "given.zip"))


def test_luck_earns_nothing(grade):
    flips = {
        name + ".py": program(f"import random\nif random.random() {sign} 0.5:\n    {WALK}", "walk")
        for name, sign in (("Ada One", "<"), ("Bo Two", ">"))
    }
    assert marks(grade(flips)) == ["0", "0"]


@pytest.mark.parametrize("what", [("--assignment", "week1"), ("--puzzle", "week1/walk.json")])
@pytest.mark.parametrize(
    "pattern", ["{} - walk.py", "code - {}.py", "{} (1).zip", "Period 1/{}.py", "7B/{}/walk.py"]
)
def test_the_rosters_name_is_found_anywhere_in_the_path(grade, what, pattern):
    def packed(text):
        return zip_bytes({"walk.py": text}) if pattern.endswith(".zip") else text

    files = {
        pattern.format("Ada One"): RIGHT,
        pattern.replace("d 1", "d 2").format("Bo Two"): WRONG,
    }
    results = grade({name: packed(text) for name, text in files.items()}, what=what)
    assert marks(results) == ["10", "0"]


@pytest.mark.parametrize(
    ("files", "students"),
    [
        (["walk.py", "walk(1).py", "walk(2).py"], ["walk", "walk(1)", "walk(2)"]),
        (["Period 1/Ada.py", "Period 2/Ada.py"], ["Ada (Period 1)", "Ada (Period 2)"]),
        (["7A/Ada.py", "7A/Bo.py", "Year 8/Cy/walk.py"], ["Ada", "Bo", "Cy"]),
    ],
)
def test_without_a_roster_nobody_is_merged(grade, files, students):
    assert [row[0] for row in grade(dict.fromkeys(files, RIGHT), roster=None)["rows"]] == students


def test_a_classmates_zip_costs_the_classmate_nothing(grade):
    hers = from_the_app("Ada One", PuzzleWork("", "walk", "walk.py", RIGHT))
    results = grade({"Ada One.zip": hers, "Bo Two.zip": hers})
    assert marks(results) == ["10", ""]
    assert "saved in the app by Ada One" in results["withheld"][0]["why"]


def test_two_programs_that_could_be_meant_matter_only_if_their_marks_differ(grade):
    files = {"Ada One/a.py": RIGHT, "Ada One/b.py": WRONG, "Bo Two/a.py": RIGHT}
    assert marks(grade(files | {"Bo Two/b.py": RIGHT + "\n"})) == ["", "10"]


@pytest.mark.parametrize("what", [("--assignment", "week1"), ("--puzzle", "week1/walk.json")])
def test_a_name_alone_does_not_make_the_worse_program_count(grade, what):
    files = {"Ada One/walk.py": WRONG, "Ada One/final.py": RIGHT}
    files |= {"Bo Two/walk.py": RIGHT, "Bo Two/first try.py": WRONG}
    results = grade(files, what=what)
    assert marks(results) == ["", "10"]
    assert "walk.py, final.py" in results["withheld"][0]["why"]


@pytest.mark.parametrize(
    ("name", "what"),
    [("walk.docx", ("--assignment", "week1")), ("mine.txt", ("--puzzle", "week1/walk.json"))],
)
def test_a_starter_beside_a_document_gets_no_mark(grade, name, what):
    files = {"Ada One/walk.py": program("pass", "walk"), "Bo Two/walk.py": WRONG}
    files |= {f"Ada One/{name}": RIGHT, "Bo Two/walk.png": b"picture"}
    assert marks(grade(files, what=what)) == ["", "0"]


def test_chapters_stars_are_on_top_even_where_they_would_fill_the_column(grade):
    chosen = chapters_in("1-6")
    assert sum(10 + 2 * bool(each.load().challenge) for each in chosen) == 100
    files = {"Ada One/a.py": chosen[0].solution.read_bytes()}
    results = grade(files, roster="Name,1-6 /100\nAda One,\n", what=("--assignment", "1-6"))
    assert marks(results) == ["11.11"]


def test_work_in_two_places_under_one_name_gets_no_mark(grade):
    files = {"Ada One.py": WRONG, "late/Ada One.py": RIGHT, "Bo Two.py": RIGHT}
    assert marks(grade(files)) == ["", "10"]


def test_a_failing_program_does_not_count_if_a_document_came_later(grade):
    ada, bo = (f"{who} - Sep {{}}, 2025 926 AM/walk" for who in ("1-5 - Ada One", "2-5 - Bo Two"))
    files = {ada.format(8) + ".py": WRONG, ada.format(9) + ".docx": b"PK"}
    files |= {bo.format(8) + ".docx": b"PK", bo.format(9) + ".py": WRONG}
    assert marks(grade(files)) == ["", "0"]


def test_text_typed_into_moodle_is_a_program(grade):
    lines = (line.replace("    ", "&nbsp; &nbsp; ") for line in RIGHT.splitlines())
    page = "<html><body>" + "".join(f"<p>{line}</p>" for line in lines)
    assert marks(grade({"Ada One_5_assignsubmission_onlinetext/onlinetext.html": page})) == [
        "10",
        "",
    ]


def test_chapters_are_worth_the_same_and_a_starter_nothing(grade):
    files = {f"Ada One/{c.file_name}": c.solution.read_bytes() for c in chapters_in("8-10")}
    files |= {f"Bo Two/{c.file_name}": starter_text(c.load(), c.stem) for c in chapters()}
    ada, bo = grade(
        files, "--timeout", 0.2, "--max-actions", 2000, what=("--assignment", "course")
    )["students"]
    for each in chapters_in("8-10"):
        assert ada["puzzles"][each.stem]["points"] == 10 + 2 * bool(each.load().challenge)
    assert ada["out_of"] == 10 * len(chapters())
    assert all(each["status"] == "solved" for each in bo["puzzles"].values() if each["points"])
    assert bo["points"] <= 10


def test_from_the_app_a_program_answers_its_own_chapter_and_the_better_one_counts(grade):
    first, second = chapters()[:2]
    elsewhere = second.solution.read_text("utf-8").replace(second.stem, first.stem)
    tick = Tick(first.solution.read_text("utf-8"))
    work = [
        PuzzleWork(COURSE_UNIT, first.stem, "a.py", WRONG, solved=tick, runs=7, hints=2),
        PuzzleWork(COURSE_UNIT, second.stem, "b.py", elsewhere),
    ]
    results = grade({"work.zip": from_the_app("Ada One", *work)}, what=("--assignment", "1,2"))
    found = results["students"][0]["puzzles"].values()
    assert [(each["status"], each["runs"]) for each in found] == [("solved", 7), ("solved", 0)]


def test_an_adjustment_reaches_the_gradebook_the_page_and_the_report(grade, tmp_path):
    rows = 'Ada One,walk,7,Nearly <there>\n"Two, Bo",,,=Well done\n'
    file = save(tmp_path / "mine.csv", "student,puzzle,points,comment\n" + rows)
    results = grade({"Ada One/walk.docx": b"PK", "Bo Two.py": RIGHT}, "--adjust", file)
    assert results["rows"] == [["Ada One", "7", "Nearly <there>"], ["Bo Two", "10", "'=Well done"]]
    assert "Nearly &lt;there&gt;" in page_of(tmp_path, "Ada One")
    assert "mark: 7.</strong> As graded: 0." in (tmp_path / "out/report.html").read_text("utf-8")


@pytest.mark.parametrize(
    ("row", "why"),
    [
        ("Cy,walk,1,", "no student is called Cy"),
        ("Ada One,run,1,", "no puzzle is called run"),
        ("Ada One,walk,7,5,Good", "row 2: there are more cells"),
        ('Ada One,walk,7,"Good\nBo Two,walk,8,', "is never closed"),
        ("Ada One,walk,ten,", "not a number"),
        ("Ada One,walk,100,", "not between 0"),
        ("Ada One,walk,1,\nAda One,walk,2,", "already has another mark"),
    ],
)
def test_an_adjustment_that_fits_nothing_is_refused(grade, tmp_path, row, why):
    file = save(tmp_path / "mine.csv", "student,puzzle,points,comment\n" + row)
    assert why in grade({"Ada One.py": RIGHT}, "--adjust", file)


HONEST = [
    "move()\nmove()",
    "move()  # go forward\nmove()",
    "# walk to the wall\nwhile front_is_clear():\n    move()",
    "for i in range(2):\n    move()",
    "for step in range(3):\n    move()",
    "while front_is_clear():\n    move()  # keep going",
    "def walk():\n    move()\nwalk()\nwalk()",
    "move()",
    "mvoe()\nmove()",
    "move\nmove",
]


def honest_class():
    return {f"p{n}.py": program(HONEST[n % len(HONEST)], "walk") for n in range(30)}


def test_thirty_honest_answers_raise_no_flag(grade):
    assert grade(honest_class(), roster=None)["alike"] == []


@pytest.mark.parametrize(
    ("body", "why", "points"),
    [
        ("# banana hammock dance\nmove(); move()", "same unusual comment", "10"),
        ("zoomies()", "same unusual name", "0"),
    ],
)
def test_what_two_alone_share_is_pointed_out_and_changes_no_mark(
    grade, tmp_path, body, why, points
):
    results = grade(
        honest_class() | dict.fromkeys(["a.py", "b.py"], program(body, "walk")), roster=None
    )
    [flag] = results["alike"]
    assert (flag["students"], flag["puzzle"], why in flag["why"]) == (["a", "b"], "walk", True)
    assert [row[3] for row in results["rows"][:2]] == [points] * 2
    assert why in (tmp_path / "out/report.html").read_text("utf-8")
    assert why not in page_of(tmp_path, "a")
