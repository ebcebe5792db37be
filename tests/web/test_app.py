"""A pupil writes, runs, steps and mends, in Chromium."""

import pytest

from karel_tools.course import chapter_of, chapters
from tests.accessibility import assert_accessible
from tests.making import CHAPTER_1, program
from tests.web.pupil import NO_HURRY, SIZES, Pupil, answer

pytestmark = pytest.mark.xdist_group("app")


def test_type_run_fail_step_back_and_mend(pupil):
    page = pupil.page
    page.click("#continue")
    page.wait_for_selector("#workspace")
    page.focus(".cm-content")
    page.keyboard.type("move()\npick_beeper()\nmove()\nmove()")
    assert "    move()\n    pick_beeper()\n    move()\n    move()\n" in pupil.program
    assert "pass\n" not in pupil.program

    page.keyboard.press("Control+Enter")
    told = pupil.outcome()
    line = pupil.program.split("\n").index("    pick_beeper()") + 3
    assert f"Line {line}" in told
    assert page.locator(".cm-line.failed .cm-lintRange-error").first.is_visible()
    pupil.press("Previous")
    pupil.press("Previous")
    assert "(1, 0), facing east" in page.inner_text("#pictures")
    assert "Bag: 1 beeper" in page.inner_text("#pictures")
    pupil.press("Previous")
    assert pupil.lit_line() == "pick_beeper()"
    assert page.inner_text("#outcome") == told

    assert "Solved!" in pupil.run(program(CHAPTER_1))
    page.get_by_role("link", name="Next chapter").last.click()
    page.get_by_role("heading", name="Special delivery").wait_for()
    pupil.go("")
    assert page.locator(".stop.solved").count() == 1
    assert f"1 of {len(chapters())} solved" in page.inner_text("#tally")


def test_a_star_needs_the_challenge_and_is_never_taken_back(pupil):
    stairs = chapter_of("3")
    pupil.go(stairs.stem)
    result = pupil.run(answer("3"))
    assert "Solved!" in result
    assert pupil.page.locator("#challenge .won").count() == 1
    step = "turn_left(); move(); turn_left(); turn_left(); turn_left(); move()\n"
    steps = stairs.load().starts[0].layout.width - 1
    assert "Now do it with a function" in pupil.run(program(step * steps, stairs.stem))
    assert pupil.go("").page.locator(".stop .prize.won").count() == 1


def test_a_breakpoint_pauses_with_the_calls_and_variables_and_the_cards(pupil):
    page = pupil.go("karel_ch01").page
    pupil.paste(program("for turn in range(2):\n    if front_is_clear():\n        move()"))
    page.locator(".cm-lineNumbers .cm-gutterElement", has_text="5").last.click()
    page.click("#run")
    pupil.until("karel.workspace.last && karel.workspace.move?.position > 1")
    pupil.until("!karel.workspace.move.isPlaying")
    assert pupil.lit_line() == "move()"
    assert "turn = 0" in page.inner_text("#inspector")
    assert "front_is_clear() answered True" in page.inner_text("#inspector")
    pupil.press("Cards")
    assert "Move forward" in page.inner_text("#cards .current")


def test_each_world_has_its_own_goal_and_verdict(pupil):
    chapter = chapter_of("8")
    page = pupil.go(chapter.stem).page
    assert page.locator("#worlds .chip").count() == len(chapter.load().starts)
    first = page.evaluate("document.querySelector('#goal canvas').toDataURL()")
    pupil.press("World 2")
    assert page.evaluate("document.querySelector('#goal canvas').toDataURL()") != first
    pupil.run(answer("8"))
    assert page.locator("#worlds .chip.good").count() == len(chapter.load().starts)


def test_a_large_maze_can_have_the_whole_panel(pupil):
    tile = "karel.workspace.panel.debugger.stage.view.grid.size"
    pupil.go(chapter_of("30").stem).press("Show only the world, larger")
    pupil.until(f"{tile} >= 15")
    assert pupil.go("karel_ch01").page.locator("#goal").is_visible()


def test_hints_come_one_at_a_time(pupil):
    page = pupil.go("karel_ch02_delivery").page
    page.click("#hints-tab")
    assert page.locator("#hints li").count() == 0
    page.click("#hints > button")
    assert page.locator("#hints li").all_inner_texts() == [chapter_of("2").load().hints[0]["en"]]


def test_completion_offers_only_the_chapters_names(pupil):
    page = pupil.go("karel_ch01").page
    page.focus(".cm-content")
    page.keyboard.type("tur")
    page.wait_for_selector(".cm-tooltip-autocomplete")
    assert page.locator(".cm-completionLabel").all_inner_texts() == ["turn_left()"]
    page.click(".cm-completionLabel")
    assert "    turn_left()\n" in pupil.program


