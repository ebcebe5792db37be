"""A homework's whole way, from the handout to the gradebook and the pages that go back."""

import json
import re
import zipfile

import pytest

from karel_tools.course import chapters
from tests.accessibility import assert_accessible
from tests.making import program, save
from tests.tools.grading.homework import (
    LAMPS,
    RIGHT,
    SWEEP,
    WALK,
    answer,
    folder_of,
    make_assignment,
    rows_of,
    zip_bytes,
    zipped,
)

WITH_A_FUNCTION = (
    "def step():\n    move()\n    put_beeper()\nput_beeper()\nwhile front_is_clear(): step()"
)
UP_TO_NINE = "for _ in range(9):\n    if front_is_clear(): move()"
NO_LAST_LAMP = "while front_is_clear():\n    put_beeper()\n    move()"
# What each kind of pupil writes into the starters, and the marks for it, out of 6, 10 + 2 and 2.
KINDS = [
    ({"hw1": WALK, "hw2": WITH_A_FUNCTION, "hw3": SWEEP}, (6, 12, 2)),
    (RIGHT, (6, 10, 2)),
    ({"hw1": UP_TO_NINE, "hw2": NO_LAST_LAMP, "hw3": SWEEP}, (4, 0, 2)),
    (
        {"hw1": "move(); move()", "hw2": "put_beeper()\nfor _ in 'abc': move(); put_beeper()"},
        (2, 2.5, 0),
    ),
    ({"hw2": LAMPS, "hw3": "move(); move(); pick_beeper(); move()"}, (0, 10, 1)),
    ({"hw1": "move(", "hw2": "pass", "hw3": "while True: move()"}, (0, 0, 0)),
]


def written_into(starter, body):
    assert starter.count("    pass\n") == 1
    return starter.replace("    pass\n", "".join(f"    {line}\n" for line in body.split("\n")))


def test_from_the_handout_to_the_gradebook(invoke, tmp_path):
    make_assignment(tmp_path / "week1")
    assert invoke("handout", "week1", "-o", "handout.zip").returncode == 0
    with zipfile.ZipFile(tmp_path / "handout.zip") as handout:
        starters = {stem: handout.read(f"{stem}.py").decode() for stem in RIGHT}
    work = [
        {f"{stem}.py": written_into(starters[stem], body) for stem, body in bodies.items()}
        for bodies, _ in KINDS
    ]
    # One pupil has swapped two files' names.
    work[1]["hw1.py"], work[1]["hw2.py"] = work[1]["hw2.py"], work[1]["hw1.py"]
    zipped(tmp_path / "all.zip", {f"p{n}.zip": zip_bytes(own) for n, own in enumerate(work)})

    done = invoke("grade", "all.zip", "--assignment", "week1", "-o", "out", "--json")

    assert rows_of(tmp_path / "out" / "gradebook.csv")[1:] == [
        [f"p{n}", "", *(f"{each:g}" for each in (*marks, sum(marks), 20))]
        for n, (_, marks) in enumerate(KINDS)
    ]
    for student, (bodies, marks) in zip(json.loads(done.stdout)["students"], KINDS, strict=True):
        puzzles = student["puzzles"]
        assert tuple(each["points"] for each in puzzles.values()) == marks
        assert {stem for stem in puzzles if puzzles[stem]["status"] != "missing"} == set(bodies)


def test_a_program_that_never_ends_is_shown_in_the_first_open_world_that_it_fails(
    invoke, tmp_path, page
):
    make_assignment(tmp_path / "week1")
    body = "move(); move()\nwhile front_is_clear():\n    for _ in range(4): turn_left()"
    save(tmp_path / "class" / "one" / "hw1.py", answer("hw1", body))
    invoke("grade", "class", "--assignment", "week1", "-o", "out", "--max-actions", "500")
    page.goto((tmp_path / "out" / "feedback" / "one.html").as_uri())
    assert page.locator(".mark").evaluate_all("all => all.map((mark) => mark.className)") == [
        "mark solved",
        "mark limit",
    ]
    assert page.locator("figcaption").first.inner_text() == "How world 2 ended"
    assert page.inner_text("pre mark").strip().startswith("while")
    page.frame_locator("iframe").locator(":text('500'):visible").first.wait_for()


