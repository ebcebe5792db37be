"""What keeps a first lesson from baffling, and what a teacher sees of it across the room."""

import pytest

from karel_tools.course import chapter_of, chapters
from tests.accessibility import assert_accessible
from tests.making import CHAPTER_1, program
from tests.web.pupil import SIZES, answer

pytestmark = pytest.mark.xdist_group("app")


@pytest.mark.parametrize(
    ("line", "typed", "wanted"),
    [
        ("  move()", "\nx", "  move()\n  x"),
        ("\tif x:", "\ny", "\tif x:\n\t\ty"),
        ("    move()", "()", "    move()"),
    ],
)
def test_typing_keeps_the_indentation_and_doubles_no_brackets(pupil, line, typed, wanted):
    pupil.go("karel_ch01").paste(f"def main():\n{line}")
    pupil.page.keyboard.type(typed)
    assert pupil.program == f"def main():\n{wanted}"


def test_a_sensors_key_never_glues_itself_to_a_line(pupil):
    pupil.go(chapter_of("10a").stem).paste("def main():\n    move()")
    for key in ("front_is_clear()", "beepers_present()"):
        pupil.page.locator("#keys").get_by_role("button", name=key, exact=True).click()
    assert pupil.program == "def main():\n    move()\n    if beepers_present():\n        pass"


def test_escape_and_tab_leave_a_fresh_program_alone(pupil):
    starter = pupil.go("karel_ch01").program
    pupil.page.focus(".cm-content")
    for key in ("Escape", "Tab"):
        pupil.page.keyboard.press(key)
    pupil.page.wait_for_selector(".cm-focused", state="detached")  # It goes on a timer.
    assert (pupil.program, pupil.page.locator(".cm-focused").count()) == (starter, 0)


def test_chapter_1_shows_only_what_it_teaches(pupil):
    page = pupil.go("karel_ch01").page
    pupil.run(program("move()"))
    assert page.locator("#keys .key:not(.edit)").count() == 5
    assert page.locator(".debug-stack").is_hidden()
    pupil.press("More…")
    assert page.locator("#keys .sensor").count() > 15
    assert page.locator(".debug-stack").is_visible()


def test_on_an_upright_tablet_the_keys_that_a_chapter_needs_are_in_sight(pupil):
    pupil.page.set_viewport_size(dict(zip(("width", "height"), SIZES["upright"], strict=True)))
    in_sight = """(keys) => Object.fromEntries(keys.map((key) => {
        const {x, y, width, height} = key.getBoundingClientRect();
        return [key.textContent, document.elementFromPoint(x + width / 2, y + height / 2) === key];
    }))"""
    for chapter in chapters()[::4]:
        keys = (
            pupil.go(chapter.stem)
            .page.locator("#keys :is(.command, .sensor)")
            .evaluate_all(in_sight)
        )
        assert [
            key for key, seen in keys.items() if f" {key}" in answer(chapter.number) and not seen
        ] == []


def test_praise_and_cards_do_not_outlive_an_edit(pupil):
    pupil.go("karel_ch01").run(program(CHAPTER_1))
    pupil.press("Cards")
    pupil.page.evaluate("karel.workspace.replace('pass')")
    assert pupil.page.inner_text("#outcome") == ""
    assert pupil.page.locator("#cards").is_hidden()


def test_the_next_chapter_opens_at_its_top_and_takes_no_second_click(pupil):
    page = pupil.go("karel_ch01").page
    pupil.run(program(CHAPTER_1))
    page.evaluate("document.querySelector('#lesson').scrollTop = 300")
    page.locator(".onward a").dblclick(delay=150)
    page.get_by_role("heading", name="Special delivery").wait_for()
    assert page.evaluate("karel.work.program(karel.workspace.chapter)") is None
    assert page.evaluate("document.querySelector('#lesson').scrollTop") == 0


@pytest.mark.parametrize("line", [2, 5, 6])
def test_a_breakpoint_on_a_line_that_does_not_run_stops_at_the_next(pupil, line):
    text = (
        "from karel import *\ndef main():\n    if 0:\n        pass\n    else:\n\n        move()\n"
    )
    pupil.go("karel_ch01").paste(text + "run(main, 1)")
    pupil.page.evaluate(f"karel.workspace.editor.toggleBreakpoint({line})")
    pupil.page.click("#run")
    pupil.page.get_by_text(
        f"Paused at a breakpoint, before line {3 if line == 2 else 7}"
    ).wait_for()


def test_karel_is_seen_to_go_round_and_stop_marks_the_place(pupil):
    pupil.go("karel_ch01").paste(program("while True:\n    turn_left()"))
    pupil.page.click("#run")
    pupil.until("karel.workspace.move?.isPlaying && karel.workspace.move.position > 5")
    pupil.page.click("#stop")
    assert "You stopped it at line" in pupil.page.inner_text("#outcome")
    assert pupil.lit_line() in ("while True:", "turn_left()")


@pytest.mark.parametrize("size", [(1024, 768), (1920, 1080)])
def test_the_projector_view_is_large_and_keeps_a_line_whole(pupil, size):
    page = pupil.go("karel_ch01").page
    page.set_viewport_size({"width": size[0], "height": size[1]})
    pupil.press("Menu")
    pupil.press("Projector view, on or off")
    pupil.run(program("while front_is_clear():\n    move()"))
    loop, move = (page.locator(".cm-line", has_text=t).bounding_box() for t in ("while", "move"))
    assert loop["height"] == pytest.approx(move["height"], abs=2)
    assert move["height"] > size[1] / 22
    assert page.locator('[data-name="canvas"]').bounding_box()["height"] > size[1] / 3


def test_the_strip_shows_a_hand_and_the_failed_runs(pupil):
    page = pupil.go("karel_ch01").page
    assert page.locator("#strip").is_hidden()
    for count in range(3):
        pupil.run(program("turn_left()\n" * (count + 1)))
    pupil.press("Raise my hand")
    assert page.inner_text("#strip").split("\n") == [
        "Help, please",
        "1 First steps",
        "3 failed runs",
    ]
    assert_accessible(page)
    pupil.press("Raise my hand")
    pupil.run(program(CHAPTER_1))
    assert page.locator("#strip").is_hidden()
