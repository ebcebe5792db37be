"""A pupil's program on a live board: endless loops, fresh starts, sound, light and Play."""

import json

import pytest

from karel.device.loop_lines import loop_lines
from karel.messages import say
from karel_sim.board import UNKNOWN_BOARD
from karel_tools.course import chapter_of, find_chapter, starter_for
from tests.making import CHAPTER_1, guide_program, program, puzzle

HALL = puzzle(">..", ".>.", more_worlds=[puzzle(">.", ".>")])
ONLY_SENSORS = "move()\nwhile beepers_present():\n    if front_is_blocked():\n        pick_beeper()"
LAPS = "while True:\n    if front_is_blocked():\n        turn_left()\n    move()"


@pytest.mark.parametrize(
    ("source", "line"),
    [
        (starter_for(find_chapter("9a")), None),
        (program(ONLY_SENSORS), 4),
        (program("while front_is_clear():\n    put_beeper()", puzzle(">.", ".>")), 3),
        (guide_program("while True:\n    turn_left()"), 4),
        (
            program(
                "while front_is_clear():\n    move()\nwhile not facing_south():\n"
                "    turn_left()\n    turn_left()"
            ),
            5,
        ),
        (program(LAPS, puzzle("/".join(["." * 10] * 9 + [">" + "." * 9]))), 3),
    ],
    ids=["chapter 9a", "only sensors", "a pile", "the guide's", "the second loop", "a long round"],
)
def test_a_run_that_repeats_is_pointed_out_in_20_seconds_and_can_be_stopped(
    switch_on, source, line
):
    line = line or next(n for n, text in enumerate(source.split("\n"), 1) if "  while " in text)
    pupil = switch_on(source)
    pupil.board.wait_for(f"Line {line}: Karel keeps repeating itself.", 19)
    pupil.press("stop")
    pupil.board.wait_for(f"Stopped at a limit.\nLine {line}: ")


def test_a_run_that_only_seems_to_repeat_goes_on_and_is_solved(switch_on):
    pupil = switch_on(program("for i in range(80): turn_left()\n" + CHAPTER_1))
    pupil.board.wait_for("keeps repeating itself")
    pupil.board.wait_for("Solved!")


LOOPS = """
def main():
    while not on_flag():
        while front_is_blocked():  # while
            turn_left()
        move()
    while True:
        if beepers_present():
            pick_beeper()
        if key == "up" and front_is_clear():
            move()
"""


@pytest.mark.parametrize(
    ("used", "lines"),
    [
        ("on_flag front_is_blocked turn_left move", [3]),
        ("front_is_blocked turn_left", [4]),
        ("beepers_present", [7]),
    ],
)
def test_the_loop_is_the_one_whose_names_are_in_use(used, lines):
    assert loop_lines(LOOPS, used.split()) == lines


COUNTS = """from karel import *
import board, digitalio, helper
lamp = digitalio.DigitalInOut(board.LED)
moved = 0
def main():
    global moved
    while moved + len(helper.seen) < 1:
        move()
        moved += 1
        helper.seen.append(1)
run(main, "hall")
"""


def test_each_world_and_again_start_the_program_afresh(switch_on):
    pupil = switch_on(COUNTS, hall_json=HALL, helper_py="seen = []")
    pupil.board.wait_for("World 2 of 2: Solved!")
    pupil.board.wait(2)
    pupil.press("again")
    pupil.board.wait_for("World 1 of 2: Solved!\nWorld 2 of 2: Solved!")


@pytest.mark.parametrize(
    ("ending", "words"),
    [
        ("main()", "Karel has no puzzle yet."),
        ("run(main(), 'karel_ch01')", "Karel has no puzzle yet."),
        ("# run(main, 'karel_ch01')", "The program never starts Karel."),
        ("run(main, 'karel_ch02')", "karel_ch02_delivery"),
    ],
)
def test_a_program_that_cannot_start_gets_our_own_page(switch_on, ending, words):
    pupil = switch_on(f"from karel import *\ndef main():\n    move()\n{ending}\n")
    assert words in pupil.board.console and "Traceback" not in pupil.board.console
    pupil.press("menu", 0)
    assert "back" in pupil.sees()


def page_shown(board):
    from karel.play.session import session

    return session.watcher.pages.page


