"""Drives the debugger's page in Chromium."""

import json
import random
from html import escape

import pytest

from karel.messages import Message, languages
from karel_sim import run_program
from karel_sim.explain import debugger_data, preview_data, step_recorder
from karel_sim.judge import Replay
from karel_tools.pages import render
from karel_tools.pages.debugger import debugger_page
from karel_tools.web import (
    DEBUGGER_TOPICS,
    catalogue_json,
    theme_json,
    world_json,
)
from tests.accessibility import assert_accessible
from tests.making import CHAPTER_1, SOLUTIONS, program, puzzle, save, scene

SHOWN = """() => {
  const {at, direction, bag, beepers, paint, trail} = karel.stage.state.world;
  const marked = [...trail].sort((a, b) => a - b);
  return [karel.stage.state.actions, {at, direction, bag, beepers, paint, trail: marked}];
}"""
CALLS = """from karel import *
def twice(number):
    return number * 2
def main():
    steps = [1]
    if front_is_clear():
        steps.append(twice(4))
    else:
        turn_left()
    print("so far", steps)
    move()
    pick_beeper()
    pick_beeper()
run(main, "karel_ch01")
"""


@pytest.fixture
def debug(page, invoke, tmp_path):
    def open_page(source, *options, anchor=""):
        file = save(tmp_path / "code.py", source) if isinstance(source, str) else source
        assert invoke("debug", file, "-o", "page.html", *options).returncode in (0, 1)
        page.route("http*://**", lambda route: pytest.fail(route.request.url))
        page.goto((tmp_path / "page.html").as_uri() + anchor)
        page.wait_for_function("window.karel")
        return page

    return open_page


@pytest.fixture
def show(page, tmp_path):
    """Runs a program in this process, and opens its page at the end."""

    def open_page(source, **options):
        file = save(tmp_path / "code.py", source)
        result = run_program(file, steps=True, apart=False, for_board=False, **options)
        page.goto(save(tmp_path / "page.html", debugger_page(result, at_failure=True)).as_uri())
        page.wait_for_function("window.karel")
        return page

    return open_page


def engine_states(result):
    def state(world):
        drawn = json.loads(json.dumps(world_json(world)))
        kept = {key: drawn[key] for key in ("at", "direction", "bag", "beepers", "paint")}
        return kept | {"trail": sorted(world.trail)}

    replay = Replay(result.puzzle, 0)
    return [
        state(replay.world),
        *(state(replay.world) for _ in replay.steps(result.worlds[0].trace)),
    ]


def current(page):
    return page.inner_text("#listing [aria-current] .wording")


@pytest.mark.parametrize("name", ["karel_ch28_mirror", "karel_ch29_backtrack"])
def test_stepping_both_ways_gives_the_engines_own_states(debug, name):
    page = debug(SOLUTIONS / f"{name}.py")
    states = engine_states(run_program(SOLUTIONS / f"{name}.py"))
    walk = f"""(id) => {{
      const seen = [({SHOWN})()], button = document.getElementById(id);
      while (button.ariaDisabled !== "true") {{ button.click(); seen.push(({SHOWN})()); }}
      return seen;
    }}"""
    forward, back = page.evaluate(walk, "next"), page.evaluate(walk, "previous")
    assert forward == back[::-1]
    assert all(world == states[actions] for actions, world in forward)
    assert {actions for actions, _ in forward} == set(range(len(states)))


def test_into_over_and_out_by_keyboard(debug):
    page = debug(CALLS)
    for key in ["ArrowRight"] * 6:
        page.keyboard.press(key)
    assert "at the end of steps" in current(page)
    assert page.inner_text("#answers").split("\n") == [
        "front_is_clear() answered True.",
        "The condition on card 0007 was true.",
    ]
    page.keyboard.press("i")
    stack = page.inner_text("#stack")
    assert (
        stack.index("twice()")
        < stack.index("number = 4")
        < stack.index("main()")
        < stack.index("steps = [1]")
    )
    page.keyboard.press("u")
    assert page.inner_text("#answers") == "twice() returned 8."
    assert "steps = [1, 8]" in page.inner_text("#stack")
    for key in ("ArrowLeft", "ArrowLeft", "o", "o"):
        page.keyboard.press(key)
    assert (current(page), page.inner_text("#output").strip()) == (
        "Move forward one corner",
        "so far [1, 8]",
    )
    spoken = page.text_content("#announcement")
    assert "Karel is at (0, 0), facing east." in spoken and "Next: Move forward" in spoken


