"""Adafruit's puzzles and its guide's programs work, and its version's faults are absent."""

import pytest

from tests.making import CHAPTER_1, guide_program, puzzle, save, scene

RIGHT = "turn_left(); turn_left(); turn_left()"
LEDGE = f"move(); pick_beeper(); move(); turn_left(); move(); {RIGHT}; move(); move()"
SQUARE = "for side in range(4):\n    for i in range({}): put_beeper()\n    go(3); turn_left()"
COLUMNS = """
def clear_column():
    turn_left()
    while beepers_present(): pick_beeper(); move()
    turn_left(); turn_left(); to_wall(); turn_left()
while front_is_clear(): clear_column(); move()
while beepers_in_bag(): put_beeper()
{}turn_left(); turn_left(); to_wall(); turn_left(); turn_left()
"""
INVERT = """
def invert():
    if beepers_present(): pick_beeper()
    else: put_beeper()
while front_is_clear(): invert(); move()
"""
HELPERS = """def go(steps):
    for i in range(steps): move()
def to_wall():
    while front_is_clear(): move()
"""
CROSSING = f"""{RIGHT}; go(4); turn_left(); go(8); turn_left(); go(3); pick_beeper()
turn_left(); turn_left(); go(7); {RIGHT}; go(7)"""
POTHOLE = f"move(); {RIGHT}; move(); {{}}; turn_left(); turn_left(); move(); {RIGHT}; move()"

# A solution, a near miss, and what the near miss is told.
SAMPLES = {
    "ch01": (CHAPTER_1, CHAPTER_1 + "; put_beeper()", "(0, 2) has 2 beepers. The goal has 1."),
    "ch02": (LEDGE + "; put_beeper(); move()", LEDGE + "; put_beeper()", "The goal is (5, 1)."),
    "ch03a": (LEDGE + "; put_beeper(); move()", LEDGE + "; move()", "(4, 1) has 0 beepers."),
    "ch03b": (CROSSING + "; put_beeper()", CROSSING + "; put_beeper(); turn_left()", "face west."),
    "ch04": (POTHOLE.format("put_beeper()"), POTHOLE.format("pass"), "(1, 0) has 0 beepers."),
    "ch05a": (
        "move()\nfor i in range(42): put_beeper()\nmove()",
        "move()\nfor i in range(41): put_beeper()\nmove()",
        "(1, 0) has 41 beepers. The goal has 42.",
    ),
    "ch05b": (SQUARE.format(1), SQUARE.format(1) + "\nput_beeper()", "(0, 0) has 2 beepers."),
    "ch05c": (SQUARE.format(5), SQUARE.format(5) + "\npick_beeper()", "(0, 0) has 4 beepers."),
    "ch06a": ("to_wall()", "go(5)", "Karel ended at (5, 0). The goal is (6, 0)."),
    "ch06b": (INVERT + "invert()", INVERT, "(6, 0) has 0 beepers. The goal has 1."),
    "ch07": (INVERT + "invert()", INVERT, "(7, 0) has 0 beepers. The goal has 1."),
    "ch08": (COLUMNS.format(""), COLUMNS.format("pick_beeper(); "), "(8, 0) has 24 beepers."),
    "ch_template": (f"turn_left(); go(2); {RIGHT}", "turn_left(); go(2)", "face east."),
}


def test_every_sample_has_a_program(samples):
    names = {path.stem.removeprefix("karel_") for path in (samples / "adafruit").glob("*.json")}
    assert names == set(SAMPLES)


@pytest.mark.parametrize("name", SAMPLES)
def test_a_sample_is_solved_and_a_near_miss_is_not(play, samples, tmp_path, name):
    solution, near_miss, reason = SAMPLES[name]
    file = f"chapters/karel_{name}.json"
    save(tmp_path / file, (samples / "adafruit" / f"karel_{name}.json").read_bytes())
    solved = play(guide_program(HELPERS + solution, file))
    assert (solved.status, solved.output) == ("solved", "Goal state reached? True\n")
    missed = play(guide_program(HELPERS + near_miss, file))
    assert (missed.status, missed.output) == ("unsolved", "Goal state reached? False\n")
    (difference,) = missed.worlds[0].differences
    assert reason in difference


def test_five_beepers_do_not_pass_for_one(play):
    result = play(guide_program(CHAPTER_1 + "\nfor i in range(4): put_beeper()"))
    assert result.worlds[0].differences == ["The corner at (0, 2) has 5 beepers. The goal has 1."]


def test_put_then_pick_keeps_a_lone_beeper(play):
    result = play(guide_program("move(); put_beeper(); pick_beeper()"))
    assert result.worlds[0].beepers == {"1, 0": 1}


def test_the_bag_never_goes_below_nothing(play):
    result = play(guide_program("put_beeper(); print(world.karel.beeper_count)"))
    assert result.output.startswith("0\n")
    assert result.worlds[0].karel.bag == 0


def test_paint_and_bag_do_not_survive_a_reload(play):
    body = "paint_corner('red'); move(); pick_beeper(); load_state_file('karel_ch01')"
    (world,) = play(guide_program(body)).worlds
    assert (world.colors, world.karel.bag, world.beepers) == ({}, 0, {"1, 0": 1})


@pytest.mark.parametrize(("width", "height"), [(1, 1), (3, 12), (12, 3), (256, 256)])
def test_a_world_need_not_be_ten_by_ten(play, width, height):
    picture = "/".join(["." * width] * (height - 1) + [">".ljust(width, ".")])
    goal = {"karel": {"x": width - 1, "y": height - 1}}
    result = play(
        guide_program(HELPERS + "to_wall(); turn_left(); to_wall()"), puzzle(picture, goal)
    )
    assert result.solved


def test_the_guides_own_names(play):
    body = """
    world.beeper_limit = True
    print(world.karel.x, world.karel.y, world.karel.direction == EAST, NORTH, WEST, SOUTH)
    put_beeper()
    """
    result = play(guide_program(body), puzzle(scene("../../>.")))
    assert result.output == "0 2 True 1 2 3\n"
    assert result.worlds[0].error.type == "NoBeepersInBag"
