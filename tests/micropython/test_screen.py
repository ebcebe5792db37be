"""The screen code builds the same layers on MicroPython, over the stand-in, as on Blinka."""

import json

import pytest

from karel.device.profiles import PROFILES
from karel_sim.data import CHAPTERS
from tests.making import SOLUTIONS, program
from tests.micropython import machines
from tests.micropython.drives import load, room

AFTER = (machines.STATE, machines.SCENE)
PAUSE, STEP, AGAIN, PAGE = ((300, y) for y in (50, 90, 175, 220))
BODIES = ["move(); move()", "put_beeper(); put_beeper(); paint_corner('red')", "pick_beeper()"]


def same_on_both(drive, board="pyportal", inputs=()):
    boot = machines.wasm().boot(drive, board, inputs, AFTER)
    assert boot == machines.CPython().boot(drive, board, inputs, AFTER)
    assert boot.found["scene"]
    return boot


@pytest.mark.parametrize("board", PROFILES)
@pytest.mark.parametrize("body", BODIES, ids=["solved", "unsolved", "error"])
def test_every_board_in_every_ending(drive, board, body):
    same_on_both(load(drive, program(body, "room"), room=room(10, 10)), board)


def test_a_world_that_scrolls(drive):
    body = "while front_is_clear(): move()"
    assert (
        same_on_both(load(drive, program(body, "room"), room=room(40, 40))).found["state"]["at"]
        == 39
    )


@pytest.mark.parametrize("presses", [1, 2])
def test_the_other_pages(drive, presses):
    load(drive, program("move()", "room"), room=room(5, 5))
    turned = same_on_both(drive, inputs=[(2 + n, PAGE) for n in range(presses)])
    assert turned.found["scene"] != same_on_both(drive).found["scene"]


def test_step_and_run_again(drive):
    load(drive, program("for i in range(50): turn_left()", "room"), room=room(5, 5))
    held = machines.wasm().boot(drive, inputs=[(1, PAUSE), (2, AGAIN), (3, STEP), (4, STEP)])
    assert held.found["state"]["actions"] == 2


def test_a_button_runs_it_again(drive):
    load(drive, program("move(); move()", "room"), room=room(5, 5))
    assert machines.wasm().boot(drive, "pybadge", [(3, 2)]).output.count("Solved!") == 2


def test_a_seed_gives_the_same_maze_as_on_the_laptop(machine, drive):
    source = (SOLUTIONS / "karel_ch26_many_mazes.py").read_text(encoding="utf-8")
    load(drive, source.replace('"karel_ch26_many_mazes"', "random_maze(6, 5, 2024)"))
    boot = machine.boot(drive, after=AFTER)
    assert "Solved!" in boot.output
    assert boot == machines.CPython().boot(drive, after=AFTER)


@pytest.mark.parametrize("name", ["karel_ch01", "karel_ch22_turtle"])
def test_a_deployed_folder_boots_alone(machine, invoke, tmp_path, name):
    (tmp_path / "drive").mkdir()
    assert invoke("deploy", SOLUTIONS / f"{name}.py", "--drive", "drive").returncode == 0
    assert machine.boot(tmp_path / "drive").output == "Solved!\n"
    deployed, ours = (
        json.loads((folder / f"{name}.json").read_bytes())
        for folder in (tmp_path / "drive" / "chapters", CHAPTERS)
    )
    for_laptops = ("lesson", "starter", "challenge")
    assert deployed == {key: value for key, value in ours.items() if key not in for_laptops}


def test_the_explicit_stack_solves_the_large_sample_where_recursion_cannot(
    samples, invoke, tmp_path
):
    assert invoke("convert", samples / "mazes" / "maze2.txt", "big.json").returncode == 0
    (tmp_path / "drive").mkdir()
    for chapter, words in (
        ("karel_ch30_big_maze", "Solved!"),
        ("karel_ch29_backtrack", "Too many"),
    ):
        source = (SOLUTIONS / f"{chapter}.py").read_text(encoding="utf-8").replace(chapter, "big")
        (tmp_path / "mine.py").write_text(source, encoding="utf-8")
        assert invoke("deploy", "mine.py", "--drive", "drive").returncode == 0
        assert words in machines.wasm().boot(tmp_path / "drive").output


def test_settings_choose_the_language_of_the_console(invoke, tmp_path):
    (tmp_path / "drive").mkdir()
    invoke("deploy", SOLUTIONS / "karel_ch01.py", "--drive", "drive", "--lang", "es")
    assert machines.native().boot(tmp_path / "drive").output == "¡Resuelto!\n"
