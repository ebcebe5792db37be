"""Several pupils at one computer: whose work it is, their units, and a term of random steps."""

import json
import random
import time

import pytest

from tests.accessibility import assert_accessible
from tests.making import CHAPTER_1, program, puzzle, save
from tests.waiting import PATIENCE_SECONDS
from tests.web.pupil import FILL_STORAGE, Pupil

pytestmark = pytest.mark.xdist_group("app")

NAMES = ("Ada", "Bo", "Cy")
# By week, how far Karel must walk in walk.json.
WEEKS = {"week1": 1, "week2": 2}
EVERYONE = """Object.fromEntries(karel.work.pupils().map(({id, name}) => {
    const {units, work} = karel.work.portfolio(id);
    const title = (key) => units.find((unit) => unit.key === key)?.title ?? key;
    const entry = ({unit, text, solved}) => [title(unit), [text, Boolean(solved)]];
    return [name, Object.fromEntries(work.map(entry))];
}))"""


def walk(steps):
    return puzzle(">...", "." * steps + ">" + "." * (3 - steps), title=f"Walk {steps}")


@pytest.fixture
def handouts(invoke, tmp_path):
    for week, steps in WEEKS.items():
        save(tmp_path / week / "walk.json", walk(steps))
        assert invoke("handout", week, "-o", f"{week}.zip").returncode == 0
    return {week: tmp_path / f"{week}.zip" for week in WEEKS}


def test_it_asks_who_is_there_only_where_there_are_several(pupil):
    pupil.become("Ada").go("karel_ch01").paste("# Ada's")
    assert pupil.visit("karel_ch01").program == "# Ada's"
    assert "# Ada's" not in pupil.become("Bo").program
    page = pupil.visit("karel_ch01").page
    page.keyboard.press("Escape")
    page.wait_for_selector("dialog.asking[open]")
    assert_accessible(page)
    assert pupil.become("Ada").program == "# Ada's"
    assert page.inner_text("#pupil") == "Ada"


def test_nothing_is_written_until_it_is_accepted_and_then_it_can_be_undone(pupil, tmp_path):
    assert "Solved!" in pupil.become("Ada").go("karel_ch01").run(program(CHAPTER_1))
    work = pupil.download_work(tmp_path)
    pupil.page.evaluate("localStorage.clear()")
    pupil.become("Bo").go("karel_ch01").paste("# Bo's")
    stored = pupil.page.evaluate("JSON.stringify(localStorage)")
    pupil.choose_files(work)
    assert "This is the work of Ada" in pupil.page.inner_text("dialog")
    assert_accessible(pupil.page)
    pupil.press("Cancel")
    assert pupil.page.evaluate("JSON.stringify(localStorage)") == stored
    before = pupil.page.evaluate(EVERYONE)
    pupil.open_files(work)
    assert pupil.page.evaluate(EVERYONE) == before | {"Ada": {"course": [program(CHAPTER_1), True]}}
    pupil.page.click("#notices button")
    assert pupil.page.evaluate(EVERYONE) == before
    assert pupil.page.inner_text("#pupil") == "Bo"


def test_a_corrected_handout_keeps_the_work_and_the_tick(pupil, handouts, invoke, tmp_path):
    pupil.open_files(handouts["week1"])
    assert "Solved!" in pupil.run(program("move()", "walk"))
    save(tmp_path / "week1" / "walk.json", walk(1) | {"task": "One step."})
    assert invoke("handout", "week1", "-o", "again.zip").returncode == 0
    pupil.open_files(tmp_path / "again.zip")
    assert (pupil.program, pupil.page.inner_text("#task")) == (
        program("move()", "walk"),
        "One step.",
    )
    page = pupil.go("").page
    assert page.locator(".unit h2").first.inner_text() == "week1"
    assert page.locator(".stop.solved").count() == 1


def test_a_handout_opened_far_into_the_course_is_in_view(pupil, invoke, tmp_path):
    for name in ("one", "two"):
        save(tmp_path / "week" / f"{name}.json", walk(1))
    assert invoke("handout", "week", "-o", "week.zip").returncode == 0
    page = pupil.go("karel_ch20_bar_chart").open_files(tmp_path / "week.zip").page
    assert (page.locator(".unit h2").first.inner_text(), page.evaluate("scrollY")) == ("week", 0)


def test_work_that_was_never_downloaded_is_pointed_out(pupil, tmp_path):
    pupil.become("Ada").go("karel_ch01").paste("# mine")
    assert "never been downloaded" in pupil.go("").page.inner_text("#keeping")
    pupil.download_work(tmp_path)
    assert "never been downloaded" not in pupil.page.inner_text("#keeping")


