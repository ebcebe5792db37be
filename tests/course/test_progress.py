"""`karel next`, `karel start`, and what a folder remembers."""

import json
import re
import shutil

import pytest

from karel_sim import run_program
from karel_sim.data import CHAPTERS, SHEETS
from karel_sim.tutor import puzzle_named_in, with_earlier_functions
from karel_tools.course import chapter_of, chapters, pupil_files
from karel_tools.course.progress import RECORD, Progress, record_run
from tests.making import CHAPTER_1, program, puzzle, save, scene

EMPTY = "from karel import *\n\n\ndef main():\n    pass\n"
TURNS = ["turn_right", "turn_around"]


def solve(folder, number, text=None, name=None, **options):
    chapter = chapter_of(number)
    path = save(folder / (name or chapter.file_name), text or chapter.solution.read_bytes())
    return [str(each) for each in record_run(run_program(path, apart=False, **options))]


def programs(folder):
    return {path.name: path.read_bytes() for path in folder.glob("*.py")}


def test_next_walks_an_empty_folder_through_the_whole_course(invoke, tmp_path):
    course = chapters()
    for done, chapter in enumerate(course):
        before = programs(tmp_path)
        said = invoke("next")
        assert (said.returncode, f"karel lesson {chapter.number}\n" in said.stdout) == (0, True)
        after = programs(tmp_path)
        starter = after.pop(chapter.file_name).decode()
        assert after == before
        answer = chapter.solution.read_text(encoding="utf-8")
        if done > 3 and "def turn_right" in answer:
            assert starter.count("def turn_right") == 1, chapter.number
        (step,) = solve(tmp_path, chapter.number)
        if chapter != course[-1]:
            assert re.match(f"Next is chapter {course[done + 1].number}, .* karel next$", step)
    assert "every chapter" in step
    assert "every chapter" in invoke("next").stdout
    assert len(programs(tmp_path)) == len(course)
    tally = re.findall(r"(\d+) of (\d+)", invoke("list").stdout.splitlines()[-1])
    assert [done == total for done, total in tally] == [True, True]


def test_run_names_the_next_step(invoke, tmp_path):
    save(tmp_path / "my work" / "code.py", program(CHAPTER_1))
    said = invoke("run", "my work/code.py", "--headless").stdout
    assert 'Next is chapter 2, "Special delivery". Begin it: karel next "my work"' in said
    assert json.loads(invoke("run", "my work/code.py", "--json").stdout)["status"] == "solved"


