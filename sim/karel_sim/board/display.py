"""A board's display: Blinka's BusDisplay, on a FourWire bus, on a simulated panel."""

import threading
from typing import Any

from karel_sim.board.blinka import blinka
from karel_sim.board.layers import Group
from karel_sim.board.native import Native, place, readable, switch, writable
from karel_sim.board.panel import Panel


class _BusDisplay(blinka.busdisplay.BusDisplay):  # type: ignore[misc,name-defined]
    def __new__(cls, *_: object, **__: object) -> "_BusDisplay":
        # Blinka keeps a list with room for one display, and each virtual board has its own.
        return object.__new__(cls)

    def _get_refresh_areas(self) -> Any:
        # After a full refresh Blinka would send every TileGrid once more. A board does not.
        if self._core.full_refresh and self.root_group is not None:
            self.root_group._get_refresh_areas([])
        return super()._get_refresh_areas()


class Display(Native):
    """With `on_demand`, a program's refreshes draw nothing: only `draw` does."""

    __slots__ = ("_drawing", "_on_demand", "_root")

    width, height = readable("width"), readable("height")
    auto_refresh, rotation = switch("auto_refresh"), writable("rotation")
    brightness = writable("brightness", lambda level, _: level)

    def __init__(self, panel: Panel, console: Group, on_demand: bool) -> None:
        bus = blinka.fourwire.FourWire(panel, command=panel.command_pin)
        self._blinka = _BusDisplay(bus, b"", width=panel.size[0], height=panel.size[1])
        self._on_demand = on_demand
        self._drawing = threading.RLock()
        self._root: Group | None = None
        self.root_group = console

    @property
    def root_group(self) -> Group | None:
        return self._root

    @root_group.setter
    def root_group(self, group: Group | None) -> None:
        if group is self._root:
            return
        if group is not None and not isinstance(group, Group):
            raise TypeError(f"root_group must be of type Group, not {type(group).__name__}")
        with self._drawing:
            self._blinka.root_group = None if group is None else place(group)
            if self._root is not None:
                self._root._placed = False
            self._root = group

    def refresh(
        self, *, target_frames_per_second: int | None = None, minimum_frames_per_second: int = 0
    ) -> bool:
        if not self._on_demand:
            draw(self)
        return True


def draw(display: Display) -> None:
    """Send the panel whatever has changed."""
    with display._drawing:
        try:
            display._blinka.refresh()
        except BaseException:
            # Stopped in mid-frame, Blinka would take that frame to be still under way, for good.
            display._blinka._core.refresh_in_progress = False
            display._blinka._core.full_refresh = True
            raise
