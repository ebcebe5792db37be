"""From a trace to a verdict, as data and as text. It comes from a replay alone."""

from karel_sim.judge.judging import Verdict
from karel_sim.judge.replay import Replay, replay
from karel_sim.judge.text import (
    BAD,
    GOOD,
    PLAIN,
    TITLE,
    WARNING,
    TonedLine,
    report,
    start_beside_goal,
)
from karel_sim.judge.world_result import AsJson, Fields, WorldResult

__all__ = [
    "BAD",
    "GOOD",
    "PLAIN",
    "TITLE",
    "WARNING",
    "AsJson",
    "Fields",
    "Replay",
    "TonedLine",
    "Verdict",
    "WorldResult",
    "replay",
    "report",
    "start_beside_goal",
]