def test_the_command_keys_alone_write_a_program(pupil):
    page = pupil.go("karel_ch01").page
    pupil.press("More…")
    for key in ("while", "front_is_blocked()", "turn_left()", "New line", "Indent less", "if"):
        page.locator("#keys").get_by_role("button", name=key, exact=True).click()
    for key in ("move()", "else", "put_beeper()"):
        page.locator("#keys").get_by_role("button", name=key, exact=True).click()
    wanted = """
    while front_is_blocked():
        turn_left()
    if beepers_present():
        move()
    else:
        put_beeper()
"""
    assert wanted in pupil.program
    for key in ("move()", "Delete this line", "Delete this line"):
        page.locator("#keys").get_by_role("button", name=key, exact=True).click()
    assert wanted.replace("put_beeper()", "pass") + "\n" in pupil.program


def test_taps_write_run_and_step_back_on_a_tablet(browser, address):
    width, height = SIZES["upright"]
    tablet = {"viewport": {"width": width, "height": height}, "has_touch": True, "is_mobile": True}
    with browser.new_context(locale="en-US", **tablet) as context:
        pupil = Pupil(context.new_page(), address).visit()
        page = pupil.page
        page.tap("#continue")
        side = ("move()", "turn_left()", "move()")
        for key in ("move()", "pick_beeper()", *side, *side, "move()", "put_beeper()"):
            page.locator("#keys").get_by_role("button", name=key, exact=True).tap()
        page.tap("#run")
        assert "Solved!" in pupil.outcome()
        page.tap('[data-name="previous"]')
        assert pupil.lit_line() == page.inner_text("#nearby .lit code").strip() == "put_beeper()"
        assert not pupil.faults


def test_earlier_functions_come_along_and_are_at_hand(pupil):
    own = "def spin():\n    twice()\n    twice()\ndef twice():\n    move()\n    move()\n"
    right = "def turn_right():\n    for i in range(3):\n        turn_left()\n"
    text = program(CHAPTER_1).replace("def main", f"{own}{right}def main")
    assert "Solved!" in pupil.go("karel_ch01").run(text)
    page = pupil.go(chapter_of("6").stem).page
    pupil.until("karel.workspace.editor.text.includes('def turn_right')")
    page.click("#commands-tab")
    pupil.press("spin()")
    assert "def spin():" in pupil.program
    assert pupil.program.count("def twice():") == 1


def test_a_slip_is_marked_before_any_run_but_not_on_the_line_being_typed(pupil):
    page = pupil.go("karel_ch01").page
    pupil.until("karel.python.state === 'ready'")
    pupil.paste(program("if front_is_clear()\n    move()\nmove()\nmove()"))
    assert "colon" in page.inner_text(".explanation")
    page.locator(".cm-line", has_text="front_is_clear").click()
    page.keyboard.type(" ")
    page.evaluate("karel.workspace.checkSyntax()")
    assert page.locator(".explanation").count() == 0


def test_a_space_that_python_refuses_can_be_seen(pupil):
    pupil.go("karel_ch01").paste("def main():\n\u3000\u3000move()")
    assert pupil.page.locator(".odd-space").count() == 2


def test_a_program_that_cannot_start_leaves_the_world_in_view(pupil):
    assert "never closed" in pupil.go("karel_ch01").run(program("move("))
    assert pupil.page.locator('[data-name="canvas"]').is_visible()


def test_a_program_for_another_puzzle_is_told_so(pupil):
    told = pupil.go("karel_ch01").run(program(CHAPTER_1, "karel_ch02_delivery"))
    assert "asks for another puzzle, Special delivery" in told


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ("while True:\n    turn_left()", "Stopped at a limit"),
        ("while True:\n    print('again' * 99)", "print"),
        ("input('name?')", "input()"),
        ("hoard = [bytearray(10**8) for i in range(99)]", "memory"),
        ("import os; os.abort()", "Python broke down"),
        ("import karel; karel.move = karel.turn_left", "Not solved yet"),
    ],
)
def test_after_any_program_the_next_run_works(pupil, body, words):
    pupil.go("karel_ch01")
    assert words in pupil.run(program(body))
    assert "Solved!" in pupil.run(program(CHAPTER_1))


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ("try: main()\nexcept RecursionError: main()", "stopped"),
        ("sum(range(10**12))", "one line took far too long"),
    ],
)
def test_after_running_out_of_time_the_next_run_works(pupil, body, words):
    assert words in pupil.go("karel_ch01").allow(1).run(program(body)).lower()
    assert "Solved!" in pupil.allow(NO_HURRY).run(program(CHAPTER_1))


