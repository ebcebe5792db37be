"""The firmware's memory and loading on MicroPython, and what it sends to the panel.

Files loaded and screens drawn stand in for CircuitPython's instructions, which CI cannot count.
"""

import json
import tempfile
from functools import cache
from pathlib import Path

import karel
from karel.device.host import BoardHost
from karel.device.profiles import PAGE
from karel.loader import load_puzzle
from karel.play.session import session
from karel_sim.board.names import NO_DISPLAY
from karel_sim.board.panel import BYTES_PER_PIXEL
from karel_sim.board.virtual_board import VirtualBoard, press
from karel_sim.data import CHAPTERS
from tests.benchmarks.figures import Figure
from tests.micropython import machines, rig
from tests.micropython.drives import load, make_drive, room

KB = 1024
# On the 64-bit machine.
HEAP_BUDGET = 200
# Ends unsolved, so that the marks and the reasons are drawn too.
PROGRAM = "from karel import *\ndef main():\n    move()\n    put_beeper()\nrun(main, 'room')\n"
PAGE_CONTROL = (300, 220)
EVERY_PAGE = [(3, PAGE_CONTROL), (4, PAGE_CONTROL), (5, PAGE_CONTROL)]
GUIDE = "import karel.circuitpythonkarel as k\nk.load_state_file('room.json')\nk.DELAY = 0\n"
PACE = """
def pace(laps):
    while laps:
        laps -= 1
        if k.front_is_clear() and k.no_beepers_present() or k.facing_north():
            k.move()
        k.turn_left()
        k.turn_left()
"""
# The names that a board has in flash make MicroPython double its table in mid-run, when a broken-up
# heap has no such piece left. So it is doubled first, and counts against the budget.
NAME_TABLE_KB = 14
GROW_NAME_TABLE = f"""
def grow(gc=__import__("gc")):
    for number in range(9999):
        gc.collect()
        before = gc.mem_alloc()
        hasattr(gc, "n%d" % number)
        if gc.mem_alloc() - before > {(NAME_TABLE_KB - 1) * KB}:
            return gc.collect()
globals().pop("grow")()
"""


def heap_as(name):
    return f"__import__('probe').emit({name!r}, __import__('gc').mem_alloc())"


def output_with_heap(drive, kilobytes, inputs):
    """Besides what the stand-in for displayio holds, which a board has in flash."""
    machine = machines.native(heap=(kilobytes + stand_in_kilobytes(drive)) * KB)
    return machine.run(drive, [GROW_NAME_TABLE, rig.program(drive)], inputs=inputs).output


@cache
def stand_in_kilobytes(drive):
    found = machines.native().run(drive, [GROW_NAME_TABLE, heap_as("rig")]).found
    return found["rig"] // KB - NAME_TABLE_KB


def files_loaded(drive):
    """By chapter 1's first action, with their size, and then by a press of Goal."""
    load(drive, (CHAPTERS / "solutions" / "karel_ch01.py").read_text(encoding="utf-8"))
    inputs = [(0, "first"), (9, "ended"), (10, PAGE_CONTROL), (11, "goal")]
    found = machines.native().boot(drive, inputs=inputs, after=()).found
    size = sum((drive / file.lstrip("/")).stat().st_size for file in found["first"])
    return len(found["first"]), size / KB, len(found["goal"].items() - found["ended"].items())


def screens_drawn():
    """For chapter 1's first picture, and then for a press of Goal."""
    data = json.loads((CHAPTERS / "karel_ch01.json").read_text(encoding="utf-8"))
    with VirtualBoard() as board:
        screen = len(board.panel.memory)
        session.reset(BoardHost())
        session.host.inside_run = True
        session.start(load_puzzle(data), 0)
        first = board.panel.bytes_sent
        press(board, session.watcher.bar, PAGE, board.clock.after)
        board.clock.run_for(1, lambda: session.watcher.controls.wait(1))
        assert session.watcher.pages.page == 1
        return first / screen, (board.panel.bytes_sent - first) / screen


