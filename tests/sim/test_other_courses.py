"""Worlds and programs that were written for other courses, or in other words."""

import json

import pytest

from karel.engine.colors import nearest_paint
from karel.engine.errors import InputError
from karel.messages import set_language
from karel_sim.diagnosis import program_slips
from karel_sim.files import decode
from karel_sim.formats import open_puzzle
from karel_sim.source import Program
from tests.making import program, puzzle, save, scene

KWLD = "3-2-north-4\nstreets 4\nbeepers 1 3 2\neastwestwalls 2 1 2\nnorthsouthwalls 3 3 4\n"
SAME_AS_W = """Dimension: (4, 4)
Karel: (2, 3); north
BeeperBag: 4
Beeper: (3, 1); 2
Wall: (1, 2); north
Wall: (2, 2); north
Wall: (3, 3); east
Wall: (3, 4); east
"""


@pytest.fixture
def read(tmp_path):
    return lambda name, content: open_puzzle(save(tmp_path / name, content))


@pytest.mark.parametrize(
    "text",
    [
        KWLD,
        KWLD.upper().replace("\n", " \r\n").encode("utf-16"),
        "KarelWorld\n# A note\n" + KWLD.replace("-", " - ") + "avenues 4\n\n",
    ],
    ids=range(3),
)
def test_a_kwld_world_counts_streets_first(read, text):
    assert read("a.kwld", text).data == read("a.w", SAME_AS_W).data


def test_a_kwld_world_converts_both_ways(invoke, read, tmp_path):
    wanted = read("a.kwld", KWLD.replace("north-4", "west-inf")).data
    for source, target in (("a.kwld", "b.json"), ("b.json", "c.w"), ("c.w", "d.kwld")):
        assert invoke("convert", source, target).returncode == 0
    assert open_puzzle(tmp_path / "d.kwld").data == wanted
    assert wanted["input"]["karel"]["bag"] == "infinite"
    save(tmp_path / "wide.json", puzzle(">..", "..>"))
    said = invoke("convert", "wide.json", "wide.kwld").stdout
    assert ("not square" in said, "goal" in said) == (True, True)


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("beeper 1 1 1", "beepers 2 3 5"),
        ("beepers 1 1", "beepers 2 3 5"),
        ("beepers 5 1 1", "Street 5, avenue 1 is outside"),
        ("eastwestwalls 1 1 999999999", "eastwestwalls 2 1 4|outside"),
        ("streets 5", "contradicts line 2"),
        ("avenues 900", "1 to 256"),
        ("1-1-up-0", "1-1-east-inf"),
    ],
)
def test_a_wrong_kwld_line_is_named(read, line, words):
    with pytest.raises(InputError, match=f"line 6: .*({words})"):
        read("a.kwld", f"{KWLD}{line}\n")


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("Wall [1, 1]; north", "Wall: "),
        ("BeeperBag=inf", "BeeperBag: "),
        ("Beepers: {1, 1}; 2", "Beeper"),
        ("Beeper 1, 1; 2", "Beeper: "),
        ("Ball: (1, 1); 2", "CodeHS"),
        ("Color: (1, 1); Teal", "turquoise"),
    ],
)
def test_a_mistyped_w_line_is_refused(read, line, words):
    with pytest.raises(InputError, match=f"line 2: .*{words}"):
        read("a.w", f"Dimension: (2, 2)\n{line}\n")


def test_a_w_line_with_no_effect_is_a_warning(read):
    lines = "Karel must take 3 beepers\n# Fine\nColor: (1, 1); red\nColor: (1, 1); blue\n"
    warnings = read("a.w", "Dimension: (2, 2)\n" + lines).build().warnings
    assert [warning.values["line"] for warning in warnings] == [2, 4]


def test_a_reeborg_world_is_named(read):
    with pytest.raises(InputError, match="Reeborg"):
        read("a.json", {"robots": [{"x": 2, "y": 2}], "objects": {}})


@pytest.mark.parametrize(
    ("color", "paint"),
    [
        *(("LightSalmon", "pink"), ("navy", "dark_blue"), ("dark slate grey", "gray")),
        *(("#f80", "orange"), ("gray42", "gray"), ("verde", "green"), ("bleu", None), ("#z", None)),
    ],
)
def test_the_nearest_paint(color, paint):
    assert nearest_paint(color) == paint


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ("pick beeper()", "Write pick_beeper()"),
        ("turn-left()", "Write turn_left()"),
        ("while front is clear(): move()", "Write front_is_clear()"),
        ("move forward()", "Write move()"),
        ("if not facing_east() and oops: pass\noops", "know the name oops"),
        ("Karel.turnLeft()", "Write turn_left()"),
        ("robot.put_beeper()", "no robot. in front"),
        ("import karel; karel.mvoe()", "Did you mean move?"),
        ("Muévete()", "that is move()"),
        ("girar_a_la_derecha()", "def turn_right():"),
        ("左を向く()", "that is turn_left()"),
        ("pick_up()", "that is pick_beeper()"),
        ("mientras front_is_clear():\n    move()", "Write while"),
        ("for step in 12:\n    move()", "for step in range(12):"),
        ("n = 2\nfor i in (n): move()", "for i in range(n):"),
        ("for i in range[2]: move()", "for i in range(2):"),
        ("for i in range(5 / 2): move()", "for i in range(5 // 2):"),
        ("for i in range 2: move()", "for i in range(3):"),
        ("take_ball()\nif balls_present(): pass", "balls_present() -> beepers_present()"),
        ("putBall()", "CodeHS"),
        ("think(0)\nwhile object_here(): take()", "take() -> pick_beeper()"),
        ("build_wall()", "nothing like build_wall()"),
    ],
)
def test_a_command_in_other_words(play, body, words):
    assert words in play(program(body), puzzle(scene(">."))).worlds[0].error.message


