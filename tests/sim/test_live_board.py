"""A drive, booted on the virtual board: by the fixture, and by `karel board`."""

import tempfile

import pytest
from PIL import Image

from karel.device import profiles
from karel_sim.board import BOARD_IDS, UNKNOWN_BOARD
from karel_sim.board.virtual_board import VirtualBoard, button_names
from karel_sim.live import LiveBoard
from karel_tools.deploy.virtual_drive import fill_drive
from tests.making import CHAPTER_1, guide_program, program, save


@pytest.fixture
def boot(karel_board, tmp_path):
    """Boots a drive that holds only this code.py."""

    def switch_on(source, board="pyportal"):
        return karel_board(board=board, drive=save(tmp_path / "code.py", source).parent)

    return switch_on


def middle_of(board, control):
    from karel.play.session import session

    return session.watcher.bar.center_of(control)


def test_a_touch_runs_it_again_and_a_save_restarts_it(karel_board, tmp_path):
    board = karel_board(save(tmp_path / "walk.py", program(CHAPTER_1)), on_demand=True)
    board.wait_for("Solved!")
    solved = board.picture()
    board.wait(3)
    board.tap(*board.call(middle_of, profiles.AGAIN))
    board.wait_for("Solved!")
    board.save("code.py", guide_program("pick_beeper()"))
    board.wait_for("Stopped by an error.")
    assert board.picture() != solved and board.picture().size == (320, 240)


OWN_DRAWING = """
import board, displayio, vectorio
inks = displayio.Palette(1)
inks[0] = 0xFF0000
group = displayio.Group()
group.append(vectorio.Rectangle(pixel_shader=inks, width=9, height=9, x=20, y=20))
board.DISPLAY.root_group = group
while True:
    try:
        pass
    except:
        pass
"""


def test_what_a_program_draws_is_shown_though_it_never_sleeps(boot):
    board = boot(OWN_DRAWING, "pybadge")
    board.wait(1)
    assert board.picture().getpixel((24, 24)) == (255, 0, 0)


def test_an_error_is_on_the_console_and_on_the_screen(boot):
    board = boot("def deep():\n    deep()\nprint('Hello', input())\ndeep()", "pybadge")
    board.wait(1)
    before = board.picture()
    board.type("Ada\n")
    board.wait_for("Hello Ada")
    board.wait_for('File "code.py", line 2, in deep')
    board.wait_for("Code done running.")
    assert board.picture() != before
    board.save("code.py", "move(\n")
    board.wait_for('File "code.py", line 1\nSyntaxError')


COUNTS_ITS_STARTS = """
import microcontroller, os, supervisor, helper
microcontroller.nvm[0] = (microcontroller.nvm[0] + 1) % 256
print("start", microcontroller.nvm[0], os.getenv("NAME"), open("/lib/helper.py").read())
if microcontroller.nvm[0] == 0:
    supervisor.reload()
open("notes.txt", "w")
"""


def test_memory_outlasts_a_restart_and_the_drive_is_read_only(boot):
    board = boot(COUNTS_ITS_STARTS)
    board.save("lib/helper.py", "pass")
    board.save("settings.toml", 'broken\nNAME = "Ada"\n')
    board.wait_for("start 1 Ada pass")
    board.wait_for("Read-only filesystem")
    board.restart()
    board.wait_for("start 2")
    assert sorted(path.name for path in board.drive.rglob("*.*")) == [
        "code.py",
        "helper.py",
        "settings.toml",
    ]


SOUND_AND_LIGHT = """
import array, audiocore, audioio, board, digitalio, keypad, neopixel_write, time
keys = keypad.ShiftRegisterKeys(clock=board.BUTTON_CLOCK, data=board.BUTTON_OUT,
    latch=board.BUTTON_LATCH, key_count=8, value_when_pressed=True)
pixels, amplifier = (digitalio.DigitalInOut(pin) for pin in (board.NEOPIXEL, board.SPEAKER_ENABLE))
pixels.switch_to_output()
speaker = audioio.AudioOut(board.SPEAKER)
speaker.play(audiocore.RawSample(array.array("H", [0, 60000]), sample_rate=880), loop=True)
while True:
    event = keys.events.get()
    if event and event.key_number == 1:
        amplifier.switch_to_output(event.pressed)
        neopixel_write.neopixel_write(pixels, bytes([1, 2, 3]))
"""


