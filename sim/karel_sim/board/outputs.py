"""A board's speaker and NeoPixels, as what a person would hear and see."""

import math

from karel_sim.board.clock import Clock
from karel_sim.board.wiring import Pin

Color = tuple[int, int, int]
# When the pitch changed, in the board's seconds, and to how many hertz. Silence is 0.
Sound = tuple[float, int]


class Speaker:
    """It sounds while its pin carries a tone and its amplifier, if it has one, is switched on."""

    def __init__(self, pin: Pin | None, amplifier: Pin | None, clock: Clock) -> None:
        self.pin = pin
        self._amplifier = amplifier
        self._clock = clock
        self._hertz, self._until = 0, math.inf
        self._sounds: list[Sound] = []
        if amplifier:
            amplifier.on_change = self._listen

    def play(self, hertz: float, seconds: float = math.inf) -> None:
        self._listen()
        self._hertz, self._until = round(hertz), self._clock.now() + seconds
        self._listen()

    @property
    def sounds(self) -> list[Sound]:
        self._listen()
        return self._sounds

    def _listen(self) -> None:
        now = self._clock.now()
        if now >= self._until:
            now, self._hertz, self._until = self._until, 0, math.inf
        hertz = self._hertz if not self._amplifier or self._amplifier.driven else 0
        if hertz != (self._sounds[-1][1] if self._sounds else 0):
            self._sounds.append((now, hertz))


class NeoPixels:
    """They keep their colours until they are sent others, and are dark without power."""

    def __init__(self, pin: Pin | None, count: int, supply: Pin | None) -> None:
        self.pin = pin
        self._supply = supply
        self._colors: list[Color] = [(0, 0, 0)] * count

    def receive(self, data: bytes) -> None:
        for number in range(min(len(self._colors), len(data) // 3)):
            green, red, blue = data[3 * number : 3 * number + 3]
            self._colors[number] = (red, green, blue)

    @property
    def colors(self) -> list[Color]:
        has_power = not self._supply or self._supply.driven
        return [color if has_power else (0, 0, 0) for color in self._colors]
