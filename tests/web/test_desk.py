"""A teacher's week at the desk, in Chromium, with the marks that the command gives."""

import json
import zipfile

import pytest

from tests.accessibility import assert_accessible
from tests.making import CHAPTER_1, program, puzzle, save

pytestmark = pytest.mark.xdist_group("desk")

WALK = "while front_is_clear():\n    move()\nput_beeper()"
# Ada solves it, Bo only the world that he can see, and Cy neither.
CLASS = {"Ada Lovelace": WALK, "Bo Chen": "move()\nmove()\nput_beeper()", "Cy Young": "move()"}
ROSTER = "Full Name,Email Address,Walking\n" + "".join(
    f"{name},{name.split()[0]}@school.example,\n" for name in (*CLASS, "Di Absent")
)


def write_the_unit(teacher):
    page = teacher.page
    teacher.press("Make the first unit")
    page.keyboard.type("Walking")
    teacher.press("Keep them here")
    teacher.press("Add chapters")
    page.get_by_label("1 First steps").check()
    teacher.press("Add")
    teacher.press("Add a puzzle of your own")
    page.keyboard.type("walk\n")
    page.wait_for_selector("#width")
    page.wait_for_selector("dialog[open]", state="detached")
    for field, text in {"#width": "3", "#height": "1"}.items():
        page.fill(field, text)
    page.click("#add-world")
    page.fill("#width", "7")
    page.check("#hidden")
    page.fill("#answer", program(f"# SECRET\n{WALK}", "walk"))
    page.click("#record-answer")
    page.wait_for_selector("#problems :text('solves')")
    assert_accessible(page)
    teacher.press("Done")


def marked(teacher):
    teacher.page.wait_for_selector(".grid, #results .bad")
    rows = teacher.page.locator(".grid tbody tr").all_inner_texts()
    return {row.split("\t")[0]: row.split()[-1] for row in rows}


