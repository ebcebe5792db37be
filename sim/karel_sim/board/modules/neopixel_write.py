"""Sends colours to NeoPixels: green, red and blue for each."""

from karel_sim.board import power
from karel_sim.board.wiring import Wire


def neopixel_write(digitalinout: Wire, buf: bytes) -> None:
    pixels = power.current().neopixels
    if digitalinout._pin is pixels.pin and digitalinout._pin.driven is not None:
        pixels.receive(bytes(buf))
