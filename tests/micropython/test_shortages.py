"""What a board lacks costs only the feature that needs it, and the console says so."""

import pytest

from karel.messages import say
from tests.making import program
from tests.micropython import machines
from tests.micropython.drives import load, room

WALK = program("move(); move()", "room")
FRUIT_JAM = "adafruit_fruit_jam"


def without(module):
    return f"del __import__('sys').modules[{module!r}]"


@pytest.mark.parametrize(
    ("board", "removal", "code", "name", "has_picture"),
    [
        (FRUIT_JAM, "del __import__('board').BUTTON1", "no_controls", "BUTTON1", True),
        ("pybadge", without("keypad"), "no_controls", "keypad", True),
        ("pyportal", without("analogio"), "no_controls", "analogio", True),
        ("pybadge", without("bitmaptools"), "no_picture", "bitmaptools", False),
    ],
)
def test_a_missing_pin_or_module(compiled_drive, board, removal, code, name, has_picture):
    load(compiled_drive, "", room=room(4, 4))
    boot = machines.native().run(compiled_drive, [removal, WALK, machines.SCENE], board)
    lines = boot.output.splitlines()
    assert (lines[0], lines[-1]) == (say("screen." + code, name=name), "Solved!")
    assert bool(boot.found["scene"]) == has_picture


def test_too_little_memory_never_gives_a_traceback(compiled_drive):
    load(compiled_drive, WALK, room=room(10, 10))
    held = "__import__('probe').emit('held', __import__('gc').mem_alloc())"
    least = machines.native().run(compiled_drive, ["import karel", held]).found["held"] + 24 * 1024
    outcomes = set()
    for heap in range(least, least + 150 * 1024, 6 * 1024):
        output = machines.native(heap=heap).boot(compiled_drive, after=()).output
        assert "Traceback" not in output, heap
        assert "Solved!" in output or say("error.memory") in output, heap
        outcomes.add((say("screen.no_memory") in output, "Solved!" in output))
    assert outcomes >= {(True, True), (False, True)}


def test_nothing_is_loaded_by_a_page_turn_while_memory_is_free(compiled_drive):
    load(compiled_drive, program("for i in range(40): turn_left()", "room"), room=room(4, 4))
    page = (300, 220)
    inputs = [(0.5, "before"), (1, page), (2, page), (3, page), (4, "after")]
    found = machines.native().boot(compiled_drive, inputs=inputs, after=()).found
    assert found["after"] == found["before"]
    assert any("loader" in file for file in found["after"])
