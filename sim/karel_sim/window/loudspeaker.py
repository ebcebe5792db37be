"""Plays a live board's tones on the laptop."""

from array import array
from contextlib import suppress

from karel_sim.window.frame import pygame

_RATE = 44100
_LOUDNESS = 2500


class Loudspeaker:
    """A computer with no sound stays silent."""

    def __init__(self) -> None:
        self._channel: pygame.mixer.Channel | None = None
        with suppress(pygame.error, NotImplementedError):
            pygame.mixer.init(_RATE, -16, 1, allowedchanges=0)
            self._channel = pygame.mixer.Channel(0)

    def play(self, hertz: int) -> None:
        """Until the next call. 0 is silence."""
        if self._channel and hertz:
            half = max(1, round(_RATE / hertz / 2))
            wave = array("h", [_LOUDNESS] * half + [-_LOUDNESS] * half)
            self._channel.play(pygame.mixer.Sound(buffer=wave), loops=-1)
        elif self._channel:
            self._channel.stop()
