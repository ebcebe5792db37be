import refusals


def fill_region(dest_bitmap, x1, y1, x2, y2, value):
    refusals.region(dest_bitmap, x1, y1, x2, y2)
    for y in range(y1, y2):
        for x in range(x1, x2):
            dest_bitmap[y * dest_bitmap.width + x] = value


def blit(dest, source, x, y, *, x1=0, y1=0, x2=None, y2=None, skip_source_index=None):
    x2 = source.width if x2 is None else x2
    y2 = source.height if y2 is None else y2
    refusals.blit(dest, source, x, y)
    refusals.region(source, x1, y1, x2, y2)
    for row in range(min(y2 - y1, dest.height - y)):
        for column in range(min(x2 - x1, dest.width - x)):
            value = source[(y1 + row) * source.width + x1 + column]
            if value != skip_source_index:
                dest[(y + row) * dest.width + x + column] = value


def readinto(
    bitmap,
    file,
    bits_per_pixel,
    element_size=1,
    reverse_pixels_in_element=False,
    swap_bytes_in_element=False,
    reverse_rows=False,
):
    if bits_per_pixel > 8 or swap_bytes_in_element:
        raise NotImplementedError("the stand-in reads indexed pixels in file order only")
    element_bits = 8 * element_size
    row = bytearray(-(-bitmap.width * bits_per_pixel // element_bits) * element_size)
    mask = (1 << min(bits_per_pixel, bitmap.bits_per_value)) - 1
    for count in range(bitmap.height):
        if file.readinto(row) != len(row):
            raise EOFError
        y = bitmap.height - 1 - count if reverse_rows else count
        for x in range(bitmap.width):
            bit = x * bits_per_pixel
            shift = 8 - bits_per_pixel - bit % 8 if reverse_pixels_in_element else bit % 8
            bitmap[y * bitmap.width + x] = row[bit >> 3] >> shift & mask
