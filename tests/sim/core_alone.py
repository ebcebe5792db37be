"""Runs jobs on the portable core with nothing else at hand: in Pyodide."""

import json
from itertools import count
from pathlib import Path

from karel.messages import set_language
from karel_sim.core import Job, Machine, play
from karel_sim.explain import debugger_data
from karel_sim.run import Limits
from karel_sim.source import Program

SECONDS_A_LOOK = 0.003


def results(jobs):
    """Both are JSON. Time passes only where a job asks, and then by looks: no load can sway it."""
    set_language("en")
    return json.dumps([_result(**job) for job in json.loads(jobs)])


def _result(source, limits, is_timed=False, **options):
    clock = count(0, SECONDS_A_LOOK).__next__ if is_timed else float
    job = Job(Program(Path("code.py").absolute(), source), limits=Limits(**limits), **options)
    result = play(job, Machine(clock, float))
    return summary(result, job.steps)


def summary(result, with_steps):
    steps = [world["steps"] for world in debugger_data(result)["worlds"]] if with_steps else None
    return result.to_json() | {"steps": steps}
