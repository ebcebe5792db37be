"""The number on a pile. One layer for each decimal place keeps the memory fixed."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from karel.screen.view import WorldView

# A sign's tile is its place here. The first is blank.
SIGNS = " 0123456789+"


def show_count(view: "WorldView", cell: int, count: int) -> None:
    places = view.counts
    if not places:
        from karel.screen.compose.digits import draw_digits

        view.digits = draw_digits(view)
    tiles, palette, pitch = view.digits
    text = str(count) if count > 1 else ""
    most = max(1, view.sheet.size // pitch)
    if len(text) > most:
        text = "9" * (most - 1) + "+"
    while len(places) < len(text):
        places.append(view.add_layer(tiles, palette))
        places[-1].x = pitch - pitch * len(places)
    for place, layer in enumerate(places):
        tile = SIGNS.index(text[-1 - place]) if place < len(text) else 0
        if layer[cell] != tile:
            layer[cell] = tile
