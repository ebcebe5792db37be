"""`karel lesson` and its pages, and worlds and runs in words."""

import re
from collections import deque

import pytest

from karel.engine.vocabulary import COMMANDS, SENSORS
from karel.loader import load_puzzle
from karel.messages import languages, set_language
from karel_sim import run_program
from karel_sim.tutor import describe, narrate
from karel_tools.course import chapter_of, chapters
from karel_tools.course.lessons import lesson_html
from karel_tools.terminal.lesson_text import lesson_lines
from tests.accessibility import assert_accessible
from tests.making import program, puzzle, save, scene


def pages_printed(page, paper):
    return len(re.findall(rb"/Type\s*/Page\b", page.pdf(format=paper)))


def open_page(page, path):
    page.goto(path.as_uri())
    page.wait_for_selector("body.drawn, .sheet")


def test_a_lesson_reads_as_plain_text_and_ends_in_the_task(invoke):
    said = invoke("lesson", "5a").stdout
    assert said.startswith("Chapter 5a: Pile up\n\nThe idea\n")
    assert "\n        for i in range(3):\n            put_beeper()\n" in said
    assert "Challenge: Use a for loop. Write at most 8 lines." in said
    assert "Each square of the grid is called a corner" in " ".join(
        invoke("lesson", 1).stdout.split()
    )


@pytest.mark.parametrize("lang", languages())
def test_no_markup_is_left_showing_and_no_line_is_too_long(lang):
    from rich.cells import cell_len

    for chapter in chapters():
        for line, _ in lesson_lines(chapter.load().lesson[lang], 60):
            assert cell_len(line) <= 60, chapter.number
            assert not re.search(r"\*\*|```|^#", line), chapter.number


def test_code_in_a_sentence_is_set_off_and_stays_on_one_line():
    lines = lesson_lines("Say `not`, `move()` or `return try_move()` at `(0, 0)`.", 26)
    assert [line for line, _ in lines] == [
        "Say `not`, move() or",
        "`return try_move()` at",
        "(0, 0).",
        "",
    ]


def test_an_authors_text_stays_text(invoke, tmp_path, page):
    evil = "<img src=x onerror=alert(1)></script> [a](javascript:b) ![c](d) \x1b[2J"
    assert re.findall(r"<(\w+)", lesson_html(evil)) == ["p"]
    secret = {"input": scene(">..."), "goal": scene("...>"), "hidden": True}
    texts = dict.fromkeys(["title", "task", "lesson", "starter"], evil)
    save(tmp_path / "a.json", puzzle(">.", ".>", hints=[evil], more_worlds=[secret], **texts))
    assert "\x1b" not in invoke("lesson", "a.json").stdout
    assert invoke("lesson", "a.json", "-o", "a.html").returncode == 0
    open_page(page, tmp_path / "a.html")
    assert page.inner_text("main").count("<img src=x") == 5
    assert (page.locator("img, a").count(), page.locator("canvas").count()) == (0, 2)


def test_a_worksheet_keeps_a_file_in_its_way(invoke, tmp_path):
    save(tmp_path / "a.html", "mine")
    assert "a.html.bak" in invoke("lesson", "1", "-o", "a.html").stdout
    assert (tmp_path / "a.html.bak").read_text() == "mine"
    assert invoke("lesson", "1", "-o", "code.py").returncode == 2


@pytest.mark.parametrize("lang", languages())
def test_a_worksheet_is_two_sides_and_the_commands_are_one(invoke, tmp_path, page, lang):
    for name, sides in (("26,29a,33", 6), ("commands", 1)):
        invoke("lesson", name, "-o", f"{name}.html", "--lang", lang)
        open_page(page, tmp_path / f"{name}.html")
        assert [pages_printed(page, paper) for paper in ("A4", "Letter")] == [sides, sides]
    assert all(f"{name}(" in page.inner_text("main") for name in COMMANDS + SENSORS)


@pytest.mark.parametrize("name", ["11a", "commands"])
def test_the_pages_are_accessible(invoke, tmp_path, page, name):
    invoke("lesson", name, "-o", "a.html")
    open_page(page, tmp_path / "a.html")
    assert_accessible(page)


def test_list_shows_every_chapter_and_any_world_of_one(invoke):
    listed = invoke("list").stdout
    assert all(chapter.stem in listed for chapter in chapters())
    assert "Hint 2" in invoke("list", "hurdles").stdout
    first, second = (invoke("list", "8", "--world", number).stdout for number in (1, 2))
    assert "world 2 of 4" in second
    assert ("6   7" in first, "6   7" in second) == (True, False)
    for number in (0, 5):
        assert "from 1 to 4" in invoke("list", "8", "--world", number).stderr
    assert "Name a chapter" in invoke("list", "--describe").stderr


