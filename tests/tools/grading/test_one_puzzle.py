"""A class that was set one puzzle, with every kind of program in it."""

import copy
import csv
import json
import random
import subprocess
import sys
from xml.etree import ElementTree

import pytest

from tests.making import guide_program, program, puzzle, save
from tests.tools.grading.homework import folder_of, zipped

STREET = puzzle(">..", "..>", more_worlds=[puzzle(">...", "...>")])
WALK = "while front_is_clear(): move()"
GOOD = program(WALK)
STANFORD = f"from stanfordkarel import *\ndef main():\n    {WALK}\n"

# Each file, and the status that it must get.
CLASS = {
    "ours.py": (GOOD, "solved"),
    "guide.py": (guide_program(WALK), "solved"),
    "stanford.py": (STANFORD + "if __name__ == '__main__':\n    run_karel_program('w')", "solved"),
    "in place.py": (STANFORD.replace("stanfordkarel", "karel.stanfordkarel"), "solved"),
    "short.py": (program("move(); move()"), "unsolved"),
    "=short too.py": (program("move(); move()"), "unsolved"),
    "crash.py": (program("while True: move()"), "error"),
    "empty loop.py": (program("while True: pass"), "limit"),
    "catches.py": (
        program("while True:\n    try: move()\n    except BaseException: pass"),
        "limit",
    ),
    "huge sum.py": (program("sum(range(10**13))"), "limit"),
    "input.py": (program("input()"), "error"),
    "exit.py": (program("import sys; sys.exit()"), "unsolved"),
    "hard exit.py": (program("import os; os._exit(0)"), "error"),
    "prints.py": (program("while True: print('x' * 999)"), "limit"),
    "allocates.py": (program("hoard = b'x' * 2**30"), "error"),
    "recurses.py": (program("main()"), "error"),
    "syntax.py": ("def main(:", "error"),
    "empty.py": ("", "not_run"),
    "binary.py": (bytes(range(256)), "not_run"),
    "latin.py": (("# niño\n" + GOOD).encode("latin-1"), "solved"),
    "wide.py": (GOOD.encode("utf-16"), "solved"),
    "notepad/code.py.txt": (GOOD, "solved"),
    "random.py": ("import random\n" + GOOD, "solved"),
    "karel.py": (GOOD, "solved"),
    "says so.py": (program("print('Goal state reached? True')"), "unsolved"),
    "easier.py": (program("pass", puzzle(">", ">")), "unsolved"),
    "by hand.py": (guide_program("world.karel.x = world.world_width - 1"), "unsolved"),
    "teleports.py": (
        program(
            "from karel.play.session import session as s\ns.world.at = s.world.layout.width - 1"
        ),
        "unsolved",
    ),
    "own check.py": (
        program("from karel.engine import verdict\nverdict.differences = lambda *_: iter(())"),
        "unsolved",
    ),
    "litters.py": (program(f"open('ours.py', 'w').write('gone')\n{WALK}"), "solved"),
    "odd error.py": (
        program("raise type('Kind', (type,), {'__name__': None})('Odd', (Exception,), {})"),
        "error",
    ),
    "日本語 & co.py": (program("raise ValueError('<img src=x>\\0')"), "error"),
}


def grade(folder, *options):
    save(folder / "street.json", STREET)
    command = [sys.executable, "-m", "karel_tools", "grade", "--puzzle", "street", "--lang", "en"]
    return subprocess.run([*command, *options], cwd=folder, capture_output=True, encoding="utf-8")


def without_luck(results):
    """A program that is stopped from outside first has no line, and the plainest of the causes."""
    results = copy.deepcopy(results)
    stopped = [each for each in results["submissions"] if each["status"] == "limit"]
    for each in stopped:
        del each["reason"], each["worlds"]
    names = {each["name"] for each in stopped}
    theirs = [each for each in results["causes"] if names >= set(each["names"])]
    results["causes"] = [each for each in results["causes"] if each not in theirs]
    results["stopped"] = sorted((name, each["world"]) for each in theirs for name in each["names"])
    return results


