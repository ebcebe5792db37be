"""The real window, under Xvfb, worked by xdotool."""

import os
import queue
import shutil
import signal
import subprocess
import sys
import threading

import pytest

from karel_sim.board.virtual_board import button_names
from karel_sim.window import deck
from tests.making import CHAPTER_1, program, save

PATIENCE = 120


@pytest.fixture
def display():
    if not (shutil.which("Xvfb") and shutil.which("xdotool")):
        pytest.skip("needs Xvfb and xdotool")
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1280x960x24", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
        yield {
            **os.environ,
            "DISPLAY": f":{int(server.stdout.readline())}",
            "PYTHONUNBUFFERED": "1",
        }
        server.terminate()


class Window:
    def __init__(self, env, arguments, typed=""):
        self.env, self.lines = env, queue.SimpleQueue()
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
        self.process = subprocess.Popen([sys.executable, *arguments], env=env, **pipes)
        self.type(typed)
        reader = threading.Thread(target=lambda: [*map(self.lines.put, self.process.stdout)])
        reader.start()
        self.id = self.xdotool("search", "--sync", "--onlyvisible", "--class", ".").split()[0]
        self.xdotool("mousemove", "--window", self.id, "5", "5", "windowfocus", "--sync", self.id)

    def type(self, text):
        self.process.stdin.write(text)
        self.process.stdin.flush()

    def xdotool(self, *words):
        return subprocess.check_output(
            ["xdotool", *words], env=self.env, text=True, timeout=PATIENCE
        )

    def wait_for(self, words):
        while words not in self.lines.get(timeout=PATIENCE):
            pass

    def repeat_until(self, words, *action):
        """Input that comes while the screen is being built is lost, as on a board."""
        for _ in range(PATIENCE // 2):
            self.xdotool(*action, "sleep", "2")
            while not self.lines.empty():
                if words in self.lines.get():
                    return
        pytest.fail(f"never printed {words}")


@pytest.fixture
def window(display, tmp_path):
    opened = []

    def open_on(source, *options):
        file = save(tmp_path / "code.py", source)
        arguments = ["-m", "karel", "run", "--window", file, *options]
        return open_with(*arguments)

    def open_with(*arguments, typed=""):
        opened.append(Window(display, arguments, typed))
        return opened[-1]

    open_on.python = open_with
    yield open_on
    for each in opened:
        each.process.kill()


def test_a_click_runs_it_again_and_escape_closes_it(window):
    shown = window(program(f"print('begins'); {CHAPTER_1}"))
    shown.wait_for("Solved!")
    shown.repeat_until("begins", "mousemove", "--window", shown.id, "900", "525", "click", "1")
    shown.wait_for("Solved!")
    shown.xdotool("key", "Escape")
    assert shown.process.wait(PATIENCE) == 0


def test_a_key_works_a_board_that_has_only_buttons(window):
    shown = window(program("print('begins')"), "--board", "clue_nrf52840_express")
    shown.wait_for("Not solved yet.")
    shown.repeat_until("begins", "key", "r")
    shown.xdotool("key", "Escape")
    assert shown.process.wait(PATIENCE) == 1


ONE_LONG_CALL = "print('begins')\nsum(range(10**15))"
CATCHES_ALL = "print('begins')\nwhile True:\n    try:\n        pass\n    except:\n        pass"


@pytest.mark.parametrize("body", [ONE_LONG_CALL, CATCHES_ALL], ids=["one call", "catches all"])
@pytest.mark.parametrize(("how", "status"), [("close", 1), ("ctrl-c", 130)])
def test_it_can_be_stopped_whatever_the_program_does(window, body, how, status):
    shown = window(program(body), "--timeout", "6000")
    shown.wait_for("begins")
    shown.xdotool("key", "Escape") if how == "close" else shown.process.send_signal(signal.SIGINT)
    assert shown.process.wait(PATIENCE) == status


def test_a_live_board_takes_keys_clicks_typed_lines_and_saves(window, tmp_path):
    watching = """import board, digitalio
a, b = (digitalio.DigitalInOut(pin) for pin in (board.BUTTON_A, board.BUTTON_B))
print("Hello", input())
while a.value:
    pass
print("pressed")
"""
    file = save(tmp_path / "code.py", watching)
    arguments = ("-m", "karel", "board", file, "--board", "clue_nrf52840_express")
    shown = window.python(*arguments, typed="Ada\n")
    shown.wait_for("Hello Ada")
    shown.repeat_until("pressed", "key", "a")
    save(file, "print('saved')")
    shown.wait_for("saved")
    shown.repeat_until("saved", "mousemove", "--window", shown.id, "40", "498", "click", "1")
    shown.xdotool("key", "Escape")
    assert shown.process.wait(PATIENCE) == 0


def test_an_endless_loop_is_named_without_being_played_to_its_end(window):
    shown = window(program("while True:\n    turn_left()"), "--speed", "slow")
    shown.wait_for("Line 3: Karel was still going after 100,000 actions.")


def test_a_question_waits_for_its_answer_and_is_asked_once(window):
    shown = window(program("print('How far?')\nprint('Said', input())"))
    shown.wait_for("How far?")
    shown.type("2\n")
    assert shown.lines.get(timeout=PATIENCE) == "Said 2\n"


def test_one_world_can_be_played_at_full_speed(window):
    body = "for turn in range(1000): turn_left()"
    shown = window(program(body, "karel_ch09_lamps"), "--world", "3", "--speed", "turbo")
    shown.wait_for("World 3 of 4: Not solved yet.")


def test_python_opens_it_with_no_terminal(window, tmp_path):
    shown = window.python(save(tmp_path / "code.py", program(CHAPTER_1)))
    shown.wait_for("Solved!")
    shown.xdotool("key", "Escape")
    assert shown.process.wait(PATIENCE) == 0


def test_the_prompt_has_a_window_until_it_is_closed(window):
    shown = window.python("-i", typed="from karel import *\nopen_puzzle(1)\n")
    shown.type(CHAPTER_1 + "\n")
    assert shown.lines.get(timeout=PATIENCE) == "Solved!\n"
    shown.xdotool("key", "Escape")
    shown.type("for turn in range(10_000): turn_left()\n\n")
    shown.wait_for("+-----------+")


def test_watch_plays_the_saved_program_in_the_same_window_even_after_step(window, tmp_path):
    shown = window(program("pick_beeper()"), "--watch")
    shown.wait_for("Stopped by an error.")
    shown.repeat_until("", "key", "Right")
    save(tmp_path / "code.py", program(CHAPTER_1))
    shown.wait_for("Solved!")
    assert shown.xdotool("search", "--onlyvisible", "--class", ".").split() == [shown.id]


def test_one_long_call_ends_as_a_limit_on_its_line(window):
    shown = window(program(ONE_LONG_CALL), "--timeout", "0.2")
    shown.wait_for("Line 4: The program was still running")
    shown.xdotool("key", "Escape")
    assert shown.process.wait(PATIENCE) == 1


def test_it_works_where_python_cannot_fork(window, display):
    display["KAREL_NO_FORK"] = "1"
    shown = window(program(CHAPTER_1))
    shown.wait_for("Solved!")
    shown.xdotool("key", "Escape")
    assert shown.process.wait(PATIENCE) == 0


def test_no_button_hides_reset_on_a_small_laptops_screen():
    strip = deck.Deck(button_names("pybadge"))
    strip.draw(3 * 160, (), ())
    found = [strip.button_at((x, y)) for x in range(3 * 160) for y in range(deck.HEIGHT)]
    assert found.count(deck.RESET) == 66 * 28
    assert min(map(found.count, button_names("pybadge"))) == 40 * 40