def test_an_endless_loop_is_waited_for_in_one_world_only(pupil):
    stem = chapter_of("8").stem
    assert "Line 3" in pupil.go(stem).run(program("while True:\n    print('again' * 99)", stem))
    assert pupil.page.locator("#worlds .chip.bad").count() == 1
    pupil.press("World 3")
    assert "did not end in world 1" in pupil.page.inner_text("#outcome")
    assert pupil.page.locator('[data-name="canvas"]').is_visible()


def test_stop_ends_one_long_call_into_c(pupil):
    page = pupil.go("karel_ch01").page
    pupil.paste(program("sum(range(10**12))"))
    pupil.until("karel.python.state === 'ready'")
    page.click("#run")
    page.click("#stop")
    assert "You stopped the program" in pupil.outcome()
    assert "Solved!" in pupil.run(program(CHAPTER_1))


def test_a_program_has_no_way_to_the_page_or_its_storage(pupil):
    body = """
        import js
        from pyodide.ffi import to_js
        print([name for name in ("fetch", "indexedDB", "caches") if hasattr(js, name)])
        try:
            to_js([]).constructor.constructor("return 1")
        except Exception as error:
            print(str(error)[:9])
    """
    pupil.go("karel_ch01").run(program(body))
    assert pupil.page.inner_text('[data-name="output"]').split() == ["[]", "EvalError"]


def test_the_keyboard_leaves_the_editor_and_steps(pupil):
    page = pupil.go("karel_ch01").page
    pupil.run(program("move()\npick_beeper()"))
    page.focus(".cm-content")
    page.keyboard.press("Escape")
    page.keyboard.press("Tab")
    assert page.evaluate("document.activeElement.textContent") == "move()"
    page.keyboard.press("ArrowRight")
    assert page.evaluate("document.activeElement.textContent") == "turn_left()"
    page.focus('[data-name="previous"]')
    page.keyboard.press("ArrowLeft")
    assert "Next: Pick up a beeper" in page.text_content('[data-name="announcement"]')


def test_the_verdict_follows_the_language_without_another_run(pupil):
    page = pupil.go("karel_ch01").page
    pupil.run(program(CHAPTER_1))
    try:
        page.select_option("#language", "es")
        assert "¡Resuelto!" in page.inner_text("#outcome")
        assert page.inner_text("#task") == chapter_of("1").load().task["es"]
    finally:
        page.select_option("#language", "en")


@pytest.mark.parametrize("size", SIZES)
def test_it_fits_the_screen(pupil, size):
    page, (width, height) = pupil.page, SIZES[size]
    page.set_viewport_size({"width": width, "height": height})
    assert page.evaluate("document.documentElement.scrollWidth") <= width
    pupil.go(chapter_of("6").stem).run(program("move()\n" * 20, chapter_of("6").stem))
    assert page.evaluate("document.documentElement.scrollWidth") <= width
    parts = ["#outcome", '[data-name="canvas"]', "#goal canvas", '[data-name="previous"]']
    for part in parts + ["#run", "#task", "#keys"] * (size != "phone"):
        box = page.locator(part).bounding_box()
        assert 0 <= box["y"] < height - 20, part
        assert size == "phone" or box["y"] + box["height"] <= height, part
    pupil.until("karel.workspace.panel.goalView.grid.size >= 16")


def test_on_a_phone_a_chapter_opens_at_its_task(pupil):
    pupil.page.set_viewport_size({"width": 360, "height": 640})
    pupil.go(chapter_of("6").stem)
    pupil.page.evaluate("new Promise((done) => requestAnimationFrame(() => setTimeout(done)))")
    assert pupil.page.evaluate("scrollY") == 0


def test_axe_finds_no_serious_fault(pupil):
    page = pupil.page
    assert_accessible(page)
    pupil.go(chapter_of("6").stem)
    assert_accessible(page)
    pupil.run(program("print(1)\n" + "move()\n" * 20, chapter_of("6").stem))
    page.click("#commands-tab")
    assert_accessible(page)
    for name in ("Earlier versions", "Share", "Send to board", "In words", "Menu"):
        pupil.press(name)
        assert_accessible(page)
        page.keyboard.press("Escape")
    pupil.run(answer("6"))
    pupil.press("Cards")
    page.set_viewport_size({"width": 360, "height": 640})
    assert_accessible(page)
