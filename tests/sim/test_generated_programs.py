"""Programs made up from a seed get one verdict in every command, with and without fork."""

import base64
import json
import random
import re
import zlib
from collections import Counter

import pytest

from karel_sim import run_program
from tests.making import puzzle, save, scene

COUNT = 200
MOST_ACTIONS = 60
YARD = puzzle(
    scene("..S./>o..", bag=2),
    {"karel": {"x": 1}},
    more_worlds=[puzzle(scene(".o./>..", bag=1), {"karel": {"x": 1}})],
    rules={"forbid": ["facing_west"], "max_actions": 30},
)
SENSORS = ("front_is_clear", "left_is_blocked", "beepers_present", "not_facing_east", "facing_west")
COMMON = (
    *("move()", "turn_left()", "if front_is_clear(): move()", "helper()", "put_beeper()"),
    *("paint_corner('red')", "print(beepers_in_bag())"),
)
RARE = (
    *("pick_beeper()", "mvoe()", "1 / 0", "exit()", "input()", "if True move()", "return"),
    *("for way in {'on', 'left', 'up'}: move() if way == 'on' else turn_left()", "time.sleep(99)"),
    *("guide.world.karel.x = 1", "open_puzzle('yard')", "while True: turn_left()"),
    *("while not on_flag(): turn_left()", "while not_facing_north(): turn_left(); turn_left()"),
)
STYLES = (
    ("karel", "run(main, 'yard')"),
    ("karel.maze", "run(main, 'yard')"),
    ("karel.circuitpythonkarel", "world.check_goal_state(load_state_file('yard')); main()"),
    ("stanfordkarel", "run_karel_program('yard')"),
    ("karel.stanfordkarel", "run_karel_program('yard')"),
)
ENDINGS = ("", "", "", "", "while True: pass", "1 / 0", "run(helper, 'yard')")


def block(dice, depth):
    for _ in range(dice.randint(1, 2)):
        if depth and dice.random() < 0.3:
            sensor = dice.choice(SENSORS)
            head = dice.choice(
                [f"if {sensor}():", f"while {sensor}():", "for _ in range(3):", "try:"]
            )
            # Every loop acts, so that the limit on actions ends it and no clock has a say.
            yield from (
                head,
                "    turn_left()",
                *("    " + line for line in block(dice, depth - 1)),
            )
            yield from ["except KarelError: pass"] * (head == "try:")
        else:
            yield dice.choice(RARE if dice.random() < 0.2 else COMMON)


def made_up(dice):
    module, start = dice.choice(STYLES)
    lines = [
        f"from {module} import *\nfrom karel import KarelError, open_puzzle, run",
        "import time, karel.circuitpythonkarel as guide",
        "def helper():\n    turn_left()\n    if not_facing_east(): helper()",
        "def main():",
        *("    " + line for line in ["move()"] * dice.randint(0, 1) + [*block(dice, 2)]),
        start,
        dice.choice(ENDINGS),
    ]
    return "\n".join(lines) + "\n"


@pytest.fixture(scope="module")
def programs(tmp_path_factory):
    """Each one's file, and its result in this process."""
    folder, dice, sources = tmp_path_factory.mktemp("generated"), random.Random(11), {}
    while len(sources) < COUNT:
        sources[made_up(dice)] = None
    save(folder / "yard.json", YARD)
    files = [save(folder / f"p{number:03}.py", text) for number, text in enumerate(sources)]
    limits = {"max_actions": MOST_ACTIONS, "for_board": False, "apart": False}
    return {file: run_program(file, "yard", **limits).to_json() for file in files}


def statuses(result):
    return [world["status"] for world in result["worlds"]]


def test_they_end_in_every_way(programs):
    counts = Counter(result["status"] for result in programs.values())
    assert all(counts[status] >= 5 for status in ("solved", "unsolved", "error", "limit")), counts


def test_run(programs, both_ways, invoke):
    for file, wanted in programs.items():
        done = invoke("run", file, "--json", "--max-actions", MOST_ACTIONS)
        found = json.loads(done.stdout)
        assert (found["status"], statuses(found)[:1]) == (wanted["status"], statuses(wanted)[:1])
        if found["worlds"][0]["karel"]:  # Else it failed before it could name its puzzle.
            assert found["worlds"] == wanted["worlds"], file.read_text()
        assert done.returncode == (wanted["status"] != "solved")


def test_debug(programs, both_ways, invoke, tmp_path):
    for file, wanted in programs.items():
        done = invoke("debug", file, "--puzzle=yard", "-o", "p.html", "--max-actions", MOST_ACTIONS)
        packed = re.search(r'"run": ?"([\w+/=]+)"', (tmp_path / "p.html").read_text("utf-8"))[1]
        shown = json.loads(zlib.decompress(base64.b64decode(packed)))
        assert statuses(shown) == statuses(wanted), file.read_text()
        assert done.returncode == (wanted["status"] != "solved")


def test_pytest(programs, both_ways, run_karel):
    for file, wanted in programs.items():
        found = run_karel(file, "yard", max_actions=MOST_ACTIONS).to_json()
        assert found["worlds"] == wanted["worlds"], file.read_text()


def test_sealed(programs, grade_karel):
    for file, wanted in programs.items():
        found = grade_karel(file, file.with_name("yard.json"), max_actions=MOST_ACTIONS).to_json()
        assert found["worlds"] == wanted["worlds"], file.read_text()


def test_grade(programs, invoke):
    folder = next(iter(programs)).parent
    options = ("--puzzle", folder / "yard.json", "--max-actions", MOST_ACTIONS, "--jobs", 2)
    graded = json.loads(invoke("grade", folder, "--json", *options).stdout)["submissions"]
    # For the grader, a program that never had a world has failed in both.
    assert {each["name"]: (each["status"], statuses(each)) for each in graded} == {
        file.stem: (wanted["status"], (statuses(wanted) * 2)[:2])
        for file, wanted in programs.items()
    }