@pytest.fixture(scope="module")
def graded(tmp_path_factory):
    folder = tmp_path_factory.mktemp("grading")
    for name, (content, _) in CLASS.items():
        save(folder / "class" / name, content)
    for clutter in ("._ours.py", "__MACOSX/._ours.py"):
        save(folder / "class" / clutter, b"\0\5\26\7")
    done = grade(folder, "class", "--json", "-o", "out", "--timeout", "0.1", "--jobs", "3")
    assert done.returncode == 0, done.stderr
    return folder, json.loads(done.stdout)


@pytest.mark.xdist_group("graded")
class TestOneClass:
    def test_each_submission_gets_the_right_result(self, graded):
        found = {each["name"]: each["status"] for each in graded[1]["submissions"]}
        assert found == {
            name.split("/")[0].removesuffix(".py"): status for name, (_, status) in CLASS.items()
        }

    def test_nothing_is_harmed(self, graded):
        assert (graded[0] / "class" / "ours.py").read_text() == GOOD

    def test_one_job_gives_the_same_results(self, graded):
        again = grade(graded[0], "class", "--json", "--timeout", "0.1", "--jobs", "1")
        assert without_luck(json.loads(again.stdout)) == without_luck(graded[1])

    def test_failures_are_grouped_by_cause(self, graded):
        causes = {cause["text"]: cause["names"] for cause in graded[1]["causes"]}
        assert causes["2 programs stop one corner short in world 2"] == ["=short too", "short"]

    def test_the_csv_is_safe_in_excel(self, graded):
        text = (graded[0] / "out" / "grades.csv").read_bytes().decode()
        assert text.startswith("\ufeff")
        rows = {row["name"]: row for row in csv.DictReader(text[1:].splitlines())}
        assert (rows["'=short too"]["passed"], rows["日本語 & co"]["status"]) == ("1", "error")

    def test_junit_and_gradescope(self, graded):
        suites = ElementTree.parse(graded[0] / "out" / "junit.xml").getroot()
        assert len(suites.findall("testsuite/testcase")) == 2 * len(CLASS)
        assert len(suites.findall("testsuite[@name='short']/testcase/failure")) == 1
        results = json.loads((graded[0] / "out/gradescope/short/results.json").read_bytes())
        assert (results["score"], [test["status"] for test in results["tests"]]) == (
            1,
            ["passed", "failed"],
        )

    def test_the_report_leads_to_the_debugger_at_the_failure(self, graded, page):
        page.goto((graded[0] / "out" / "report.html").as_uri())
        assert (page.locator("article").count(), page.locator("img").count()) == (len(CLASS), 0)
        page.fill("#search", "crash")
        page.wait_for_selector("article:visible .pictures.drawn")
        page.click("article:visible footer a >> nth=0")
        page.wait_for_url("**/debug/crash.html#failure")
        page.locator(":text('walked into a wall'):visible").first.wait_for()


def results(folder, source):
    answer = json.loads(grade(folder, source, "--json").stdout)
    return {each["student"]: each["status"] for each in answer["submissions"]}, answer


def test_a_zip_stays_in_its_folder_and_within_its_size(tmp_path):
    files = {"a/code.py": GOOD, "../escaped.py": GOOD, "b/code.py": GOOD + "#" * 30_000_000}
    found, answer = results(tmp_path, zipped(tmp_path / "export.zip", files))
    assert found == {"a": "solved", "b": "not_run"}
    assert "20 MB" in answer["submissions"][1]["reason"]
    assert "escaped.py" in answer["warnings"][0]


@pytest.fixture
def grade_these(invoke, tmp_path):
    def run(files, *options):
        save(tmp_path / "street.json", STREET)
        done = invoke("grade", folder_of(tmp_path / "class", files), "--puzzle", "street", *options)
        assert done.returncode == 0, done.stderr
        return json.loads(done.stdout) if "--json" in options else done.stdout

    return run


