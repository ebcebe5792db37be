"""Work is never lost: reloads, versions, two tabs, full storage, zips, handouts and links."""

import json
import zipfile

import pytest

from karel_tools.course import chapter_of
from karel_tools.homework.assignments import open_assignment
from karel_tools.web.site import Site
from tests.accessibility import assert_accessible
from tests.making import CHAPTER_1, program, puzzle, save, scene
from tests.web.pupil import FILL_STORAGE, Pupil, serving

pytestmark = pytest.mark.xdist_group("app")

MINE = program("# Mine, ñ and 日本語 <b>too</b>\nmove()")
OTHER = program("turn_left()")
HOMEWORK = puzzle(
    ">..",
    "..>",
    title="<img src=x> Walk",
    lesson="Try `move()`. <script>alert(1)</script>",
    more_worlds=[puzzle(">......", "......>", hidden=True)],
)


def versions(pupil):
    return pupil.page.evaluate(
        "karel.work.versions({unit: 'course', stem: 'karel_ch01'}).map((each) => each.text)"
    )


@pytest.fixture
def own_context(browser):
    context = browser.new_context(locale="en-US")
    yield context
    context.close()


def test_each_key_press_is_saved_for_its_own_chapter(pupil):
    pupil.go("karel_ch02_delivery").paste(OTHER)
    pupil.go("karel_ch01").paste(MINE)
    pupil.page.keyboard.type("#")
    assert pupil.visit("karel_ch01").program == MINE + "#"
    assert pupil.go("karel_ch02_delivery").program == OTHER


def test_a_program_that_was_wiped_comes_back_and_so_does_the_starter(pupil):
    starter = pupil.go("karel_ch01").program
    pupil.paste(MINE)
    pupil.paste("oops")
    pupil.press("Earlier versions")
    assert pupil.page.inner_text("dialog pre").strip() == MINE.strip()
    pupil.press("Use this version")
    assert pupil.program == MINE
    pupil.press("Earlier versions")
    pupil.page.get_by_label("The starter").check()
    pupil.press("Use this version")
    assert pupil.program == starter
    assert {MINE, "oops"} <= set(versions(pupil))


def test_a_shared_computer_is_cleared_only_when_that_is_confirmed(pupil):
    pupil.go("karel_ch01").paste(MINE)
    pupil.page.evaluate("localStorage.setItem('another site', 'its own')")
    for choice, is_kept in (("Keep it", True), ("Delete it", False)):
        pupil.go("").press("Menu")
        pupil.press("Delete my work here")
        pupil.press(choice)
        assert (pupil.go("karel_ch01").program == MINE) == is_kept
    left = pupil.page.evaluate("JSON.stringify(localStorage)")
    assert ("its own" in left, "Mine" in left) == (True, False)


def test_two_tabs_follow_each_other(pupil):
    pupil.go("karel_ch01").paste(MINE)
    second = Pupil(pupil.page.context.new_page(), pupil.address).visit("karel_ch01")
    second.page.route("**/*.bin", lambda route: route.abort())
    second.paste(MINE + "# second")
    pupil.until("karel.workspace.editor.text.endsWith('# second')")
    second.page.close()
    assert pupil.program == MINE + "# second"


def test_full_storage_is_announced_and_the_work_can_still_be_downloaded(pupil, tmp_path):
    pupil.go("karel_ch01").page.evaluate(FILL_STORAGE)
    pupil.paste(MINE)
    assert "storage is full" in pupil.page.inner_text("#trouble")
    assert pupil.page.inner_text("#status") == "Not saved"
    assert_accessible(pupil.page)
    pupil.press("Download my work")
    with zipfile.ZipFile(pupil.download(tmp_path, "Download")) as archive:
        assert archive.read(chapter_of("1").file_name).decode() == MINE
    pupil.page.evaluate("localStorage.clear()")
    pupil.paste(OTHER)
    assert pupil.page.inner_text("#trouble") == ""


def test_with_no_storage_and_no_python_the_editor_works_and_both_are_said(own_context, address):
    own_context.add_init_script("""for (const name of ["localStorage", "indexedDB"]) {
        const get = () => { throw new DOMException("", "SecurityError"); };
        Object.defineProperty(window, name, {get});
    }""")
    own_context.route("**/*.bin", lambda route: route.abort())
    pupil = Pupil(own_context.new_page(), address).visit("karel_ch01")
    assert "does not let the page save" in pupil.page.inner_text("#trouble")
    assert pupil.page.inner_text("#task") == chapter_of("1").load().task["en"]
    assert "Python could not be loaded" in pupil.run(MINE)
    assert pupil.go("").go("karel_ch01").program == MINE
    assert not pupil.faults


