"""Work done ahead in the browser's worker, so that a pupil does not wait for imports."""

import json
from importlib import import_module
from typing import Any

from karel.messages import ENGLISH
from karel_tools.worker.bridge import answer

_PUZZLE = {
    "input": {"world": [[5, 5]], "karel": {"x": 0, "y": 0, "direction": "east"}},
    "goal": {"karel": {"x": 1, "y": 0, "direction": "east"}},
}
_PROGRAM = "from karel import *\ndef main():\n    {}\nrun(main, 'trial')\n"
# Each is explained by modules of its own: a wall, a misspelling, bad syntax and an endless loop.
_MISTAKES = ("move(); move()", "mvoe()", "move(", "while True: turn_left()")
_USED_LATER = ("karel_sim.challenge", "karel.maze", "karel_tools.worker.sealed_job")


def warm_up() -> None:
    """One small run, so that the pupil's first finds all that it needs imported."""
    reply = _try("move()")
    assert reply.get("solved"), reply


def import_for_later() -> None:
    """Before a snapshot, so that a worker that starts from it has nothing left to compile."""
    for line in _MISTAKES:
        _try(line)
    for name in _USED_LATER:
        import_module(name)


def _try(line: str) -> Any:
    request = {
        "language": ENGLISH,
        "text": _PROGRAM.format(line),
        "puzzle": {"stem": "trial", "data": json.dumps(_PUZZLE)},
        "limits": {"max_actions": 10, "timeout": 600},
    }
    return json.loads(answer("run", json.dumps(request), lambda *pulse: None))
