"""What a benchmark reports, and how it times things."""

import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from importlib import import_module
from multiprocessing import get_context


@dataclass(frozen=True)
class Figure:
    """`value` is what the target is about: a ratio, or an amount. `detail` gives what made it."""

    name: str
    value: float
    unit: str
    detail: str = ""
    at_least: float | None = None
    at_most: float | None = None

    @property
    def met(self) -> bool:
        too_low = self.at_least is not None and self.value < self.at_least
        too_high = self.at_most is not None and self.value > self.at_most
        return not too_low and not too_high

    @property
    def target(self) -> str:
        if self.at_least is not None:
            return f"at least {self.at_least:g}"
        return "" if self.at_most is None else f"at most {self.at_most:g}"


def measure_apart(name: str) -> list[Figure]:
    """In a new process, so that one benchmark's threads and memory cannot slow the next."""
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        return pool.submit(_measure, name).result()


def _measure(name: str) -> list[Figure]:
    return list(import_module(f"tests.benchmarks.bench_{name}").measure())


def best_seconds(
    *jobs: Callable[[], object], rounds: int = 5, clock: Callable[[], float] = time.perf_counter
) -> list[float]:
    """Each job's best time. They take turns, so that a busy moment slows them all."""
    best = [float("inf")] * len(jobs)
    for _ in range(rounds):
        for index, job in enumerate(jobs):
            start = clock()
            job()
            best[index] = min(best[index], clock() - start)
    return best
