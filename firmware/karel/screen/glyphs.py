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
    from collections.abc import Iterator
    from typing import BinaryIO

_STARTS = 96 * LETTER_WIDTH * LETTER_HEIGHT // 8
_LOW_BYTES = _STARTS + 2 * 257
_BLOCK_BYTES = 4 * LETTER_WIDTH * LETTER_HEIGHT // 8
_FIRST_WIDE = 0x3000
_SAMPLE = 5


def _codes(text: str) -> "Iterator[int]":
    """A board keeps for good each letter that a loop over a text has given, so this reads bytes."""
    code = left = 0
    for byte in text.encode():
        if left:
            code, left = code << 6 | byte & 63, left - 1
        else:
            left = (byte >= 0xC0) + (byte >= 0xE0) + (byte >= 0xF0)
            code = byte & 63 >> left if left else byte
        if not left:
            yield code


_NEVER_FIRST = tuple(_codes("、。，．！？：」』）ー・ゃゅょっャュョッ"))
_NEVER_LAST = tuple(_codes("「（"))


def cells(text: str) -> int:
    count = 0
    for code in _codes(text):
        count += 2 if code >= _FIRST_WIDE else 1
    return count


def letters_within(text: str, columns: int) -> int:
    """How many of its first letters fit."""
    count = 0
    for code in _codes(text):
        columns -= 2 if code >= _FIRST_WIDE else 1
        if columns < 0:
            break
        count += 1
    return count


def japanese_break(line: str, most: int) -> int:
    """The last place up to `most` where a line may end with no space, or 0."""
    codes = list(_codes(line[: most + 1]))
    for cut in range(most, 0, -1):
        before, after = codes[cut - 1], codes[cut]
        if (
            max(before, after) >= _FIRST_WIDE
            and after not in _NEVER_FIRST
            and before not in _NEVER_LAST
        ):
            return cut
    return 0


def is_drawable(text: str) -> bool:
    """Judged by a few letters. One rare kanji is no reason to show another language."""
    seen = missing = 0
    with open(FONT_FILE, "rb") as file:
        for code in _codes(text):
            if code > 126 and not 0x300 <= code < 0x370:
                missing += _number(file, code) < 0
                seen += 1
                if seen == _SAMPLE:
                    break
    return missing < 2 or 4 * missing < seen


def draw(bitmap: displayio.Bitmap, text: str, x: int, ascii_sheet: displayio.Bitmap) -> None:
    """A letter that the font lacks becomes a question mark."""
    block = displayio.Bitmap(4 * LETTER_WIDTH, LETTER_HEIGHT, 2)
    with open(FONT_FILE, "rb") as file:
        narrow, total = _starts(file, _FIRST_WIDE >> 8)[0], _starts(file, 255)[1]
        for code in _codes(text):
            width = LETTER_WIDTH * (2 if code >= _FIRST_WIDE else 1)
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
