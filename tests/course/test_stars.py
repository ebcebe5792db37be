"""A star means that the chapter's idea was used for the chapter's job."""

import pytest

from karel_tools.course import chapter_of
from tests.making import program, puzzle

STAIR = "turn_left(); move(); turn_left(); turn_left(); turn_left(); move()\n"
HURDLE = (
    "turn_left(); move(); right(); move(); right(); move(); turn_left(); pick_beeper(); move()\n"
)
RIGHT = "def right():\n    for i in range(3):\n        turn_left()\n"
COUNTED = """
def spin(times):
    if times:
        turn_left()
        spin(times - 1)
steps = 0
for i in range(50):
    if no_beepers_present():
        move()
        steps += 1
pick_beeper()
spin(2)
for i in range(steps):
    move()
"""
UPSTAIRS = """
def carry():
    count = 0
    while beepers_present():
        pick_beeper()
        count += 1
    if front_is_clear():
        move()
        carry()
        move()
    else:
        turn_left()
        move()
        turn_left()
    for i in range(count):
        put_beeper()
twice = [1, 2]
for lap in range(2):
    for each in twice:
        turn_left()
carry()
"""
BY_LUCK = (
    "import random\nwhile not on_flag():\n    random.choice([turn_left, turn_right, try_move])()"
)


@pytest.mark.parametrize(
    ("number", "body", "words"),
    [
        ("6", RIGHT + HURDLE * 5, "only turns Karel round"),
        ("27", COUNTED, "only turns Karel round"),
        ("21a", UPSTAIRS, "only turns Karel round"),
        (
            "3",
            f"def everything():\n    {STAIR.replace(chr(10), '; ') * 4}pass\neverything()",
            "whole program",
        ),
        (
            "30a",
            "def walk(steps):\n    for i in range(steps):\n        move()\nwalk(5); walk(6)",
            "paints nothing",
        ),
        ("26", BY_LUCK, "without random numbers"),
    ],
)
def test_a_use_beside_the_job_earns_no_star(play, number, body, words):
    result = play(program(body, chapter_of(number).stem, "karel.maze"), seed=1)
    assert result.status == "solved"
    assert words in " ".join(result.challenge.missing)


@pytest.mark.parametrize(
    ("number", "body"),
    [
        ("3", RIGHT + "turn_left(); move(); right(); move()\n" * 4),
        ("6", f"{RIGHT}for hurdle in 'abcde':\n    {HURDLE}"),
        (
            "3",
            f"def low():\n    {STAIR}    {STAIR}def high():\n    {STAIR}    {STAIR}low(); high()",
        ),
    ],
)
def test_an_honest_but_unusual_answer_keeps_its_star(play, number, body):
    assert play(program(body, chapter_of(number).stem)).challenge.met


@pytest.mark.parametrize(
    ("challenge", "body", "is_met"),
    [
        ({"use": ["variable"]}, "import time\ndelay = 1\ntime.sleep(delay)\nmove(); move()", False),
        ({"use": ["variable"]}, "steps = 2\nassert steps == 2\nmove(); move()", False),
        ({"avoid": ["for"]}, "exec('for i in range(2): move()')", False),
        ({"max_lines": 2}, "move(), move()", False),
        (
            {"use": ["else"]},
            "while True:\n    if front_is_clear():\n        move()\n    else:\n        break",
            True,
        ),
        (
            {"use": ["for"]},
            "for i in range(2):\n    turn_left()\nturn_left(); turn_left(); move(); move()",
            True,
        ),
        (
            {"avoid": ["variable"]},
            "".join(f"v{n} = {n}\n" for n in range(500)) + "move(); move()",
            True,
        ),
    ],
    ids=["sleep", "assert", "exec", "tuple", "break", "a teacher's turns", "500 idle variables"],
)
def test_what_counts_in_any_puzzle(play, challenge, body, is_met):
    result = play(program(body), puzzle(">..", "..>", challenge=challenge))
    assert (result.status, result.challenge.met) == ("solved", is_met)
