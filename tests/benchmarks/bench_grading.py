"""`karel grade` beside one Python with `stanfordkarel` for each submission."""

import json
import os
import subprocess
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from pathlib import Path
from statistics import mean

import psutil

from karel_sim.formats import read_puzzle_file
from karel_sim.sandbox import prepare_sandbox
from tests.benchmarks.figures import Figure, best_seconds
from tests.benchmarks.processes import KAREL, compile_sources, peer
from tests.making import save

# With reports or not: how many times the peer's speed is due.
WAYS = {False: 2.5, True: 1.5}
JOBS = os.cpu_count()
WIDTHS = (8, 1, 2, 7, 12)
LOOP = "    while front_is_clear():\n        put_beeper()\n        move()\n"


def make_worlds(folder):
    for width in WIDTHS:
        head = f"Dimension: ({width}, 3)\nBeeperBag: INFINITY\n"
        lamps = "".join(f"Beeper: ({x + 1}, 1); 1\n" for x in range(width))
        save(folder / f"{width}_end.w", f"{head}Karel: ({width}, 1); east\n{lamps}")
        yield save(folder / f"{width}.w", f"{head}Karel: (1, 1); east\n")


def make_class(folder, size):
    """No two files are alike, and every fourth forgets the last corner."""
    for number in range(size):
        last = "    put_beeper()\n" * (number % 4 != 0)
        source = f"from stanfordkarel import *\ndef main():\n    me = {number}\n{LOOP}{last}"
        save(folder / f"student{number}.py", source)
    return folder


def grade(submissions, puzzle, reports):
    """The seconds taken, and the most megabytes that the grader held."""
    options = ["-o", tempfile.mkdtemp(dir=puzzle.parent)] if reports else []
    with tempfile.TemporaryFile() as output:
        start, peak = time.perf_counter(), 0
        process = psutil.Popen(
            [KAREL, "grade", submissions, "--puzzle", puzzle, "--json", *options],
            stdout=output,
            stderr=subprocess.DEVNULL,
        )
        while process.poll() is None:
            with suppress(psutil.Error, subprocess.TimeoutExpired):
                peak = max(peak, process.memory_info().rss)
                process.wait(0.25)
        seconds = time.perf_counter() - start
        output.seek(0)
        counts = json.load(output)["counts"]
    assert counts["solved"] == 3 * counts["unsolved"], counts
    return seconds, peak / 2**20


def grade_with_peer(submissions, worlds):
    with ThreadPoolExecutor(JOBS) as pool:
        assert sum(pool.map(lambda file: peer(file, *worlds), submissions.iterdir())) == 750


def measure():
    compile_sources()
    prepare_sandbox()
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        worlds = list(make_worlds(folder))
        first, *more = map(read_puzzle_file, worlds)
        puzzle = save(folder / "lamps.json", first | {"more_worlds": more})
        small, large = (make_class(folder / str(size), size) for size in (1_000, 10_000))
        theirs, *ours = best_seconds(
            partial(grade_with_peer, small, worlds),
            *(partial(grade, small, puzzle, reports) for reports in WAYS),
            rounds=3,
        )
        for reports, seconds in zip(WAYS, ours, strict=True):
            name = "Grading 1,000" + ", -o" * reports
            detail = (
                f"{seconds:.1f} s against {theirs:.1f} s, {JOBS} workers;"
                " the peer pays for starting Python for each"
            )
            yield Figure(name, theirs / seconds, "times as fast", detail, WAYS[reports])
        # A short run can fall in a quiet moment and a long one cannot, so ten stand around it.
        runs = [grade(each, puzzle, True) for each in [small] * 5 + [large] + [small] * 5]
        longer, peak = runs.pop(5)
        shorter, small_peak = map(mean, zip(*runs, strict=True))
        detail = f"{longer:.0f} s against {shorter:.1f} s"
        yield Figure("Grading 10,000, -o", longer / shorter, "times as long", detail, at_most=11)
        detail = f"{small_peak:.0f} MB, then {peak:.0f} MB"
        further = (peak - small_peak) * 1024 / 9_000
        yield Figure("Memory for each further submission", further, "KB", detail, at_most=30)
