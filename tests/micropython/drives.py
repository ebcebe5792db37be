"""Lays out a drive for the machines to boot."""

import json
import shutil
from importlib.metadata import distribution

from karel_sim.data import CHAPTERS, FIRMWARE, LIBRARY

ADAFRUIT = {
    "adafruit-circuitpython-touchscreen": ["adafruit_touchscreen.py"],
    "adafruit-circuitpython-displayio-layout": [
        "adafruit_displayio_layout/__init__.py",
        "adafruit_displayio_layout/layouts/__init__.py",
        "adafruit_displayio_layout/layouts/page_layout.py",
    ],
}


def make_drive(folder):
    skipped = shutil.ignore_patterns("__pycache__", "solutions")
    shutil.copytree(LIBRARY, folder / "lib" / "karel", ignore=skipped)
    shutil.copytree(CHAPTERS, folder / "chapters", ignore=skipped)
    shutil.copy(FIRMWARE / "stanfordkarel.py", folder / "lib")
    for package, files in ADAFRUIT.items():
        for file in files:
            (folder / "lib" / file).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(distribution(package).locate_file(file), folder / "lib" / file)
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
