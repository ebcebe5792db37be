"""A run that the page makes in a fresh worker, and that is judged here from what that one sent."""

import json
import re
from collections.abc import Callable, Generator
from typing import Any

from karel.engine.errors import InputError
from karel_sim.relay import CRASHED, DONE, FLOODED, OUT_OF_TIME, TRAPPED, Ended, SealedRun
from karel_sim.run import Job
from karel_tools.desk.units import as_text
from karel_tools.grading.marking import Outcome, Run

Json = dict[str, Any]

# By a Halt's reason: see python_worker.js.
_FATES = {"": DONE, "stuck": OUT_OF_TIME, "flooded": FLOODED}
_IMPORT = re.compile(
    rb"^[ \t]*(?:import|from)[ \t]+(?!karel\b|stanfordkarel\b|random\b)", re.MULTILINE
)


def sealed(run: Run) -> Generator[Json, Json, Outcome]:
    """Yields each order for sealing.js, and is sent the `events` and the `fate` that came of it.

    A run's orders may share a worker: those that tell of hidden worlds come last.
    """
    world = None if run.world is None else run.world - 1
    job = Job(run.program, run.puzzle, world=world, steps=run.steps, seed=run.seed, hint=run.hint)
    beside = {**run.files, run.program.path.name: run.program.source.encode(errors="replace")}
    # Few programs import anything else, and these libraries take a while to unpack.
    is_plain = len(beside) == 1 and not any(map(_IMPORT.search, beside.values()))
    order = {
        "files": {name: as_text(content) for name, content in beside.items()},
        "extras": [] if is_plain else ["opening", "desk-board"],
    }
    try:
        whole = SealedRun(job._replace(files=run.files))
        for number, request in enumerate(whole.requests()):
            whole.follow(_Heard((yield order | {"request": request, "isFirst": not number})))
        return whole.result()
    except InputError as error:
        return error.message


class _Heard:
    """A channel whose every word has come already."""

    def __init__(self, heard: Json) -> None:
        self._events = iter(heard["events"])
        self._fate = _FATES.get(heard["fate"], TRAPPED)

    def allow(self, processor_seconds: float, wall_seconds: float) -> None:
        pass

    def receive(self, on_tick: Callable[[], None]) -> Any:
        try:
            return json.loads(next(self._events))
        except StopIteration:
            raise Ended(self._fate) from None
        except (ValueError, TypeError, RecursionError):
            raise Ended(CRASHED, "it sent back something unreadable") from None
