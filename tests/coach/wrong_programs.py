"""Reads wrong_programs.txt."""

import re
from pathlib import Path

from karel_tools.course import chapter_of

HELPERS = {
    "turn_right": "def turn_right():\n    turn_left()\n    turn_left()\n    turn_left()\n",
    "turn_around": "def turn_around():\n    turn_left()\n    turn_left()\n",
    "move_to_wall": "def move_to_wall():\n    while front_is_clear():\n        move()\n",
    "put_pile": "def put_pile(count):\n    for i in range(count):\n        put_beeper()\n",
    "pick_pile": "def pick_pile():\n    count = 0\n    while beepers_present():\n"
    "        pick_beeper()\n        count = count + 1\n    return count\n",
}


def wrong_programs():
    """By its heading, each whole program."""
    text = Path(__file__).with_suffix(".txt").read_text(encoding="utf-8")
    parts = re.split(r"^--- (.*)\n", text, flags=re.MULTILINE)[1:]
    return {name: _whole(name, body) for name, body in zip(parts[::2], parts[1::2], strict=True)}


def _whole(name, body):
    chapter = chapter_of(name.split()[0])
    is_maze = "karel.maze" in chapter.solution.read_text(encoding="utf-8")
    helpers = [
        text
        for helper, text in HELPERS.items()
        if f"{helper}(" in body
        and f"def {helper}" not in body
        and not (is_maze and "turn_" in helper)
    ]
    start = f"from karel{'.maze' * is_maze} import *\n"
    return "\n\n".join([start, body.strip() + "\n", *helpers, f'run(main, "{chapter.stem}")\n'])
