"""The engine gives the same answers on MicroPython as on CPython."""

import json
import random

import pytest

from karel.engine.vocabulary import COMMANDS
from tests.micropython.machines import CPython
from tests.micropython.rig import with_probes

START = {"x": 0, "y": 0, "direction": "east"}


def puzzle(row, karel=(), goal=None, rules=None, **more):
    data = {"input": {"karel": START | dict(karel), "world": [row], **more}}
    return data | {name: part for name, part in (("goal", goal), ("rules", rules)) if part}


# Name: puzzle, commands (any other word is a colour to paint), status, errors raised.
CASES = {
    "carry": (
        puzzle([4, 5], goal={"world": [[5, 4]]}),
        "pick_beeper move put_beeper",
        "solved",
        [],
    ),
    "one too many": (puzzle([5], goal={"world": [[4]]}), "put_beeper put_beeper", "unsolved", []),
    "wall and edge": (puzzle([5, 6]), "move turn_left move", "finished", ["FrontIsBlocked"] * 2),
    "thin wall": (puzzle([5, 5], walls={"1,0": ["West"]}), "move", "finished", ["FrontIsBlocked"]),
    "nothing to pick": (puzzle([5]), "pick_beeper", "finished", ["BeeperNotPresent"]),
    "strict bag": (puzzle([5], {"bag": 1}), "put_beeper " * 2, "finished", ["NoBeepersInBag"]),
    "pile beyond a byte": (
        puzzle([4], goal={"beeper_counts": {"0, 0": 256}}, beeper_counts={"0, 0": 255}),
        "put_beeper",
        "solved",
        [],
    ),
    "paint": (
        puzzle([5], goal={"colors": {"0, 0": "Dark Gray"}}),
        "DARK_GRAY reed",
        "solved",
        ["UnknownColor"],
    ),
    "shark": (
        puzzle([5, 9], {}, {"karel": START}, {"avoid_sharks": True}),
        "try_move",
        "unsolved",
        [],
    ),
    "forbidden": (puzzle([5, 8], {}, {"flag": True}, {"forbid": ["move"]}), "move", "unsolved", []),
    "trail": (
        puzzle([5, 5, 8], {}, {"flag": True}, {"trail": True}),
        "mark move " * 2,
        "solved",
        [],
    ),
}

BROKEN = [
    [],
    {"format": 2},
    {"input": {"karel": START, "world": [[5, 5], [5]]}},
    puzzle([5, 3.5, True, "5"]),
    puzzle([6]),
    puzzle([5], {"x": 4, "direction": "eats"}),
    puzzle([5], {"bag": -1}, beeper_counts={"0, 0": -2, "a": 1, "9, 9": 1}),
    puzzle([5], goal={"world": [[5, 5]]}),
    puzzle([5] * 257),
]


def wander(seed):
    """A random world, and a random walk through it."""
    dice = random.Random(seed)
    width, height = dice.randint(2, 6), dice.randint(2, 6)
    rows = [dice.choices([4, 5, 6, 7, 8, 9], [4, 8, 1, 1, 1, 1], k=width) for _ in range(height)]
    rows[-1][0] = 5
    karel = START | dice.choice([{}, {"bag": 2}, {"bag": "infinite"}])
    data = {
        "input": {"karel": karel, "world": rows, "walls": {"1, 1": ["north", "east"]}},
        "goal": {"karel": karel, "world": rows, "colors": {"0, 0": "red"}},
        "rules": {"max_actions": 30, "trail": True, "avoid_sharks": True},
        "titel": "A slip that earns a warning",
    }
    words = [*COMMANDS[:-1], "move", "move", "red", "Light Gray", "", "mauve"]
    return data, dice.choices(words, k=60)


def answers(machine, drive, cases):
    play = f"[conformance.play(*case) for case in json.loads({json.dumps(cases)!r})]"
    steps = [with_probes("conformance"), f"import json; probe.emit('all', {play})"]
    boot = machine.run(drive, steps)
    assert boot.output == ""
    return boot.found["all"]


def test_each_rule_ends_as_the_contract_says(machine, drive):
    cases = [(data, commands.split()) for data, commands, _, _ in CASES.values()]
    found = answers(machine, drive, cases)
    endings = [(one["status"], [kind for kind, _ in one["refusals"]]) for one in found]
    assert dict(zip(CASES, endings, strict=True)) == {
        name: case[2:] for name, case in CASES.items()
    }
    assert found == answers(CPython(), drive, cases)


def test_random_walks_get_the_same_answers_and_sentences(machine, drive):
    cases = [wander(seed) for seed in range(20)]
    found = answers(machine, drive, cases)
    assert sum(one["world"]["moves"] for one in found) > 50
    assert found == answers(CPython(), drive, cases)


def test_broken_puzzles_are_refused_in_the_same_words(machine, drive):
    cases = [(data, []) for data in BROKEN]
    found = answers(machine, drive, cases)
    assert all(one["problems"] for one in found)
    assert found == answers(CPython(), drive, cases)


@pytest.mark.parametrize("seed", [7, 2**40 + 1])
def test_one_seed_makes_one_maze(machine, drive, seed):
    step = f"import probe, karel.maze; probe.emit('maze', karel.maze.random_maze(9, 6, {seed}))"
    assert machine.run(drive, [step]).found["maze"] == CPython().run(drive, [step]).found["maze"]
