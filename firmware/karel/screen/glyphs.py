"""Letters beyond ASCII, read from the font's file as they are drawn. English never loads this.

After its strip of ASCII, the file has the number of the first glyph for each high byte of a code,
each glyph's low byte, and then the pixels, in blocks four cells wide. A wide letter takes two.
"""

import struct

import displayio
from bitmaptools import blit, readinto

from karel.screen import FONT_FILE, LETTER_HEIGHT, LETTER_WIDTH

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import BinaryIO

_STARTS = 96 * LETTER_WIDTH * LETTER_HEIGHT // 8
_LOW_BYTES = _STARTS + 2 * 257
_BLOCK_BYTES = 4 * LETTER_WIDTH * LETTER_HEIGHT // 8
_FIRST_WIDE = "\u3000"
_SAMPLE = 12
_NEVER_FIRST = "、。，．！？：」』）ー・ゃゅょっャュョッ"


def cells(text: str) -> int:
    count = 0
    for letter in text:
        count += 2 if letter >= _FIRST_WIDE else 1
    return count


def letters_within(text: str, columns: int) -> int:
    """How many of its first letters fit."""
    count = 0
    for letter in text:
        columns -= 2 if letter >= _FIRST_WIDE else 1
        if columns < 0:
            break
        count += 1
    return count


def japanese_break(line: str, most: int) -> int:
    """The last place up to `most` where a line may end with no space, or 0."""
    for cut in range(most, 0, -1):
        before, after = line[cut - 1], line[cut]
        if max(before, after) >= _FIRST_WIDE and after not in _NEVER_FIRST and before not in "「（":
            return cut
    return 0


def is_drawable(text: str) -> bool:
    """Judged by a few letters. One rare kanji is no reason to show another language."""
    seen = missing = 0
    with open(FONT_FILE, "rb") as file:
        for letter in text:
            if letter > "~" and not "\u0300" <= letter < "\u0370":
                missing += _number(file, ord(letter)) < 0
                seen += 1
                if seen == _SAMPLE:
                    break
    return missing < 2 or 4 * missing < seen


def draw(bitmap: displayio.Bitmap, text: str, x: int, ascii_sheet: displayio.Bitmap) -> None:
    """A letter that the font lacks becomes a question mark."""
    block = displayio.Bitmap(4 * LETTER_WIDTH, LETTER_HEIGHT, 2)
    with open(FONT_FILE, "rb") as file:
        narrow, total = _starts(file, ord(_FIRST_WIDE) >> 8)[0], _starts(file, 255)[1]
        for letter in text:
            code, width = ord(letter), LETTER_WIDTH * (2 if letter >= _FIRST_WIDE else 1)
            cell = _number(file, code) if code > 126 else -1
            if cell >= 0:
                cell += max(0, cell - narrow)
                file.seek(_LOW_BYTES + total + cell // 4 * _BLOCK_BYTES)
                readinto(block, file, 1, element_size=1, reverse_pixels_in_element=True)
                left = cell % 4 * LETTER_WIDTH
                blit(bitmap, block, x, 0, x1=left, x2=left + width)
            elif code > 32 and code != 0xA0:
                left = (code - 32 if code < 127 else ord("?") - 32) * LETTER_WIDTH
                blit(bitmap, ascii_sheet, x, 0, x1=left, x2=left + LETTER_WIDTH)
            x += width


def _starts(file: "BinaryIO", high: int) -> "tuple[int, ...]":
    file.seek(_STARTS + 2 * high)
    return struct.unpack("<2H", file.read(4))


def _number(file: "BinaryIO", code: int) -> int:
    """The glyph's place in the font, or -1."""
    if code > 0xFFFF:
        return -1
    first, end = _starts(file, code >> 8)
    file.seek(_LOW_BYTES + first)
    place = file.read(end - first).find(bytes((code & 255,)))
    return place if place < 0 else first + place
