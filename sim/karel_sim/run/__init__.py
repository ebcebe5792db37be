"""Runs a program on each world of its puzzle, and records what it does. It needs no thread."""

from karel_sim.run.instrument import Instrument
from karel_sim.run.job import Audience, Job, Machine
from karel_sim.run.limits import (
    DEFAULT_MAX_ACTIONS,
    DEFAULT_MEMORY,
    DEFAULT_TIMEOUT,
    OUTPUT,
    TIME,
    Limits,
    Stop,
    limit_failure,
)
from karel_sim.run.recording import (
    Json,
    Recording,
    WorldRecord,
    failure_from,
    failure_json,
    message_from,
    message_json,
)
from karel_sim.run.runner import Rerun, run_worlds
from karel_sim.run.virtual_time import virtual_time

__all__ = [
    "DEFAULT_MAX_ACTIONS",
    "DEFAULT_MEMORY",
    "DEFAULT_TIMEOUT",
    "OUTPUT",
    "TIME",
    "Audience",
    "Instrument",
    "Job",
    "Json",
    "Limits",
    "Machine",
    "Recording",
    "Rerun",
    "Stop",
    "WorldRecord",
    "failure_from",
    "failure_json",
    "limit_failure",
    "message_from",
    "message_json",
    "run_worlds",
    "virtual_time",
]
