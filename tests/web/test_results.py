"""The browser gives the laptop's result.

The laptop's own tests of mistakes run again here, with a `play` that asks the browser too.
"""

import inspect
import json
from pathlib import Path

import pytest

from karel_sim import run_program
from karel_sim.formats import PuzzleFile, open_puzzle
from karel_tools.course import chapters
from tests.course import test_chapters
from tests.engine import test_adafruit, test_verdict
from tests.making import save
from tests.sim import (
    test_challenge,
    test_limits,
    test_one_verdict,
    test_other_courses,
    test_styles,
    test_teaching,
)
from tests.web.pupil import IS_SNAPSHOT_KEPT, NO_HURRY

pytestmark = pytest.mark.xdist_group("app")

LAPTOPS_TESTS = (
    test_adafruit,
    test_challenge,
    test_chapters,
    test_limits,
    test_one_verdict,
    test_other_courses,
    test_styles,
    test_teaching,
    test_verdict,
)
NOT_IN_THE_APP = (
    # There is no second file beside the program.
    "test_a_pupils_own_function_is_not_another_courses",
    "test_the_file_and_its_modules_run_afresh_in_each_world_even_after_a_failure",
    "test_an_error_in_an_own_module_names_that_file",
    "test_a_file_that_the_program_imports_is_part_of_it",
    # A puzzle is always open.
    "test_the_empty_world_is_announced_and_blamed",
    "test_a_world_with_no_bag_says_so",
    "test_a_program_is_not_blamed_for_the_empty_world",
    "test_the_only_world_beside_a_program_is_its_own",
    # The editor holds text, not bytes, and there is no virtual board.
    "test_a_program_runs_however_it_was_saved",
    "test_a_program_may_use_the_boards_own_modules",
    # It prints the time.
    "test_sleeping_takes_no_time_and_still_moves_the_clock",
    # Its 20,000 elifs overflow the browser's own stack, which the app reports as a crash.
    "test_a_program_too_deep_to_read_is_not_told_about_brackets",
)
# A worker takes a second to replace, and these programs leave no mark that matters to the next.
RUN = """async (request) => {
    const worker = await karel.python.start();
    const {result} = await worker.ask("run", request);
    const marks = /(?<!world\\.)karel\\.\\w+ *=|sys\\.|builtins|bytearray|10 *\\*\\*/;
    worker.isSpent &&= marks.test(request.text);
    return result;
}"""
hall, missing = test_one_verdict.hall, test_challenge.missing

for module in LAPTOPS_TESTS:
    for name, test in vars(module).items():
        is_a_test = name.startswith("test_") and name not in NOT_IN_THE_APP
        if is_a_test and {"play", "missing"}.intersection(inspect.signature(test).parameters):
            assert name not in globals(), name
            globals()[name] = test


@pytest.fixture(scope="module")
def tab(tab):
    """On a return visit, as most runs are, Python starts from a snapshot."""
    tab.until(IS_SNAPSHOT_KEPT)
    return tab.visit()


def in_browser(tab, text, puzzle, limits):
    request = {"text": text, "puzzle": puzzle, "limits": {"timeout": NO_HURRY} | limits}
    return tab.page.evaluate(RUN, request)


def lines_of(result):
    return [(world["status"], (world["error"] or {}).get("line")) for world in result["worlds"]]


def until_a_limit(result):
    """The app plays no world after one that reached a limit."""
    whole, statuses = result.to_json(), [world.status for world in result.worlds]
    count = [*statuses, "limit"].index("limit") + 1
    output = "".join(world.output for world in result.worlds[:count])
    return whole | {"worlds": whole["worlds"][:count], "output": output}


@pytest.fixture
def play(play, tab):
    def on_both(source, puzzle=None, name="code.py", **limits):
        result = play(source, puzzle, name, **limits)
        # The app always has a puzzle open, as `karel run --puzzle` does.
        file = result.puzzle_file or open_puzzle("karel_ch01")
        stem = Path(file.source).stem or "made"
        laptop = until_a_limit(play(source, PuzzleFile(file.data, file.source), **limits))
        is_timed = "timeout" in limits
        limits |= {"timeout": 1} if is_timed else {}
        browser = in_browser(tab, source, {"stem": stem, "data": json.dumps(file.data)}, limits)
        # How far these get depends on the machine, or on the version of Python.
        if is_timed or "RecursionError" in json.dumps(laptop):
            assert lines_of(browser) == lines_of(laptop)
        else:
            assert browser == laptop
        return result

    return on_both


@pytest.mark.parametrize("chapter", chapters(), ids=lambda chapter: chapter.number)
def test_every_model_answer(tab, chapter, tmp_path):
    text = chapter.solution.read_text(encoding="utf-8")
    find = "(stem) => karel.site.chapters.find((chapter) => chapter.stem === stem)"
    laptop = run_program(save(tmp_path / "code.py", text), apart=False)
    assert laptop.passed
    assert in_browser(tab, text, tab.page.evaluate(find, chapter.stem), {}) == laptop.to_json()
