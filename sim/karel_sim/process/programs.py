"""Runs a program in a process of its own, where even a crash or a huge sum ends in a result."""

import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor

from karel_sim.core import perform
from karel_sim.laptop import laptop
from karel_sim.process.apart import Apart
from karel_sim.process.inside import Confinement, Link
from karel_sim.relay import Relay, follow, request_for
from karel_sim.run import Json, Recording

# The runner inside stops nearly everything itself, and knows more. This is its head start.
_SLACK_SECONDS = 2
# What one world may take under all the studies, besides the program's own time.
_STUDY_SECONDS = 30
_WINDOWS_STACK_BYTES = 32 * 1024 * 1024


def perform_apart(recording: Recording, confinement: Confinement) -> None:
    """In a confinement with a folder, the program has no keyboard."""
    has_keyboard, is_unfinished = not confinement.folder, True
    while is_unfinished:
        request = request_for(recording) | {"has_keyboard": has_keyboard}
        with Apart(_perform_request, request, confinement) as child:
            is_unfinished = follow(
                child, recording, _allowance, child.send if has_keyboard else None
            )


def _allowance(recording: Recording) -> tuple[float, float]:
    """Seconds of work and by the clock, for the next world or else for the studies."""
    limits = recording.job.limits
    if recording.next_world() is not None:
        return limits.timeout + _SLACK_SECONDS, limits.wall_seconds + _SLACK_SECONDS
    seconds = len(recording.worlds) * (_STUDY_SECONDS + 20 * limits.timeout)
    return seconds, 4 * seconds


def _perform_request(request: Json, link: Link) -> None:
    recording = _RelayToParent(request, link).recording
    link.expect_to_work_for(_allowance(recording)[0])
    machine = laptop(time.process_time)
    if sys.platform == "win32":  # The main thread's stack is too small for deep recursion.
        threading.stack_size(_WINDOWS_STACK_BYTES)
        ThreadPoolExecutor(1).submit(perform, recording, machine).result()
    else:
        perform(recording, machine)


class _RelayToParent(Relay):
    """The parent may have a person at its terminal."""

    def __init__(self, request: Json, link: Link) -> None:
        super().__init__(request, link.send)
        self._link = link
        self._has_keyboard = request["has_keyboard"]

    def complained(self, text: str) -> None:
        self._send("complained", text)

    def read_line(self) -> str:
        if not self._has_keyboard:
            return ""
        self._send("read_line")
        return str(self._link.receive())

    def world_ended(self) -> None:
        super().world_ended()
        self._link.expect_to_work_for(_allowance(self.recording)[0])