class Term:
    """Each step acts through the page, and notes in `work` what should then be there."""

    def __init__(self, tabs, handouts, folder):
        self.tabs, self.handouts, self.folder = tabs, handouts, folder
        self.luck = random.Random(24)
        self.work, self.addresses, self.zips = {}, {}, {}
        self.tab, self.name, self.count = tabs[0], None, 0

    def sit_down(self, name=None):
        self.name = name or self.luck.choice(NAMES)
        self.tab.become(self.name)
        if self.name in self.zips and self.name not in self.work:
            self.reopen(self.name)
        self.work.setdefault(self.name, {})

    def change_tab(self):
        self.tab = self.tabs[self.tabs[0] is self.tab]
        self.tab.page.bring_to_front()

    def write(self, runs=False):
        unit = self.luck.choice(["course", *WEEKS])
        if unit != "course" and unit not in self.work[self.name]:
            self.tab.open_files(self.handouts[unit])
            self.addresses[unit] = self.tab.page.url.partition("#/")[2]
        solves = self.luck.random() < 0.5
        right = CHAPTER_1 if unit == "course" else "move()\n" * WEEKS[unit]
        self.count += 1
        text = program(right if solves else "turn_left()", "walk") + f"# {self.name} {self.count}\n"
        self.tab.go(self.addresses.get(unit, "karel_ch01")).paste(text)
        if runs:
            assert ("Solved!" in self.tab.run()) == solves
        had_tick = self.work[self.name].get(unit, [None, False])[1]
        self.work[self.name][unit] = [text, had_tick or (runs and solves)]

    def run(self):
        self.write(runs=True)

    def write_while_full(self):
        self.write()
        self.tab.page.evaluate(FILL_STORAGE)
        self.tab.page.keyboard.insert_text("#" * 99)
        self.tab.page.evaluate(
            "for (const key in localStorage) if (/^filler/.test(key)) delete localStorage[key]"
        )
        self.tab.page.keyboard.insert_text("!")
        text = self.tab.program
        next(each for each in self.work[self.name].values() if text.startswith(each[0]))[0] = text

    def download(self):
        if self.work[self.name]:
            file = self.tab.download_work(self.folder)
            self.zips[self.name] = file, json.dumps(self.work[self.name])

    def reopen(self, name=None):
        """Whoever is at the computer, it goes to its owner, and never over what is newer."""
        if self.zips:
            self.name = name or self.luck.choice(sorted(self.zips))
            file, saved = self.zips[self.name]
            self.tab.open_files(file)
            self.work[self.name] = json.loads(saved) | self.work.get(self.name, {})

    def clear(self):
        self.download()
        self.tab.page.click("#pupil")
        self.tab.press("Delete my work here")
        self.tab.press("Delete it")
        del self.work[self.name]
        self.sit_down()

    def check(self):
        for tab in self.tabs:
            tab.until(f"karel.work.pupil.name === {self.name!r}")
            # A tab hears of the other's writes a moment later.
            end = time.monotonic() + PATIENCE_SECONDS
            while tab.settle().page.evaluate(EVERYONE) != self.work and time.monotonic() < end:
                time.sleep(0.02)
            assert tab.page.evaluate(EVERYONE) == self.work


def test_no_program_or_tick_is_lost_or_reaches_another_pupil(pupil, handouts, invoke, tmp_path):
    second = Pupil(pupil.page.context.new_page(), pupil.address).visit()
    term = Term([pupil, second], handouts, tmp_path / "class")
    term.sit_down()
    steps = {term.write: 8, term.run: 3, term.change_tab: 8, term.sit_down: 5}
    steps |= {term.download: 1, term.reopen: 1, term.clear: 1, term.write_while_full: 1}
    for step in term.luck.choices(list(steps), list(steps.values()), k=200):
        step()
        term.check()
    for name in NAMES:
        term.sit_down(name)
        term.download()
    second.page.close()
    assert not second.faults
    for unit, stem in {"course": "karel_ch01", "week1": "walk", "week2": "walk"}.items():
        done = invoke("grade", term.folder, "--assignment", unit, "--json")
        students = json.loads(done.stdout)["students"]
        solved = {s["name"] for s in students if s["puzzles"][stem]["status"] == "solved"}
        ticked = {name for name, work in term.work.items() if work.get(unit, [0, 0])[1]}
        right = CHAPTER_1 if unit == "course" else "move()\n" * WEEKS[unit]
        unrun = {
            n
            for n, work in term.work.items()
            if work.get(unit, [""])[0].startswith(program(right, "walk"))
        }
        assert ticked
        assert solved == ticked | unrun
