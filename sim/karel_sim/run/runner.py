"""Runs a program on every world of its puzzle, in this process, and again for a study."""

import random
from collections.abc import Container, Iterator
from contextlib import contextmanager

from karel.engine.puzzle import Puzzle
from karel_sim.run.instrument import Instrument
from karel_sim.run.job import Audience, Machine
from karel_sim.run.puzzle_choice import PuzzleChoice
from karel_sim.run.recording import Recording, WorldRecord
from karel_sim.run.world_run import Setup, WorldRun
from karel_sim.source import OwnCode, Program


def run_worlds(recording: Recording, machine: Machine) -> None:
    """Plays the worlds that the recording still lacks."""
    setup = _setup(recording, machine, None)
    while (number := recording.next_world()) is not None:
        _play(setup, number)


class Rerun:
    """A program that has had its verdict, for a study to run again with probes.

    It gets the same random numbers and typed lines, so it does what it did in `worlds`.
    """

    def __init__(self, recording: Recording, machine: Machine, puzzle: Puzzle | None) -> None:
        self.program: Program = recording.job.script()
        self.puzzle = puzzle
        self.worlds = recording.worlds
        self.job = recording.job
        self.recording = recording
        self._machine = machine

    def with_text(self, source: str) -> Recording:
        """A plain run of another program in this one's place, in every world."""
        program = Program(self.program.location, source)
        again = Recording(
            self.job._replace(program=program, puzzle=self.recording.puzzle, world=None)
        )
        run_worlds(again, self._machine)
        return again

    def using(
        self,
        instrument: Instrument,
        timeout: float = 2,
        max_actions: int | None = None,
        worlds: Container[int] | None = None,
    ) -> list[WorldRecord]:
        """A record for each world, or for those numbers. The instrument's time is not counted in
        `timeout`, and it may end a world by raising Stop. A world whose process died is not tried.
        """
        most = max_actions or self.job.limits.max_actions
        job = self.job._replace(limits=self.job.limits._replace(timeout=timeout, max_actions=most))
        typist = _Typist()
        again = Recording(job, typist)
        again.puzzle = self.recording.puzzle
        setup = _setup(again, self._machine, instrument)
        for plain in self.worlds:
            if worlds is not None and plain.number not in worlds:
                continue
            typist.lines = iter(plain.typed)
            if plain.cannot_run_again:
                again.worlds.append(plain)
            else:
                _play(setup, plain.number)
        return again.worlds


class _Typist(Audience):
    def __init__(self) -> None:
        self.lines: Iterator[str] = iter(())

    def read_line(self) -> str:
        return next(self.lines, "")


def _setup(recording: Recording, machine: Machine, instrument: Instrument | None) -> Setup:
    job, script = recording.job, recording.job.script()
    own = OwnCode(script, instrument.rewrite if instrument else None)
    puzzles = PuzzleChoice(script, job.puzzle)
    return Setup(job, machine, recording, own, puzzles, instrument or Instrument())


def _play(setup: Setup, number: int) -> None:
    with _seeded(setup.job.seed):
        WorldRun(setup, number).play()


@contextmanager
def _seeded(seed: int | None) -> Iterator[None]:
    """Without a seed, as for a test's own function, `random` is left to the caller."""
    if seed is None:
        yield
        return
    before = random.getstate()
    random.seed(seed)
    try:
        yield
    finally:
        random.setstate(before)
