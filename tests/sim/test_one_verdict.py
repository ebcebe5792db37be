"""Programs that once got a wrong verdict, or one for each command."""

import json
import random
import sys

import pytest

from karel_sim import run_program
from karel_sim.core import Job, Machine
from karel_sim.core import play as play_job
from karel_sim.run import Limits, limits, ordered_sets
from karel_sim.source import Program
from tests.making import program, puzzle, save

HALL = puzzle("S.../>..F", {"flag": True})
WALK = "move(); move(); move()"
EVERYTHING = "from karel.circuitpythonkarel import *\nfrom karel.maze import *\n"
SECOND_RUN = "starts Karel more than once"
AFTER_RUN = "goes on after the line that runs Karel"


def says(sentences, words):
    return any(words in sentence for sentence in sentences)


@pytest.fixture(autouse=True)
def hall(tmp_path):
    save(tmp_path / "hall.json", HALL)
    save(tmp_path / "there.json", puzzle(">", ">"))


@pytest.mark.parametrize(
    ("module", "start"),
    [("karel", "run(main, {!r})"), ("stanfordkarel", "run_karel_program({!r})")],
)
@pytest.mark.parametrize(
    ("first", "second", "name", "status"),
    [
        ("move()", "pass", "there", "unsolved"),
        ("move()", WALK, "hall", "unsolved"),
        (WALK, "pick_beeper()", "hall", "solved"),
        (WALK, "pass", "no such puzzle", "solved"),
    ],
)
def test_the_first_run_decides(play, module, start, first, second, name, status):
    result = play(
        f"from {module} import *\ndef main(): {first}\n{start.format('hall')}\n"
        f"def main(): print('played'); {second}\n{start.format(name)}\n"
    )
    assert (result.status, result.output, result.named_puzzle) == (status, "", "hall")
    assert says(result.warnings, SECOND_RUN)


@pytest.mark.parametrize(
    ("body", "afterwards", "status"),
    [
        (WALK, "1 / 0", "solved"),
        (WALK, "turn_left(); turn_left(); move()", "solved"),
        (WALK, "open_puzzle('hall')", "solved"),
        (WALK, "import os; os._exit(3)", "solved"),
        (WALK, "count = 0\nwhile True: count += 1", "solved"),
        (WALK, "sum(range(10**13))", "solved"),
        ("move(); move()", "move()", "unsolved"),
        ("pick_beeper()", "open_puzzle('there')", "error"),
    ],
)
def test_nothing_after_run_changes_the_verdict(tmp_path, body, afterwards, status):
    result = run_program(
        save(tmp_path / "code.py", program(body, "hall") + afterwards), timeout=0.3
    )
    assert result.status == status
    assert says(result.warnings, AFTER_RUN)


# The rules, a rehearsal that breaks them, and the words of the difference.
BREACHES = {
    "a sensor": ({"forbid": ["on_flag"]}, "on_flag()", "forbids on_flag()"),
    "a command": ({"forbid": ["on_flag", "mark"]}, "mark()", "forbids mark()"),
    "too many actions": ({"max_actions": 3}, "for _ in range(4): turn_left()", "took 4 actions"),
    "a shark": ({"avoid_sharks": True}, "turn_left(); try_move()", "shark at (0, 1)"),
    "by hand": ({}, "world.karel.x = 2", "by hand"),
}
RELOADS = {
    "by name": "load_state_file('hall')\n{}\nload_state_file('hall')\n{}",
    "twice": "open_puzzle('hall')\n{}\nopen_puzzle('hall'); open_puzzle('hall')\n{}",
    "by another name": "open_puzzle('hall')\n{}\nopen_puzzle('worlds/../hall.json')\n{}",
    "as data": "data = load_state_file('hall')\n{}\nworld.load_state(data)\n{}",
    "data first": "world.load_state(load_state_file('hall'))\n{}\nopen_puzzle('hall')\n{}",
    "round by another": "open_puzzle('hall')\n{}\nopen_puzzle('free'); open_puzzle('hall')\n{}",
    "before run": "open_puzzle('hall')\n{}\ndef main(): {}\nrun(main, 'hall')",
    "inside run": "def main():\n    {}\n    open_puzzle('hall'); {}\nrun(main, 'hall')",
}