def test_the_course_is_a_grid_of_pupils_by_chapters(invoke, tmp_path):
    first, second, *_ = course = chapters()
    work = {each.file_name: each.solution.read_bytes() for each in (first, second)}
    marker = {"karel-work.json": {"format": 1, "student": "Pupil One"}}
    zipped(tmp_path / "class" / "karel-work.zip", work | marker)
    save(tmp_path / "class" / "pyportal_A1" / "code.py", program("pass", 2))
    heads, *rows = invoke("grade", "class", "--assignment", "course").stdout.split("\n")[:3]
    assert heads.split()[2:] == [each.number for each in course]
    one, two = (len(each.load().starts) for each in (first, second))
    assert rows[0].split()[:2] == ["Pupil", "One"]
    assert [cell.rstrip("*") for cell in rows[0].split()[3:6]] == [
        f"{one}/{one}",
        f"{two}/{two}",
        "-",
    ]
    assert rows[1].split()[2:5] == ["-", f"0/{two}", "-"]


@pytest.mark.parametrize("is_on_gradescope", [True, False])
def test_one_students_folder_gives_one_results_file(invoke, tmp_path, is_on_gradescope):
    make_assignment(tmp_path / "source")
    files = {"first.py": answer("hw1", UP_TO_NINE), "second.py": answer("hw2", WITH_A_FUNCTION)}
    folder_of(tmp_path / "submission", files)
    save(tmp_path / "results" / "stdout", "")
    if is_on_gradescope:
        save(tmp_path / "submission_metadata.json", {"users": [{"name": "Pupil One"}]})
    flag = ["--one-student"] * (not is_on_gradescope)
    invoke("grade", "submission", "--assignment", "source", "-o", "results", *flag)
    assert list(tmp_path.rglob("results.json")) == [tmp_path / "results" / "results.json"]
    results = json.loads((tmp_path / "results" / "results.json").read_bytes())
    tests = [(test["name"], test["score"], test["max_score"]) for test in results["tests"]]
    assert tests[:3] == [
        ("The street: World 1", 2, 2),
        ("The street: World 2", 2, 2),
        ("The street: Hidden worlds", 0, 2),
    ]
    assert ("Lamps: Challenge", 2, 2) in tests
    assert (results["score"], sum(most for _, _, most in tests)) == (16, 20)


@pytest.mark.parametrize("language", ["en", "ja"])
def test_the_report_and_a_pupils_page(invoke, tmp_path, page, language):
    make_assignment(tmp_path / "week1")
    comment = '# <img src=x> </pre></script> "&amp;\n'
    for name, (bodies, _) in zip(["one", "two", "<b>three", "four"], KINDS, strict=False):
        files = {f"{stem}.py": comment + answer(stem, body) for stem, body in bodies.items()}
        marker = {"karel-work.json": {"student": name}}
        zipped(tmp_path / "class" / f"{len(name)}{name[-1]}.zip", files | marker)
    invoke("grade", "class", "--assignment", "week1", "-o", "out", "--lang", language)

    page.goto((tmp_path / "out" / "report.html").as_uri())
    cards = page.locator("article:visible")
    assert (cards.count(), page.locator("img, b").count()) == (11, 0)
    assert page.locator("article pre", has_text=comment.strip()).count() == 11
    assert_accessible(page)
    page.click("nav [data-filter=unsolved]")
    page.fill("#search", "thr")
    assert cards.count() == 2
    page.click("article:visible footer a >> nth=0")
    page.wait_for_url("**/debug/**")
    page.go_back()
    page.wait_for_selector("nav [data-filter=unsolved][aria-pressed=true]")
    assert (cards.count(), page.input_value("#search")) == (2, "thr")
    page.click("#grid tr:has-text('three') td.cell a >> nth=1")
    page.wait_for_function("document.querySelectorAll('article:not([hidden])').length === 1")

    page.click("article:visible footer a >> nth=1")
    page.wait_for_selector(".feedback .pictures.drawn")
    assert (page.inner_text("h1"), page.inner_text(".total strong")) == ("<b>three", "6/20")
    assert not re.search(r"\b(one|two|four)\b", page.inner_text("main").replace("one corner", ""))
    assert "(3, 0)" in page.frame_locator("iframe").locator("body").inner_text()
    assert_accessible(page)
    page.emulate_media(media="print")
    assert (page.locator("iframe:visible").count(), page.locator("pre:visible").count()) == (0, 3)


def test_a_failure_that_names_another_puzzle_is_noted(invoke, tmp_path):
    save(tmp_path / "in" / "ada" / "hw1.py", program("move()", "last_week"))
    homework = make_assignment(tmp_path / "week")
    said = invoke("grade", tmp_path / "in", "--assignment", homework).stdout
    assert "ada: hw1.py was graded on hw1, but the program names last_week." in said
