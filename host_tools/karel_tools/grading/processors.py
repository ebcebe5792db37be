"""How many workers to start, and which processor each keeps to."""

import os
import sys
from contextlib import suppress


def default_jobs() -> int:
    return len(_available()) or os.cpu_count() or 1


def share_out(workers: int) -> list[int | None]:
    """A processor each, if that uses them all. Otherwise the system chooses better."""
    available = _available()
    return [*available] if len(available) == workers else [None] * workers


def keep_to(processor: int | None, pid: int) -> None:
    """A worker and its child take turns, and handing over between processors costs a tenth."""
    if sys.platform == "linux" and processor is not None:
        with suppress(OSError):
            os.sched_setaffinity(pid, [processor])


def _available() -> list[int]:
    return sorted(os.sched_getaffinity(0)) if sys.platform == "linux" else []