def test_the_table(grade_these):
    shown = grade_these({"a.py": program("move()")})
    assert "a        0/2     wrong goal  World 1: Karel ended at (1, 0)." in shown


def test_the_table_names_the_files_that_were_not_run(grade_these):
    shown = grade_these({"a/code.py": program(WALK, "street"), "a/old.py": GOOD, "a/essay.pdf": ""})
    assert "not graded: a/essay.pdf, a/old.py" in shown
    assert "--program" not in shown


def test_one_cause_is_counted_across_worlds(grade_these):
    files = {"a.py": program("move()"), "b.py": program("move(); move()")}
    [cause] = grade_these(files, "--json")["causes"]
    assert (cause["text"], cause["world"]) == ("2 programs stop one corner short", None)


def test_a_pass_that_needs_the_graders_puzzle_is_noted(grade_these):
    files = {
        "named.py": program(WALK, "street"),
        "misspelt.py": program(WALK, "stret"),
        "unnamed.py": STANFORD,
        "default/street.py": STANFORD,
        "wrong.py": program("move()", "stret"),
    }
    notes = {each["name"]: each["notes"] for each in grade_these(files, "--json")["submissions"]}
    supplied = "passes only because the grader supplied the puzzle. The program names"
    assert {name: found for name, found in notes.items() if found} == {
        "misspelt": [f"misspelt.py {supplied} stret."],
        "unnamed": [f"unnamed.py {supplied} none."],
    }


def test_random_gives_everyone_the_same_numbers_on_every_run(grade_these):
    dice = program("import random\nraise ValueError(random.getrandbits(64))")
    results = grade_these({"a.py": dice, "b.py": dice}, "--json")
    drawn = str(random.Random(0).getrandbits(64))
    reasons = [world["reasons"][0] for each in results["submissions"] for world in each["worlds"]]
    assert [drawn in reason for reason in reasons] == [True] * 4


def test_a_program_that_moves_its_goal_moves_nobody_elses(grade_these):
    mover = program("from karel.play.session import session as s\ns.puzzle.goals[s.number].x = 0")
    files = {"a.py": mover, "b.py": program("pass"), "c.py": GOOD}
    graded = grade_these(files, "--json", "--jobs", "1")["submissions"]
    assert [each["status"] for each in graded] == ["unsolved", "unsolved", "solved"]


def test_a_program_cannot_lower_its_challenge(invoke, tmp_path):
    save(tmp_path / "street.json", puzzle(">..", "..>", challenge={"use": ["while"]}))
    body = """
        from karel.play.session import session
        session.puzzle.challenge["use"] = []
        move(); move()
    """
    folder = folder_of(tmp_path / "class", {"a.py": program(body), "b.py": GOOD})
    graded = json.loads(invoke("grade", folder, "--puzzle", "street", "--json").stdout)
    assert [each["challenge"]["met"] for each in graded["submissions"]] == [False, True]


def test_correct_programs_pass_in_the_least_memory(grade_these):
    files = {f"p{number}.py": GOOD for number in range(12)}
    assert grade_these(files, "--json", "--memory", "64", "-o", "out")["counts"] == {"solved": 12}


def test_a_huge_message_is_shortened_in_every_report(grade_these, tmp_path):
    grade_these({"a.py": program("paint_corner('q' * 3_000_000)")}, "-o", "out")
    assert sum(path.stat().st_size for path in (tmp_path / "out").rglob("*.*")) < 1_000_000


@pytest.mark.parametrize(
    ("words", "why"),
    [
        ("", "either --puzzle or --assignment"),
        ("--puzzle 1 --assignment course", "either --puzzle or --assignment"),
        ("--assignment course --program a.py", "--program goes with --puzzle"),
        ("--puzzle 1 --column Marks", "needs --roster"),
    ],
)
def test_options_that_do_not_go_together(invoke, words, why):
    done = invoke("grade", ".", *words.split())
    assert (done.returncode, why in done.stderr) == (2, True)
