"""Plans and judges the run of someone else's program, whatever kind of place it is sealed in.

The worlds that pupils see are played in a place that knows of no other, so nothing that comes
from it can tell of a hidden world. Hidden worlds are played in a second, without their goals.
"""

import os
from collections.abc import Callable, Iterator
from typing import Any

from karel.loader import numbered_worlds
from karel_sim.core import require_world
from karel_sim.formats import PuzzleFile, for_pupils
from karel_sim.relay.channel import Channel
from karel_sim.relay.hearing import follow
from karel_sim.relay.sending import request_for
from karel_sim.result import Result
from karel_sim.run import TIME, Job, Json, Recording
from karel_sim.source import Program

# Where the program finds itself and its files.
HOME = "/work"

# WebAssembly is slower than a laptop's Python, and must not fail what `karel run` solves.
_SLOWER = 5
# Each world that runs out of time leaves the later ones this share of it.
_SHARE_LEFT = 0.2
_LEAST_SECONDS = 0.25
# The runner inside stops nearly everything itself, and knows more. This is its head start.
# Its clock misses the sandbox's reading of files, a fifth of a loop that catches Karel's errors.
_SLACK = 1.6
_SLACK_SECONDS = 0.5
# For the challenge's reruns and the debugger's steps, over all the worlds.
_STUDY_SECONDS = 60


class SealedRun:
    """Give each of its `requests` to a fresh place, `follow` that, and then take the `result`.

    The job has a program and `files`. Without a puzzle, the program chooses its own, as no marked
    one may. Raises InputError if the job cannot be done.
    """

    def __init__(self, job: Job) -> None:
        assert job.files is not None
        seed = int.from_bytes(os.urandom(4)) if job.seed is None else job.seed
        self._file = job.puzzle
        self._puzzle = job.puzzle.build() if job.puzzle else None
        for_board = job.stack_bytes is not None
        self._whole = self._part = Recording(job._replace(seed=seed, for_board=for_board))
        self._is_unfinished = False
        require_world(self._whole)

    def requests(self) -> Iterator[Json]:
        if not (self._file and self._puzzle):
            yield from self._play(None)
            self._whole = self._part
            self._puzzle = self._part.puzzle.build() if self._part.puzzle else None
            return
        whole, shown = self._whole, for_pupils(self._file.data)
        name = os.path.basename(self._file.source)
        if whole.job.world is None or not self._puzzle.hidden[whole.job.world]:
            yield from self._play(PuzzleFile(shown, name))
            whole.named, whole.warnings = self._part.named, self._part.warnings
            whole.findings = self._part.findings
        if whole.next_world() is not None:
            yield from self._play(PuzzleFile(_with_hidden_starts(shown, self._file.data), name))
            _take_findings(whole.findings, self._part.findings)

    def follow(self, channel: Channel) -> None:
        self._is_unfinished = follow(channel, self._part, _allowance)

    def result(self) -> Result:
        return Result(self._whole, self._puzzle)

    def _play(self, puzzle: PuzzleFile | None) -> Iterator[Json]:
        script = self._whole.job.script()
        job = self._whole.job._replace(
            program=Program(f"{HOME}/{script.path.name}", script.source), puzzle=puzzle
        )
        self._part, self._is_unfinished = Recording(job), True
        self._part.worlds = self._whole.worlds
        while self._is_unfinished:
            self._is_unfinished = False
            yield request_for(self._part)


def sealed_clock(recording: Recording, seconds_worked: Callable[[], float]) -> Callable[[], float]:
    """For the runner inside: the seconds that count against the time limit."""
    return lambda: seconds_worked() * recording.job.limits.timeout / _seconds_for_world(recording)


def _seconds_for_world(recording: Recording) -> float:
    full = recording.job.limits.timeout * _SLOWER
    if recording.next_world() is None:
        return full
    overruns = sum(
        world.cannot_run_again or bool(world.failure and world.failure.kind == TIME)
        for world in recording.worlds
    )
    return max(full * _SHARE_LEFT**overruns, min(full, _LEAST_SECONDS))


def _allowance(recording: Recording) -> tuple[float, float]:
    if recording.next_world() is None:
        seconds: float = _STUDY_SECONDS
    else:
        seconds = _seconds_for_world(recording) * _SLACK + _SLACK_SECONDS
    # By the clock, so that a busy computer changes no verdict.
    return seconds, 4 * seconds + 2


def _with_hidden_starts(shown: Json, data: Json) -> Json:
    hidden = [world for _, world in numbered_worlds(data)][1 + len(shown.get("more_worlds", ())) :]
    starts = [for_pupils({"input": world["input"]}) for world in hidden]
    return shown | {"more_worlds": [*shown.get("more_worlds", ()), *starts]}


def _take_findings(findings: dict[str, Any], with_hidden: dict[str, Any]) -> None:
    """Pupils read what a challenge misses, so of that a hidden world tells only yes or no."""
    if "steps" in with_hidden:
        findings["steps"] = with_hidden["steps"]
    shown = findings.pop("challenge", None)
    match with_hidden.get("challenge"), shown:
        case {"met": True}, _:
            findings["challenge"] = {"met": True}
        case _, {"missing": missing}:
            findings["challenge"] = {"met": False, "missing": missing}
