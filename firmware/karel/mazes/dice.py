"""Random numbers that are the same everywhere. A board's `random` differs from a laptop's."""


class Dice:
    """L'Ecuyer's three combined 16-bit generators. No product outgrows a board's small int."""

    def __init__(self, seed: int) -> None:
        self._a = seed % 32362 + 1
        self._b = seed % 31726 + 1
        self._c = seed % 31656 + 1
        # Neighbouring seeds start alike, and drift apart within a few rolls.
        for _ in range(4):
            self.roll(2)

    def roll(self, faces: int) -> int:
        """A number from 0 to faces - 1. Fair for a few faces, not for thousands."""
        self._a = a = self._a * 157 % 32363
        self._b = b = self._b * 146 % 31727
        self._c = c = self._c * 142 % 31657
        return (a - b + c) % 32362 % faces
