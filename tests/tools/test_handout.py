"""`karel handout`, and `karel record` for a task that leaves something free."""

import io
import json
import os
import shutil
import subprocess
import sys
import zipfile

import pytest
import yaml
from markdown_it import MarkdownIt

from karel_sim.data import CHAPTERS, SHEETS
from karel_tools.course import chapters
from karel_tools.files.zipping import zipped
from karel_tools.homework.assignments import open_assignment, read_assignment
from karel_tools.homework.handout import handout_files
from karel_tools.homework.unit_note import read_unit_note, unit_note
from karel_tools.pages.worksheets import worksheets
from tests.making import guide_program, program, puzzle, save, scene

WALK = "while front_is_clear(): move()\nput_beeper()"
SECRET = puzzle(">..", {"world": [[5, 5, 4]]}, hidden=True)


@pytest.fixture
def week(tmp_path):
    folder = tmp_path / "week"
    task = {"title": "Walk <b>", "task": "To the wall.", "points": 7.5, "$schema": "../s.json"}
    task["challenge"] = {"use": ["while"], "points": 2.0}
    save(folder / "hw1.json", puzzle(">.", {"world": [[5, 4]]}, more_worlds=[SECRET], **task))
    save(folder / "hw1.py", program(WALK + "  # the model answer", "hw1"))
    save(folder / "random.w", "Dimension: (2, 1)\nKarel: (1, 1); east\nBeeperBag: 1\n")
    save(folder / "random_end.w", "Dimension: (2, 1)\nKarel: (2, 1); east\nBeeper: (2, 1); 1\n")
    return folder


def unpacked(content, prefix=""):
    """Every file of a zip, and of the zips inside it."""
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        for name in archive.namelist():
            yield prefix + name, archive.read(name)
            if name.endswith(".whl"):
                yield from unpacked(archive.read(name), name + "/")


def test_a_handout_is_complete_in_itself(invoke, week, tmp_path):
    shutil.copy(SHEETS / "fish_24.bmp", tmp_path / "mine.bmp")
    starter = guide_program("move()", "week/hw 2.json")
    save(week / "hw 2.json", puzzle(">.", ".>", theme="../mine.bmp", starter=starter))
    done = invoke("handout", "week", "-o", "out/1")
    assert (done.returncode, "1 hidden world was left out" in done.stdout) == (0, True)
    shutil.rmtree(week)
    home = (tmp_path / "out/1").rename(tmp_path / "home")
    assert {path.name for path in home.glob("*.py")} == {"hw1.py", "hw 2.py", "random_karel.py"}
    for name, status in (("hw1", "unsolved"), ("hw 2", "solved"), ("random_karel", "unsolved")):
        assert json.loads(invoke("run", home / f"{name}.py", "--json").stdout)["status"] == status
    theme = json.loads((home / "hw 2.json").read_bytes())["theme"]
    assert (home / theme).read_bytes() == (tmp_path / "mine.bmp").read_bytes() and ".." not in theme
    readme = (home / "README.md").read_text()
    assert "while" in readme
    assert all(part in readme for part in (r"Walk \<b\>", "7.5 points", "adds 2.", 'run "hw 2.py"'))


def test_the_wheel_has_the_chapters_without_their_answers(invoke, tmp_path):
    assert invoke("handout", "1", "-o", "out.zip", "--ci").returncode == 0
    files = dict(unpacked((tmp_path / "out.zip").read_bytes()))
    assert any(name.endswith("karel_data/chapters/karel_ch01.json") for name in files)
    answers = {path.read_bytes() for path in (CHAPTERS / "solutions").rglob("*.py")}
    assert not answers & set(files.values())


