"""The coach, the lessons' examples, driving with arrows and the free world, in Chromium."""

import pytest
from PIL import Image

from karel_sim import run_program
from karel_sim.source import Program
from karel_tools.course import chapter_of, chapters
from tests.accessibility import assert_accessible
from tests.coach.wrong_programs import wrong_programs
from tests.making import program

pytestmark = pytest.mark.xdist_group("app")

WRONG = wrong_programs()


def click_corner(page, canvas, x, y, columns, rows):
    box = canvas.bounding_box()
    tile = (box["width"] - 28) / columns
    canvas.click(position={"x": 24 + (x + 0.5) * tile, "y": 4 + (rows - y - 0.5) * tile})


def test_the_coach_is_offered_after_three_failures_and_goes_by_degrees(pupil):
    page = pupil.go(chapter_of("8").stem).page
    for number in range(3):
        assert page.locator(".offer").count() == 0
        pupil.run(WRONG["8 uses if"] + "#" * number)
    page.click(".offer")
    page.wait_for_selector("#coach li")
    pupil.press("Show that step")
    assert pupil.lit_line() == "put_beeper()"
    assert "while" not in page.inner_text("#coach")
    for more in ("What kind of mistake?", "What should I change?"):
        pupil.press(more)
    assert "while front_is_clear():" in page.inner_text("#coach")
    assert pupil.page.evaluate("karel.work.counts(karel.workspace.chapter).coached") == 3
    assert_accessible(page)
    pupil.paste(WRONG["8 uses if"])
    assert page.locator("#coach button").count() == 0


def test_the_app_and_the_laptop_give_the_same_hint(pupil):
    ask = """([text, stem]) => karel.python.run("hint", {
        text, puzzle: {stem, data: karel.site.chapters.find((each) => each.stem === stem).data},
    })"""
    for name in [*list(WRONG)[::16], "2a mends neither bug"]:
        here = run_program(Program("code.py", WRONG[name]), hint=True).hint
        there = pupil.page.evaluate(ask, [WRONG[name], chapter_of(name.split()[0]).stem])
        assert there["program"] == here.program, name
        assert [step["ja"] for step in there["steps"]] == [step.text("ja") for step in here.steps]


def test_an_example_runs_against_a_prediction_and_leaves_the_program_alone(pupil):
    page = pupil.go("karel_ch01").page
    pupil.paste("# mine")
    click_corner(page, page.locator(".example canvas"), 2, 0, 3, 3)
    pupil.press("Run the example")
    page.get_by_text("You predicted (2, 0), and Karel stopped at (1, 0)").wait_for()
    assert (pupil.program, page.inner_text("#outcome")) == ("# mine", "")


def test_a_prediction_about_ones_own_program_is_taken_by_a_click(pupil):
    page = pupil.go("karel_ch01").page
    pupil.paste(program("move()"))
    click_corner(page, page.locator('[data-name="canvas"]'), 1, 0, 3, 3)
    assert "As you predicted, Karel stopped at (1, 0)" in pupil.run()


def test_arrows_write_a_program_that_solves(pupil):
    page = pupil.go("karel_ch01").page
    page.set_viewport_size({"width": 390, "height": 700})
    assert "Karel did nothing" in pupil.run()
    pupil.press("Drive with arrows")
    page.wait_for_selector(".pad button")
    page.keyboard.press("ArrowUp")
    pupil.press("Pick up")
    for key in ("Up", "Up", "Right", "Down", "Left", "Up", "Up", "Left", "Up", "Up"):
        page.keyboard.press(f"Arrow{key}")
    pupil.press("Put down")
    page.get_by_text("You got there!").wait_for()
    assert page.eval_on_selector(".dialog-body", "box => box.scrollHeight <= box.clientHeight")
    assert_accessible(page)
    pupil.press("Put it in my editor")
    assert "Solved!" in pupil.run()


def test_a_free_world_has_any_size_and_its_picture_can_be_saved(pupil, tmp_path):
    pupil.press("A free world")
    pupil.page.get_by_label("Width").fill("20")
    pupil.press("Open it")
    pupil.page.get_by_role("heading", name="Free world 20×8").wait_for()
    assert "Finished" in pupil.settle().run(program("paint_corner('red')\nmove()", "free_20x8"))
    with Image.open(pupil.download(tmp_path, "Save the picture")) as picture:
        red, green, _ = picture.convert("RGB").getpixel((9, picture.height - 9))
        assert (picture.width * 8, red > 2 * green) == (picture.height * 20, True)
    page = pupil.go("").page
    assert (page.locator(".stop.begun").count(), page.locator(".stop.solved").count()) == (1, 0)
    assert f"0 of {len(chapters())} solved" in page.inner_text("#tally")
    assert "First steps" in page.inner_text("#continue")