def zipped(path, files):
    with zipfile.ZipFile(path, "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return path


def test_a_week_from_writing_to_the_gradebook(teacher, pupil, invoke, tmp_path):
    page = teacher.page
    write_the_unit(teacher)
    assert_accessible(page)
    unit = teacher.download(tmp_path, "Save the unit as a zip")
    page.click("#step-hand_out")
    link = page.get_by_label("Link", exact=True).input_value().partition("#/")[2]
    assert_accessible(page)
    with zipfile.ZipFile(teacher.download(tmp_path, "Download the handout")) as handout:
        assert not [name for name in handout.namelist() if b"SECRET" in handout.read(name)]
    page.get_by_role("button", name="Print").click()
    page.frame_locator("#paper").locator("body.drawn").wait_for(state="attached")

    handed = {}
    for name, body in CLASS.items():
        pupil.become(name).go(link)
        assert pupil.page.locator(".unit h2").first.inner_text() == "Walking"
        assert "more_worlds" not in pupil.page.evaluate("karel.work.units()[0].puzzles[1].data")
        assert "Solved!" in pupil.go("karel_ch01").run(program(CHAPTER_1))
        assert ("Solved!" in pupil.go("walk").run(program(body, "walk"))) == (name != "Cy Young")
        work = pupil.download_work(tmp_path / "pupils")
        handed[f"Submitted files/{name}/Walking/Version 1/{work.name}"] = work.read_bytes()
    late = {path: handed.pop(path) for path in list(handed) if "Cy" in path}
    teams, roster = zipped(tmp_path / "teams.zip", handed), save(tmp_path / "roster.csv", ROSTER)

    page.click("#step-mark")
    page.set_input_files("#work-files", [teams, roster])
    assert marked(teacher) == {
        "Ada Lovelace": "12/12",
        "Bo Chen": "11/12",
        "Cy Young": "-/12",
        "Di Absent": "-/12",
    }
    assert_accessible(page)
    page.get_by_label("Bo Chen, walk").click()
    assert "1 run. 0 hints." in page.inner_text("dialog")
    teacher.press("Step through it")
    page.wait_for_selector("dialog canvas")
    assert page.locator("dialog .debug-source").count() == 1
    assert_accessible(page)
    page.get_by_label("Your own mark").fill("1.5")
    page.get_by_label("Comment for the pupil").fill("Count less, <b>ask</b> more.")
    teacher.press("Save")
    page.wait_for_selector("dialog[open]", state="detached")

    teacher.visit("teach").page.click("#step-mark")
    page.set_input_files("#work-files", zipped(tmp_path / "late.zip", late))
    page.get_by_label("Cy Young, Total: 10/12").wait_for()
    assert marked(teacher)["Bo Chen"] == "11.5/12"
    gradebook = teacher.download(tmp_path, "Download the gradebook")
    adjustments = teacher.download(tmp_path, "Download my adjustments")
    with zipfile.ZipFile(teacher.download(tmp_path, "Download the feedback")) as pages:
        feedback = pages.read("feedback/Bo Chen.html").decode()
    assert ("&lt;b&gt;ask" in feedback, "SECRET" in feedback) == (True, False)
    teacher.press("Print all feedback")
    page.frame_locator("#paper").locator(".pictures.drawn").first.wait_for(state="attached")

    whole = zipped(tmp_path / "whole.zip", handed | late)
    options = ["--assignment", unit, "--roster", roster, "--adjust", adjustments, "-o", "out"]
    assert invoke("grade", whole, *options).returncode == 0
    assert gradebook.read_bytes() == (tmp_path / "out" / "gradebook.csv").read_bytes()
    assert b"11.5" in gradebook.read_bytes()

    teacher.press("Clear the desk")
    with page.expect_navigation():
        teacher.press("Clear the desk")
    page.get_by_role("button", name="Make the first unit").wait_for()

    # On a shared computer, the downloads are all that is left for the next day.
    page.set_input_files("#unit-file", unit)
    page.click("#step-mark")
    page.set_input_files("#work-files", [adjustments, roster, teams])
    assert marked(teacher)["Bo Chen"] == "11.5/12"


def test_a_bad_program_or_file_costs_only_its_own_mark(teacher, site_files, tmp_path):
    bodies = {
        "honest": "move()",
        "aborts": "import os\nos.abort()",
        "loops": "while True:\n    turn_left()",
        "uses a board": "import board, displayio\ndisplayio.Group()\nmove()",
        "leaves a mark": "import karel\nopen('/tmp/note', 'w').write('x')\nkarel.move = print",
        "looks around": "import js, os\nassert not hasattr(js, 'indexedDB')\n"
        "assert not os.path.exists('/tmp/note') and os.listdir() == ['looks around.py']\nmove()",
    }
    files = [
        save(tmp_path / "class" / f"{n}.py", program(body, "step")) for n, body in bodies.items()
    ]
    files.append(save(tmp_path / "class" / "cut.zip", b"PK\3\4 and no more"))
    unit = zipped(tmp_path / "one.zip", {"step.json": json.dumps(puzzle(">.", ".>"))})
    page = teacher.page
    page.set_input_files("#unit-file", unit)
    page.click("#step-mark")
    page.set_input_files("#work-files", files)
    marks = marked(teacher)
    assert [name for name in bodies if marks[name] == "1/1"] == [
        "honest",
        "uses a board",
        "looks around",
    ]
    assert "cut.zip" in page.inner_text(".doubt")
    assert "--adjust" not in page.inner_text("#results")
    teacher.press("Mark the rest as it is")
    page.get_by_role("button", name="Undo my 1 choice").wait_for()
    assert marked(teacher)["cut"] == "0/1"
    for language, words in {"es": "Calificar", "ja": "採点する"}.items():
        page.select_option("#language", language)
        assert words in page.inner_text("#step-mark")
    page.select_option("#language", "en")

    page.click("#step-write")
    teacher.press("Edit")
    page.fill("#answer", program("9**9**9", "step"))
    teacher.until("karel.python.start().then(({state}) => state === 'busy')")
    page.get_by_label("Title", exact=True).fill("Saved while it hangs")
    teacher.press("Done")
    page.locator(".entries", has_text="Saved while it hangs").wait_for()
    for name in (name for name in site_files if name.startswith("python/desk")):
        teacher.until(f"caches.match({name!r})")  # For use offline, from a first visit.
    page.on("dialog", lambda dialog: dialog.accept())
    teacher.visit("teach").page.get_by_role("button", name="Make the first unit").wait_for()


def test_a_pupil_draws_a_puzzle_for_a_partner_and_fetches_no_desk_before(pupil):
    page = pupil.page
    assert not page.evaluate("performance.getEntries().some(({name}) => name.includes('/desk'))")
    pupil.go("draw")
    assert page.locator("#answer").is_hidden()
    page.focus("#puzzle-editor #goal canvas")
    page.keyboard.press("+")
    page.get_by_label("Title").fill("For you")
    pupil.until("karel.work.drawing.includes('For you')")
    page.wait_for_selector("#save-state.good")
    pupil.visit("draw")
    assert page.get_by_label("Title").input_value() == "For you"
    pupil.press("New puzzle")
    pupil.until("!karel.work.drawing.includes('For you')")
    pupil.press("Undo")
    pupil.press("Send it as a link")
    page.get_by_role("link", name="Try it myself").click()
    page.get_by_role("heading", name="For you").wait_for()
    assert "Solved!" in pupil.settle().run(program("put_beeper()", "my_puzzle"))
    pupil.visit()
