"""A square wave on a pin. On the speaker's pin it is a tone."""

from karel.device.profiles import DAC
from karel_sim.board import power, refusals
from karel_sim.board.wiring import FULL_SCALE, Claim, Pin


class PWMOut(Claim):
    def __init__(
        self,
        pin: Pin,
        *,
        duty_cycle: int = 0,
        frequency: int = 500,
        variable_frequency: bool = False,
    ) -> None:
        board = power.current()
        self._speaker = board.speaker if pin is board.speaker.pin else None
        if self._speaker and board.speaker_kind == DAC:  # That pin has no timer.
            raise ValueError("Invalid pin")
        super().__init__(pin)
        self._is_variable = variable_frequency
        self._frequency = refusals.whole(frequency, "frequency")
        self.duty_cycle = duty_cycle

    @property
    def duty_cycle(self) -> int:
        return self._duty_cycle

    @duty_cycle.setter
    def duty_cycle(self, share: int) -> None:
        self._duty_cycle = refusals.within(share, 0, FULL_SCALE, "duty_cycle")
        self._sound()

    @property
    def frequency(self) -> int:
        return self._frequency

    @frequency.setter
    def frequency(self, hertz: int) -> None:
        if not self._is_variable:
            raise AttributeError("Invalid variable_frequency")
        if refusals.whole(hertz, "frequency") <= 0:
            raise ValueError("Invalid frequency")
        self._frequency = hertz
        self._sound()

    def deinit(self) -> None:
        if self._pins:
            self.duty_cycle = 0
        super().deinit()

    def _sound(self) -> None:
        if self._pin and self._speaker:
            self._speaker.play(self._frequency if 0 < self._duty_cycle < FULL_SCALE else 0)
