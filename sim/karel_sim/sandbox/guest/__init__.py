"""What runs inside the sandbox. Building imports this, and every instance starts from there."""

import gc
import json
import os
import sys
import time

import wit_world

from karel_sim.core import perform
from karel_sim.laptop import laptop
from karel_sim.relay import DONE, HOME, OUT_OF_MEMORY, Relay, sealed_clock
from karel_sim.wasm_system import (
    limit_open_files,
    stand_in_for_absent_modules,
    stand_in_for_the_system,
)

from .ready_made import import_everything, warm_up

# Asking the host waits for its other threads.
_SECONDS_BETWEEN_ASKING = 0.05


class WitWorld:
    def perform(self, request: str) -> str:
        os.chdir(HOME)
        limit_open_files()
        relay = Relay(json.loads(request), lambda events: wit_world.send(json.dumps(events)))
        recording = relay.recording
        clock = sealed_clock(recording, _Stopwatch().seconds_worked)
        try:
            # Only the host can end a wait.
            perform(recording, laptop(clock)._replace(wall_clock=float))
        except MemoryError:
            return OUT_OF_MEMORY
        return DONE


class _Stopwatch:
    def __init__(self) -> None:
        self._asked_at = time.perf_counter()
        self._seconds = 0.0

    def seconds_worked(self) -> float:
        if time.perf_counter() - self._asked_at > _SECONDS_BETWEEN_ASKING:
            self._seconds, self._asked_at = wit_world.seconds_worked(), time.perf_counter()
        return self._seconds


sys.dont_write_bytecode = True
stand_in_for_the_system(HOME)
import_everything()
warm_up()
stand_in_for_absent_modules()
# The collector would touch, and so copy, every page that all instances share.
gc.collect()
gc.freeze()
