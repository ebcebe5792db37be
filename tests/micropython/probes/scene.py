"""What a display shows, as plain data, read through displayio's public names."""

import displayio
import supervisor


def shown():
    display = supervisor.runtime.display
    if display is None or display.root_group is displayio.CIRCUITPYTHON_TERMINAL:
        return None
    return _describe(display.root_group, {})


def _describe(layer, sums):
    if layer.hidden:
        return "hidden"
    if isinstance(layer, displayio.Group):
        members = [_describe(layer[index], sums) for index in range(len(layer))]
        return ["group", layer.x, layer.y, layer.scale, members]
    palette = layer.pixel_shader
    colors = [None if palette.is_transparent(i) else palette[i] for i in range(len(palette))]
    box = [layer.x, layer.y, layer.width, layer.height]
    if not isinstance(layer, displayio.TileGrid):
        return ["shape", box, colors[layer.color_index]]
    if id(layer.bitmap) not in sums:
        sums[id(layer.bitmap)] = _checksum(layer.bitmap)
    tiles = [layer[index] for index in range(layer.width * layer.height)]
    turned = [layer.flip_x, layer.flip_y, layer.transpose_xy]
    return ["tiles", box, layer.tile_width, turned, colors, sums[id(layer.bitmap)], tiles]


def _checksum(bitmap):
    total = 0
    for index in range(bitmap.width * bitmap.height):
        total = (total * 31 + bitmap[index]) % 1000003
    return total
