"""What the sheet of commands lists. The code `reference.NAME` has a line about each name."""

from collections.abc import Iterator

from karel.messages import say

_SIDES = ("front", "left", "right")
_DIRECTIONS = ("north", "east", "south", "west")

NAMES = {
    "commands": ["move", "turn_left", "pick_beeper", "put_beeper", "paint_corner"],
    "questions": [
        *(f"{side}_is_{state}" for state in ("clear", "blocked") for side in _SIDES),
        "beepers_present",
        "no_beepers_present",
        "beepers_in_bag",
        "no_beepers_in_bag",
        *(f"{prefix}facing_{way}" for prefix in ("", "not_") for way in _DIRECTIONS),
        "corner_color_is",
        "next_key",
    ],
    "mazes": [
        "turn_right",
        "turn_around",
        "try_move",
        "hit_wall",
        "on_flag",
        "shark_ahead",
        "distance_to_shark",
        "mark",
        "unmark",
        "front_is_marked",
    ],
}

# Each has the line `reference.py_KEY`.
GRAMMAR = {
    "def": "def hop():\n    move()\n    move()",
    "for": "for i in range(3):\n    move()",
    "while": "while front_is_clear():\n    move()",
    "if": (
        "if front_is_clear():\n    move()\nelif left_is_clear():\n    turn_left()\n"
        "else:\n    put_beeper()"
    ),
    "logic": "not   and   or",
    "parameter": "def walk(steps):\n    for i in range(steps):\n        move()",
    "return": "def at_wall():\n    return front_is_blocked()",
    "variable": "count = 0\ncount = count + 1",
    "sums": "+   -   *   //   %",
    "compare": "==   !=   <   >",
    "list": "piles = []\npiles.append(3)\nfor count in piles:\n    print(count)",
    "comment": "# ...",
}


def call_of(name: str) -> str:
    return f'{name}("red")' if name in ("paint_corner", "corner_color_is") else f"{name}()"


def reference_lines() -> Iterator[tuple[str, bool]]:
    """For a terminal: each line, and whether it is a heading."""
    yield say("reference.corners"), False
    for group, names in NAMES.items():
        yield "\n" + say(f"reference.group_{group}"), True
        yield from ((f"  {call_of(name):24}{say(f'reference.{name}')}", False) for name in names)
    yield "\n" + say("reference.group_python"), True
    for key, code in GRAMMAR.items():
        first, *rest = code.split("\n")
        yield "\n  ".join([f"  {first:24}{say(f'reference.py_{key}')}", *rest]), False
