"""The board with no laptop: the menu, driving by hand, ticks and mazes."""

import random
import re

import pytest

from karel.device import ticks
from karel.engine.colors import PAINTS
from karel.messages import languages
from karel_sim.board import UNKNOWN_BOARD
from karel_sim.board.virtual_board import VirtualBoard
from karel_tools.deploy.course_files import course_files
from tests.making import CHAPTER_1, program, puzzle, scene
from tests.micropython import machines
from tests.micropython.drives import load, make_drive

MOVES = re.findall(r"\w+", CHAPTER_1)
# One of each kind of input and size of screen.
KINDS = [
    *("pyportal", "pyportal_titano", "pybadge", "pygamer", "clue_nrf52840_express"),
    *("adafruit_feather_esp32s3_tft", "adafruit_fruit_jam", "seeeduino_wio_terminal"),
]
NO_TICK, BY_HAND, BY_PROGRAM = "finished", "drive", "solved"


def program_in(console):
    return re.findall(r"^from karel.*?^run\(main, .*?\)$", console, re.MULTILINE | re.DOTALL)[-1]


@pytest.mark.parametrize("board_id", KINDS)
def test_a_chapter_solved_by_hand_has_its_tick_after_a_power_cut(switch_on, play, board_id):
    pupil = switch_on(board=board_id)
    pupil.press(0, 0, "drive", "turn_left", "undo", *MOVES)
    assert play(program_in(pupil.board.console)).solved
    pupil.board.restart()
    pupil.board.wait(1)
    pupil.press(0)
    assert pupil.ticks()[:2] == [BY_HAND, NO_TICK]


@pytest.mark.parametrize("board_id", ["pyportal", "pybadge"])
def test_the_same_on_micropython(switch_on, tmp_path, play, board_id):
    pupil = switch_on(board=board_id)
    pupil.press(0, 0, "lesson", "down", "back", "drive", "turn_left", "undo", *MOVES)
    drive = load(make_drive(tmp_path / "compiled", compiled=True), "from karel import *\nmenu()")
    nvm = "__import__('probe').emit('nvm', list(__import__('microcontroller').nvm))"
    inputs = [(1 + at, each) for at, each in enumerate(pupil.inputs)]
    for machine in (machines.native(), machines.wasm()):
        boot = machine.boot(drive, board_id, inputs, [nvm])
        assert boot.output in pupil.board.console
        assert play(program_in(boot.output)).solved
        assert bytes(boot.found["nvm"]) == pupil.board.nvm
    # After a restart, the list of chapters shows the tick.
    shown = [
        machines.native().boot(drive, board_id, [(1, pupil.inputs[0])], [machines.SCENE], memory)
        for memory in (pupil.board.nvm, bytes(256))
    ]
    assert shown[0].found["scene"] != shown[1].found["scene"]


def test_a_program_earns_the_greater_tick_and_ticks_can_be_cleared(switch_on):
    pupil = switch_on(program(CHAPTER_1))
    pupil.board.wait_for("Solved!")
    pupil.board.wait(2)
    pupil.press("menu", 0, 0, "drive", *MOVES)
    pupil.board.wait(2)
    pupil.press("back", "back")
    assert pupil.ticks()[:2] == [BY_PROGRAM, NO_TICK]
    pupil.press("back", 3, 0, 0)
    assert pupil.ticks()[0] == BY_PROGRAM
    pupil.press("back", 3, 1, 0)
    assert pupil.ticks()[0] == NO_TICK
    pupil.press("back", 2)
    pupil.board.wait_for("Solved!")


def test_a_teachers_puzzle_is_driven_in_its_colours_and_a_broken_one_is_named(switch_on, play):
    goal = scene(".>", colors={"0, 0": PAINTS[2], "1, 0": PAINTS[1]})
    data = puzzle(">.", goal, lesson="Paint!")
    pupil = switch_on(broken_json='{"input": 7}', flag_json=data)
    pupil.press(1, 0, "back", 1, "lesson", "back", "drive", "paint_corner")
    pupil.press("undo", "color", "paint_corner", "move", "move", "color", "paint_corner")
    assert play(program_in(pupil.board.console), data).solved


def load_the_dice(board):
    random.seed(9)


def test_a_fresh_maze_is_solved_by_each_rule_and_by_hand(switch_on, play):
    pupil = switch_on(board="pybadge")
    pupil.board.call(load_the_dice)
    pupil.press(1)
    for rule in ("left_hand", "right_hand", "backtrack"):
        pupil.press(rule)
        assert pupil.board.lights[0] == (0, 0, 0)
        for _ in range(60):
            pupil.board.wait(1 - any(pupil.board.lights[0]))
        assert pupil.board.lights[0] == (0, 64, 0)
    pupil.press("drive", "move", "python")
    assert play(program_in(pupil.board.console)).worlds[0].moves == 1


def test_a_teachers_puzzle_may_be_named_like_a_chapter(switch_on):
    pupil = switch_on(karel_chess_json=puzzle(">.", ".>"))
    pupil.press(1, 0, "drive", "move")
    assert 'run(main, "karel_chess")' in pupil.board.console


def test_code_that_is_too_wide_keeps_its_indentation():
    with VirtualBoard("pybadge"):
        from karel.device.menu.reading import hung

        assert hung(" while not facing_north():", 22) == [
            " while not",
            "    facing_north():",
        ]
        assert hung("from karel.maze import *", 22) == ["from karel.maze", "   import *"]


def test_the_pad_drives(switch_on):
    pupil = switch_on(board="pygamer")
    pupil.board.press("down", "up", "a", "a")
    pupil.press("drive")
    pupil.board.press("up", "a", "left", "down", "right")
    lines = ["move()", "pick_beeper()", "turn_left()", "#", "Undo", *["turn_left()"] * 3]
    assert pupil.board.console.split()[2:] == lines


def test_a_board_with_no_buttons_says_how_to_name_them(switch_on):
    assert "KAREL_BUTTONS" in switch_on(board=UNKNOWN_BOARD).board.console


def test_on_a_laptop_the_menu_points_to_the_virtual_board(play):
    result = play("from karel import *\nmenu()")
    assert (result.status, "karel board" in str(result.worlds[0].failure.hint)) == (
        "error",
        True,
    )


@pytest.mark.parametrize("language", languages())
def test_each_chapters_line_has_the_length_that_the_board_counts_on(language):
    lines = course_files(language)["chapters/contents.txt"].splitlines(keepends=True)
    with VirtualBoard():
        from karel.device.menu.shelves import LINE_BYTES
    assert set(map(len, lines)) == {LINE_BYTES}


def test_the_oldest_tick_gives_way_and_the_pupils_own_memory_stays():
    names = [f"karel_ch{number}.json" for number in range(200)]
    with VirtualBoard() as board:
        board.nvm[:] = b"mine" * 256
        ticks.switch_sound()
        for name in names:
            ticks.tick(name, ticks.BY_HAND)
        ticks.tick(names[-2], ticks.BY_PROGRAM)
        ticks.tick(names[-2], ticks.BY_HAND)
        levels = [ticks.level(ticks.read(), ticks.key_of(name)) for name in names]
        assert levels == [0] * 31 + [1] * 167 + [2, 1]
        ticks.clear()
        assert (board.nvm[:512], ticks.is_muted()) == (b"mine" * 128, True)


def test_ticks_of_format_1_are_read():
    with VirtualBoard() as board:
        board.nvm[:8] = bytes.fromhex("4b 61 72 01 00 67 04 0a")
        assert (
            ticks.level(ticks.read(), ticks.key_of("chapters/karel_ch01.json")) == ticks.BY_PROGRAM
        )
