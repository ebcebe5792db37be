from collections import namedtuple

import displayio

Glyph = namedtuple("Glyph", "bitmap tile_index width height dx dy shift_x shift_y")


class BuiltinFont:
    def __init__(self):
        self.bitmap = displayio.Bitmap(6 * 95, 12, 2)
        with open("/.rig/font.bin", "rb") as file:
            file.readinto(self.bitmap._data)
        self.bitmap.read_only = True

    def get_bounding_box(self):
        return 6, 12

    def get_glyph(self, codepoint):
        if 32 <= codepoint < 127:
            return Glyph(self.bitmap, codepoint - 32, 6, 12, 0, 0, 6, 0)
        return None


FONT = BuiltinFont()
