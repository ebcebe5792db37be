"""Plays samples through a board's DAC. The virtual speaker keeps only their pitch."""

import math

from karel.device.profiles import DAC
from karel_sim.board import power
from karel_sim.board.modules.audiocore import RawSample, measure
from karel_sim.board.wiring import Claim, Pin


class AudioOut(Claim):
    def __init__(self, left_channel: Pin, *, quiescent_value: int = 0x8000) -> None:
        self._board = power.current()
        if left_channel is not self._board.speaker.pin or self._board.speaker_kind != DAC:
            raise ValueError("Invalid left_channel pin")
        super().__init__(left_channel)
        self._until = 0.0

    def play(self, sample: RawSample, *, loop: bool = False) -> None:
        hertz, seconds = measure(sample)
        self._sound(hertz, math.inf if loop else seconds)

    def stop(self) -> None:
        self._sound(0, 0)

    @property
    def playing(self) -> bool:
        return self._board.clock.now() < self._until

    def deinit(self) -> None:
        if self._pins:
            self.stop()
        super().deinit()

    def _sound(self, hertz: float, seconds: float) -> None:
        if self._pin:
            self._until = self._board.clock.now() + seconds
            self._board.speaker.play(hertz, seconds)
