"""Where the program runs: takes a request, and sends out all that an audience would hear."""

from collections.abc import Callable
from typing import Any

from karel.engine.ending import Failure
from karel.messages import Message, language, set_language
from karel_sim.formats import PuzzleFile
from karel_sim.run import (
    Audience,
    Job,
    Json,
    Limits,
    Recording,
    WorldRecord,
    failure_json,
    message_json,
)
from karel_sim.source import Program

# Sending takes the program's time, and nobody follows more than this one by one.
_MOST_SENT_LIVE = 2_000


def request_for(recording: Recording) -> Json:
    """It holds the worlds played so far, for a place that takes over from another."""
    job = recording.job
    assert isinstance(job.program, Program)
    return {
        "job": job._asdict() | {"program": [job.program.file, job.program.source], "files": None},
        "puzzle": recording.puzzle,
        "worlds": [world.to_json() for world in recording.worlds],
        "is_live": recording.is_live,
        "language": language(),
    }


class Relay(Audience):
    """Its `recording` is the one to fill. `send` gets a list of events at a time, and each event
    is the name of an audience's method, with its arguments.
    """

    def __init__(self, request: Json, send: Callable[[list[list[Any]]], object]) -> None:
        set_language(request["language"])
        self.is_live = request["is_live"]
        self._send_events = send
        self._events: list[list[Any]] = []
        self._sent_live = 0
        sent = request["job"]
        job = Job(**sent)._replace(
            program=Program(*sent["program"]),
            puzzle=sent["puzzle"] and PuzzleFile(*sent["puzzle"]),
            limits=Limits(*sent["limits"]),
        )
        self.recording = Recording(job, self)
        self.recording.puzzle = request["puzzle"] and PuzzleFile(*request["puzzle"])
        self.recording.worlds = [WorldRecord.from_json(world) for world in request["worlds"]]

    def puzzle_loaded(self, file: PuzzleFile, name: str | None) -> None:
        if self.recording.job.puzzle:
            self._note("puzzle_loaded", None, name)
        else:  # Told at once, in case this place does not last.
            self._send("puzzle_loaded", file, name)

    def acted(self, entries: list[int]) -> None:
        try:  # Most entries fit a byte, and JSON carries a string far faster than a long list.
            self._note("acted", bytes(entries).hex())
        except ValueError:
            self._note("acted", entries)

    def paced(self, seconds: float) -> None:
        self._note("paced", seconds)

    def slept(self, seconds: float) -> None:
        self._note("slept", seconds)

    def printed(self, text: str) -> None:
        if self._events and self._events[-1][0] == "printed":
            self._events[-1].append(text)
        else:
            self._note("printed", text)

    def complained(self, text: str) -> None:
        self._note("complained", text)

    def warned(self, message: Message) -> None:
        self._note("warned", message_json(message))

    def decided(self, failure: Failure | None) -> None:
        self._send("decided", failure and failure_json(failure))

    def world_ended(self) -> None:
        self._send("world_ended")

    def studied(self, name: str, finding: object) -> None:
        self._send("studied", name, finding)

    def _note(self, *event: Any) -> None:
        self._events.append(list(event))
        if self.is_live and self._sent_live < _MOST_SENT_LIVE:
            self._sent_live += 1
            self._flush()

    def _send(self, *event: Any) -> None:
        self._events.append(list(event))
        self._flush()

    def _flush(self) -> None:
        events, self._events = self._events, []
        self._send_events(events)
