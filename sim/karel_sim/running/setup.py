"""All that the worlds of one run share."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from karel_sim.running.instrument import Instrument
from karel_sim.running.limits import Limits
from karel_sim.running.own_code import OwnCode
from karel_sim.running.puzzle_choice import PuzzleChoice
from karel_sim.running.stage import Stage


class Setup(NamedTuple):
    """With a `function`, that is the whole program, and `own.script` is only where it lives."""

    own: OwnCode
    puzzles: PuzzleChoice
    limits: Limits
    stage: Stage
    instruments: Sequence[Instrument]
    function: Callable[[], object] | None = None
