"""Regrading into a folder that holds earlier reports, and perhaps a teacher's own files."""

import json
import os
import signal
import zipfile
from pathlib import Path

import pytest

from karel_tools.classroom import marking_all
from tests.making import program, save
from tests.tools.grading.homework import WALK, street

RELEASED = Path(__file__).with_name("graded_by_0.1.0.zip")


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


@pytest.fixture
def grade(invoke, tmp_path):
    save(tmp_path / "street.json", street(3))
    save(tmp_path / "class" / "a.py", program("move()", "street"))
    return lambda out="out": invoke("grade", "class", "--puzzle", "street", "--json", "-o", out)


def test_a_folder_that_the_first_release_wrote_is_known_and_regraded_whole(invoke, tmp_path):
    """The zip holds a class and its reports, as version 0.1.0 left them."""
    with zipfile.ZipFile(RELEASED) as archive:
        archive.extractall(tmp_path)
    reports = tmp_path / "class" / "reports"
    before = contents(reports)
    done = invoke("grade", "class", "--puzzle", "street", "--json")
    students = [each["student"] for each in json.loads(done.stdout)["submissions"]]
    assert students == ["José two", "one", "three"]

    save(tmp_path / "class" / "José two.py", program(WALK, "street"))
    done = invoke("grade", "class", "--puzzle", "street", "-o", reports)
    after = contents(reports)
    assert (done.returncode, done.stderr) == (0, "")
    assert before.keys() - after.keys() == {"debug/José two.html"}
    assert after.keys() - before.keys() == {
        "gradebook.csv",
        *(f"feedback/{s}.html" for s in students),
    }
    assert json.loads(after["gradescope/José two/results.json"])["score"] == 2
    for name in ("report.html", "grades.csv", "junit.xml", "debug/three_13_501_code.html"):
        assert after[name] != before[name]
    old_heads, new_heads = (each["grades.csv"].split(b"\r\n")[0] for each in (before, after))
    assert new_heads.startswith(old_heads)


def test_a_teachers_own_file_is_kept_and_costs_no_report(grade, tmp_path):
    grade()
    mine = save(tmp_path / "out" / "grades.csv", "with my comments")
    save(tmp_path / "class" / "b.py", program(WALK, "street"))
    done = grade()
    assert (done.returncode, mine.read_text()) == (2, "with my comments")
    assert "grades.new.csv" in done.stderr
    assert b"\nb,b," in (tmp_path / "out" / "grades.new.csv").read_bytes()
    assert 'name="b"' in (tmp_path / "out" / "junit.xml").read_text()


def test_a_csv_that_is_open_in_excel_costs_no_other_report(grade, tmp_path, monkeypatch):
    grade()
    save(tmp_path / "class" / "b.py", program(WALK, "street"))
    before, replace = contents(tmp_path / "out"), os.replace

    def as_on_windows(source, target):
        if Path(target).name == "grades.csv":
            raise PermissionError(13, "Access is denied")
        replace(source, target)

    with monkeypatch.context() as patch:
        patch.setattr(os, "replace", as_on_windows)
        done = grade()
    after = contents(tmp_path / "out")
    assert (done.returncode, "open in Excel" in done.stderr) == (2, True)
    assert after["grades.csv"] == before["grades.csv"] != after["grades.new.csv"]
    assert all(
        after[name] != before[name] for name in ("report.html", "junit.xml", "gradebook.csv")
    )
    # Once it is closed, it is still known as the grader's, and the stand-in goes.
    assert grade().returncode == 0
    assert contents(tmp_path / "out").keys() == after.keys() - {"grades.new.csv"}


@pytest.mark.parametrize("roster", [[], ["--roster", "roster.csv"]])
def test_a_late_pupil_costs_nobody_their_feedback_or_mark(invoke, grade, tmp_path, roster):
    save(tmp_path / "roster.csv", "Name\na\nlate\n")
    save(tmp_path / "more" / "late.py", program(WALK, "street"))
    invoke("grade", "class", "--puzzle", "street", "-o", "out", *roster)
    before = contents(tmp_path / "out")
    done = invoke("grade", "more", "--puzzle", "street", "-o", "out", *roster)
    after = contents(tmp_path / "out")
    assert (done.returncode, "report.earlier.html" in done.stderr) == (0, True)
    for name in ("feedback/a.html", "debug/a.html", "gradescope/a/results.json"):
        assert after[name] == before[name]
    assert after["gradebook.earlier.csv"] == before["gradebook.csv"]
    assert b"<strong>1/1</strong>" in after["feedback/late.html"]


def test_comments_given_again_with_late_work_cost_nobody_their_page(invoke, grade, tmp_path):
    save(tmp_path / "roster.csv", "Name\na\nlate\nill\n")
    save(tmp_path / "more" / "late.py", program(WALK, "street"))
    options = ("--puzzle", "street", "-o", "out", "--roster", "roster.csv", "--adjust", "mine.csv")
    mine = "student,puzzle,points,comment\na,,1,Nearly\n"
    save(tmp_path / "mine.csv", mine)
    invoke("grade", "class", *options)
    before = contents(tmp_path / "out")
    save(tmp_path / "mine.csv", mine + "ill,,,Get well\n")
    invoke("grade", "more", *options)
    after = contents(tmp_path / "out")
    assert after["feedback/a.html"] == before["feedback/a.html"]
    assert b"Get well" in after["feedback/ill.html"]


def test_gradescopes_placeholder_is_replaced(invoke, grade, tmp_path):
    results = save(tmp_path / "out" / "results.json", {"score": 0})
    save(tmp_path / "class" / "a.py", program(WALK, "street"))
    done = invoke("grade", "class", "--puzzle", "street", "--one-student", "-o", "out")
    assert (done.returncode, json.loads(results.read_bytes())["score"]) == (0, 1)


def test_reports_kept_in_the_classs_own_folder_are_not_students(grade):
    grade("class")
    assert [each["name"] for each in json.loads(grade("class").stdout)["submissions"]] == ["a"]


@pytest.fixture
def interrupted(invoke, tmp_path, monkeypatch):
    """Grades a.py, and presses Ctrl-C once b.py has started."""
    run_sealed = marking_all.run_sealed

    def pressing(program, **options):
        if program.path.name == "b.py":
            signal.raise_signal(signal.SIGINT)
        return run_sealed(program, **options)

    def run():
        save(tmp_path / "class" / "b.py", program("while True: pass"))
        options = ["--json", "--jobs", "1", "--timeout", "600", "-o", "out"]
        done = invoke("grade", "class", "--puzzle", "street", *options)
        (tmp_path / "class" / "b.py").unlink()
        results = json.loads(done.stdout)
        names = [each["name"] for each in results["submissions"]]
        assert (done.returncode, names, results["not_graded"]) == (130, ["a"], ["b"])

    monkeypatch.setattr(marking_all, "run_sealed", pressing)
    return run


class TestCtrlC:
    def test_keeps_the_results_so_far_but_offers_no_gradebook(self, grade, interrupted, tmp_path):
        interrupted()
        written = contents(tmp_path / "out")
        assert ("grades.csv" in written, "gradebook.csv" in written) == (True, False)

    def test_leaves_earlier_reports_as_they_were(self, grade, interrupted, tmp_path):
        grade()
        before = contents(tmp_path / "out")
        save(tmp_path / "class" / "a.py", program("turn_left()", "street"))
        interrupted()
        after = contents(tmp_path / "out")
        del before[".karel-grade"]
        assert after.items() >= before.items()
        assert b"turn_left" in after["partial/report.html"]
        grade()
        assert contents(tmp_path / "out").keys() == {".karel-grade", *before}