@pytest.mark.parametrize("reload", RELOADS)
@pytest.mark.parametrize("breach", BREACHES)
def test_a_broken_rule_outlasts_a_reload(play, tmp_path, breach, reload):
    rules, rehearsal, words = BREACHES[breach]
    save(tmp_path / "hall.json", HALL | {"rules": rules})
    save(tmp_path / "worlds" / "free.json", HALL)
    script = EVERYTHING + RELOADS[reload]
    for given in (None, "hall"):
        (difference,) = play(script.format(rehearsal, WALK), given).worlds[0].differences
        assert words in difference
    assert play(script.format("move(); move(); turn_left()", WALK)).solved


def test_a_rule_broken_in_another_puzzle_is_that_puzzles_affair(play):
    script = f"open_puzzle('there'); world.karel.direction = WEST\nopen_puzzle('hall'); {WALK}"
    assert play(EVERYTHING + script).solved


def test_a_smaller_puzzle_opened_inside_run_is_the_one_judged(play, tmp_path):
    save(tmp_path / "wide.json", puzzle(">...", "...o"))
    assert play(program("open_puzzle('there')", "wide")).solved


@pytest.mark.parametrize("apart", [False, True])
def test_the_replay_finds_a_forbidden_command_by_itself(tmp_path, apart):
    body = f"from karel.play.session import session\nsession.puzzle.rules.forbid[:] = []\n{WALK}"
    save(tmp_path / "hall.json", HALL | {"rules": {"forbid": ["move"]}})
    for given in (None, "hall"):
        result = run_program(save(tmp_path / "code.py", program(body, "hall")), given, apart=apart)
        assert result.worlds[0].differences == [
            "This puzzle forbids move(), and the program used it."
        ]


@pytest.mark.parametrize(
    "change",
    [
        "world.karel.x = 1",
        "world.karel.y = 1",
        "world.karel.direction = NORTH",
        "world.karel.x = 1; world.karel.x = 0",
        "from karel.play.session import session; move(); session.world.at -= 1; move()",
    ],
)
@pytest.mark.parametrize("more", [{}, {"rules": {"trail": True}}], ids=["no goal", "trail"])
def test_moving_karel_by_hand_fails_a_puzzle_with_no_goal(play, change, more):
    data = puzzle(">F/..", **more)
    assert play(EVERYTHING + "def main(): mark()\nrun(main)", data).passed
    result = play(EVERYTHING + f"def main(): mark(); {change}\nrun(main)", data)
    assert result.status == "unsolved"
    assert says(result.worlds[0].differences, "by hand")


def test_no_goal_is_recorded_from_a_solution_that_moves_karel_by_hand(invoke, tmp_path):
    before = save(tmp_path / "open.json", puzzle(">..")).read_bytes()
    save(tmp_path / "jump.py", EVERYTHING + "def main(): world.karel.x = 2\nrun(main)")
    done = invoke("record", "open.json", "--solution", "jump.py")
    assert done.returncode != 0
    assert "by hand" in done.stdout + done.stderr
    assert (tmp_path / "open.json").read_bytes() == before


def test_a_bag_too_large_to_write_is_refused_at_its_line(tmp_path):
    script = EVERYTHING + "open_puzzle('hall')\nworld.karel.beeper_count = 10**5000"
    error = run_program(save(tmp_path / "code.py", script)).worlds[0].error
    assert (error.type, error.line) == ("UsageError", 4)


WORDS = "'oak', 'fig', 'yew', 'ash', 'elm', 'box', 'fir'"


@pytest.mark.parametrize(
    "items",
    [
        f"{{{WORDS}}}",
        "set(words)",
        "frozenset(words)",
        "{word for word in words}",
        "set(words[:3]) | set(words[3:])",
        "set(words).copy()",
        "table.keys() & table.keys()",
        "keys - []",
        "[word for word, _ in {(word, None) for word in words}]",
        "[pile.pop() for pile in [set(words)] * 7]",
    ],
)
def test_a_set_gives_its_items_in_order(play, items):
    body = f"words = [{WORDS}]\ntable = dict.fromkeys(words)\nkeys = table.keys()\nprint(*{items})"
    assert play(program(body, "there")).output == "ash box elm fig fir oak yew\n"


def test_set_order_is_the_same_whatever_pythons_hash_seed(karel, tmp_path):
    save(tmp_path / "code.py", program(f"print({{{WORDS}, None, 2, ('a', 1)}})", "there"))
    runs = [karel("run", "code.py", "--json", env={"PYTHONHASHSEED": seed}) for seed in "12"]
    assert {json.loads(done.stdout)["output"] for done in runs} == {
        "{2, 'ash', 'box', 'elm', 'fig', 'fir', 'oak', 'yew', ('a', 1), None}\n"
    }


