"""Karel's simulator: runs the firmware on a laptop, in a window, headless or under pytest."""

import sys

from karel.engine.errors import InputError
from karel_sim.messages import add_laptop_topics
from karel_sim.result import Result

# A browser and the sandbox have no process to offer, and call `core` themselves.
if sys.platform not in ("emscripten", "wasi"):
    from karel_sim.own_program import run_program

__all__ = ["InputError", "Result", "run_program"]

add_laptop_topics()
