"""The one protocol by which a process, the sandbox or a browser's worker fills a recording.

The program shares that place with our runner, so all that comes back is checked before use.
"""

from karel_sim.relay.channel import (
    CRASHED,
    DONE,
    EXITED,
    FLOODED,
    MOST_WRITTEN,
    OUT_OF_DISK,
    OUT_OF_MEMORY,
    OUT_OF_STACK,
    OUT_OF_TIME,
    STALLED,
    TRAPPED,
    Channel,
    Ended,
)
from karel_sim.relay.hearing import follow
from karel_sim.relay.sealed import HOME, SealedRun, sealed_clock
from karel_sim.relay.sending import Relay, request_for

__all__ = [
    "CRASHED",
    "DONE",
    "EXITED",
    "FLOODED",
    "HOME",
    "MOST_WRITTEN",
    "OUT_OF_DISK",
    "OUT_OF_MEMORY",
    "OUT_OF_STACK",
    "OUT_OF_TIME",
    "STALLED",
    "TRAPPED",
    "Channel",
    "Ended",
    "Relay",
    "SealedRun",
    "follow",
    "request_for",
    "sealed_clock",
]
