"""A press never changes a verdict, however full the stack is when it comes."""

import pytest

from karel.device.profiles import AGAIN, PAGE, PAUSE, PROFILES, SPEED, STEP
from tests.making import puzzle
from tests.micropython import machines, rig
from tests.micropython.drives import load

ROOM = puzzle(">..", {"karel": {"x": 0}}, task="Dive.", hints=["Deep."])
# `fingers` holds the press for each depth. Taking one calls nothing, so it needs no stack.
PROGRAM = """
from karel import *
def dive(n):
    presses.extend(fingers.pop(n, ()))
    put_beeper()
    reached[0] = depth - n
    if n:
        dive(n - 1)
def main():
    dive(depth - 1)
run(main, "room")
"""
# Gives the presses as the board's own input, and lets a run that is held go on after a while.
HAND = """
import builtins, hardware
from karel.play.session import session
# Again forgets the program's own names.
builtins.depth, builtins.fingers, builtins.presses = {depth}, {fingers}, []
builtins.pages, builtins.reached, builtins.session = set(), [0], session
def tick(now, press, bench=hardware.bench, inputs={inputs}, unplug=hardware.bench.watch.tick):
    screen = session.watcher
    pages.add(screen.pages.page)
    if bench.events or now < bench.lift_at + 60:
        return
    if presses and not (screen.controls.finished and presses[0] == 2):  # By then it is Menu.
        press(inputs[presses.pop(0)])
    elif screen.pages.page:
        press(inputs[4])
    elif screen.controls.paused:
        press(inputs[0])
    elif screen.controls.finished:
        unplug(now + 60000, press)
hardware.bench.watch.tick = tick
"""
TOUCHES = [(300, 50 + 42 * control) for control in range(5)]


def dive(drive, board, depth, control=None):
    roles = PROFILES[board][4]
    inputs = [roles.index(each) for each in range(5)] if roles else rig.as_levels(board, TOUCHES)
    fingers = {} if control is None else {level: [control] for level in range(depth)}
    steps = [
        HAND.format(depth=depth, fingers=fingers, inputs=inputs),
        PROGRAM,
        "__import__('probe').emit('left', [reached[0], len(fingers), sorted(pages)])",
    ]
    return machines.wasm().run(drive, steps, board)


@pytest.fixture(scope="module")
def full_stack(compiled_drive):
    """A drive with the default stack, and the deepest dive that it holds untouched."""
    boot = dive(load(compiled_drive, PROGRAM, room=ROOM), "pybadge", 200)
    assert "Too many functions" in boot.output
    assert boot.found["left"][0] > 30
    return compiled_drive, boot.found["left"][0]


@pytest.mark.parametrize(
    ("board", "control"),
    [("pybadge", control) for control in (PAUSE, STEP, SPEED, AGAIN, PAGE)]
    + [("pyportal", control) for control in (PAUSE, STEP, PAGE)],
)
def test_each_control_at_each_depth(full_stack, board, control):
    drive, depth = full_stack
    boot = dive(drive, board, depth, control)
    assert set(boot.output.splitlines()) == {"Solved!"}
    assert boot.found["left"] == [depth, 0, [0, 1, 2] if control == PAGE else [0]]
