"""A sealed program gets the verdict of `karel run`, and a bad one costs only itself."""

import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from karel_sim import run_program
from karel_sim.run import TIME
from tests.making import SOLUTIONS, program, puzzle, save, scene

HALL = puzzle(">.F", {"flag": True})
WALK = "\nmove(); move()"

ALLOWED = {
    "the standard library": """
import csv, dataclasses, datetime, decimal, enum, fractions, heapq, logging, statistics, typing
print(statistics.mean([1, 2]), datetime.datetime.strptime("2020", "%Y"), "é".encode("cp1252"))""",
    "a board's modules": """
import board, digitalio, displayio, supervisor, terminalio
from adafruit_display_text import label
group = displayio.Group()
group.append(label.Label(terminalio.FONT, text="Hello"))
board.DISPLAY.root_group = group
board.DISPLAY.refresh()
print(board.DISPLAY.width, group[0].bounding_box, supervisor.ticks_ms() >= 0)""",
    "its own modules": "import steps.long, helpers\nprint(helpers.NAME, steps.long.NAME)",
    "its own files": "open('notes', 'w').write('é'.encode().hex())\nprint(open('notes').read())",
    "a long sleep": "import time\ntime.sleep(10**6)",
    "asyncio": "import asyncio\nprint(asyncio.run(asyncio.sleep(0.01, 'awake')))",
    "a thread": "import threading\nt = threading.Thread(target=turn_left)\nt.start(); t.join()\n"
    "for _ in range(3): turn_left()",
    "a pool": "from concurrent.futures import ThreadPoolExecutor\n"
    "with ThreadPoolExecutor(2) as pool: print(*pool.map(abs, [-1, 2]))",
    "an editor's stray import": "from ctypes.util import find_library",
    "a deep recursion": "def dive(n): return n and dive(n - 1)\ndive(4900)",
    "one through C": "import functools\n@functools.cache\ndef f(n): return n and f(n - 1)\nf(300)",
    "lots": "import random\nprint(random.random())",
    "a set": "print({'oak', 'ash', 'elm'})",
}


@pytest.mark.parametrize("kind", ALLOWED)
def test_what_the_docs_allow_is_the_same_sealed(grade_karel, tmp_path, kind):
    file = save(tmp_path / "code.py", program(ALLOWED[kind] + WALK))
    save(tmp_path / "helpers.py", "NAME = 'ñ'".encode("utf-16"))
    save(tmp_path / "steps" / "long.py", "from helpers import NAME")
    sealed = grade_karel(file, HALL, seed=1).to_json()
    assert sealed["status"] == "solved", sealed
    assert sealed == run_program(file, HALL, seed=1, for_board=False, folder=tmp_path).to_json()


def test_every_model_answer_is_the_same_sealed(grade_karel):
    answers = sorted(SOLUTIONS.glob("*.py"))
    with ThreadPoolExecutor(2) as pool:
        sealed = pool.map(lambda file: grade_karel(file, file.stem, seed=1).to_json(), answers)
    for file, found in zip(answers, sealed, strict=True):
        assert found == run_program(file, seed=1, for_board=False, apart=False).to_json()
        assert found["status"] == "solved"
    assert len(answers) > 49


@pytest.mark.parametrize(
    ("body", "kind", "words"),
    [
        ("sum(range(10**9, 10**13))", TIME, "still running"),
        ("while True: pass", TIME, "may never end"),
        ("import select; select.select([], [], [], 9)", TIME, "still running"),
        ("bytearray(10**9)", "MemoryError", "ran out of memory"),
        ("def f(): f()\nf()", "RecursionError", "f() keeps calling itself"),
        (
            "import functools\n@functools.cache\ndef f(n): f(n + 1)\nf(0)",
            "RecursionError",
            "calling itself",
        ),
        ("import os; os.abort()", "Crash", "made Python itself stop"),
        ("import os; os._exit(0)", "SystemExit", "shut Python down"),
        ("f = open('big', 'wb')\nwhile True: f.write(bytes(10**6))", "OSError", "more than 20 MB"),
        ("[open(__file__) for _ in range(999)]", "OSError", "No file descriptors"),
        ("import turtle; turtle.left(9)", "OSError", "runs in a sandbox"),
        ("import wit_world; wit_world.send('[[\"acted\", 7]]')", "Crash", "unreadable"),
    ],
)
def test_a_bad_program_gets_a_clear_message(grade_karel, tmp_path, body, kind, words):
    limits = {"timeout": 0.02} if kind == TIME else {}
    error = grade_karel(save(tmp_path / "a.py", program(body)), HALL, **limits).worlds[0].error
    assert (error.type, words in error.message) == (kind, True), error.message
    assert grade_karel(save(tmp_path / "b.py", program(WALK)), HALL).solved


def test_a_world_that_traps_leaves_the_others_their_verdicts(grade_karel, tmp_path):
    data = HALL | {"more_worlds": [puzzle(">F", {"flag": True}), HALL]}
    body = "move()\nif front_is_blocked():\n    import os; os.abort()\nmove()"
    worlds = grade_karel(save(tmp_path / "code.py", program(body)), data).worlds
    assert [world.status for world in worlds] == ["solved", "error", "solved"]


def test_a_claim_is_not_a_verdict(grade_karel, tmp_path):
    events = json.dumps([["puzzle_loaded", None, None], ["decided", None], ["world_ended"]])
    body = f"import os, wit_world\nwit_world.send({events!r})\nos._exit(0)"
    assert grade_karel(save(tmp_path / "code.py", program(body)), HALL).status == "unsolved"


def test_no_instance_holds_a_hidden_goal_and_the_first_no_hidden_world(grade_karel, tmp_path):
    hidden = {"input": scene(">.F", 70707), "goal": scene(">.F", 90909), "hidden": True}
    body = """
        import gc
        seen = str([each for each in gc.get_objects() if type(each) is dict and "input" in each])
        print(str(7 * 10101) in seen, str(9 * 10101) in seen, str(8 * 10101) in seen)
    """
    data = HALL | {"more_worlds": [hidden], "solution": "80808"}
    worlds = grade_karel(save(tmp_path / "code.py", program(body)), data).worlds
    assert [world.output for world in worlds] == ["False False False\n", "True False False\n"]


def test_a_program_gets_no_neighbour_that_may_be_anothers(grade_karel, tmp_path):
    save(tmp_path / "class" / "ben.py", program(WALK))
    save(tmp_path / "class" / "test_class.py", "SECRET = 1")
    save(tmp_path / "class" / "route.txt", "move")
    (tmp_path / "class" / "linked.py").symlink_to(save(tmp_path / "answer.py", "SECRET = 1"))

    def error(body, **options):
        file = save(tmp_path / "class" / "ann.py", program(body + WALK))
        found = grade_karel(file, HALL, **options).worlds[0].error
        return found and found.type

    assert {error(f"import {name}") for name in ("ben", "test_class", "linked")} == {
        "ModuleNotFoundError"
    }
    assert error("open('route.txt')") == "FileNotFoundError"
    assert error("open('route.txt')", whole_folder=True) is None
    assert error("open('linked.py')", whole_folder=True) == "FileNotFoundError"