def test_the_download_is_graded_and_opens_again(pupil, tmp_path, invoke):
    assert "Solved!" in pupil.go("karel_ch01").run(program(CHAPTER_1))
    second = program("move()", "karel_ch02_delivery")
    pupil.go("karel_ch02_delivery").paste(second)
    pupil.go("").press("Download my work")
    pupil.page.get_by_label("Your name").fill("José / Ada")
    work = pupil.download(tmp_path / "class", "Download")

    done = invoke("grade", work.parent, "--assignment", "course", "--json")
    (student,) = json.loads(done.stdout)["students"]
    statuses = [student["puzzles"][chapter_of(n).stem]["status"] for n in "123"]
    assert "José" in student["name"]
    assert statuses == ["solved", "unsolved", "missing"]

    pupil.page.evaluate("localStorage.clear()")
    pupil.go("karel_ch01").paste(MINE)
    pupil.choose_files(work)
    pupil.page.select_option("[name=owner]", label="Me")
    assert pupil.page.get_by_label("First steps").input_value() == ""
    assert_accessible(pupil.page)
    pupil.press("Open it")
    pupil.settle()
    assert pupil.page.locator(".stop.solved").count() == 1
    assert pupil.go("karel_ch02_delivery").program == second
    assert pupil.go("karel_ch01").program == MINE
    assert program(CHAPTER_1) in versions(pupil)


def test_the_download_names_a_program_that_changed_after_its_tick(pupil):
    assert "Solved!" in pupil.go("karel_ch01").run(program(CHAPTER_1))
    for text, named in ((program(CHAPTER_1), []), (OTHER, ["First steps"])):
        pupil.paste(text)
        pupil.press("Download my work")
        assert pupil.page.locator("dialog li").all_inner_texts() == named
        pupil.press("Close")


# Format 1, as docs/browser.md has it. Pupils' browsers and zips hold these, so they never change.
WALK = {"stem": "walk", "data": json.dumps(puzzle(">..", "..>")), "sheet": None}
TICK = {"text": OTHER, "star": True, "fingerprint": "617cb1f13b6f3307"}
STORED = {
    "program:walk": {"text": MINE},
    "earlier/walk:1700000000000-abcdef": {"text": OTHER, "why": "solved"},
    "solved:walk": TICK,
    "puzzle:walk": {"runtime": "old", "chapter": WALK | {"number": "", "fileName": "walk.py"}},
    "hints:karel_ch01": {"count": 1},
    "setting:size": {"value": "large"},
}


def test_what_an_earlier_build_stored_opens_whole(pupil):
    records = {f"karel:{k}": json.dumps({"format": 1, "time": 1} | v) for k, v in STORED.items()}
    pupil.page.evaluate("(records) => { Object.assign(localStorage, records); }", records)
    assert pupil.visit("walk").program == MINE
    assert pupil.page.get_attribute("html", "data-size") == "large"
    pupil.press("Earlier versions")
    assert pupil.page.inner_text("dialog pre").strip() == OTHER.strip()
    assert pupil.go("").page.locator(".stop.solved").count() == 1
    assert pupil.go("karel_ch01").page.locator("#hints li").count() == 1


def test_a_link_of_an_earlier_build_opens(pupil):
    pupil.go("karel_ch01?program=1.y80vS9XQ5AIA")
    assert pupil.page.inner_text("dialog pre").strip() == "move()"
    pupil.press("Keep mine")


def test_a_zip_of_an_earlier_build_opens_whole(pupil, tmp_path):
    note = {"format": 1, "student": "A", "programs": {"mine.py": "walk"}, "puzzles": [WALK]}
    with zipfile.ZipFile(tmp_path / "work.zip", "w") as archive:
        archive.writestr("mine.py", MINE)
        archive.writestr("karel-work.json", json.dumps(note | {"solved": {"walk": TICK}}))
    pupil.open_files(tmp_path / "work.zip")
    assert pupil.program == MINE
    assert pupil.go("").page.locator(".stop.solved").count() == 1


def test_a_handout_opens_and_travels_with_the_work(pupil, tmp_path, invoke):
    save(tmp_path / "homework" / "walk.json", HOMEWORK)
    assert invoke("handout", "homework", "-o", "out.zip", "--ci").returncode == 0
    pupil.open_files(tmp_path / "out.zip")
    assert "1 world that you cannot see" in pupil.page.inner_text("#withheld")
    assert pupil.page.inner_text("#title").strip() == "<img src=x> Walk"
    assert "<script>" in pupil.page.inner_text("#lesson")
    assert "Solved!" in pupil.run(program("move(); move()", "walk"))
    pupil.open_files(tmp_path / "out.zip")
    assert "move(); move()" in pupil.program

    pupil.go("").press("Download my work")
    work = pupil.download(tmp_path / "class", "Download")
    done = invoke("grade", work.parent, "--assignment", "homework", "--json")
    assert json.loads(done.stdout)["students"][0]["puzzles"]["walk"]["passed"] == 1
    pupil.page.evaluate("localStorage.clear()")
    pupil.open_files(work)
    assert "Solved!" in pupil.run()


