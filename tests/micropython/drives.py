"""Lays out a drive for the machines to boot."""

import json
import shutil

from karel_sim.data import CHAPTERS
from karel_tools.deploy.course_files import course_files
from karel_tools.deploy.library import library_files


def make_drive(folder, compiled=False):
    """`compiled` gives the .mpy files that deploy ships, with MicroPython's first byte."""
    shutil.copytree(CHAPTERS, folder / "chapters", ignore=shutil.ignore_patterns("solutions"))
    for name, content in (library_files(compiled=compiled) | course_files("en")).items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(b"M" + content[1:] if name.endswith(".mpy") else content)
    return folder


def load(drive, program, **puzzles):
    """Save a program as code.py, with puzzles beside it."""
    (drive / "code.py").write_text(program, encoding="utf-8")
    for name, data in puzzles.items():
        (drive / f"{name}.json").write_text(json.dumps(data), encoding="utf-8")
    return drive


def room(width, height):
    """A puzzle with a goal, a title and a task, and something of everything in its world."""
    rows = [[5] * width for _ in range(height)]
    rows[0][0], rows[0][1], rows[1][1] = 6, 4, 8
    start = {
        "karel": {"x": 0, "y": 0, "direction": "east", "bag": "infinite"},
        "world": rows,
        "beeper_counts": {"2, 1": 12},
        "walls": {"1, 1": ["north"]},
        "colors": {"1, 0": "blue"},
    }
    goal = {**start, "karel": {"x": 2, "y": 0, "direction": "east"}}
    del goal["walls"]
    return {"title": "A room", "task": "Walk two corners east.", "input": start, "goal": goal}
