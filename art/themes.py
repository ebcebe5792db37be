"""The three themes: which colours and drawings each one uses."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from art import beepers, palette, pixel_maps, walls
from art.canvas import Canvas

Drawing = Callable[[int], Canvas]


@dataclass(frozen=True)
class Theme:
    name: str
    colours: Sequence[int]
    karel: Callable[[int], list[Canvas]]  # Facing east, north, west and south.
    beeper: Drawing
    wall: Drawing
    flag: Drawing
    trail: Drawing


def outlined_map(name: str, ink: str = palette.OUTLINE) -> Drawing:
    return lambda size: pixel_maps.load(name, size).outlined(ink)


def _robot(size: int) -> list[Canvas]:
    """The face stays upright, and the pointer goes round it."""
    east, north, south = (outlined_map(f"robot_{way}")(size) for way in ("east", "north", "south"))
    return [east, north, east.mirrored(), south]


def _turtle(size: int) -> list[Canvas]:
    north = outlined_map("turtle")(size)
    return [north.turned_left(turns) for turns in (3, 0, 1, 2)]


def _fish(size: int) -> list[Canvas]:
    """West is a mirror image, since a half turn would leave the fish belly up."""
    east = outlined_map("fish")(size)
    return [east, east.turned_left(), east.mirrored(), east.turned_left(3)]


def _dot(size: int) -> Canvas:
    width = 2 if size < 16 else 4
    canvas = Canvas(size)
    start = (size - width) // 2
    canvas.box(start, start, width, width, palette.WHITE, cut=width // 4)
    return canvas.outlined(palette.TRAIL).outlined(palette.TRAIL)


THEMES = (
    Theme("robot", palette.ROBOT, _robot, beepers.lamp, walls.bricks, outlined_map("flag"), _dot),
    Theme(
        "turtle",
        palette.TURTLE,
        _turtle,
        beepers.berry,
        walls.hedge,
        outlined_map("flag"),
        outlined_map("footprints", palette.SHADE),
    ),
    Theme(
        "fish",
        palette.FISH,
        _fish,
        beepers.pearl,
        walls.reef,
        outlined_map("chest"),
        outlined_map("bubbles", palette.TRAIL),
    ),
)