def test_a_description_has_all_that_the_picture_has():
    start = scene("o#F/>.S", bag=2, walls={"0, 0": ["east"]}, colors={"1, 0": "red"})
    goal = {"karel": {"y": 1, "bag": 1}, "beeper_counts": {"1, 0": 2}, "colors": {"0, 0": "blue"}}
    rules = {"max_actions": 9, "forbid": ["mark"]}
    assert describe(load_puzzle(puzzle(start, goal, rules=rules)))[2:] == [
        "Karel starts at (0, 0), facing east.",
        "Its bag holds 2 beepers.",
        "These corners are open, row by row from the north. All others are blocked.",
        "Row 1 is open at 0, 2.",
        "Row 0 is open at 0 to 1.",
        "There is a wall on the east side of (0, 0).",
        "The flag is at (2, 1).",
        "A shark blocks (2, 0).",
        "(0, 1) has 1 beeper.",
        "Painted red: (1, 0).",
        "The goal:",
        "End in row 1.",
        "End with 1 beeper in the bag.",
        "Leave 2 beepers at (1, 0).",
        "These must be blue: (0, 0).",
        "Leave no paint anywhere else.",
        "Karel may take at most 9 actions.",
        "These may not be used: mark().",
    ]


def test_a_maze_can_be_solved_from_its_description_alone(invoke, play):
    words = invoke("list", "23", "--describe").stdout
    corners = {
        (x, int(y))
        for y, row in re.findall(r"Row (\d+) is open at (.*)\.", words)
        for first, last in re.findall(r"(\d+)(?: to (\d+))?", row)
        for x in range(int(first), int(last or first) + 1)
    }
    start, flag = (
        tuple(map(int, re.search(rf"{lead} at \((\d+), (\d+)\)", words).groups()))
        for lead in ("starts", "flag is")
    )
    ways = {"east": (1, 0), "north": (0, 1), "west": (-1, 0), "south": (0, -1)}
    queue = deque([(start, "")])
    while queue[0][0] != flag:
        (x, y), route = queue.popleft()
        for way, (east, north) in ways.items():
            if (step := (x + east, y + north)) in corners:
                corners.remove(step)
                queue.append((step, f"{route}while not_facing_{way}(): turn_left()\nmove()\n"))
    assert play(program(queue[0][1], "karel_ch23_island")).solved


@pytest.mark.parametrize("lang", languages())
def test_every_chapter_can_be_told_in_words(lang):
    set_language(lang)
    for chapter in chapters():
        assert all("{" not in line for line in describe(chapter.load()))
    told = list(narrate(run_program(chapter_of("20").solution, apart=False)))
    assert len(set(told)) == len(told) > 80


def test_each_kind_of_step_is_narrated(play):
    body = "move(); pick_beeper(); put_beeper(); try_move(); turn_right(); try_move(); mark()\n"
    body += "unmark(); paint_corner('red'); turn_around(); front_is_clear(); move(); turn_left()"
    data = puzzle(".F./>oS", {"flag": True}, rules={"forbid": ["front_is_clear"]})
    told = list(narrate(play(program(body, module="karel.maze"), data)))
    assert [line.split(": ", 1)[1] for line in told if line.startswith("Step ")] == [
        "Moves east to (1, 0), which has 1 beeper.",
        "Picks a beeper up. (1, 0) now has 0 beepers.",
        "Puts a beeper down. (1, 0) now has 1 beeper.",
        "Bumps into a shark to the east, and stays at (1, 0).",
        "Turns right, to face south.",
        "Bumps into a wall to the south, and stays at (1, 0).",
        "Marks (1, 0).",
        "Takes the mark off (1, 0).",
        "Paints (1, 0). It is now red.",
        "Turns around, to face north.",
        "Uses front_is_clear(), which this puzzle forbids.",
        "Moves north to the flag at (1, 1).",
        "Turns left, to face west.",
    ]
    assert told[-1] == "Karel ends at (1, 1), facing west."


def test_an_endless_run_is_cut_short_and_says_so(invoke, tmp_path):
    save(tmp_path / "a.py", program("while True: turn_left()"))
    said = invoke("run", "a.py", "--narrate", "--max-actions", 2000).stdout
    assert ("Step 500:" in said, "Step 501:" in said) == (True, False)
    assert re.search(r"\n1\d\d\d more steps follow", said)