def test_a_button_works_the_speaker_and_the_lights(boot):
    board = boot(SOUND_AND_LIGHT, "pybadge")
    board.wait(1)
    board.press("b")
    assert (board.sounds, board.lights) == ([], [(0, 0, 0)] * 5)
    board.hold("a", 0.5)
    (began, hertz), (ended, silence) = board.sounds
    assert (hertz, silence, ended - began) == (440, 0, pytest.approx(0.5, abs=0.02))
    assert board.lights[:2] == [(2, 1, 3), (0, 0, 0)]
    with pytest.raises(ValueError, match="no button 'c'"):
        board.press("c")


def test_only_a_speaker_with_a_timer_takes_pwm():
    with VirtualBoard("clue_nrf52840_express") as clue:
        import board
        import pwmio

        with pwmio.PWMOut(board.SPEAKER, duty_cycle=30000, frequency=523):
            pass
        assert [hertz for _, hertz in clue.sounds] == [523, 0]
    with VirtualBoard("pyportal"), pytest.raises(ValueError, match="Invalid pin"):
        pwmio.PWMOut(board.SPEAKER)


def test_a_stick_is_four_more_buttons():
    assert set(button_names("pygamer")) == set(button_names("pybadge"))
    with VirtualBoard("pygamer") as gamer:
        import analogio
        import board

        gamer.set_button("up", True)
        levels = [analogio.AnalogIn(pin).value for pin in (board.JOYSTICK_X, board.JOYSTICK_Y)]
        assert levels == [32767, 0]


@pytest.mark.parametrize("board_id", BOARD_IDS)
def test_each_button_has_a_name_of_its_own(board_id):
    kind, _, roles = profiles.controls(board_id)
    assert len(set(profiles.button_names(kind, len(roles)))) == len(roles)


def test_any_boards_owner_can_name_its_buttons(monkeypatch, tmp_path):
    assert profiles.controls(UNKNOWN_BOARD) is None
    monkeypatch.setenv("KAREL_BUTTONS", "board.D5, d6 D9")
    monkeypatch.setenv("KAREL_BUTTONS_PRESSED", "High")
    assert profiles.controls("pyportal")[:2] == (profiles.BUTTONS_HIGH, ("D5", "D6", "D9"))
    save(tmp_path / "settings.toml", 'KAREL_BUTTONS = "D5,D6"')
    assert LiveBoard(tmp_path, UNKNOWN_BOARD).buttons == ("a", "b")


def test_the_command_prints_the_console_and_leaves_no_drive_behind(invoke, tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    save(tmp_path / "walk.py", program(CHAPTER_1))
    done = invoke("board", "walk.py", "--board=pybadge", "--seconds=9", "--screenshot=a.png")
    assert done.returncode == 0 and "Solved!" in done.stdout
    assert Image.open(tmp_path / "a.png").size == (160, 128)
    assert sorted(path.name for path in tmp_path.iterdir()) == ["a.png", "walk.py"]


def test_a_drives_board_and_memory_are_there_the_next_time(invoke, tmp_path):
    drive = tmp_path / "drive"
    drive.mkdir()
    assert "karel deploy --drive" in invoke("board", drive, "--seconds", 1).stderr
    fill_drive(drive, "pygamer")
    for source in drive.glob("lib/karel/**/*.py"):
        source.rename(source.with_suffix(".mpy"))
    counts = "import karel, board\nfrom microcontroller import nvm\nnvm[0] -= 1\n"
    save(drive / "code.py", counts + "print(board.board_id, nvm[0], karel.__file__)")
    for count in (254, 253):
        printed = invoke("board", drive, "--seconds", 1).stdout
        assert f"pygamer {count} lib/karel/__init__.mpy" in printed
