"""Which drawing goes in which tile of which sheet."""

from pathlib import Path

from art import bmp, palette
from art.sprites import draft

FOLDER = Path(__file__).resolve().parent.parent / "firmware" / "karel" / "sheets"
SIZES = (8, 10, 12, 14, 16, 18, 20, 22, 24)


def build_all() -> dict[str, bytes]:
    out = {}
    for name, colours in (
        ("robot", palette.ROBOT),
        ("turtle", palette.TURTLE),
        ("fish", palette.FISH),
    ):
        for size in SIZES:
            tiles = draft.tiles(size)
            rows = [[palette.INDEX[i] for t in tiles for i in t.rows[y]] for y in range(size)]
            out[f"{name}_{size}.bmp"] = bmp.encode(rows, colours)
    return out
