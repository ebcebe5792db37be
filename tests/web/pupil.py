"""Builds and serves the app, and does in Playwright what a pupil does in it."""

import threading
from contextlib import contextmanager

from karel_tools.course import chapter_of
from karel_tools.homework.assignments import open_assignment
from karel_tools.web.server import SiteServer
from karel_tools.web.site import Site
from tests.waiting import PATIENCE_SECONDS

# Python starts slowly on a busy machine. Nothing waits this long unless it fails.
PATIENCE = 1000 * PATIENCE_SECONDS
# A browser can only count seconds on the wall, which a busy machine would use up.
NO_HURRY = 600
WITH_TIMEOUT = """() => {
    const run = karel.python.run.bind(karel.python);
    karel.python.run = (job, it) => run(job, job === "run" ? {limits: {timeout}, ...it} : it);
}"""
FILL_STORAGE = """() => {
    for (let size = 2 ** 22, n = 0; size >= 1; n++) {
        try { localStorage.setItem(`filler ${n}`, "x".repeat(size)); } catch { size /= 2; }
    }
}"""
HAS_SNAPSHOT = "!!karel.python.snapshot.image"
IS_SNAPSHOT_KEPT = """new Promise((done) => {
    indexedDB.open("karel").onsuccess = ({target: {result}}) => {
        const count = result.transaction("shelf").objectStore("shelf").count("compiled");
        count.onsuccess = () => done(count.result);
    };
})"""


SIZES = {"laptop": (1366, 650), "wide": (1024, 690), "upright": (768, 950), "phone": (360, 640)}


def answer(number):
    return chapter_of(number).solution.read_text(encoding="utf-8")


def course_site(packages):
    return Site([open_assignment("course")], packages)


@contextmanager
def serving(files):
    with SiteServer(files, 0) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()


class Pupil:
    """`faults` has each script error, and each request to anywhere but the site."""

    def __init__(self, page, address):
        self.page, self.address, self.faults = page, address, []
        page.set_default_timeout(PATIENCE)
        page.on("pageerror", lambda error: self.faults.append(error))
        page.on("request", self._see)

    def _see(self, request):
        if not request.url.startswith((self.address, "data:", "blob:")):
            self.faults.append(request.url)

    def visit(self, place=""):
        self.page.goto("about:blank")
        self.page.goto(f"{self.address}#/{place}")
        self.page.wait_for_selector("html[data-ready]", state="attached")
        self.page.evaluate(WITH_TIMEOUT)
        return self.allow(NO_HURRY)

    def allow(self, seconds):
        """The time limit of each Run from now on."""
        self.page.evaluate("(seconds) => { window.timeout = seconds; }", seconds)
        return self

    def go(self, stem):
        """Within the page, as its links do."""
        self.page.evaluate(
            """(hash) => location.hash === hash || new Promise((done) => {
                delete document.documentElement.dataset.ready;
                addEventListener("hashchange", done, {once: true});
                location.hash = hash;
            })""",
            f"#/{stem}",
        )
        self.page.wait_for_selector("html[data-ready]", state="attached")
        return self

    def until(self, script):
        """Playwright's own wait_for_function needs eval, which the page's policy refuses."""
        self.page.evaluate(
            f"""async () => {{
                const end = Date.now() + {PATIENCE};
                while (!await ({script})) {{
                    if (Date.now() > end) throw new Error("waited in vain");
                    await new Promise((done) => setTimeout(done, 10));
                }}
            }}"""
        )

    def press(self, name):
        """A button, in the dialog if one is open."""
        dialog = self.page.locator("dialog[open]")
        where = dialog if dialog.count() else self.page
        where.get_by_role("button", name=name, exact=True).first.click()

    @property
    def program(self):
        return self.page.evaluate("karel.workspace.editor.text")

    def paste(self, text):
        self.page.click(".cm-content")
        self.page.keyboard.press("ControlOrMeta+a")
        self.page.keyboard.insert_text(text)
        assert self.program == text

    def run(self, text=None):
        """Presses Run, skips to the end, and gives what the pupil is told."""
        if text is not None:
            self.paste(text)
        self.page.click("#run")
        return self.outcome()

    def outcome(self):
        self.until("karel.workspace.last && (karel.workspace.last.halt || karel.workspace.move)")
        if self.page.evaluate("karel.workspace.move?.isPlaying"):
            self.page.locator('[data-name="finish"]').click(force=True)
        return self.page.inner_text("#outcome")

    def lit_line(self):
        return self.page.inner_text(".cm-line.lit").strip()

    def become(self, name):
        if not self.page.locator("dialog.who[open]").count():
            self.page.click("#pupil")
        known = self.page.locator(".pupils button", has_text=name)
        if known.count():
            known.click()
        else:
            self.page.fill("dialog.who input", name)
            self.page.keyboard.press("Enter")
        return self.settle()

    def settle(self):
        self.page.wait_for_selector("html[data-ready]", state="attached")
        return self

    def choose_files(self, *paths):
        self.page.set_input_files("#file", paths)
        self.until("!document.querySelector('#file').value")

    def open_files(self, *paths):
        self.choose_files(*paths)
        self.press("Open it")
        return self.settle()

    def download_work(self, folder):
        self.press("Download my work")
        return self.download(folder, "Download")

    def download(self, folder, press):
        with self.page.expect_download() as waiting:
            self.press(press)
        path = folder / waiting.value.suggested_filename
        waiting.value.save_as(path)
        return path