def test_a_board_with_no_controls_shows_the_goal_and_the_task_in_turn(switch_on):
    board, pages = switch_on(program("move()"), UNKNOWN_BOARD).board, set()
    for _ in range(6):
        board.wait(6)
        pages.add(board.call(page_shown))
    assert pages == {0, 1, 2}


def pitches(board):
    return [hertz for _, hertz in board.sounds if hertz]


@pytest.mark.parametrize("board_id", ["pybadge", "clue_nrf52840_express"])
def test_sound_and_light_tell_the_verdict_and_mute_is_remembered(switch_on, board_id):
    pupil = switch_on(program(CHAPTER_1), board_id)
    board = pupil.board
    board.wait(5)
    assert (len(pitches(board)), board.sounds[-1][1], set(board.lights)) == (10, 0, {(0, 64, 0)})
    board.save("code.py", program("turn_left(); move()"))
    board.wait(3)
    assert (pitches(board)[10:], set(board.lights)) == ([147, 110], {(64, 0, 0)})
    pupil.press("sound")
    board.save("code.py", program(CHAPTER_1))
    board.wait(5)
    assert (len(pitches(board)), "mute" in pupil.sees()) == (12, True)


OWN_PINS = """
import board, digitalio, neopixel_write, pwmio
move(); pick_beeper()
pixel = digitalio.DigitalInOut(board.NEOPIXEL)
pixel.switch_to_output()
neopixel_write.neopixel_write(pixel, bytes([1, 2, 3]))
pwmio.PWMOut(board.SPEAKER, duty_cycle=9, frequency=50)
"""


def test_a_program_that_uses_those_pins_keeps_them(switch_on):
    rest = CHAPTER_1.split("; ", 2)[2]
    board = switch_on(program(OWN_PINS + rest), "clue_nrf52840_express").board
    board.wait(5)
    assert ("Solved!" in board.console, board.lights, pitches(board)[-1]) == (True, [(2, 1, 3)], 50)


PIN_IN_MAIN = """from karel import *
import board, digitalio
def main():
    pixel = digitalio.DigitalInOut(board.NEOPIXEL)
    while next_key():
        move()
run(main, "hall")
"""


def test_a_pin_that_main_claims_is_free_in_each_world_after_again_and_in_play(switch_on):
    hall = json.loads(json.dumps(HALL).replace('"input": {', '"input": {"keys": ["a"], '))
    pupil = switch_on(PIN_IN_MAIN, hall_json=hall)
    for button in ("again", "game"):
        pupil.board.wait_for("World 2 of 2: Solved!")
        pupil.board.wait(2)
        pupil.press(button)
    pupil.board.wait(2)
    pupil.press("up", "up", "stop")
    verdicts = [line for line in pupil.board.console.splitlines() if line != "code.py output:"]
    assert verdicts == [
        *["World 1 of 2: Solved!", "World 2 of 2: Solved!"] * 2,
        "World 1 of 2: " + say("ending.finished"),
    ]


def test_a_value_error_in_a_later_world_is_told_once(switch_on):
    source = "move()\nif front_is_blocked():\n    int('x')"
    board = switch_on(program(source, "hall"), hall_json=HALL).board
    board.wait(8)
    assert board.console.count("Line 5: ") == 1 and board.console.count("Solved!") == 1


def place(board):
    from karel.play.session import session

    return session.world.moves, session.world.actions


@pytest.mark.parametrize("board_id", ["pyportal", "pybadge", "clue_nrf52840_express"])
def test_once_it_is_solved_play_gives_the_program_real_presses(switch_on, board_id):
    pupil = switch_on(chapter_of("31").solution.read_text("utf-8"), board_id)
    pupil.board.wait_for("World 3 of 3: Solved!")
    pupil.board.wait(2)
    pupil.press("game")
    press = pupil.board.press if board_id == "pybadge" else pupil.press
    press("up", "left", "right")
    assert pupil.board.call(place) == [1, 5]
    press("start" if board_id == "pybadge" else "stop")
    pupil.board.wait(2)
    pupil.press("game")
    assert pupil.board.call(place) == [0, 0]
    press("start" if board_id == "pybadge" else "stop")
    pupil.board.wait(2)
    pupil.press("menu", 0)
    assert "back" in pupil.sees()
