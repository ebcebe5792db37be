"""The simulator beside `stanfordkarel`."""

import tempfile
from pathlib import Path

from karel_sim import run_program
from tests.benchmarks import stanford_peer
from tests.benchmarks.figures import Figure, best_seconds
from tests.benchmarks.processes import compile_sources, karel, peer
from tests.making import CHAPTER_1, save

STEPS = 100_000
HEAD = "from stanfordkarel import *\ndef main():\n"
LAPS = f"""{HEAD}    for step in range({STEPS}):
        if front_is_clear():
            move()
        else:
            turn_left()
"""


def steps_a_second(folder):
    world = save(folder / "room.w", "Dimension: (10, 10)\nKarel: (1, 1); east\n")
    file = save(folder / "laps.py", LAPS)

    def ours():
        assert run_program(file, world).worlds[0].actions == STEPS

    mine, theirs = best_seconds(ours, lambda: stanford_peer.passes(LAPS, str(world)), rounds=15)
    detail = f"{STEPS / mine:,.0f} against {STEPS / theirs:,.0f}"
    return Figure("Sense-and-act steps a second", theirs / mine, "times", detail, at_least=3)


def whole_processes(folder):
    file = save(folder / "one.py", f"{HEAD}    {CHAPTER_1}\n")
    karel("convert", "karel_ch01", folder / "one.w")
    run = ("run", save(folder / "ours.py", file.read_text() + "run(main, 'karel_ch01')\n"))
    assert peer(file, folder / "one.w")
    theirs, as_json, picture = best_seconds(
        lambda: peer(file, folder / "one.w"),
        lambda: karel(*run, "--json"),
        lambda: karel(*run, "--screenshot", folder / "one.png"),
        rounds=15,
    )
    for name, seconds, most in (
        ("`karel run --json`", as_json, 6),
        ("A screenshot", picture, None),
    ):
        detail = f"{seconds * 1000:.0f} ms against {theirs * 1000:.0f} ms"
        yield Figure(
            f"{name} of chapter 1, whole process", seconds / theirs, "times", detail, at_most=most
        )


def measure():
    compile_sources()
    with tempfile.TemporaryDirectory() as folder:
        yield steps_a_second(Path(folder))
        yield from whole_processes(Path(folder))