def test_breakpoints_stop_play_and_the_slider_goes_anywhere(debug):
    page = debug(CALLS)
    page.click("#listing button:text('0012')")
    page.click("#to-breakpoint")
    assert current(page) == "Move forward one corner"
    page.fill("#slider", "0")
    assert page.inner_text("#position").startswith("Step 1 of")
    page.select_option("#speed", "500")
    page.click("#play")
    page.wait_for_selector("#play:text('Play')")
    assert current(page) == "Move forward one corner"


def test_the_error_the_marks_and_the_source(debug):
    page = debug(CALLS, anchor="#failure")
    assert "Line 13: Karel found no beeper" in page.inner_text("#verdict")
    assert page.locator("#listing .pill").all_inner_texts() == [
        "always true",
        "never ran",
        "never ran",
    ]
    page.click("#show-source")
    assert page.inner_text("#listing .failed").split() == ["13", "pick_beeper()"]


def test_a_corner_leads_to_the_steps_that_changed_it(debug):
    page = debug(program(CHAPTER_1))
    x, y = page.evaluate("karel.stage.view.centerOf(1)")
    page.click("#canvas", position={"x": x, "y": y})
    assert (current(page), page.locator("#corner button").count()) == ("Pick up a beeper", 1)
    plain = page.evaluate("document.getElementById('canvas').toDataURL()")
    page.check("#goal")
    assert page.evaluate("document.getElementById('canvas').toDataURL()") != plain
    assert sorted(page.evaluate("karel.stage.state.wrong")) == [1, 20]


def test_it_opens_on_the_first_world_that_fails_in_any_language(debug, tmp_path):
    save(tmp_path / "p.json", puzzle(">.", ".>", more_worlds=[puzzle(">..", "..>"), puzzle(">")]))
    page = debug(program("move()", "p"), anchor="#failure")
    assert page.input_value("#world") == "1"
    for lang in languages():
        page.select_option("#language", lang)
        assert page.inner_text("#verdict b") == Message("ending.unsolved").text(lang)
        assert page.inner_text("#play") == Message("debug.play").text(lang)


def test_a_cut_run_claims_nothing_that_it_did_not_see(show, monkeypatch):
    monkeypatch.setattr(step_recorder, "MOST_STEPS", 20)
    body = "for i in range(40): turn_left()\nmove()\npick_beeper()\nturns = 0\nspin()"
    spin = "def spin():\n    laps = 0\n    while True:\n        laps += 1\n        turn_left()\n"
    page = show(spin + program(body), max_actions=100)
    assert "Only the first 20 steps" in page.inner_text("#verdict")
    assert "never ran" not in page.inner_text("#listing")
    assert "never ended" in page.inner_text("#stack")
    page.evaluate("karel.stage.choose(1)")
    assert page.inner_text("#corner") == "(1, 0) changed after the last step that was kept."
    page.evaluate("karel.stage.choose(2)")
    assert page.inner_text("#corner") == "No step changed (2, 0)."
    assert_accessible(page)


def test_one_list_reads_the_same_in_every_call_however_deep(show):
    dive = (
        "def dive(path):\n    path.append(len(path))\n    if len(path) < 30:\n        dive(path)\n"
    )
    page = show(dive + program("trail = []\ndive(trail)"))
    page.keyboard.press("ArrowLeft")
    values = [text.split(" = ")[1] for text in page.locator("#stack li li").all_inner_texts()]
    assert values == ["[0, 1, 2, 3, 4, 5, 6, 7, 8, …, 27, 28, 29] (30 items)"] * 31


@pytest.mark.parametrize("key", ["o", "u"])
def test_leaving_a_call_never_lands_in_the_next_one_on_its_line(show, key):
    two = "def one():\n    return 1\ndef two():\n    return 2\n"
    page = show(two + program("three = one() + two()\nmove()"))
    page.click("#listing button:text('0002')")
    for each in ("Home", "c", key):
        page.keyboard.press(each)
    assert current(page) == "Move forward one corner"