def test_single_files_open_as_people_save_them(pupil, tmp_path):
    pupil.open_files(save(tmp_path / "walk.json", json.dumps(HOMEWORK).encode("utf-16")))
    assert pupil.page.locator("#worlds .chip").count() == 0
    text = program("# Camión y niño\nmove(); move()", "elsewhere")
    pupil.open_files(save(tmp_path / "mio.py", text.replace("\n", "\r\n").encode("cp1252")))
    assert pupil.program == text
    pupil.open_files(save(tmp_path / "maze.txt", "#####\n#S.E#\n#####\n"))
    assert "Solved!" in pupil.run(program("move(); move()", "maze"))


def test_an_authors_own_sheet_is_drawn(pupil, tmp_path):
    from karel_sim.data import SHEETS

    floor = "() => karel.workspace.panel.goalView.theme.floor"
    turtles = pupil.page.evaluate("karel.site.themes.turtle.floor")
    sheet = save(tmp_path / "own.bmp", (SHEETS / "turtle_24.bmp").read_bytes())
    pupil.open_files(save(tmp_path / "own.json", puzzle(">.", ".>", theme="own.bmp")), sheet)
    assert pupil.page.evaluate(floor) == turtles
    assert "Solved!" in pupil.run(program("move()", "own"))


def test_files_that_cannot_be_opened_are_each_named(pupil, tmp_path):
    bad = {
        "cut.zip": b"PK\3\4 and no more",
        "photo.png": b"\x89PNG\0\0",
        "broken.json": '{"input": ',
        "lost.py": program("move()", "nowhere"),
        "karel-work.json": "[]",
    }
    pupil.choose_files(*(save(tmp_path / name, content) for name, content in bad.items()))
    told = pupil.page.locator("dialog li").all_inner_texts()
    assert [sum(name in line for line in told) for name in bad] == [1] * len(bad)
    assert not any("/tmp" in line for line in told)


def test_a_link_neither_runs_nor_replaces_unasked(pupil):
    pupil.go("karel_ch01").paste(MINE)
    pupil.press("Share")
    place = pupil.page.get_by_label("Link", exact=True).input_value().partition("#/")[2]
    pupil.press("Close")
    pupil.paste(OTHER)
    pupil.go(place)
    assert pupil.page.inner_text("dialog pre").strip() == MINE.strip()
    assert_accessible(pupil.page)
    pupil.page.keyboard.press("Enter")
    assert pupil.program == OTHER
    pupil.go(place).press("Put it in my editor")
    assert pupil.program == MINE
    assert OTHER in versions(pupil)
    assert pupil.page.evaluate("karel.workspace.last ?? karel.workspace.running") is None
    assert "damaged" in pupil.go(place[:-30]).page.inner_text("dialog")


def test_it_works_offline_and_a_new_build_keeps_the_work(
    own_context, site_files, packages, tmp_path
):
    def hosted(files):
        return {f"karel/{name}": data for name, data in files.items()} | {"index.html": b"School"}

    with serving(hosted(site_files)) as server:
        address = server.address + "karel/"
        pupil = Pupil(own_context.new_page(), address).visit("karel_ch01")
        pupil.paste(program(CHAPTER_1))
        pupil.until("navigator.serviceWorker.controller")
        save(tmp_path / "unit" / "new.json", puzzle(scene(">.")))
        newer = Site([open_assignment("1"), open_assignment(tmp_path / "unit")], packages)
        server.files = hosted(newer.files())
        pupil.until("(await navigator.serviceWorker.ready).update().then(() => true)")
        pupil.until("(await navigator.serviceWorker.ready).waiting")
        assert "Solved!" in pupil.run()
        pupil.page.close()
        pupil = Pupil(own_context.new_page(), server.address)
        # From outside the site, since a tab that opens too soon would hold on to the old build.
        pupil.page.goto(server.address)
        pupil.until("(await caches.keys()).length === 1")
        pupil.address = address
        pupil.visit()
    own_context.new_cdp_session(pupil.page).send("Network.clearBrowserCache")
    own_context.set_offline(True)
    assert pupil.visit().page.locator(".stop").count() == 2
    assert "Solved!" in pupil.go("karel_ch01").run()
    assert not pupil.faults


def test_a_site_opened_from_the_disk_says_what_to_build(own_context, site_files, tmp_path):
    page = save(tmp_path / "index.html", site_files["index.html"])
    pupil = Pupil(own_context.new_page(), page.as_uri())
    assert "karel web -o karel.html" in pupil.visit("karel_ch01").run()


def test_one_file_works_from_a_stick(own_context, site, tmp_path):
    own_context.set_offline(True)
    pupil = Pupil(own_context.new_page(), save(tmp_path / "karel.html", site.one_page()).as_uri())
    assert "Solved!" in pupil.visit("karel_ch01").run(program(CHAPTER_1))
    assert pupil.visit().page.locator(".stop.solved").count() == 1
    assert not pupil.faults
