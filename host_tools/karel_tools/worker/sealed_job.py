"""Runs someone else's program in a worker of its own, for the desk. See desk/sealed_runs.py."""

import base64
import json
import os
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from karel_sim.core import Machine, perform
from karel_sim.relay import HOME, Relay, sealed_clock
from karel_sim.wasm_system import stand_in_for_absent_modules, stand_in_for_the_system
from karel_tools.worker.pulse import Heart, Pulse, freeing_tracebacks_gently

# One long call into C has no pulse. It gets what the command's sandbox allows a whole world.
_PATIENCE_SECONDS = 32


def run_sealed(request: dict[str, Any], files: dict[str, str], pulse: Pulse) -> None:
    """Each list of events goes to the page at once, in case this worker does not last."""
    for name, content in files.items():
        path = Path(HOME, name)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(base64.b64decode(content))
    os.chdir(HOME)
    relay = Relay(request, lambda events: pulse(_PATIENCE_SECONDS, 0, json.dumps(events)))
    clock = sealed_clock(relay.recording, Heart(pulse, _PATIENCE_SECONDS).clock)
    machine = Machine(clock)
    stand_in_for_the_system(HOME)
    if find_spec("karel_sim.laptop"):  # The page adds it only for a program that may need a board.
        machine = import_module("karel_sim.laptop").laptop(clock)
    stand_in_for_absent_modules()
    with freeing_tracebacks_gently():
        perform(relay.recording, machine._replace(wall_clock=float))
