"""Everything in `karel`, and the commands and sensors for mazes."""

from karel import *
from karel.engine import actions as _actions
from karel.play.commands import _use
from karel.play.session import session as _session


def turn_right() -> None:
    """Turn a quarter turn clockwise."""
    _use("turn_right").turn_right()
    _session.acted(_actions.TURN_RIGHT)


def turn_around() -> None:
    """Turn to face the other way."""
    _use("turn_around").turn_around()
    _session.acted(_actions.TURN_AROUND)


def try_move() -> bool:
    """Move if the way is open, and say whether it was."""
    moved = _use("try_move").try_move()
    _session.acted(_actions.TRY_MOVE)
    return moved


def mark() -> None:
    """Add this corner to the trail."""
    _use("mark").mark()
    _session.acted(_actions.MARK)


def unmark() -> None:
    """Take this corner out of the trail."""
    _use("unmark").unmark()
    _session.acted(_actions.UNMARK)


def hit_wall() -> bool:
    """Was the last try_move() stopped by a wall, the edge or a shark?"""
    return _use("hit_wall").was_stopped


def on_flag() -> bool:
    """Is Karel standing on a flag?"""
    return _use("on_flag").on_flag()


def shark_ahead() -> bool:
    """Would the next move run into a shark?"""
    return _use("shark_ahead").shark_ahead()


def distance_to_shark() -> "int | None":
    """Squares across plus squares up to the nearest shark, or None without sharks."""
    world = _use("distance_to_shark")
    return world.layout.distance_to_shark(world.at)


def front_is_marked() -> bool:
    """Is the corner ahead part of the trail?"""
    return _use("front_is_marked").front_is_marked()


def random_maze(width: int, height: int, seed: "int | None" = None) -> "dict[str, object]":
    """A puzzle to hand to run(). One seed gives one maze, on a board and on a laptop."""
    from karel.mazes import random_puzzle

    return random_puzzle(width, height, seed)


_session.host.adopt_script(__name__)
