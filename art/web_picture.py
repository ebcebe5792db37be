"""Photographs the browser app and its desk. It needs npm, and Chromium on the PATH."""

import shutil
import tempfile
from pathlib import Path

from playwright.sync_api import Page, sync_playwright

from art.doc_pictures import SLIPS
from karel_sim.data import CHAPTERS
from karel_sim.formats import UNIT_NOTE
from karel_tools.files.zipping import zipped
from karel_tools.homework.assignments import open_assignment
from karel_tools.homework.unit_note import unit_note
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
    site = Site([open_assignment("course")], Packages.install())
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
        page.goto(f"{file.as_uri()}#/teach")
        mark_a_class(page, Path(folder))
        page.screenshot(path=PICTURE.with_name("desk.png"))


def mark_a_class(page: Page, folder: Path) -> None:
    files = {}
    for place, (stem, slip) in enumerate(SLIPS.items(), 2):
        right = (CHAPTERS / "solutions" / f"{stem}.py").read_text("utf-8")
        for number in range(1, 8):
            text = right if number % place else right.replace(*slip, 1)
            files[f"Student {number}/{stem}.py"] = text.encode()
    (folder / "class.zip").write_bytes(zipped(files))
    unit = {UNIT_NOTE: unit_note("week3", "Week 3: loops", ["9", "11", "12"])}
    (folder / "unit.zip").write_bytes(zipped(unit))
    page.set_input_files("#unit-file", folder / "unit.zip")
    page.get_by_role("button", name="Keep them here").click()
    page.click("#step-mark")
    page.set_input_files("#work-files", folder / "class.zip")
    page.wait_for_selector(".grid", timeout=0)


if __name__ == "__main__":
    main()
