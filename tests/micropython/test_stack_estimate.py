"""The laptop's warning about recursion comes near the depth at which the 32-bit machine stops."""

import re

import pytest

from tests.making import puzzle
from tests.micropython import machines
from tests.micropython.drives import load

DIVES = {
    "bare": "def dive(n):\n    if n:\n        dive(n - 1)\n",
    "senses": "def dive(n):\n    if n and facing_east():\n        dive(n - 1)\n",
    "acts": "def dive(n):\n    turn_left()\n    if n:\n        dive(n - 1)\n",
    "loops": "def dive(n):\n    a = b = 1\n    for i in range(1):\n        put_beeper()\n"
    "        if n:\n            dive(n - a)\n",
}


def source(dive, depth):
    return f"from karel import *\n{dive}def main():\n    dive({depth} - 1)\nrun(main, 'room')"


@pytest.mark.parametrize("kind", DIVES)
def test_the_room_named_is_safe_and_nearly_all_there_is(play, drive, kind):
    room = puzzle(">.")
    (warning,) = play(source(DIVES[kind], 200), room).warnings
    depth = int(re.search(r"room for about (\d+)", warning)[1])
    assert not play(source(DIVES[kind], depth), room).warnings
    assert (
        "Finished"
        in machines.wasm().boot(load(drive, source(DIVES[kind], depth), room=room)).output
    )
    deeper = load(drive, source(DIVES[kind], depth * 5 // 4 + 1), room=room)
    assert "Too many functions" in machines.wasm().boot(deeper).output
