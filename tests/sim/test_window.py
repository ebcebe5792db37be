"""The real window, under Xvfb, worked by xdotool."""

import os
import queue
import shutil
import signal
import subprocess
import sys
import threading

import pytest

from tests.making import CHAPTER_1, program, save

PATIENCE = 60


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
    def __init__(self, env, file, *options):
        self.env, self.lines = env, queue.SimpleQueue()
        command = [sys.executable, "-m", "karel_tools", "run", "--window", file, *options]
        self.process = subprocess.Popen(command, env=env, stdout=subprocess.PIPE, text=True)
        reader = threading.Thread(target=lambda: [*map(self.lines.put, self.process.stdout)])
        reader.start()
        self.id = self.xdotool("search", "--sync", "--onlyvisible", "--class", ".").split()[0]
        self.xdotool("mousemove", "--window", self.id, "5", "5", "windowfocus", "--sync", self.id)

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
        opened.append(Window(display, save(tmp_path / "code.py", source), *options))
        return opened[-1]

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


@pytest.mark.parametrize(("how", "status"), [("close", 1), ("ctrl-c", 130)])
def test_it_can_be_stopped_whatever_the_program_catches(window, how, status):
    body = "print('begins')\nwhile True:\n    try:\n        turn_left()\n    except:\n        pass"
    shown = window(program(body))
    shown.wait_for("begins")
    shown.xdotool("key", "Escape") if how == "close" else shown.process.send_signal(signal.SIGINT)
    assert shown.process.wait(PATIENCE) == status


def test_watch_plays_the_saved_program_in_the_same_window(window, tmp_path):
    shown = window(program("pick_beeper()"), "--watch")
    shown.wait_for("Stopped by an error.")
    save(tmp_path / "code.py", program(CHAPTER_1))
    shown.wait_for("Solved!")
    assert shown.xdotool("search", "--onlyvisible", "--class", ".").split() == [shown.id]


ONE_LONG_CALL = "import time; print('begins'); time.sleep(1)\nsum(range(10**15))"


def test_ctrl_c_stops_one_long_call_into_python(window):
    shown = window(program(ONE_LONG_CALL), "--timeout", "600")
    shown.wait_for("begins")
    shown.xdotool("sleep", "2")
    shown.process.send_signal(signal.SIGINT)
    assert shown.process.wait(PATIENCE) == 130


def test_one_long_call_ends_as_a_limit_on_its_line(window):
    shown = window(program(ONE_LONG_CALL), "--timeout", "0.2")
    shown.wait_for("Line 4: The program was still running")
    assert shown.process.wait(PATIENCE) == 1


def test_it_works_where_python_cannot_fork(window, display):
    display["KAREL_NO_FORK"] = "1"
    shown = window(program(CHAPTER_1))
    shown.wait_for("Solved!")
    shown.xdotool("key", "Escape")
    assert shown.process.wait(PATIENCE) == 0
