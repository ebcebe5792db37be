"""The four program styles, and how a program finds its puzzle and its modules."""

import sys

import pytest

from tests.making import CHAPTER_1, program, puzzle, save

WALK = "def main():\n    print('main')\n    while front_is_clear():\n        move()\n"
GUARD = "if __name__ == '__main__':\n    "
THREE = puzzle(">.", ".>", more_worlds=[puzzle(">", ">"), puzzle(">...", "...>")])
STYLES = {
    "ours": f"from karel import *\n{WALK}run(main, 'street')",
    "guide": "from karel.circuitpythonkarel import *\ndata = load_state_file('street.json')\n"
    f"{WALK}main()\nworld.check_goal_state(data)\nwhile True:\n    time.sleep(1)\n",
    "stanford": f"from stanfordkarel import *\n{WALK}{GUARD}run_karel_program('street')",
    "unnamed": f"from karel.stanfordkarel import *\n{WALK}{GUARD}run_karel_program()",
    "task": f"from karel.stanfordkarel import *\n{WALK}{GUARD}execute_karel_task(main)",
    "plain call": f"from karel.stanfordkarel import *\n{WALK}{GUARD}main()",
    "no call": f"from karel.stanfordkarel import *\n{WALK}",
}


@pytest.mark.parametrize("style", STYLES)
def test_main_runs_once_in_each_world(play, tmp_path, style):
    save(tmp_path / "worlds" / "street.json", THREE)
    result = play(STYLES[style], name="street.py")
    assert [world.status for world in result.worlds] == ["solved"] * 3
    assert result.output == "main\n" * 3


@pytest.mark.parametrize("style", STYLES)
def test_a_given_puzzle_overrides_the_named_one(play, style):
    assert play(STYLES[style], THREE).solved


def test_the_file_and_its_modules_run_afresh_in_each_world_even_after_a_failure(play, tmp_path):
    save(tmp_path / "tally.py", "seen = []")
    source = "import tally\n" + program("tally.seen.append(1); print(len(tally.seen)); move()")
    result = play(source, THREE)
    assert [world.status for world in result.worlds] == ["solved", "error", "unsolved"]
    assert (result.status, result.output) == ("error", "1\n1\n1\n")
    assert "tally" not in sys.modules


def test_a_stanford_program_with_no_world_gets_an_empty_one(play):
    (world,) = play(STYLES["unnamed"], name="nameless.py").worlds
    assert world.status == "finished"
    assert world.karel == {"x": 7, "y": 0, "direction": "east", "bag": "infinite"}


def test_a_stanford_world_is_found_in_its_package(play):
    source = STYLES["stanford"].replace("street", "collect_newspaper_karel")
    assert play(source).worlds[0].karel.x == 4


def test_a_puzzle_beside_the_program_wins_over_a_chapter(play, tmp_path):
    save(tmp_path / "karel_ch01.json", puzzle(">.", ".>"))
    assert play(program("move()")).solved


def test_an_error_in_an_own_module_names_that_file(play, tmp_path):
    save(tmp_path / "tools" / "steps.py", "from karel import *\ndef jump():\n    pick_beeper()")
    error = play("from tools import steps\n" + program("steps.jump()")).worlds[0].error
    assert error.line == 3
    assert "tools/steps.py" in error.message


def test_a_file_named_like_a_library_does_not_hide_it(play, tmp_path):
    save(tmp_path / "karel.py", "raise SystemExit")
    assert play("import random\nrandom.seed(1)\n" + program(CHAPTER_1), name="random.py").solved


def test_sleeping_takes_no_time_and_still_moves_the_clock(play):
    body = (
        "import time; start = time.monotonic(); time.sleep(9999); print(time.monotonic() - start)"
    )
    assert round(float(play(program(body)).output)) >= 9999


def test_what_comes_after_run_cannot_change_the_verdict(play):
    result = play(program("move()") + "move()", puzzle(">..", "..>"))
    assert (result.status, result.worlds[0].karel.x) == ("unsolved", 1)
    assert "never gets that far" in result.warnings[-1]


def test_a_second_run_does_not_hide_the_failure_of_the_first(play):
    source = (
        program("pass", "karel_ch05a") + f"def other():\n    {CHAPTER_1}\nrun(other, 'karel_ch01')"
    )
    assert play(source).status == "unsolved"


def test_exit_is_the_programs_end(play):
    assert play(program(f"{CHAPTER_1}; exit(); move()")).solved


def test_a_program_may_use_the_boards_own_modules(play):
    result = play("import board\n" + program("print(board.DISPLAY.width)"), board="pygamer")
    assert result.output == "160\n"


def test_a_random_maze_is_a_puzzle(play):
    source = (
        "from karel.maze import *\ndef main():\n    while not on_flag():\n        turn_right()\n"
        "        while not try_move():\n            turn_left()\nrun(main, random_maze(6, 4, 1))"
    )
    assert play(source).solved


@pytest.mark.parametrize(
    "encode",
    [
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.replace("\n", "\r\n").encode(),
        lambda text: text.encode("utf-16"),
        lambda text: text.encode("utf-16-be"),
        lambda text: text.encode("latin-1"),
        lambda text: ("# coding: cp1252\n" + text).encode("cp1252"),
    ],
)
def test_a_program_runs_however_it_was_saved(play, encode):
    result = play(encode(program(f"print('niño'); {CHAPTER_1}")))
    assert (result.status, result.output) == ("solved", "niño\n")
