"""Sound as samples in memory."""

from collections.abc import Sequence


class RawSample:
    def __init__(
        self, buffer: Sequence[int], *, channel_count: int = 1, sample_rate: int = 8000
    ) -> None:
        self._buffer = buffer
        self.channel_count = channel_count
        self.sample_rate = sample_rate

    def deinit(self) -> None:
        self._buffer = ()


def measure(sample: RawSample) -> tuple[float, float]:
    """Its pitch, by how often it rises through its mean, and its length in seconds."""
    levels = list(sample._buffer)[:: sample.channel_count]
    if not levels:
        return 0, 0
    mean, seconds = sum(levels) / len(levels), len(levels) / sample.sample_rate
    rises = sum(levels[at - 1] <= mean < level for at, level in enumerate(levels))
    return rises / seconds, seconds