@pytest.mark.parametrize("size", [(1024, 690), (1366, 650), (360, 640)])
def test_the_error_is_in_sight_after_going_to_it(show, page, size):
    page.set_viewport_size(dict(zip(("width", "height"), size, strict=True)))
    show(program("move()\n" * 30, "karel_ch22_turtle")).keyboard.press("Home")
    page.click("#to-error")
    assert (
        page.evaluate("""() => [...document.querySelectorAll("#verdict p")].map((line) => {
      const {left, top, bottom} = line.getBoundingClientRect();
      return [top + 2, bottom - 2].every((y) => document.elementFromPoint(left + 2, y) === line);
    })""")
        == [True] * 3
    )


def test_the_arrows_step_after_a_menu_is_used(show):
    page = show(CALLS)
    page.focus("#speed")
    for key in ("Home", "ArrowDown", "ArrowRight", "ArrowRight", "ArrowLeft"):
        page.keyboard.press(key)
    assert (page.evaluate("karel.page.position"), page.input_value("#speed")) == (1, "20")


def test_cards_and_code_each_name_places_in_their_own_way(show):
    page = show(CALLS)
    assert "Line 13 is card 0014." in page.inner_text("#verdict")
    assert page.inner_text("#listing .failed .its-line") == "line 13"
    assert_accessible(page)
    page.click("#show-source")
    page.fill("#slider", "6")
    assert "The condition on line 6 was true." in page.inner_text("#answers")
    assert "card" not in page.inner_text("#right")
    assert_accessible(page)


def test_a_syntax_error_in_an_imported_file_is_lit(show, tmp_path):
    save(tmp_path / "legs.py", "speed = 1\ndef walk()\n    pass\n")
    page = show("import legs\n" + program("move()"))
    assert page.inner_text("#listing .failed").split() == ["2", "def", "walk()"]


def test_an_imported_files_own_lines_are_a_call_under_its_name(show, tmp_path):
    save(tmp_path / "legs.py", "speed = 1 / 0\n")
    page = show("import legs\n" + program("move()"))
    assert page.locator("#stack b").all_inner_texts() == ["legs.py", "The program"]


def test_the_frame_round_a_wrong_corner_leaves_its_wall_in_sight(show):
    page = show(program("while True: move()", "karel_ch06_hurdles"))
    east_side = """() => {
      const {view, state, canvas} = karel.stage, [x, y] = view.grid.place(state.world.at);
      const pixel = canvas.getContext("2d").getImageData(x + view.grid.size - 1, y + 9, 1, 1);
      return [state.world.at, ...pixel.data];
    }"""
    page.emulate_media(reduced_motion="reduce")
    framed = page.evaluate(east_side)
    assert framed[0] in page.evaluate("karel.stage.state.wrong")
    page.keyboard.press("ArrowLeft")
    assert page.evaluate(east_side) == framed


def test_letters_name_the_corners_as_the_engine_does(show, tmp_path):
    save(tmp_path / "p.json", puzzle("." * 28 + "/" + "." * 26 + ">.", labels="letters"))
    page = show(program("move()\nmove()", "p"))
    assert "AB2" in page.inner_text("#verdict") and "at AB2" in page.inner_text("#karel")
    page.evaluate("karel.stage.choose(28)")
    assert page.inner_text("#corner") == "No step changed A1."


def test_the_challenge_follows_the_verdict(show, tmp_path):
    save(tmp_path / "p.json", puzzle(">.", ".>", challenge={"use": ["function"]}))
    page = show(program("move()", "p"))
    assert page.inner_text("#verdict").split("\n")[-1] == "Now do it with a function."


def test_it_works_inside_another_page_without_the_hidden_worlds(page, tmp_path):
    worlds = puzzle(">.", ".>", more_worlds=[puzzle(">..", "..>", hidden=True)])
    result = run_program(save(tmp_path / "code.py", program("move()")), worlds, steps=True)
    inner = escape(debugger_page(result, at_failure=True, with_hidden=False))
    page.set_content(f'<iframe width="900" height="600" srcdoc="{inner}"></iframe>')
    frame = page.frames[1]
    assert "fails in a hidden world" in frame.wait_for_selector("#verdict .warn").inner_text()
    assert frame.locator("#world option").count() == 1


