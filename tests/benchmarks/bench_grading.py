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
from karel_tools.grading.workers import default_jobs

from karel_sim.formats import read_puzzle_file
from tests.benchmarks.figures import Figure, best_seconds
from tests.benchmarks.processes import KAREL, compile_sources, peer
from tests.making import save

# With fork or as on Windows and macOS, with reports or not: how many times the peer's speed is due.
WAYS = {(True, False): 5, (True, True): None, (False, False): 2, (False, True): None}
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


def grade(submissions, puzzle, forks, reports):
    """The seconds taken, and the most megabytes that the grader and its workers held."""
    env = os.environ | {"KAREL_NO_FORK": "" if forks else "1"}
    options = ["-o", tempfile.mkdtemp(dir=puzzle.parent)] if reports else []
    with tempfile.TemporaryFile() as output:
        start, peak = time.perf_counter(), 0
        process = psutil.Popen(
            [KAREL, "grade", submissions, "--puzzle", puzzle, "--json", *options],
            stdout=output,
            stderr=subprocess.DEVNULL,
            env=env,
        )
        while process.poll() is None:
            with suppress(psutil.Error, subprocess.TimeoutExpired):
                peak = max(
                    peak, sum(each.memory_info().rss for each in (process, *process.children()))
                )
                process.wait(0.25)
        seconds = time.perf_counter() - start
        output.seek(0)
        counts = json.load(output)["counts"]
    assert counts["solved"] == 3 * counts["unsolved"], counts
    return seconds, peak / 2**20


def grade_with_peer(submissions, worlds):
    with ThreadPoolExecutor(default_jobs()) as pool:
        assert sum(pool.map(lambda file: peer(file, *worlds), submissions.iterdir())) == 750


def measure():
    compile_sources()
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        worlds = list(make_worlds(folder))
        first, *more = map(read_puzzle_file, worlds)
        puzzle = save(folder / "lamps.json", first | {"more_worlds": more})
        small, large = (make_class(folder / str(size), size) for size in (1_000, 10_000))
        theirs, *ours = best_seconds(
            partial(grade_with_peer, small, worlds),
            *(partial(grade, small, puzzle, forks, reports) for forks, reports in WAYS),
            rounds=3,
        )
        for (forks, reports), seconds in zip(WAYS, ours, strict=True):
            way = ("with fork" if forks else "no fork") + ", -o" * reports
            detail = (
                f"{seconds:.1f} s against {theirs:.1f} s, {default_jobs()} workers;"
                " the peer pays for starting Python for each"
            )
            at_least = WAYS[forks, reports]
            yield Figure(
                f"Grading 1,000, {way}", theirs / seconds, "times as fast", detail, at_least
            )
        # A short run can fall in a quiet moment and a long one cannot, so ten stand around it.
        runs = [grade(each, puzzle, True, True) for each in [small] * 5 + [large] + [small] * 5]
        longer, peak = runs.pop(5)
        shorter, small_peak = map(mean, zip(*runs, strict=True))
        detail = f"{longer:.0f} s against {shorter:.1f} s"
        yield Figure("Grading 10,000, -o", longer / shorter, "times as long", detail, at_most=11)
        detail = f"{small_peak:.0f} MB, then {peak:.0f} MB"
        yield Figure(
            "Memory for each further submission", (peak - small_peak) * 1024 / 9_000, "KB", detail
        )
