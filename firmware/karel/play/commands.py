"""Karel's commands and sensors. Only they are public: a board's `import *` takes every name."""

from karel.engine import actions as _actions
from karel.engine import layout as _layout
from karel.engine import world as _world
from karel.engine.colors import color_code as _color_code
from karel.play.session import session as _session

_ENDLESS = float("inf")
# Python would bind the method anew for each call, since `_session` is an imported name.
_use = _session.use


def move() -> None:
    """Move one corner forward."""
    _use("move").move()
    _session.acted(_actions.MOVE)


def turn_left() -> None:
    """Turn a quarter turn to the left."""
    _use("turn_left").turn_left()
    _session.acted(_actions.TURN_LEFT)


def put_beeper() -> None:
    """Put a beeper from the bag on this corner."""
    _use("put_beeper").put_beeper()
    _session.acted(_actions.PUT_BEEPER)


def pick_beeper() -> None:
    """Pick one beeper up from this corner."""
    _use("pick_beeper").pick_beeper()
    _session.acted(_actions.PICK_BEEPER)


def paint_corner(color: str) -> None:
    """Paint this corner, as in paint_corner("red"). The colour "" wipes it clean."""
    code = _color_code(color)
    _use("paint_corner").paint_corner(code)
    _session.acted(_actions.encode(_actions.PAINT_CORNER, code))


def front_is_clear() -> bool:
    """Is the way ahead open?"""
    return _use("front_is_clear").is_clear(_world.FRONT)


def front_is_blocked() -> bool:
    """Is the way ahead blocked?"""
    return not _use("front_is_blocked").is_clear(_world.FRONT)


def left_is_clear() -> bool:
    """Is the way to Karel's left open?"""
    return _use("left_is_clear").is_clear(_world.LEFT)


def left_is_blocked() -> bool:
    """Is the way to Karel's left blocked?"""
    return not _use("left_is_blocked").is_clear(_world.LEFT)


def right_is_clear() -> bool:
    """Is the way to Karel's right open?"""
    return _use("right_is_clear").is_clear(_world.RIGHT)


def right_is_blocked() -> bool:
    """Is the way to Karel's right blocked?"""
    return not _use("right_is_blocked").is_clear(_world.RIGHT)


def beepers_present() -> bool:
    """Is there a beeper on this corner?"""
    world = _use("beepers_present")
    return world.beepers[world.at] != 0


def no_beepers_present() -> bool:
    """Is this corner without beepers?"""
    world = _use("no_beepers_present")
    return world.beepers[world.at] == 0


def beepers_in_bag() -> float:
    """How many beepers the bag holds. An infinite bag gives infinity."""
    bag = _use("beepers_in_bag").bag
    return _ENDLESS if bag == _world.INFINITE else bag


def no_beepers_in_bag() -> bool:
    """Is the bag empty?"""
    return _use("no_beepers_in_bag").bag == 0


def facing_north() -> bool:
    """Is Karel facing north?"""
    return _use("facing_north").direction == _layout.NORTH


def not_facing_north() -> bool:
    """Is Karel facing any way but north?"""
    return _use("not_facing_north").direction != _layout.NORTH


def facing_east() -> bool:
    """Is Karel facing east?"""
    return _use("facing_east").direction == _layout.EAST


def not_facing_east() -> bool:
    """Is Karel facing any way but east?"""
    return _use("not_facing_east").direction != _layout.EAST


def facing_south() -> bool:
    """Is Karel facing south?"""
    return _use("facing_south").direction == _layout.SOUTH


def not_facing_south() -> bool:
    """Is Karel facing any way but south?"""
    return _use("not_facing_south").direction != _layout.SOUTH


def facing_west() -> bool:
    """Is Karel facing west?"""
    return _use("facing_west").direction == _layout.WEST


def not_facing_west() -> bool:
    """Is Karel facing any way but west?"""
    return _use("not_facing_west").direction != _layout.WEST


def corner_color_is(color: str) -> bool:
    """Does this corner have that colour? An unpainted corner has the colour ""."""
    world = _use("corner_color_is")
    return world.paint[world.at] == _color_code(color)


def next_key() -> "str | None":
    """The next press: "up", "down", "left", "right", "a" or "b". None when there are no more."""
    world = _use("next_key")
    return (_session.key_source or world.next_key)()
