"""The base of the stand-in's classes. Each keeps its numbers in one array, as C keeps a struct."""

from array import array

import refusals


class Native:
    def __init__(self, words):
        self.keep("_numbers", array("h", bytes(2 * words)))

    def keep(self, name, value):
        object.__setattr__(self, name, value)

    def __setattr__(self, name, value):
        # Properties never get here. Only a subclass written in Python takes new attributes.
        if type(self).__module__ in ("displayio", "vectorio"):
            raise AttributeError(f"can't set attribute '{name}'")
        object.__setattr__(self, name, value)


def fixed(slot):
    return property(lambda self: self._numbers[slot])


def number(slot, low=-32768):
    def write(self, value):
        self._numbers[slot] = refusals.within(value, low, 32767, "value")

    return fixed(slot).setter(write)


def switch(slot):
    def write(self, value):
        self._numbers[slot] = bool(value)

    return property(lambda self: self._numbers[slot] == 1, write)


def reference(name):
    return property(lambda self: getattr(self, name), lambda self, value: self.keep(name, value))


class Layer(Native):
    placed, hidden, x, y = switch(0), switch(1), number(2), number(3)


def place(layer):
    if not isinstance(layer, Layer):
        raise ValueError("Layer must be a Group or TileGrid subclass")
    if layer.placed:
        raise ValueError("Layer already in a group")
    layer.placed = True
    return layer
