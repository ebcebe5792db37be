"""Marking at the teacher's desk in Chromium, beside `karel grade` on the same files."""

import json
import tempfile
import time
from pathlib import Path

from playwright.sync_api import sync_playwright

from karel_tools.files.zipping import zipped
from karel_tools.web.packages import Packages
from tests.benchmarks.bench_web import visit
from tests.benchmarks.figures import Figure, best_seconds
from tests.benchmarks.processes import compile_sources, karel
from tests.making import program, puzzle, save
from tests.web.pupil import IS_SNAPSHOT_KEPT, course_site, serving

PUPILS = 30
STEMS = ("one", "two", "three")
WALK = puzzle(">..", "..>", more_worlds=[puzzle(">....", "....>")])
WATCH = """() => {
    let last = performance.now();
    window.longestPause = 0;
    setInterval(() => {
        longestPause = Math.max(longestPause, performance.now() - last);
        last = performance.now();
    }, 50);
}"""


def class_zip(folder, count):
    """No two files are alike, and every fourth pupil's are wrong."""
    files = {}
    for number in range(count):
        body = "move()" if number % 4 == 3 else "while front_is_clear():\n    move()"
        for stem in STEMS:
            files[f"Pupil {number}/{stem}.py"] = program(
                f"{body}  # {count} {number}", stem
            ).encode()
    return save(Path(folder, f"class{count}.zip"), zipped(files))


def seconds_to_mark(page, unit, work):
    page.set_input_files("#unit-file", unit)
    page.wait_for_selector(".entries")
    page.click("#step-mark")
    start = time.perf_counter()
    page.set_input_files("#work-files", work)
    page.wait_for_selector(".grid", timeout=0)
    return time.perf_counter() - start


def measure(times=10):
    compile_sources()
    files = course_site(Packages.install()).files()
    with tempfile.TemporaryDirectory() as folder, serving(files) as server, sync_playwright() as pw:
        puzzles = {f"{stem}.json": json.dumps(WALK).encode() for stem in STEMS}
        unit = save(Path(folder, "unit.zip"), zipped(puzzles))
        small, large = class_zip(folder, PUPILS), class_zip(folder, times * PUPILS)
        (command,) = best_seconds(lambda: karel("grade", small, "--assignment", unit), rounds=3)
        with visit(pw, Path(folder, "profile"), server.address) as (teacher, _):
            teacher.until(IS_SNAPSHOT_KEPT)
            page = teacher.go("teach").page
            page.evaluate(WATCH)
            few, many = (seconds_to_mark(page, unit, work) for work in (small, large))
            pause = page.evaluate("longestPause") / 1000
    name, detail = (
        "30 pupils with 3 puzzles, over `karel grade`",
        f"{few:.1f} s against {command:.1f} s",
    )
    yield Figure(name, few / command, "times", detail, at_most=10)
    yield Figure("Ten times that class", many / few, "times", f"{many:.0f} s", at_most=11)
    yield Figure("The longest that the page did not answer", pause, "s", at_most=1)