def test_the_repository_grades_itself_with_the_wheel_that_it_carries(invoke, week, tmp_path):
    assert invoke("handout", "week", "-o", "repo", "--ci").returncode == 0
    repo, site = tmp_path / "repo", tmp_path / "site"
    steps = yaml.safe_load((repo / ".github/workflows/karel.yml").read_text())["jobs"]["homework"]
    wheel = steps["steps"][2]["run"].split('"')[1]

    def python(*words):
        env = os.environ | {"PYTHONPATH": str(site), "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}
        return subprocess.run([sys.executable, *words], cwd=repo, env=env, capture_output=True)

    with zipfile.ZipFile(repo / wheel) as archive:
        archive.extractall(site)
    where = python("-c", "import karel_sim.data as data; print(data.CHAPTERS)").stdout
    assert where.decode().strip() == str(site.resolve() / "karel_data" / "chapters")
    test = ("-m", "pytest", "-p", "karel_sim.pytest_plugin")
    assert b"2 failed" in python(*test).stdout
    shutil.copy(week / "hw1.py", repo)
    assert b"1 failed, 1 passed" in python(*test).stdout
    # An installed wheel can hand itself on.
    assert not python("-m", "karel_tools", "handout", week, "-o", "../again", "--ci").returncode
    first, second = (dict(unpacked((it / wheel).read_bytes())) for it in (repo, repo / "../again"))
    assert first == second


@pytest.mark.skipif(not shutil.which("actionlint"), reason="needs actionlint on the PATH")
def test_the_workflow_passes_actionlint(invoke, week, tmp_path):
    invoke("handout", "week", "-o", "repo", "--ci")
    subprocess.run(["actionlint", tmp_path / "repo/.github/workflows/karel.yml"], check=True)


def test_the_course_is_an_assignment(invoke, tmp_path):
    assert invoke("handout", "course", "-o", "c", "--lang", "es").returncode == 0
    assert {it.name for it in tmp_path.glob("c/*.py")} == {it.file_name for it in chapters()}
    assert invoke("run", tmp_path / "c" / chapters()[1].file_name).returncode == 1


def test_a_handout_loses_no_file_and_names_what_else_would_go_out(invoke, week, tmp_path):
    before = {path: path.read_bytes() for path in week.iterdir()}
    assert invoke("handout", "week", "-o", week).returncode == 2
    assert before == {path: path.read_bytes() for path in week.iterdir()}
    said = invoke("handout", "week", "-o", "out").stdout
    assert invoke("handout", "week", "-o", "out").stdout == said
    save(tmp_path / "out/hw1.py", "mine")
    assert "this time: hw1.py.bak" in invoke("handout", "week", "-o", "out").stdout
    assert (tmp_path / "out/hw1.py.bak").read_text() == "mine"


@pytest.mark.parametrize(
    ("data", "said"),
    [
        (puzzle(">."), "no goal"),
        (puzzle(">.", goals=scene(".>")), '"goals"'),
        (puzzle(">.", ".>", more_world=[]), '"more_worlds"'),
        (puzzle(">.", ">."), "already met"),
        (puzzle(">.", ".>", more_worlds=[puzzle(">#.", ".#>", hidden=True)]), "more_worlds[0]"),
    ],
)
def test_an_unsound_puzzle_is_refused(invoke, week, tmp_path, data, said):
    save(week / "hw2.json", data)
    done = invoke("handout", "week", "-o", "out")
    assert done.returncode == 2 and said in done.stderr and not (tmp_path / "out").exists()


@pytest.mark.parametrize(
    ("name", "numbers"), [("8-10", "8 9 9a 10"), ("5a, 01,2", "5a 1 2"), ("9–8,8", "8 9")]
)
def test_chapters_are_an_assignment(name, numbers):
    assignment = open_assignment(name)
    assert [each.chapter.number for each in assignment.exercises] == numbers.split()
    assert assignment.id == open_assignment("course").id


def test_a_chapter_that_does_not_exist_is_named(invoke):
    assert "99" in invoke("handout", "8-99", "-o", "out").stderr


def test_a_unit_is_the_same_from_its_folder_its_zip_and_its_bytes(week, tmp_path):
    save(week / "karel-unit.json", unit_note("u1", "Week <3>", ["random.w", "9a", "8"]))
    files = {f"week/{path.name}": path.read_bytes() for path in week.iterdir()}
    handout = handout_files(open_assignment(week))
    assert handout == handout_files(read_assignment("any", files))
    assert handout == handout_files(open_assignment(save(tmp_path / "u.zip", zipped(files))))
    assert read_unit_note(handout) == ("u1", "Week <3>", ["random.json", "9a", "8", "hw1.json"])
    again = read_assignment("handout", handout)
    assert [each.puzzle.hidden_count for each in again.exercises] == [0, 0, 0, 1]


def test_a_corrected_handout_is_the_same_unit_and_next_weeks_is_another(week, tmp_path):
    def identity(folder):
        return read_unit_note(handout_files(open_assignment(folder))).id

    first = identity(week)
    save(week / "hw1.json", puzzle(">..", "..>"))
    assert identity(week) == first
    for other in ("week2", "term2/week"):
        assert identity(shutil.copytree(week, tmp_path / other)) != first


@pytest.mark.parametrize(
    "note", [{"puzzles": ["gone.json"]}, {"format": 2}, {"titel": "x"}, {"id": 3}, "[]", "{"]
)
def test_a_broken_note_is_named(invoke, week, note):
    save(week / "karel-unit.json", note)
    done = invoke("handout", "week", "-o", "out")
    assert done.returncode == 2 and "karel-unit.json" in done.stderr


def test_the_readme_and_the_worksheet_say_what_no_picture_shows():
    data = puzzle(scene(">o.", bag=2), {"karel": {"x": 2}}, task="First this.\nThen <that>.")
    data["rules"] = {"max_actions": 7, "forbid": ["turn_left"]}
    name = "$(touch x) `y`.json"
    assignment = read_assignment("week", {name: json.dumps(data).encode()})
    readme = handout_files(assignment)["README.md"].decode()
    page = worksheets(assignment.exercises, "Week")
    for part in (
        "2 beepers in the bag",
        "End in column 2",
        "at most 7",
        "turn_left()",
        "not matter",
    ):
        assert part in readme and part in page.partition("<canvas")[0]
    assert "First this.<br />" in MarkdownIt().render(readme)
    assert "First this.\nThen &lt;that&gt;." in page
    assert "    karel run '$(touch x) `y`.py'\n" in readme


def test_a_starter_has_one_name_from_every_command(invoke, tmp_path):
    save(tmp_path / "week/board.json", puzzle(">.", ".>"))
    save(tmp_path / "started/code.py", program("pass"))
    invoke("handout", "week", "-o", "handed")
    invoke("start", "week/board.json", "started")
    assert len(list(tmp_path.glob("*/board_karel.py"))) == 2


@pytest.mark.parametrize(
    ("old", "new", "followed"),
    [
        ({"world": [[4, 5]]}, {"world": [[5, 4]]}, {"world": [[5, 5, 4]]}),
        ({"karel": {"x": 0, "y": None}}, {"karel": {"x": 1}}, {"karel": {"x": 2}}),
        ({"beeper_counts": {"1,0": 3}}, {"beeper_counts": {"1,0": 1}}, {"world": [[5, 5, 4]]}),
    ],
)
def test_record_keeps_free_what_was_free(invoke, week, old, new, followed):
    file = save(week / "p.json", puzzle(">.", old, more_worlds=[puzzle(">..")]))
    assert not invoke("record", file, "--solution", week / "hw1.py").returncode
    data = json.loads(file.read_bytes())
    assert (data["goal"], data["more_worlds"][0]["goal"]) == (new, followed)


@pytest.mark.parametrize(
    ("only", "goal"),
    [
        ("beepers", {"karel": {"bag": 0}, "world": [[5, 4]]}),
        ("Position, colours", {"karel": {"x": 1, "y": 0}, "colors": {}}),
        ("direction", {"karel": {"direction": "east"}}),
    ],
)
def test_record_only_leaves_the_rest_free(invoke, week, only, goal):
    file = save(week / "p.json", puzzle(">.", scene("^o", bag=3)))
    assert not invoke("record", file, "--solution", week / "hw1.py", "--only", only).returncode
    assert json.loads(file.read_bytes())["goal"] == goal


def test_record_refuses_what_it_cannot_do_and_changes_nothing(invoke, week):
    file, answer = week / "hw1.json", week / "hw1.py"
    by_hand = save(week / "by_hand.py", guide_program("world.karel.x = 1", "hw1.json"))
    kwld = save(week / "street.kwld", "1-1-east-0\nstreets 2\n")
    before = {path: path.read_bytes() for path in week.iterdir()}
    assert "no place for a goal" in invoke("record", kwld, "--solution", answer).stderr
    assert "by hand" in invoke("record", file, "--solution", by_hand).stdout
    assert '"place"' in invoke("record", file, "--solution", answer, "--only", "place").stderr
    stanford = invoke("record", week / "random.w", "--solution", answer, "--only", "beepers")
    assert "karel convert" in stanford.stderr
    file.chmod(0o444)
    assert "read-only" in invoke("record", file, "--solution", answer).stderr
    assert before == {path: path.read_bytes() for path in week.iterdir()}