@pytest.mark.parametrize(
    ("source", "course"),
    [
        ("move()\nwhile wall_on_right():\n    move()\n", "Reeborg"),
        ("from library import turn_right\nwhile not at_goal():\n    move()\n", "Reeborg"),
        ("function start() {\n    putBall();\n}\n", "CodeHS"),
    ],
)
def test_a_whole_program_from_another_course(play, source, course):
    message = play(source).worlds[0].error.message
    assert (course in message, "def main():" in message) == (True, True)


def test_a_pupils_own_function_is_not_another_courses(play, tmp_path):
    save(tmp_path / "mine.py", "def at_goal():\n    return False\n")
    source = "from mine import *\n" + program("at_goal()\nmvoe()")
    assert "Did you mean move?" in play(source).worlds[0].error.message


def test_a_function_that_is_never_called(tmp_path):
    functions = (
        "def spin():\n    spin(); hop()\ndef hop():\n    move()\n"
        "def later():\n    pass\ndef used():\n    move()\n"
    )
    slips = program_slips(Program(tmp_path / "a.py", functions + program("used()")))
    assert [(slip.line, slip.what.values["name"]) for slip in slips] == [(1, "spin")]


@pytest.mark.parametrize(
    ("text", "encodings"),
    [
        ("# El niño está aquí\nmove()\n", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252"]),
        ("# カレルを動かす\nmove()\n", ["utf-8", "utf-32", "cp932"]),
    ],
)
def test_text_as_people_save_it(text, encodings):
    for encoding in encodings:
        assert decode(text.replace("\n", "\r\n").encode(encoding), "a") == text


def test_the_language_settles_a_doubtful_code_page():
    set_language("ja")
    assert decode("# 前\nmove()".encode("cp932"), "a") == "# 前\nmove()"


def test_a_picture_is_not_text():
    with pytest.raises(InputError, match="not a text file"):
        decode(b"\x89PNG\r\n\x1a\n" + bytes(range(256)), "a")


def test_convert_takes_a_size(invoke, tmp_path):
    assert invoke("convert", "9x2", "a.json").returncode == 0
    assert json.loads((tmp_path / "a.json").read_bytes())["input"]["world"] == [[5] * 9] * 2


def test_a_spare_function_is_mentioned_only_when_something_went_wrong(play):
    def warnings(body, goal):
        return play("def go():\n    move()\n" + program(body), puzzle(">.", goal)).warnings

    for body, goal in (("turn_left()", ".>"), ("pass", None)):
        assert warnings(body, goal)[0].startswith("Line 1: go() is defined and never called")
    assert not warnings("move()", ".>")
    assert not warnings("move()", None)


def without_a_world(body):
    return f"from karel.stanfordkarel import *\ndef main():\n    {body}\nmain()\n"


@pytest.mark.parametrize(
    ("body", "status"),
    [
        ("pick_beeper()", "error"),
        ("while no_beepers_present(): turn_left()", "limit"),
        ("while beepers_present(): pick_beeper()", "error"),
    ],
)
def test_a_program_is_not_blamed_for_the_empty_world(play, body, status):
    result = play(without_a_world(body))
    (world,) = result.worlds
    assert (result.status, world.error.line) == (status, None)
    assert "needs its world" in str(world.headline()) and "--puzzle NAME" in world.error.message


@pytest.mark.parametrize(("body", "line"), [("move()", None), ("move(); mvoe()", 3)])
def test_any_other_ending_says_that_the_world_was_empty(play, body, line):
    (world,) = play(without_a_world(body)).worlds
    assert str(world.headline()).startswith("On an empty world: ")
    assert (world.error and world.error.line) == line


@pytest.mark.parametrize(
    ("source", "language"),
    [
        ("/* The dog's walk */\nfunction start() {\n    putBall();\n}\n", "JavaScript"),
        ("// Ana's\npublic class A extends Karel {\n  public void run() { move(); }\n}", "Java"),
    ],
)
def test_a_program_in_another_language_is_called_that(play, source, language):
    assert f"This program is {language}," in play(source).worlds[0].error.message


def test_the_only_world_beside_a_program_is_its_own(play, tmp_path):
    save(tmp_path / "hall.w", "Dimension: (2, 1)\nBeeper: (1, 1); 1\nSee the notes\n")
    source = without_a_world("pick_beeper()")
    result = play(source)
    assert result.status == "finished" and "hall.w, the only one" in result.warnings[-1]
    result = play(source, name="hall.py")
    assert (result.status, len(result.warnings)) == ("finished", 1)
    assert "line 3" in result.warnings[0]


def test_a_world_with_no_bag_says_so(play, tmp_path):
    world = save(tmp_path / "a.w", "Dimension: (2, 1)\n")
    assert "BeeperBag: INFINITY" in play(program("put_beeper()"), world).worlds[0].error.message


def test_a_web_colour_is_refused_with_the_nearest_paint(play):
    error = play(program("paint_corner('grey')\npaint_corner('crimson')")).worlds[0].error
    assert (error.line, 'Karel has is "red"' in error.message) == (4, True)