def smallest_heap(drive, side, size):
    load(drive, PROGRAM, room=room(side, side))

    def starts(kilobytes):
        output = output_with_heap(drive, kilobytes, EVERY_PAGE)
        return "Not solved" in output and "emory" not in output

    # Downwards, since with fragmentation a lucky small heap can work where a larger one fails.
    while not starts(size):
        assert size < 2 * HEAP_BUDGET
        size += 2
    while starts(size - 2):
        size -= 2
    return size


def allocated_without_a_screen(drive):
    """By a second 1,000 rounds. The first load what points out a loop."""
    load(drive, "", room=room(10, 10))
    count = """
def count(alloc):
    pace(1000)
    before = alloc()
    pace(1000)
    return alloc() - before
__import__('probe').emit('bytes', count(__import__('gc').mem_alloc))
"""
    return machines.wasm().run(drive, [GUIDE, PACE, count], NO_DISPLAY).found["bytes"]


def growth_with_a_screen(drive):
    """Over a second 100,000 actions. The first take about 200 bytes, once."""
    load(drive, "", room=room(10, 10))
    actions = ["pace(1700)", "heap[0] = __import__('gc').mem_alloc()"] * 22
    report = "__import__('probe').emit('growth', heap[0] - heap[1])"
    turn = "heap[1] = heap[0]"
    steps = [GUIDE, PACE, "heap = [0, 0]", *actions, turn, *actions, report, machines.STATE]
    boot = machines.wasm().run(drive, steps)
    assert boot.found["state"]["actions"] > 220_000, boot.output
    return boot.found["growth"]


def bytes_for_a_move():
    """The most that one move sends, and what two tiles and the counter's line would take."""
    with VirtualBoard() as board:
        from karel.screen.lettering import LETTER_HEIGHT, LETTER_WIDTH

        session.reset(BoardHost())
        session.host.inside_run = True
        session.start(load_puzzle(room(10, 10)), 0)
        sent = []
        for _ in range(9):
            before = board.panel.bytes_sent
            karel.move()
            sent.append(board.panel.bytes_sent - before)
        tile = session.watcher.pages.view.tile
    counter = len("Actions 100000") * LETTER_WIDTH * LETTER_HEIGHT
    return max(sent), (2 * tile * tile + counter) * BYTES_PER_PIXEL


def measure():
    with tempfile.TemporaryDirectory() as folder:
        drive = make_drive(Path(folder) / "compiled", compiled=True)
        files, size, by_goal = files_loaded(drive)
        yield Figure("Files loaded by the first action", files, "files", "chapter 1", at_most=40)
        yield Figure("Their size, as .mpy", size, "KB", "chapter 1", at_most=68)
        yield Figure("Files loaded by a press of Goal", by_goal, "files", "chapter 1", at_most=0)
        for side, budget in ((10, HEAP_BUDGET), (40, 210)):
            name = f"Smallest heap that starts and ends, {side}×{side}"
            yield Figure(name, smallest_heap(drive, side, budget), "KB", "64-bit", at_most=budget)
        name = "Allocated by 1,000 rounds of sensors, moves and turns, no screen"
        yield Figure(name, allocated_without_a_screen(drive), "bytes", "32-bit", at_most=0)
        name = "Growth over 100,000 actions, with a screen"
        yield Figure(name, growth_with_a_screen(drive), "bytes", "32-bit", at_most=0)
    for name, screens in zip(
        ("the first picture", "a press of Goal"), screens_drawn(), strict=True
    ):
        yield Figure(f"Drawn for {name}", screens, "screens", "PyPortal, chapter 1", at_most=1)
    sent, allowed = bytes_for_a_move()
    yield Figure("Sent to the panel by a move", sent, "bytes", "PyPortal, 10×10", at_most=allowed)
