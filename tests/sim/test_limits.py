"""Every endless loop ends as `limit`, and names its line."""

import json
import signal
import subprocess
import sys

import pytest

from tests.making import CHAPTER_1, SOLUTIONS, program, save

LOOPS = {
    "acts": ("move()\nwhile True:\n    turn_left()", 4),
    "senses": ("while front_is_clear():\n    facing_east()", 3),
    "does nothing": ("move()\nwhile True:\n    pass", 4),
    "sleeps": ("import time\nwhile True:\n    time.sleep(1)", 4),
    "prints": ("while True:\n    print('again' * 20)", 3),
    "catches": ("while True:\n    try:\n        turn_left()\n    except:\n        pass", 3),
    "catches, idle": (
        "while True:\n    try:\n        while True:\n            pass\n    except:\n        pass",
        5,
    ),
    "finally": ("while True:\n    try:\n        move()\n    finally:\n        continue", 3),
    "outer": ("while True:\n    turn_left()\n    while not_facing_east():\n        turn_left()", 3),
    "inner": ("while front_is_clear():\n    while True:\n        for i in range(9): mark = i", 4),
    "through a call": (
        "def spin():\n    for i in range(4): turn_left()\nwhile True:\n    spin()",
        5,
    ),
}


@pytest.mark.parametrize("kind", LOOPS)
def test_an_endless_loop_is_stopped_at_its_line(play, kind):
    body, line = LOOPS[kind]
    result = play(program(body), timeout=0.3, max_actions=2000)
    assert (result.status, result.worlds[0].error.line) == ("limit", line)
    assert play(program(CHAPTER_1)).solved


def test_the_default_is_a_hundred_thousand_actions(play):
    assert play(program(LOOPS["acts"][0])).worlds[0].actions == 100_000


def test_exactly_the_limit_is_allowed(play):
    assert play(program(CHAPTER_1), max_actions=10).solved
    assert play(program(CHAPTER_1), max_actions=9).status == "limit"


def test_passing_through_the_goal_is_mentioned(play):
    result = play(program(f"{CHAPTER_1}\nwhile True: turn_left()"), max_actions=500)
    assert "reached the goal after 10 actions" in result.worlds[0].error.message


def test_the_left_hand_rule_goes_round_the_island_in_circles(karel):
    done = karel("run", SOLUTIONS / "karel_ch22_turtle.py", "--puzzle", "karel_ch23_island")
    assert done.returncode == 1
    assert "going round in circles, over the same 29 corners" in done.stdout
    assert done.stdout.count("[.]") == 27


@pytest.mark.parametrize("no_fork", ["", "1"], ids=["fork", "spawn"])
@pytest.mark.parametrize(
    ("body", "status", "kind"),
    [
        ("sum(range(10**12))", "limit", "TimeLimit"),
        ("import os; os._exit(0)", "error", "SystemExit"),
        ("hoard = bytearray(10**13)", "error", "MemoryError"),
        ("input('name?')", "error", "EOFError"),
    ],
)
def test_the_command_survives_what_no_thread_could(karel, tmp_path, no_fork, body, status, kind):
    save(tmp_path / "code.py", program(body))
    done = karel("run", "code.py", "--json", "--timeout", "0.2", env={"KAREL_NO_FORK": no_fork})
    (world,) = json.loads(done.stdout)["worlds"]
    assert (done.returncode, world["status"], world["error"]["type"]) == (1, status, kind)
    assert world["error"]["line"] == 3


@pytest.mark.skipif(sys.platform == "win32", reason="sends a POSIX signal")
def test_ctrl_c_stops_a_program_that_catches_everything(tmp_path):
    body = "import sys; print('going', file=sys.stderr, flush=True)\n" + LOOPS["catches, idle"][0]
    command = [sys.executable, "-m", "karel_tools", "run", "--timeout", "600"]
    file = save(tmp_path / "code.py", program(body))
    with subprocess.Popen([*command, file], stderr=subprocess.PIPE, text=True) as process:
        assert process.stderr.readline() == "going\n"
        process.send_signal(signal.SIGINT)
        assert process.communicate(timeout=60)[1].strip() == "Stopped."
    assert process.returncode == 130


@pytest.mark.parametrize(
    ("body", "status"),
    [("n = 3\nwhile n > 0: n = n * n", "limit"), ("import os\nos._exit(0)", "error")],
)
def test_the_fixture_survives_them_too(run_karel, tmp_path, body, status):
    result = run_karel(save(tmp_path / "code.py", program(body)), timeout=0.2)
    assert (result.status, result.worlds[0].error.line) == (status, 4)


def test_one_second_is_singular(run_karel, tmp_path):
    result = run_karel(save(tmp_path / "code.py", program("while True: pass")), timeout=1.0)
    assert "after 1 second." in result.worlds[0].error.message


def test_a_killed_program_is_not_said_to_stand_at_the_start(run_karel, tmp_path):
    result = run_karel(save(tmp_path / "code.py", program("move(); import os; os._exit(0)")))
    assert "stood" not in result.worlds[0].error.message


@pytest.mark.parametrize(("language", "number"), [("en", "2,005"), ("es", "2 005")])
def test_thousands_are_written_as_the_language_writes_them(invoke, tmp_path, language, number):
    file = save(tmp_path / "code.py", program(LOOPS["acts"][0]))
    assert number in invoke("run", file, "--max-actions", 2005, "--lang", language).stdout
