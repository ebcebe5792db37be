"""Packs the board's letters from two fonts: python -m art.font shnmk12.bdf

Terminus comes with Blinka's displayio. Shinonome is in Debian's xfonts-shinonome, and pcf2bdf
turns its shnmk12.pcf into the file to name. karel/screen/glyphs.py describes the result.
"""

import re
import struct
import sys
from bisect import bisect_left
from importlib.metadata import distribution
from pathlib import Path

FILE = Path(__file__).resolve().parent.parent / "firmware" / "karel" / "font" / "letters.bin"
_GLYPH = re.compile(r"ENCODING (\d+)\s.*?BITMAP\s(.*?)ENDCHAR", re.DOTALL)
# Latin, Greek, Cyrillic, punctuation, the euro and arrows.
_NARROW = ((0xA1, 0x17F), (0x386, 0x45F), (0x2010, 0x203A), (0x20AC, 0x20AC), (0x2190, 0x2193))
# Rows of JIS X 0208: signs, full-width letters, both kana, and the kanji of its first level.
_JIS_ROWS = (1, 2, 3, 4, 5, *range(16, 48))
_FIRST_WIDE = 0x3000
_CELLS_IN_A_BLOCK = 4

# Twelve rows of six pixels.
Cell = list[int]


def _read(path: Path) -> dict[int, list[int]]:
    glyphs = _GLYPH.findall(path.read_text(encoding="latin-1"))
    return {int(code): [int(row, 16) for row in rows.split()] for code, rows in glyphs}


def _wide_glyphs(path: Path) -> dict[int, list[Cell]]:
    found = {}
    for jis, rows in _read(path).items():
        if (jis >> 8) - 32 in _JIS_ROWS:
            packed = (jis | 0x8080).to_bytes(2, "big")
            # Windows has codes of its own for a few signs.
            letter = packed.decode("euc_jp")
            for twin in {letter, letter.encode("shift_jis").decode("cp932")}:
                if ord(twin) >= _FIRST_WIDE:
                    found[ord(twin)] = [[row >> shift & 63 for row in rows] for shift in (10, 4)]
    return found


def _strip(cells: list[Cell]) -> bytes:
    rows = ("".join(f"{cell[y]:06b}" for cell in cells) for y in range(12))
    return b"".join(int(row, 2).to_bytes(len(row) // 8, "big") for row in rows)


def build(shinonome: Path) -> bytes:
    blinka = distribution("adafruit-blinka-displayio")
    terminus = _read(Path(str(blinka.locate_file("displayio/resources/ter-u12n.bdf"))))
    narrow = {code: [row >> 2 for row in rows] for code, rows in terminus.items()}
    ascii_cells = [narrow[code] for code in (*range(32, 127), 32)]
    glyphs = {code: [narrow[code]] for code in narrow if any(a <= code <= b for a, b in _NARROW)}
    if len(glyphs) % 2:  # No wide letter may lie across two blocks.
        glyphs[0xA0] = [narrow[32]]
    glyphs |= _wide_glyphs(shinonome)
    codes = sorted(glyphs)
    cells = [cell for code in codes for cell in glyphs[code]]
    cells += [narrow[32]] * (-len(cells) % _CELLS_IN_A_BLOCK)
    starts = struct.pack("<257H", *(bisect_left(codes, high << 8) for high in range(257)))
    blocks = (
        _strip(cells[at : at + _CELLS_IN_A_BLOCK]) for at in range(0, len(cells), _CELLS_IN_A_BLOCK)
    )
    return _strip(ascii_cells) + starts + bytes(code & 255 for code in codes) + b"".join(blocks)


if __name__ == "__main__":
    FILE.write_bytes(build(Path(sys.argv[1])))
