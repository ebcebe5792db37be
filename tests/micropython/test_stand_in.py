"""The stand-in for displayio is as strict as the virtual board, and takes a board's heap."""

import pytest

from tests.micropython import machines
from tests.micropython.rig import with_probes

BLOCK = 16
# The bytes that CircuitPython's 32-bit structs and buffers take, in whole blocks.
REAL_BYTES = {
    "displayio.Bitmap(100, 20, 16)": 48 + 52 * 20,
    "displayio.Bitmap(100, 20, 2)": 48 + 16 * 20,
    "displayio.Palette(20)": 16 + 16 * 20,
    "displayio.TileGrid(sheet, pixel_shader=palette)": 96,
    "displayio.TileGrid(sheet, pixel_shader=palette, width=40, height=40)": 96 + 1600,
}
ALLOWANCE = 3 * BLOCK


def test_it_refuses_what_a_board_refuses(machine, tmp_path):
    steps = [with_probes("refused"), "probe.emit('mistakes', refused.mistakes())"]
    assert machine.run(tmp_path, steps).found == {"mistakes": []}


@pytest.mark.parametrize("making", REAL_BYTES)
def test_it_takes_no_less_heap_than_a_board_and_little_more(making, tmp_path):
    count = 50
    set_up = f"""
import gc, displayio, probe
sheet, palette, kept, before = displayio.Bitmap(8, 8, 2), displayio.Palette(2), [0] * {count}, 0
def make():
    for index in range({count}):
        kept[index] = {making}
"""
    steps = [
        set_up,
        "before = gc.mem_alloc()",
        "make()",
        "probe.emit('grew', gc.mem_alloc() - before)",
    ]
    each = round(machines.wasm().run(tmp_path, steps).found["grew"] / count / BLOCK) * BLOCK
    assert REAL_BYTES[making] <= each <= REAL_BYTES[making] + ALLOWANCE