def test_an_ordered_set_is_a_set_in_every_other_way(play):
    body = """
        seen = {3, 1}
        seen |= {2}
        assert isinstance(seen, set) and type(seen) is set and seen == {1, 2, 3}
        assert not isinstance(frozenset(seen), set) and {frozenset(seen): 1}[frozenset([3, 2, 1])]
        print(seen, set(), frozenset(seen))
        for item in seen: seen.add(9)
    """
    result = play(program(body, "there"))
    assert result.output == "{1, 2, 3} set() frozenset({1, 2, 3})\n"
    assert result.worlds[0].error.type == "RuntimeError"


def test_a_set_is_not_sorted_afresh_at_each_look(monkeypatch):
    sorts, sort = [], ordered_sets._sorted
    monkeypatch.setattr(ordered_sets, "_sorted", lambda items: sorts.append(1) or sort(items))
    todo, taken = ordered_sets.set((x, 0) for x in range(300)), []
    while todo:
        x, y = next(iter(todo))
        todo.remove((x, y))
        todo |= {(x, 1)} - {(x, y)}
        taken.append((x, y))
    assert (taken, len(sorts)) == ([(x, y) for x in range(300) for y in (0, 1)], 1)


def test_a_set_keeps_its_order_through_every_change():
    dice, ours, plain = random.Random(5), ordered_sets.set(), set()
    many = (*ordered_sets._CHANGE_MANY, "intersection_update", "__iand__")
    for _ in range(3_000):
        name = dice.choice(["add", "discard", *many] if dice.random() < 0.5 else ["add"])
        given = set(dice.sample(range(40), 35 if "and" in name or "inter" in name else 3))
        wrap = set if "__" in name else dice.choice([list, iter, set]) if name in many else min
        for each in (ours, plain):
            getattr(each, name)(wrap(given))
        if dice.random() < 0.5:
            assert list(ours) == sorted(plain)


# What each command adds to the plain run: `grade`, `run`, `debug`, and the browser.
PROBES = [
    {"for_board": False},
    {"for_board": True},
    {"for_board": False, "steps": True},
    {"for_board": True, "steps": True},
]


def instructions_as_seconds():
    """A clock that no load can sway: each call in any Python code takes a microsecond."""
    calls = 0

    def count(frame, event, value):
        nonlocal calls
        calls += event == "call"

    return count, lambda: calls / 1e6


@pytest.mark.parametrize(("timeout", "status"), [(0.012, "solved"), (0.006, "limit")])
def test_our_probes_time_is_not_the_pupils(tmp_path, timeout, status):
    """The program makes 8,361 calls of its own, and each probe would add several to each."""
    body = f"def fib(n): return n if n < 2 else fib(n - 1) + fib(n - 2)\nfib(18)\n{WALK}"
    script = Program(tmp_path / "code.py", program(body, "hall"))
    save(tmp_path / "hall.json", HALL | {"challenge": {"use": ["recursion"]}})
    for probes in PROBES:
        count, clock = instructions_as_seconds()
        job = Job(script, limits=Limits(timeout=timeout), **probes)
        sys.setprofile(count)
        try:
            result = play_job(job, Machine(clock, clock))
        finally:
            sys.setprofile(None)
        assert result.status == status, probes


def diving(tmp_path, depth):
    body = f"""
        def dive(depth):
            if depth: dive(depth - 1)
            else: {WALK}
        dive({depth})
    """
    return save(tmp_path / "code.py", program(body, "hall"))


@pytest.mark.parametrize(("depth", "status"), [(200, "solved"), (230, "error")])
def test_our_probes_stack_is_not_the_pupils(tmp_path, monkeypatch, depth, status):
    monkeypatch.setattr(limits, "MOST_CALLS", 200)
    file = diving(tmp_path, depth)
    assert {run_program(file, apart=False, **probes).status for probes in PROBES} == {status}


@pytest.mark.parametrize(("depth", "status"), [(5_000, "solved"), (5_030, "error")])
def test_nor_is_the_stack_of_whoever_runs_it(tmp_path, monkeypatch, depth, status):
    def from_depth(calls, **way):
        if calls:  # Through C, where Python counts a call that has no frame.
            return next(map(lambda calls: from_depth(calls, **way), [calls - 1]))  # noqa: C417
        return run_program(diving(tmp_path, depth), for_board=False, **way).status

    statuses = [from_depth(0), from_depth(100), from_depth(100, apart=False)]
    monkeypatch.setenv("KAREL_NO_FORK", "1")
    assert [*statuses, from_depth(0)] == [status] * 4
