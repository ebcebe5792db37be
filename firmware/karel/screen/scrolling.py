"""Moves the view over a world that is too large for it, and shows which part is in view."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from karel.screen.view import WorldView
    from karel.screen.watcher import Area

_THUMB = 2


class Scroller:
    """`across` and `down` count the corners hidden beyond the left and the top of the view."""

    def __init__(self, view: "WorldView", bounds: "Area") -> None:
        from karel.screen.compose.drawing import GOLD, box

        self._view = view
        self._left, self._top = view.left, view.top
        self._columns, self._rows = bounds[2:]
        width, height = view.columns * view.tile, view.rows * view.tile
        self._thumbs = (
            box(GOLD, 0, height - _THUMB, max(1, width * view.columns // self._columns), _THUMB),
            box(GOLD, width - _THUMB, 0, _THUMB, max(1, height * view.rows // self._rows)),
        )
        for thumb, scrolls in zip(
            self._thumbs, (view.columns < self._columns, view.rows < self._rows)
        ):
            if scrolls:
                view.group.append(thumb)
        self.across = self.down = -1
        self.center(max(0, view.world.at))

    def center(self, corner: int) -> None:
        view = self._view
        x, y = view.world.layout.xy(corner)
        self._go(x - self._left - view.columns // 2, self._top - y - view.rows // 2)

    def follow(self, corner: int) -> None:
        """Jump when Karel reaches the rim. Every scroll redraws the view, so they are few."""
        view = self._view
        x, y = view.world.layout.xy(corner)
        self._go(
            _following(x - self._left, self.across, view.columns),
            _following(self._top - y, self.down, view.rows),
        )

    def show_part(self, part: int) -> None:
        """Show that screenful, in reading order, and start over after the last."""
        view = self._view
        wide = -(-self._columns // view.columns)
        part %= wide * -(-self._rows // view.rows)
        self._go(part % wide * view.columns, part // wide * view.rows)

    def _go(self, across: int, down: int) -> None:
        view = self._view
        across = max(0, min(across, self._columns - view.columns))
        down = max(0, min(down, self._rows - view.rows))
        if across != self.across or down != self.down:
            self.across, self.down = across, down
            view.left, view.top = self._left + across, self._top - down
            self._thumbs[0].x = across * view.columns * view.tile // self._columns
            self._thumbs[1].y = down * view.rows * view.tile // self._rows
            view.redraw()


def _following(place: int, first: int, shown: int) -> int:
    return first if first < place < first + shown - 1 else place - shown // 2
