"""What release 0.1.0 documented still works, and its puzzles open.

The folder 0.1.0 has what surface.py said of it, and course.zip its puzzles, model answers and
results. Delete a line there only for a break that CHANGELOG.md lists. What it stored is tested
with the deployer and the grader, in released_drive.zip and graded_by_0.1.0.zip.
"""

import json
import zipfile
from pathlib import Path

import pytest

import karel_sim
from karel.engine.errors import InputError
from karel.loader import load_puzzle
from karel_sim.data import CHAPTERS
from karel_sim.formats import find_puzzle
from karel_sim.result import Result
from karel_tools import cli
from tests.making import SOLUTIONS, program, puzzle, save
from tests.release import surface

RELEASE = Path(__file__).with_name("0.1.0")
COURSE = zipfile.Path(RELEASE / "course.zip")
STEMS = sorted(path.stem for path in (COURSE / "puzzles").iterdir())


def lost(name, lines):
    return sorted(set((RELEASE / f"{name}.txt").read_text().splitlines()) - set(lines))


def stored(folder, stem):
    return json.loads((COURSE / folder / f"{stem}.json").read_bytes())


def test_the_public_names_and_their_arguments():
    assert lost("names", surface.names()) == []


def test_every_command_and_flag():
    assert lost("flags", surface.flags()) == []


def test_exit_statuses_json_keys_and_report_files(invoke, tmp_path):
    def run(*words):
        done = invoke(*words)
        return done.returncode, done.stdout

    assert lost("answers", surface.answers(run, tmp_path)) == []


def test_stanfords_import_gives_the_same_names(play):
    lines = (RELEASE / "names.txt").read_text().splitlines()
    wanted = {line.split()[0].split(".")[2] for line in lines if "karel.stanfordkarel." in line}
    result = play("from stanfordkarel import *\nprint(*globals())\ndef main(): pass")
    assert wanted - set(result.output.split()) == set()


def test_the_fixture_and_its_result(run_karel, tmp_path):
    street = puzzle(">.", ".>")
    file = save(tmp_path / "code.py", program("move(); put_beeper(); print('done')"))
    result = run_karel(program=file, puzzle=street, board="pygamer", max_actions=9, timeout=9)
    assert isinstance(result, Result)
    assert (result.status, result.solved, result.output) == ("unsolved", False, "done\n")
    (world,) = result.worlds
    assert (world.status, world.actions, world.moves, world.error) == ("unsolved", 2, 1, None)
    assert (world.karel.x, world.karel["direction"]) == (1, "east")
    assert (world.beepers, world.colors, result.warnings) == ({"1, 0": 1}, {}, [])
    assert result["worlds"][0]["differences"] == world.differences
    assert result.screenshot().size == (160, 128)
    with pytest.raises(AssertionError, match=r"\(1, 0\) has 1 beeper"):
        result.assert_solved()
    run_karel(lambda: __import__("karel").move(), street).assert_solved()
    with pytest.raises(InputError):
        karel_sim.run_program(tmp_path / "absent.py")


def test_karel_lang(invoke):
    assert invoke("list", env={"KAREL_LANG": "es"}).stdout == invoke("list", "--lang=es").stdout
    assert invoke("list", env={"KAREL_LANG": "es"}).stdout != invoke("list").stdout


def test_karel_backups(invoke, tmp_path):
    save(tmp_path / "drive" / "boot_out.txt", "Adafruit CircuitPython 10.0.0 on 2025-01-01; x\n")
    save(tmp_path / "drive" / "code.py", "# mine")
    save(tmp_path / "new.py", program("move()"))
    words = ("deploy", "new.py", "--drive", "drive", "--source")
    assert invoke(*words, env={"KAREL_BACKUPS": str(tmp_path / "kept")}).returncode == 0
    assert [path.read_text() for path in (tmp_path / "kept").rglob("code.py")] == ["# mine"]


def test_karel_traceback(invoke, monkeypatch):
    monkeypatch.setattr(cli.karel.get_command(None, "list"), "callback", lambda **_: 1 / 0)
    assert invoke("list", env={"KAREL_TRACEBACK": ""}).returncode == 2
    with pytest.raises(ZeroDivisionError):
        invoke("list", env={"KAREL_TRACEBACK": "1"})


def facts(data):
    """A puzzle's worlds, goals and rules, without its wording."""

    def of_world(world):
        layout = world.layout
        place = (world.at, world.direction, world.bag, world.bag_limit)
        return layout.width, layout.tiles, layout.sides, [*world.beepers], world.paint, place

    def of_goal(goal):
        return vars(goal) | {
            "scene": of_world(goal.scene),
            "beeper_corners": [*goal.beeper_corners],
        }

    loaded = load_puzzle(data)
    goals = [goal and of_goal(goal) for goal in loaded.goals]
    return [*map(of_world, loaded.starts)], goals, vars(loaded.rules)


def test_the_course_had_31_chapters():
    assert len(STEMS) == 31


@pytest.mark.parametrize("stem", STEMS)
def test_a_chapter_keeps_its_name_number_worlds_goals_and_rules(stem):
    path = find_puzzle(stem.removeprefix("karel_ch").split("_")[0].lstrip("0"))
    assert path.resolve() == CHAPTERS / f"{stem}.json"
    assert (SOLUTIONS / f"{stem}.py").is_file()
    assert facts(json.loads(path.read_bytes())) == facts(stored("puzzles", stem))


@pytest.mark.parametrize("stem", STEMS)
def test_a_model_answer_gets_the_result_that_it_got(play, stem):
    answer, then = (COURSE / "answers" / f"{stem}.py").read_bytes(), stored("results", stem)
    now = play(answer, stored("puzzles", stem), for_board=False).to_json()
    assert (now["status"], now["output"]) == ("solved", then["output"])
    pairs = zip(now["worlds"], then["worlds"], strict=True)
    assert [{key: new[key] for key in old} for new, old in pairs] == then["worlds"]
