"""The browser app: its size, and the wait for a verdict in Chromium, served on loopback."""

import gzip
import os
import shutil
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path
from statistics import median

from playwright.sync_api import sync_playwright

from karel_tools.web.packages import Packages
from tests.benchmarks.figures import Figure, best_seconds
from tests.benchmarks.processes import compile_sources, karel
from tests.making import CHAPTER_1, program, save
from tests.web.pupil import IS_SNAPSHOT_KEPT, Pupil, course_site, serving

ROUNDS = 3
# Until the verdict and every step are in the page, and the animation begins.
RUN = """async (text) => {
    karel.workspace.replace(text);
    await karel.workspace.run();
    karel.workspace.stop();
    if (!karel.workspace.last.answer.solved) throw new Error("not solved");
}"""
# On the page's clock: when the task and the editor were there, and when Python was.
NOTE_TIMES = """new MutationObserver((changes, observer) => {
    observer.disconnect();
    window.times = {editor: performance.now() / 1000};
    karel.python.start().then(() => (times.python = performance.now() / 1000));
}).observe(document, {subtree: true, attributeFilter: ["data-ready"]})"""


@contextmanager
def visit(playwright, profile, address):
    """In a new browser. Gives the pupil, and the seconds to the verdict."""
    names = (os.environ.get("KAREL_CHROMIUM", ""), "chromium", "chromium-browser", "google-chrome")
    chromium = next(filter(None, map(shutil.which, names)))
    with playwright.chromium.launch_persistent_context(
        profile, executable_path=chromium
    ) as context:
        pupil = Pupil(context.new_page(), address)
        pupil.page.add_init_script(NOTE_TIMES)
        start = time.perf_counter()
        pupil.visit("karel_ch01")
        pupil.page.evaluate(RUN, program(CHAPTER_1))
        yield pupil, time.perf_counter() - start


def measure():
    compile_sources()
    site = course_site(Packages.install())
    files = site.files()
    pupils = (content for name, content in files.items() if "/desk" not in name)
    size = sum(min(len(content), len(gzip.compress(content))) for content in pupils)
    detail = f"the one-file page is {len(site.one_page()) / 1e6:.1f} MB on disk"
    yield Figure("All that a pupil's visit downloads, gzipped", size / 1e6, "MB", detail, at_most=9)

    times, firsts, returns = [], [], []
    with tempfile.TemporaryDirectory() as folder, serving(files) as server, sync_playwright() as pw:
        for profile in (Path(folder, f"profile{number}") for number in range(ROUNDS)):
            with visit(pw, profile, server.address) as (pupil, to_verdict):
                times.append(pupil.page.evaluate("times"))
                firsts.append(to_verdict)
                pupil.until(IS_SNAPSHOT_KEPT)
            with visit(pw, profile, server.address) as (pupil, to_verdict):
                returns.append(to_verdict)
        with visit(pw, profile, server.address) as (pupil, _):
            pupil.until("karel.python.spare?.ready.then(() => true)")
            file = save(Path(folder, "code.py"), program(CHAPTER_1))
            ours, laptop = best_seconds(
                lambda: pupil.page.evaluate(RUN, program(CHAPTER_1)),
                lambda: karel("run", file, "--json"),
                rounds=15,
            )
    editor, python = (median(each[name] for each in times) for name in ("editor", "python"))
    detail = f"{editor:.2f} s against {python:.2f} s"
    name = "The wait for the task and the editor, over that for Python"
    yield Figure(name, editor / python, "times", detail, at_most=0.99)
    first, again = median(firsts), median(returns)
    detail = f"{again:.2f} s against {first:.2f} s"
    name = "A return visit's first verdict, over a first visit's"
    yield Figure(name, again / first, "times", detail, at_most=0.5)
    detail = f"{ours * 1000:.0f} ms against {laptop * 1000:.0f} ms"
    name = "Another Run of chapter 1, over `karel run --json`"
    yield Figure(name, ours / laptop, "times", detail, at_most=0.5)
