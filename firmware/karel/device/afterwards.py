"""What follows a run's last ending: the tick, the lights and the tune."""

from karel.device import ticks
from karel.device.display import show_console
from karel.engine.ending import SOLVED
from karel.play.session import session

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from karel.engine.ending import Ending


def announce(ending: "Ending") -> None:
    puzzle = ending.puzzle
    is_whole = ending.number == len(puzzle.starts) - 1 and not session.key_source
    if ending.status == SOLVED and is_whole and puzzle.source:
        ticks.tick(puzzle.source, ticks.BY_PROGRAM)
    session.host.light(ending.status)
    session.host.sound(ending.status)


def close(watcher: "Any") -> None:
    """Its callers still refer to it, so it is emptied."""
    watcher.close()
    show_console()
    for name in list(watcher.__dict__):
        setattr(watcher, name, None)
    session.drop_watcher()
