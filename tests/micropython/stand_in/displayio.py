"""A displayio that draws nothing, refuses what a board's does, and takes about as much heap."""

from array import array

import refusals
from native import Layer, Native, fixed, number, place, reference, switch


class Bitmap(Native):
    width, height, bits_per_value, read_only = fixed(0), fixed(1), fixed(2), switch(3)

    def __init__(self, *sizes):
        width, height, value_count = sizes
        bits = refusals.bits_for(value_count)
        Native.__init__(self, 4)
        self._numbers[0] = refusals.within(width, 0, 32767, "width")
        self._numbers[1] = refusals.within(height, 0, 32767, "height")
        self._numbers[2] = bits
        # A board pads each row to whole 32-bit words.
        self.keep("_data", bytearray((width * bits + 31) // 32 * 4 * height))

    def __getitem__(self, index):
        bit = refusals.cell(index, self.width, self.height) * self.bits_per_value
        if self.bits_per_value == 16:
            return self._data[bit >> 3] << 8 | self._data[(bit >> 3) + 1]
        return self._data[bit >> 3] >> (bit & 7) & (1 << self.bits_per_value) - 1

    def __setitem__(self, index, value):
        if self.read_only:
            raise RuntimeError("Read-only")
        data, bits = self._data, self.bits_per_value
        bit = refusals.cell(index, self.width, self.height) * bits
        mask = (1 << bits) - 1
        refusals.within(value, 0, mask, "value")
        if bits == 16:
            data[bit >> 3], data[(bit >> 3) + 1] = value >> 8, value & 255
        else:
            data[bit >> 3] = data[bit >> 3] & ~(mask << (bit & 7)) | value << (bit & 7)

    def fill(self, value):
        for index in range(self.width * self.height):
            self[index] = value


class Palette(Native):
    def __init__(self, color_count):
        # Four words a colour, as on a board. The first is the colour, and the second its opacity.
        self.keep("_colors", array("i", bytes(16 * color_count)))

    def __len__(self):
        return len(self._colors) // 4

    def __getitem__(self, index):
        return self._colors[4 * refusals.cell(index, len(self), 1)]

    def __setitem__(self, index, color):
        if not isinstance(color, int):
            color = color[0] << 16 | color[1] << 8 | color[2]
        color = refusals.within(color, 0, 0xFFFFFF, "color")
        self._colors[4 * refusals.cell(index, len(self), 1)] = color

    def make_transparent(self, index):
        self._colors[4 * refusals.cell(index, len(self), 1) + 1] = 1

    def make_opaque(self, index):
        self._colors[4 * refusals.cell(index, len(self), 1) + 1] = 0

    def is_transparent(self, index):
        return self._colors[4 * refusals.cell(index, len(self), 1) + 1] == 1


class TileGrid(Layer):
    width, height, tile_width, tile_height = fixed(4), fixed(5), fixed(6), fixed(7)
    flip_x, flip_y, transpose_xy = switch(8), switch(9), switch(10)
    bitmap, pixel_shader = reference("_bitmap"), reference("_shader")

    def __init__(self, bitmap, *, pixel_shader, x=0, y=0, default_tile=0, **sizes):
        Native.__init__(self, 12)
        self.bitmap, self.pixel_shader, self.x, self.y = bitmap, pixel_shader, x, y
        numbers = self._numbers
        numbers[4] = refusals.within(sizes.pop("width", 1), 1, 32767, "width")
        numbers[5] = refusals.within(sizes.pop("height", 1), 1, 32767, "height")
        numbers[6] = sizes.pop("tile_width", 0) or bitmap.width
        numbers[7] = sizes.pop("tile_height", 0) or bitmap.height
        if sizes:
            raise TypeError("extra keyword arguments given")
        if bitmap.width % self.tile_width or bitmap.height % self.tile_height:
            raise ValueError("Tile size must exactly divide bitmap size")
        numbers[11] = bitmap.width // self.tile_width * (bitmap.height // self.tile_height)
        self.keep("_tiles", bytearray(bytes([default_tile]) * (self.width * self.height)))

    def __getitem__(self, index):
        return self._tiles[refusals.cell(index, self.width, self.height)]

    def __setitem__(self, index, value):
        cell = refusals.cell(index, self.width, self.height)
        self._tiles[cell] = refusals.tile(value, self._numbers[11])


class Group(Layer):
    scale = number(4, 1)

    def __init__(self, *, scale=1, x=0, y=0):
        Native.__init__(self, 5)
        self.scale, self.x, self.y = scale, x, y
        self.keep("_members", [])

    def append(self, layer):
        self._members.append(place(layer))

    def insert(self, index, layer):
        self._members.insert(index, place(layer))

    def index(self, layer):
        return self._members.index(layer)

    def pop(self, i=-1):
        self[i].placed = False
        return self._members.pop(i)

    def remove(self, layer):
        self.pop(self.index(layer))

    def __len__(self):
        return len(self._members)

    def __getitem__(self, index):
        return self._members[refusals.no_slice(index)]

    def __setitem__(self, index, layer):
        old = self[index]
        self._members[index] = place(layer)
        old.placed = False

    def __delitem__(self, index):
        self.pop(index)


CIRCUITPYTHON_TERMINAL = Group()
