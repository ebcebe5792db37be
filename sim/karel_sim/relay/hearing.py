"""Outside the program's reach: checks each event that comes, and adds it to the recording."""

import re
from collections.abc import Callable
from pathlib import Path
from typing import Any

from karel.engine.ending import Failure
from karel.engine.errors import InputError
from karel.messages import Message
from karel_sim.files import MEGABYTE
from karel_sim.formats import PuzzleFile
from karel_sim.relay.channel import (
    CRASHED,
    DONE,
    FLOODED,
    MOST_WRITTEN,
    OUT_OF_DISK,
    OUT_OF_MEMORY,
    OUT_OF_STACK,
    OUT_OF_TIME,
    STALLED,
    TRAPPED,
    Channel,
    Ended,
)
from karel_sim.run import OUTPUT, TIME, Job, Recording, failure_from, limit_failure, message_from
from karel_sim.source import OwnCode, Place

_ESCAPE = re.compile(r"\\(x[0-9a-f]{2}|u[0-9a-f]{4}|U[0-9a-f]{8})")

# Seconds of work and by the clock, for a recording's next world or else for its studies.
Allowance = Callable[[Recording], tuple[float, float]]


def follow(
    channel: Channel,
    recording: Recording,
    allowance: Allowance,
    type_line: Callable[[str], None] | None = None,
) -> bool:
    """Until the channel ends. True if it died with work left, which a new one should take over.

    `type_line` answers a program that has a keyboard.
    """
    try:
        while recording.next_world() is not None:
            channel.allow(*allowance(recording))
            recording.world_began(recording.next_world() or 0)
            while recording.under_way:
                _hear(channel.receive(recording.waiting), recording, type_line)
        channel.allow(*allowance(recording))
        while True:
            _hear(channel.receive(recording.waiting), recording, type_line)
    except Ended as ended:
        if not recording.under_way:
            return False
        _close_cut_world(recording, ended)
    return recording.next_world() is not None or _is_worth_studying(recording)


def _hear(events: Any, recording: Recording, type_line: Callable[[str], None] | None) -> None:
    try:
        calls = [_checked(recording, *event) for event in events]
    except (ValueError, TypeError, InputError, RecursionError):
        raise Ended(CRASHED, "it sent back something unreadable") from None
    for method, *arguments in calls:
        if not recording.under_way and method != "studied":
            raise Ended(DONE)
        if method != "read_line":
            getattr(recording, method)(*arguments)
        elif type_line:
            type_line(recording.read_line())


def _checked(recording: Recording, *event: Any) -> tuple[Any, ...]:
    """The name of an audience's method, with arguments that are safe to give it."""
    match event:
        case ["puzzle_loaded", sent, None | str() as name]:
            file = recording.job.puzzle or PuzzleFile(*sent)
            if not recording.job.puzzle and not isinstance(file.build().source, str):
                raise TypeError
            return "puzzle_loaded", file, name and _text(name[:1000])
        case ["acted", str(packed)]:
            return "acted", list(bytes.fromhex(packed))
        case ["acted", list(entries)] if all(type(each) is int and each >= 0 for each in entries):
            return event
        case ["paced" | "slept", int(seconds) | float(seconds)]:
            return event[0], seconds if seconds >= 0 else 0
        case ["printed" | "complained", *parts]:
            return event[0], _text("".join(parts))
        case ["warned", message]:
            return "warned", message_from(message)
        case ["decided", failure]:
            return "decided", failure_from(failure) if failure else None
        case ["read_line"] | ["world_ended"] | ["studied", str(), _]:
            return event
    raise ValueError


def _text(text: str) -> str:
    return text.encode(errors="replace").decode()


def _close_cut_world(recording: Recording, ended: Ended) -> None:
    world = recording.under_way
    assert world
    world.was_killed = not world.is_decided
    if world.is_decided:
        recording.warned(Message("teach.after_run"))
    else:
        # How much had been sent is a matter of chance, which a result must not be.
        world.trace, world.printed = [] if recording.puzzle else None, []
        recording.decided(_cause_of_death(ended, recording.job))
    world.cannot_run_again = True
    recording.world_ended()


def _is_worth_studying(recording: Recording) -> bool:
    return not all(world.cannot_run_again for world in recording.worlds)


def _cause_of_death(ended: Ended, job: Job) -> Failure:
    own = OwnCode(job.script())
    places = [Place(file, line) for name, line in ended.stack if (file := _own_file(name, own))]
    if ended.fate in (OUT_OF_TIME, STALLED, FLOODED):
        return limit_failure(OUTPUT if ended.fate == FLOODED else TIME, job.limits, own, places)
    if ended.fate == OUT_OF_MEMORY:
        failure = Failure("MemoryError", Message("error.memory"), Message("error.memory_hint"))
    elif ended.fate == OUT_OF_DISK:
        most = MOST_WRITTEN // MEGABYTE
        failure = Failure("OSError", Message("sandbox.wrote_too_much", most=most))
    elif ended.fate == OUT_OF_STACK:
        failure = Failure("RecursionError", Message("sandbox.too_deep"))
    elif ended.fate == TRAPPED:
        failure = Failure("Crash", Message("sandbox.trapped"))
    elif ended.fate == CRASHED:
        why = _text(str(ended.reply)[:300])
        failure = Failure("Crash", Message("error.other", kind="Crash", text=why))
    else:
        failure = Failure("SystemExit", Message("teach.exited"), Message("teach.exited_hint"))
    if places:
        failure.line, failure.file = places[0].line, own.short_name(places[0].file)
    return failure


def _own_file(escaped: str, own: OwnCode) -> str | None:
    """The file that a crash report names, if it is one of the student's."""
    folder = own.folder.encode("ascii", "backslashreplace").decode()
    if not escaped.startswith(folder):
        return None
    # On Windows the first character is a backslash too, and no escape.
    name = _ESCAPE.sub(
        lambda found: chr(int(found[1][1:], 16) % 0x110000), escaped[len(folder) + 1 :]
    )
    file = Path(own.folder, name)
    is_own = file == own.script.path or (
        file.parent == own.script.path.parent and file.suffix == ".py"
    )
    return str(file) if is_own else None
