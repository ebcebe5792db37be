"""A homework's whole way, from the handout to the gradebook and the pages that go back."""

import base64
import csv
import html
import io
import json
import re
import shutil
import zipfile
import zlib
from contextlib import suppress

import pytest

from karel_tools.course import chapters
from karel_tools.web.packages import Packages
from tests.accessibility import assert_accessible
from tests.making import program, save
from tests.tools.grading.homework import (
    HIDDEN_BAG,
    LAMPS,
    RIGHT,
    SWEEP,
    WALK,
    answer,
    folder_of,
    make_assignment,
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
PUPILS = 30


def rows_of(path):
    return list(csv.reader(io.StringIO(path.read_bytes().decode("utf-8-sig"))))


def written_into(starter, body):
    assert starter.count("    pass\n") == 1
    return starter.replace("    pass\n", "".join(f"    {line}\n" for line in body.split("\n")))


def from_canvas(work):
    files = {
        f"number{n}pupil_{100 + n}_{5000 + 3 * n + at}_{name}": text
        for n, own in enumerate(work)
        for at, (name, text) in enumerate(own.items())
    }
    head = [["Student", "ID", "Section", "Week 1 (88)"], ["    Points Possible", "", "", "20.00"]]
    body = [[f"Number{n}, Pupil", str(100 + n), "A", ""] for n in range(PUPILS + 1)]
    return files, head, body, 3


def from_moodle(work):
    """Every other pupil hands in a zip."""
    files = {
        f"Pupil Number{n}_{40 + n}_assignsubmission_file/{name}": content
        for n, own in enumerate(work)
        for name, content in ({"work.zip": zip_bytes(own)} if n % 2 else own).items()
    }
    head = [["Identifier", "Full name", "Status", "Grade", "Maximum Grade", "Can change", "Notes"]]
    body = [
        [f"Participant {40 + n}", f"Pupil Number{n}", "-", "", "20.00", "Yes", ""]
        for n in range(PUPILS + 1)
    ]
    return files, head, body, 3


@pytest.mark.parametrize("export", [from_canvas, from_moodle])
def test_from_the_handout_to_the_gradebook(invoke, tmp_path, export):
    make_assignment(tmp_path / "week1")
    assert invoke("handout", "week1", "-o", "handout.zip").returncode == 0
    with zipfile.ZipFile(tmp_path / "handout.zip") as handout:
        starters = {stem: handout.read(f"{stem}.py").decode() for stem in RIGHT}
    kinds = [KINDS[n % len(KINDS)] for n in range(PUPILS)]
    work = [
        {f"{stem}.py": written_into(starters[stem], body) for stem, body in bodies.items()}
        for bodies, _ in kinds
    ]
    # One pupil has swapped two files' names.
    work[1]["hw1.py"], work[1]["hw2.py"] = work[1]["hw2.py"], work[1]["hw1.py"]
    files, head, body, column = export(work)
    zipped(tmp_path / "submissions.zip", files)
    with (tmp_path / "roster.csv").open("w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows(head + body)

    words = ["submissions.zip", "--assignment", "week1", "--roster", "roster.csv"]
    done = invoke("grade", *words, "-o", "out", "--json")

    assert done.returncode == 0, done.stderr
    for row, (_, marks) in zip(body, kinds, strict=False):
        row[column] = f"{sum(marks):g}"
    assert rows_of(tmp_path / "out" / "gradebook.csv") == head + body
    results = json.loads(done.stdout)
    students = {int(re.search(r"\d+", each["name"])[0]): each for each in results["students"]}
    for n, (bodies, marks) in enumerate([*kinds, ({}, (0, 0, 0))]):
        puzzles = students[n]["puzzles"]
        assert (students[n]["points"], students[n]["out_of"]) == (sum(marks), 20)
        assert tuple(each["points"] for each in puzzles.values()) == marks
        assert {stem for stem in puzzles if puzzles[stem]["status"] != "missing"} == set(bodies)
    assert students[3]["puzzles"]["hw2"].items() >= {"passed": 1, "total": 4}.items()
    assert results["roster"] == {
        "missing": [students[30]["name"]],
        "unmatched": [],
        "matched_twice": [],
    }
    assert len(list((tmp_path / "out" / "feedback").iterdir())) == PUPILS + 1


# A hidden world as a puzzle's JSON, as a page's data, or in a sentence about its far corner.
HIDDEN = re.compile(
    rb"bag\W{1,9}%d|width\W{1,9}2[39]\b|\(2[28], 0\)|saw (?:22|28)" % HIDDEN_BAG
    + rb"|\[\s*(?:[45],\s*){22}(?:(?:[45],\s*){6})?[45]\s*\]"
)
# It carries what it saw in one world into its words about the next.
TELLER = """\
import os
steps = 0
while front_is_clear():
    move()
    steps += 1
seen = open("seen").read() if os.path.exists("seen") else ""
open("seen", "w").write(f"{seen} saw {steps}")
print(seen)
raise ValueError(seen)
"""


def layers(data):
    """The bytes, and all that is packed in them: zipped, compressed, escaped or in base 64."""
    if data.startswith(b"\0asm") or (data.startswith(b"PK") and b"encodings/aliases.py" in data):
        return  # The browser's Python and its library, which are slow to search.
    yield data
    inner = []
    if data.startswith(b"PK"):
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            inner = [archive.read(name) for name in archive.namelist()]
    elif b"srcdoc=" in data:
        inner = [
            html.unescape(page).encode() for page in re.findall('srcdoc="([^"]*)"', data.decode())
        ]
    else:
        for window in (15 + 32, -15):
            with suppress(zlib.error):
                inner.append(zlib.decompress(data, window))
        for run in re.findall(rb"[A-Za-z0-9+/]{60,}", data):
            inner.append(base64.b64decode(run + b"===" if len(run) % 4 != 1 else run[:-1]))
    for each in inner:
        yield from layers(each)


def hidden_in(path):
    files = [path] if path.is_file() else [each for each in path.rglob("*") if each.is_file()]
    assert files, path
    found = ((file, HIDDEN.search(layer)) for file in files for layer in layers(file.read_bytes()))
    return {file.name: match[0][:40] for file, match in found if match}


@pytest.fixture(scope="module")
def app_cache():
    """The user's own, as in the app's tests, so that only the first run ever needs the network."""
    if not shutil.which("npm"):
        pytest.skip("needs npm")
    return str(Packages.install().modules.parents[1])


def test_nothing_that_goes_to_pupils_holds_a_hidden_world(invoke, tmp_path, app_cache, monkeypatch):
    monkeypatch.setenv("KAREL_CACHE", app_cache)
    teacher = make_assignment(tmp_path / "week1")
    answers = {
        "right": RIGHT,
        "fails only where hidden": {"hw1": UP_TO_NINE},
        "fails everywhere": {"hw1": "pass", "hw2": NO_LAST_LAMP},
        "never ends": {"hw1": f"{WALK}\nwhile True: turn_left()"},
        "teller": {"hw1": TELLER, "hw2": TELLER},
    }
    for pupil, bodies in answers.items():
        folder_of(tmp_path / "class" / pupil, {f"{s}.py": answer(s, b) for s, b in bodies.items()})
    save(tmp_path / "code.py", program(WALK, "week1/hw1.json"))
    save(tmp_path / "drive" / "boot_out.txt", "Adafruit CircuitPython 10.0.0\nBoard ID:pyportal\n")
    commands = {
        "handout": "handout week1 -o handout",
        "handout.zip": "handout week1 --ci -o handout.zip",
        "site": "web week1 -o site",
        "app.html": "web week1/hw1.json week1/hw2.json -o app.html",
        "bundle.zip": "bundle code.py --source -o bundle.zip",
        "drive": "deploy code.py --source --drive drive",
        "starter": "start week1/hw1.json starter",
        "worksheet.html": "lesson week1/hw1.json -o worksheet.html",
        "out/feedback": "grade class --assignment week1 -o out",
        "single/feedback": "grade class --puzzle week1/hw1.json -o single",
    }
    for command in commands.values():
        done = invoke(*command.split())
        assert done.returncode == 0, (command, done.stdout, done.stderr)
    for_pupils = [*commands, "out/gradescope", "single/gradescope"]
    assert {name: hidden_in(tmp_path / name) for name in for_pupils} == {n: {} for n in for_pupils}
    # The same search finds them in what is the teacher's, packed or not.
    assert hidden_in(teacher).keys() == {"hw1.json", "hw2.json"}
    assert hidden_in(zipped(tmp_path / "all.zip", {"a": (teacher / "hw2.json").read_bytes()}))
    assert hidden_in(tmp_path / "out/debug/teller").keys() == {"hw1.html", "hw2.html"}
    assert "saw 22" in (tmp_path / "out" / "junit.xml").read_text("utf-8")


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
    assert (page.inner_text("h1"), page.inner_text(".total strong")) == ("<b>three", "6 / 20")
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
