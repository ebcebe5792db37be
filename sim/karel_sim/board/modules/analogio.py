"""Pins as voltmeters. Only the touch panel's and the stick's have anything to measure."""

from karel_sim.board import power
from karel_sim.board.wiring import Claim, Pin


class AnalogIn(Claim):
    reference_voltage = 3.3

    def __init__(self, pin: Pin) -> None:
        super().__init__(pin)

    @property
    def value(self) -> int:
        board = power.current()
        for part in (board.touch, board.stick):
            if self._pin in part.pins:
                return part.voltage(self._pin)
        return 0
