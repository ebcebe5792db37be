"""A process of its own for a task, so that its crash or its endless work cannot stop the caller.

For a program this is only the backstop: the runner inside stops nearly everything itself.
"""

from karel_sim.process.apart import Apart
from karel_sim.process.family import adopt_orphans, end_orphans
from karel_sim.process.inside import Confinement, Link
from karel_sim.process.programs import perform_apart
from karel_sim.relay import Ended
from karel_sim.run import DEFAULT_MEMORY

__all__ = [
    "DEFAULT_MEMORY",
    "Apart",
    "Confinement",
    "Ended",
    "Link",
    "adopt_orphans",
    "end_orphans",
    "perform_apart",
]