def test_another_page_can_mount_it_and_load_run_after_run(page, tmp_path):
    script = """import { pageData } from "web/shared/dom.js";
import { Texts } from "web/shared/texts.js";
import { loadTheme } from "web/shared/theme.js";
import { Debugger } from "web/debugger/debugger.js";
const { catalogue, theme, runs } = pageData();
const [lines, sprites] = [[], await loadTheme(theme)];
const view = new Debugger(new Texts(catalogue), { onLine: (at) => lines.push(at?.line ?? 0) });
document.body.append(view.parts.stage, view.parts.controls, view.parts.verdict);
window.app = { view, lines, load: (index) => view.load(runs[index], sprites) };"""
    file = save(tmp_path / "code.py", program("move()\nmove()\nturn_left()"))
    result = run_program(file, steps=True, apart=False)
    data = {"catalogue": catalogue_json(*DEBUGGER_TOPICS), "theme": theme_json()}
    data["runs"] = [preview_data(result.puzzle), debugger_data(result)]
    html = render(
        "pages/document.html", title="App", body="", data=data, script="web/debugger/standalone.js"
    )
    page.set_content(html.replace('import "web/debugger/standalone.js";', script))
    page.wait_for_function("window.app")
    page.evaluate("app.load(0)")
    assert "Karel is at (0, 0)" in page.inner_text("body") and "Not run yet" in page.inner_text(
        "body"
    )
    page.evaluate("app.view.setBreakpoints([5]); app.view.speed = 20; app.load(1)")
    page.evaluate("app.view.play()")
    page.wait_for_function("!app.view.controls.isPlaying")
    assert page.evaluate("app.lines") == [0, 1, 1, 2, 6, 3, 4, 5]
    assert "Karel is at (2, 0)" in page.inner_text("body")


def test_three_of_the_largest_worlds_fit_in_a_page(tmp_path):
    dice = random.Random(1)

    def crowded():
        rows = ["".join(dice.choices("o.", (9, 1), k=256)) for _ in range(256)]
        return scene("/".join(rows), karel={"x": 0, "y": 0, "direction": "east"})

    empty = scene("/".join(["." * 256] * 256))
    worlds = puzzle(crowded(), empty, more_worlds=[puzzle(crowded(), empty) for _ in range(2)])
    file = save(tmp_path / "code.py", program("move()"))
    result = run_program(file, worlds, steps=True, apart=False, for_board=False)
    assert len(debugger_page(result).encode()) < 5_000_000


def test_steps_are_dropped_until_the_page_fits(show, monkeypatch):
    monkeypatch.setattr("karel_tools.pages.debugger._MOST_BYTES", 200_000)
    page = show(
        program(
            "import random; random.seed(1)\nfor i in range(4000): noise = random.getrandbits(290)"
        )
    )
    assert len(page.content().encode()) < 220_000
    assert 0 < page.evaluate("karel.page.steps.end") < 8000
    assert "Only the first" in page.inner_text("#verdict")


def test_students_text_stays_text(debug, tmp_path):
    nasty = "</script><img src=x onerror=alert(1)><!--"
    save(tmp_path / "p.json", puzzle(">", title=nasty))
    page = debug(program(f"word = {nasty!r}\nprint(word)", "p"), anchor="#failure")
    assert (page.inner_text("#title"), page.inner_text("#output").strip()) == (nasty, nasty)
    assert page.locator("img").count() == 0


def test_a_program_that_does_not_compile_still_gets_a_page(debug):
    page = debug("def main()\n    move()\n")
    assert "A colon is missing" in page.inner_text("#verdict")
    assert "def main()" in page.inner_text("#listing .failed")


def test_it_fits_a_phone_and_goes_dark(debug, page):
    page.set_viewport_size({"width": 360, "height": 740})
    page.emulate_media(color_scheme="dark")
    debug(SOLUTIONS / "karel_ch22_turtle.py", "--lang", "es")
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    assert page.evaluate("getComputedStyle(document.body).backgroundColor") == "rgb(17, 21, 31)"


def test_looking_at_a_variable_runs_none_of_the_students_code(invoke, tmp_path):
    sly = "class Sly:\n    def __repr__(self):\n        move()\nsly = [Sly()]\n"
    assert invoke("debug", save(tmp_path / "code.py", program(sly + CHAPTER_1))).returncode == 0
    assert (tmp_path / "code.debug.html").exists()


def test_on_a_phone_the_coming_card_is_under_the_buttons_and_keys_outlive_a_menu(debug):
    page = debug(CALLS)
    page.set_viewport_size({"width": 360, "height": 640})
    assert "Karel" in page.locator("#coming:visible").inner_text()
    page.focus("#speed")
    page.keyboard.press("i")
    assert page.evaluate("karel.page.position") == 1
