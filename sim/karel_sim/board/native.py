"""The base of displayio's classes here: a board's checks in front of Blinka's work."""

from collections.abc import Callable
from typing import Any

from karel_sim.board import refusals


class Native:
    """Like a class written in C, it takes no new attributes, though a subclass does."""

    __slots__ = ("_blinka",)
    _blinka: Any


class Layer(Native):
    """Something that a Group can hold."""

    __slots__ = ("_placed",)

    def __init__(self, drawn_by: Any) -> None:
        self._blinka = drawn_by
        self._placed = False


def unwrap(value: Any) -> Any:
    return value._blinka if isinstance(value, Native) else value


def readable(name: str) -> Any:
    return property(lambda self: getattr(self._blinka, name))


def writable(name: str, check: Callable[[Any, str], Any] = refusals.whole) -> Any:
    def write(self: Native, value: Any) -> None:
        setattr(self._blinka, name, check(value, name))

    return readable(name).setter(write)


def switch(name: str) -> Any:
    return writable(name, lambda value, _: bool(value))


def place(layer: object) -> Any:
    """Claim a layer for a group or a display, and give the part of it that Blinka draws."""
    if not isinstance(layer, Layer):
        raise ValueError("Layer must be a Group or TileGrid subclass")
    if layer._placed:
        raise ValueError("Layer already in a group")
    layer._placed = True
    return layer._blinka
