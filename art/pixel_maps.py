"""Read the drawings in `maps/`.

A file holds one drawing at several sizes, in blocks with a blank line between them:

    sizes 12 10
    --1--1--
    .bbbbbb.
    bbbbbbbb 1
    .bbbbbb.

The first line lists the tile sizes that the block serves, largest first. Then come a ruler and the
rows, in the inks of `palette.py`. Nothing is ever resampled: a column marked 1 in the ruler, or a
row with 1 after it, is left out from the second size down, one marked 2 from the third, and so on.
Outlines are added later, so a gap of one pixel between two parts becomes a dark line.
"""

from pathlib import Path

from art.canvas import Canvas

_FOLDER = Path(__file__).resolve().parent / "maps"


def load(name: str, size: int) -> Canvas:
    """The named drawing, centred in a tile of this size."""
    for block in (_FOLDER / f"{name}.txt").read_text(encoding="ascii").split("\n\n"):
        heading, ruler, *lines = block.splitlines()
        sizes = [int(word) for word in heading.split()[1:]]
        if size in sizes:
            rows = _shrink(ruler, lines, steps=sizes.index(size))
            canvas = Canvas(size)
            canvas.stamp((size - len(rows[0])) // 2, (size - len(rows)) // 2, rows)
            return canvas
    raise ValueError(f"{name}.txt has no drawing of size {size}")


def _shrink(ruler: str, lines: list[str], steps: int) -> list[str]:
    dropped = {str(step + 1) for step in range(steps)}
    return [
        "".join(ink for ink, column in zip(inks, ruler, strict=True) if column not in dropped)
        for inks, _, mark in (line.partition(" ") for line in lines)
        if mark not in dropped
    ]