def test_after_a_jump_the_next_step_is_the_chapter_that_follows(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert solve(tmp_path, "10")[0].endswith("karel start 10a")


def test_next_leaves_an_unsolved_program_alone(invoke, tmp_path):
    mine = save(tmp_path / "ch01_first_steps.py", "half (done")
    said = invoke("next")
    assert (said.returncode, programs(tmp_path)) == (0, {mine.name: b"half (done"})
    assert "does not solve it yet" in said.stdout


@pytest.mark.parametrize(
    "record",
    [
        None,
        "",
        "{",
        "[]",
        '{"solved": 3}',
        '{"solved": {"karel_ch01": ',
        b"\xff\xfe\x00",
        "[" * 10**5,
    ],
    ids=lambda record: repr(record)[:20],
)
def test_a_broken_record_is_rebuilt_from_the_programs(invoke, tmp_path, record):
    save(tmp_path / "code.py", program("print('noise')\n" + CHAPTER_1))
    if record is not None:
        save(tmp_path / RECORD, record)
    before = programs(tmp_path)
    listed = invoke("list")
    assert (listed.returncode, listed.stderr) == (0, "")
    assert ("folder: 1 of" in listed.stdout, "noise" in listed.stdout) == (True, False)
    assert "noise" not in invoke("next").stdout
    assert programs(tmp_path).items() > before.items()
    assert set(programs(tmp_path)) == {"code.py", "ch02_delivery.py"}
    assert Progress(tmp_path).solved == {"karel_ch01": False}


@pytest.mark.parametrize("command", [["list"], ["next"], ["run", "ch08_tunnel.py", "--headless"]])
def test_a_lost_record_comes_back_whole_past_an_unsolved_chapter(invoke, tmp_path, command):
    for chapter in map(chapter_of, ("1", "3", "8")):
        shutil.copy(chapter.solution, tmp_path / chapter.file_name)
    shutil.copy(chapter_of("9").solution, tmp_path / "a_classmate.py")
    assert invoke(*command).returncode == 0
    expected = {"karel_ch01": False, "karel_ch03_stairs": True, "karel_ch08_tunnel": True}
    assert Progress(tmp_path).solved == expected


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_record_of_version_1_opens_whole_and_loses_nothing(tmp_path, encoding):
    solved = {"karel_ch03_stairs": {"challenge": True}, "karel_ch99": {"challenge": False}}
    save(tmp_path / RECORD, json.dumps({"version": 1, "solved": solved}).encode(encoding))
    solve(tmp_path, "1")
    solved["karel_ch01"] = {"challenge": False}
    assert json.loads((tmp_path / RECORD).read_bytes()) == {"version": 1, "solved": solved}


def test_a_board_gets_no_record_and_still_shows_its_ticks(invoke, tmp_path):
    save(tmp_path / "boot_out.txt", "Adafruit CircuitPython 9.2.1")
    for folder in (tmp_path, tmp_path / "mine"):
        assert "chapter 2" in solve(folder, "1", name="code.py")[0]
    assert "folder: 1 of" in invoke("list").stdout
    assert list(tmp_path.rglob(RECORD)) == []


def test_a_copy_of_the_model_answers_gets_no_record(tmp_path):
    shutil.copy(CHAPTERS / "karel_ch01.json", tmp_path)
    assert solve(tmp_path / "solutions", "1") == []
    assert list(tmp_path.rglob(RECORD)) == []


def test_a_read_only_record_stays_and_hides_no_tick(invoke, tmp_path):
    solve(tmp_path, "1")
    (tmp_path / RECORD).chmod(0o444)
    solve(tmp_path, "2")
    assert "folder: 2 of" in invoke("list").stdout
    assert Progress(tmp_path).solved == {"karel_ch01": False}


def test_a_far_folder_is_not_spelt_out(tmp_path, monkeypatch):
    monkeypatch.chdir(save(tmp_path / "here" / "notes.txt", "").parent)
    assert solve(tmp_path / "Mis programas", "1")[0].endswith("program's folder: karel next")


def test_lesson_and_start_follow_the_folder(invoke, tmp_path):
    solve(tmp_path, "1")
    assert invoke("lesson").stdout.startswith("Chapter 2:")
    invoke("next")
    assert invoke("next").stdout.endswith("karel start 2a\n")
    invoke("start", "2a")
    assert invoke("next").stdout.endswith("karel start 3\n")
    assert set(programs(tmp_path)) == {"ch01_first_steps.py", "ch02_delivery.py", "ch02a_bugs.py"}


def test_the_goals_k_is_explained_where_it_is_drawn(invoke):
    assert ["K Karel" in invoke("list", number).stdout for number in "123"] == [False, True, False]


@pytest.mark.parametrize("has_links", [True, False])
def test_a_starter_has_no_name_until_it_is_whole(invoke, tmp_path, monkeypatch, has_links):
    def no_links(*_):
        raise PermissionError(1, "Operation not permitted")

    seen = []
    monkeypatch.setattr(pupil_files.os, "fsync", lambda _: seen.append(programs(tmp_path / "new")))
    if not has_links:
        monkeypatch.setattr(pupil_files.os, "link", no_links)
    assert (invoke("next", "new").returncode, seen) == (0, [{}])
    (written,) = (tmp_path / "new").iterdir()
    assert written.read_text().endswith('run(main, "karel_ch01")\n')


def test_a_record_that_is_not_ours_to_write_is_left(tmp_path):
    for name in ("newer", "linked", "folder"):
        save(tmp_path / name / "mine.py", "mine")
    newer = save(tmp_path / "newer" / RECORD, {"version": 2})
    (tmp_path / "linked" / RECORD).symlink_to("mine.py")
    (tmp_path / "folder" / RECORD).mkdir()
    for name in ("newer", "linked", "folder"):
        assert "chapter 2" in solve(tmp_path / name, "1")[0]
        assert (tmp_path / name / "mine.py").read_text() == "mine"
    assert json.loads(newer.read_text()) == {"version": 2}
    assert record_run(run_program(chapter_of("1").solution, apart=False)) == []
    assert not (CHAPTERS / "solutions" / RECORD).exists()


def test_list_ticks_and_stars_and_takes_neither_back(invoke, tmp_path):
    def marks():
        lines = invoke("list").stdout.split("\n")
        return next(line for line in lines if "karel_ch05a" in line).split("5a")[0].strip()

    pasted = program("move()\n" + "put_beeper()\n" * 42 + "move()", "karel_ch05a")
    assert marks() == ""
    solve(tmp_path, "5a", pasted)
    assert marks() == "✓"
    solve(tmp_path, "5a")
    assert marks() == "✓★"
    solve(tmp_path, "5a", pasted)
    assert marks() == "✓★"


def test_only_the_whole_and_real_chapter_counts(tmp_path):
    assert solve(tmp_path, "8", world=1) == []
    assert solve(tmp_path, "8", program("pass", "karel_ch08_tunnel")) == []
    save(tmp_path / "karel_ch01.json", puzzle(">.", ".>"))
    assert solve(tmp_path, "1", program("move()")) == []
    assert not (tmp_path / RECORD).exists()
    shutil.copy(CHAPTERS / "karel_ch01.json", tmp_path)
    assert solve(tmp_path, "1")


def test_start_goes_on_beside_an_earlier_chapter_and_replaces_nothing(invoke, tmp_path):
    assert invoke("start", "3").returncode == 0
    assert set(programs(tmp_path)) == {"code.py"}
    solve(tmp_path, "3", name="code.py")
    assert invoke("start", "4").returncode == 0
    before = programs(tmp_path)
    assert b"def turn_right" in before["ch04_berries.py"]
    assert b"climb_step" not in before["ch04_berries.py"]
    assert run_program(tmp_path / "ch04_berries.py", apart=False).warnings == []
    assert [invoke("start", number).returncode for number in ("3", "4")] == [2, 2]
    assert programs(tmp_path) == before


def test_start_never_replaces_a_program(invoke, tmp_path):
    mine = save(tmp_path / "code.py", "mine")
    assert (invoke("start", "karel_ch01").returncode, mine.read_text()) == (2, "mine")
    assert "is a file" in invoke("next", "code.py").stderr
    assert "from 1 to 33" in invoke("start", "34").stderr


@pytest.mark.parametrize("command", [["start", "1"], ["next"]])
def test_a_full_disk_leaves_no_half_written_file(invoke, tmp_path, monkeypatch, command):
    def no_room(descriptor):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(pupil_files.os, "fsync", no_room)
    said = invoke(*command, "work")
    assert (said.returncode, list((tmp_path / "work").iterdir())) == (2, [])
    assert "No space left" in said.stderr


def test_a_teachers_puzzle_comes_whole_but_for_its_hidden_worlds(invoke, tmp_path):
    secret = {"input": scene(">........"), "goal": scene(".>......."), "hidden": True}
    starter = 'from karel import *\ndef main():\n    move()\nrun(main, "draft")\n'
    data = puzzle(">.", ".>", more_worlds=[secret], starter=starter, theme="art/mine.bmp")
    save(tmp_path / "private" / "hw1.json", data)
    save(tmp_path / "private/art/mine.bmp", (SHEETS / "fish_16.bmp").read_bytes())
    assert invoke("start", "private/hw1.json", "out").returncode == 0
    shutil.rmtree(tmp_path / "private")
    out = (tmp_path / "out").rename(tmp_path / "elsewhere")
    assert sorted(path.name for path in out.iterdir()) == ["code.py", "hw1.json", "mine.bmp"]
    result = run_program(out / "code.py", apart=False)
    assert (result.status, len(result.worlds), result.warnings) == ("solved", 1, [])
    assert result.puzzle.theme == "mine.bmp"


def test_a_different_puzzle_of_that_name_is_kept(invoke, tmp_path):
    save(tmp_path / "hw1.json", puzzle(">.", ".>"))
    theirs = save(tmp_path / "out" / "hw1.json", "theirs")
    assert invoke("start", "hw1.json", "out").returncode == 2
    assert (list(theirs.parent.iterdir()), theirs.read_text()) == ([theirs], "theirs")


def test_a_teachers_own_task_stays_text_in_the_starter(invoke, tmp_path):
    task = '"""\rprint(1)\nprint(2)'
    save(tmp_path / "it's.json", puzzle(">.", ".>", title="coding: x", task=task))
    assert invoke("start", "it's.json", "work").returncode == 0
    result = run_program(tmp_path / "work" / "code.py", apart=False)
    assert (result.status, result.output) == ("unsolved", "")


def test_functions_come_as_the_pupil_wrote_them_with_their_helpers():
    helper = "def giro():\n    turn_left()  # ñ"
    turn = "# Mine\ndef derecha():\n    for i in range(3):\n        giro()"
    earlier = f"{helper}\n{turn}\ndef other():\n    move()\n".replace("\n", "\r\n")
    text = with_earlier_functions(EMPTY, [earlier], TURNS)
    assert (turn in text, helper in text, "other" in text) == (True, True, False)
    assert with_earlier_functions(EMPTY, [text], TURNS).count("# Your own") == 1


@pytest.mark.parametrize(
    "earlier",
    [
        "def turn_right():\n    pass",
        "def turn_right():\n    turn_left()\n    turn_left()",
        "N = 3\ndef turn_right():\n    for i in range(N):\n        turn_left()",
        "def turn_right(:",
    ],
)
def test_a_function_that_would_not_work_stays_behind(earlier):
    assert with_earlier_functions(EMPTY, [earlier], TURNS) == EMPTY
    good = "def turn_right():\n    turn_left(); turn_left(); turn_left()"
    assert good in with_earlier_functions(EMPTY, [earlier, good], TURNS)


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("run(main, 5)", "5"),
        ("run(\n  main,\n  puzzle='hw1',\n)", "hw1"),
        ("NAME = 'hw1'\nkarel.run(main, NAME)", "hw1"),
        ("run_karel_program(world_file='hw1')", "hw1"),
        ("'''run(main, 'a')'''\n# run(main, 'b')\nsubprocess.run('c', 'd')", None),
        ("def main(:\n# run(main, 'b')\nrun(main, 'hw1')", "hw1"),
    ],
)
def test_the_puzzle_that_a_program_names_is_read_without_running_it(text, name):
    assert puzzle_named_in(text) == name
