"""Photographs the browser app for the README. It needs npm, and Chromium on the PATH."""

import shutil
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

from karel_sim.data import CHAPTERS
from karel_tools.homework.assignments import open_assignment
from karel_tools.web.packages import Packages
from karel_tools.web.site import Site

PICTURE = Path(__file__).resolve().parent.parent / "docs" / "pictures" / "browser.png"
CHAPTER = "karel_ch29_backtrack"
STEP_BACK = """async (text) => {
    karel.workspace.replace(text);
    await karel.workspace.run();
    karel.workspace.panel.debugger.go(Infinity);
    karel.workspace.panel.debugger.go(132);
}"""


def main() -> None:
    site = Site([each.file for each in open_assignment("course").exercises], Packages.install())
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        file = Path(folder, "karel.html")
        file.write_bytes(site.one_page())
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 1366, "height": 720}, locale="en-US")
        page.emulate_media(reduced_motion="reduce")
        page.goto(f"{file.as_uri()}#/{CHAPTER}")
        page.wait_for_selector("html[data-ready]", state="attached")
        page.evaluate(STEP_BACK, (CHAPTERS / "solutions" / f"{CHAPTER}.py").read_text("utf-8"))
        page.screenshot(path=PICTURE)


if __name__ == "__main__":
    main()
