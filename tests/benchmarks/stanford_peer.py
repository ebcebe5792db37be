"""Runs a program's main() on `stanfordkarel`, with no window. Arguments: PROGRAM WORLD..."""

import sys
from pathlib import Path

from stanfordkarel.karel_program import KarelProgram


def state(karel):
    piles = {corner: count for corner, count in karel.world.beepers.items() if count}
    return karel.avenue, karel.street, karel.direction, piles


def passes(source, world):
    karel = KarelProgram(world)
    names = {name: getattr(karel, name) for name in dir(karel) if not name.startswith("_")}
    exec(source.replace("from stanfordkarel import *", ""), names)
    names["main"]()
    end = Path(world.removesuffix(".w") + "_end.w")
    return not end.exists() or state(karel) == state(KarelProgram(str(end)))


if __name__ == "__main__":
    text = Path(sys.argv[1]).read_text(encoding="utf-8")
    sys.exit(not all([passes(text, world) for world in sys.argv[2:]]))  # noqa: C419
