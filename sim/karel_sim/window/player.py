"""In the window's process: replays what it is told on the firmware's own screen and controls."""

import threading
import time
from collections import deque
from contextlib import suppress
from typing import Any

from karel.device import profiles
from karel.device.display import open_screen
from karel.engine.ending import Ending
from karel.play.host import Host, RunAgain
from karel.play.session import DEFAULT_DELAY, session
from karel_sim.board.clock import VirtualClock
from karel_sim.board.virtual_board import VirtualBoard, press
from karel_sim.formats import PuzzleFile
from karel_sim.judge import Replay
from karel_sim.pictures import show_failure
from karel_sim.process import Link
from karel_sim.run import failure_from
from karel_sim.window.frame import CannotOpen, Closed, Frame, pygame

_CONTROL_KEYS = {
    pygame.K_SPACE: profiles.PAUSE,
    pygame.K_RIGHT: profiles.STEP,
    pygame.K_s: profiles.SPEED,
    pygame.K_r: profiles.AGAIN,
    pygame.K_TAB: profiles.PAGE,
}
_FRAME_SECONDS = 0.02
# Long enough to see an endless loop go round, before the window jumps to its ending.
_SECONDS_BEFORE_HURRYING = 3


class _NewEvent(BaseException):
    """Ends a wait, for something more pressing."""


def play(request: list[Any], link: Link) -> None:
    board_id, title, speed, multiple, has_controls = request
    clock = VirtualClock()
    board = VirtualBoard(board_id, clock)
    try:
        frame = Frame(board.panel.size, title)
    except CannotOpen as error:
        link.send(str(error) or "?")
        return
    link.send(None)
    with suppress(Closed), board:
        _Player(board, clock, frame, link, speed, multiple, has_controls).play()
    frame.close()


class _Player(Host):
    """Each event names a method. The board's waits run on `clock`, which keeps to real time."""

    def __init__(
        self,
        board: VirtualBoard,
        clock: VirtualClock,
        frame: Frame,
        link: Link,
        speed: int,
        multiple: float,
        has_controls: bool,
    ) -> None:
        super().__init__()
        self.inside_run = has_controls
        self._board, self._clock, self._frame, self._link = board, clock, frame, link
        self._events: deque[list[Any]] = deque()
        self._is_endless = False
        self._starts_told = self._starts_met = 0
        self._multiple = multiple
        self._drawn = time.perf_counter()
        self._is_idle = False
        self._shown = b""
        session.reset(self)
        session.delay = lambda: self._pace / self._multiple
        screen = open_screen()
        assert screen
        self._screen = screen
        screen.controls.speed = speed
        self._begin()

    def _begin(self) -> None:
        self._pace = DEFAULT_DELAY
        self._replay: Replay | None = None
        self._has_bar = self._is_over = self._has_skipped = False
        self._seconds_played = 0.0

    def at_prompt(self) -> bool:
        return not self.inside_run

    def play(self) -> None:
        threading.Thread(target=self._listen, daemon=True).start()
        self._clock.after(0, self._each_frame)
        while True:
            try:
                if self._events:
                    self._take(*self._events.popleft())
                else:
                    self._idle()
            except _NewEvent:
                pass
            except RunAgain:
                self._is_over, self._has_bar = True, False
                self._link.send(["again"])

    def _listen(self) -> None:
        while True:
            event = self._link.receive()
            # These two must not wait their turn.
            if event[0] == "hurry":
                self._is_endless = True
                continue
            if event[0] == "start_over":
                self._is_endless = False
                self._starts_told += 1
            self._events.append(event)

    def _take(self, kind: str, *values: Any) -> None:
        if kind == "start_over":
            self._starts_met += 1
            self._screen.controls.paused &= not values[0]
            self._begin()
        elif kind == "mark":
            self._link.send(["mark", *values])
        # As on a board, the first world that fails is the last one shown.
        elif self._starts_met == self._starts_told and (
            not self._is_over or kind in ("result", "refusal")
        ):
            getattr(self, f"_on_{kind}")(*values)

    def _idle(self) -> None:
        self._is_idle = True
        try:
            if self._has_bar:
                self._screen.controls.wait(0)
            time.sleep(_FRAME_SECONDS)
        finally:
            self._is_idle = False

    def _on_world(self, file: list[Any], number: int) -> None:
        self._puzzle = puzzle = PuzzleFile(*file).build()
        self._number = min(number, len(puzzle.starts) - 1)
        self._replay = Replay(puzzle, self._number)
        if not self._is_skipping():
            self._has_bar = True
            self._screen.show_world(puzzle, self._number, self._replay.world)

    def _on_acted(self, entries: list[int]) -> None:
        if not self._replay:
            return
        rest = iter(entries)
        with suppress(_NewEvent):
            for entry in () if self._is_skipping() else self._replay.steps(rest):
                self._screen.show_action(entry)
                # At full speed the board never sleeps, so its clock must be moved on by hand.
                if time.perf_counter() - self._drawn > _FRAME_SECONDS:
                    time.sleep(_FRAME_SECONDS)
        self._replay.play(rest)

    def _on_paced(self, seconds: float) -> None:
        self._pace = seconds

    def _on_slept(self, seconds: float) -> None:
        if self._has_bar and not self._is_skipping():
            self._screen.controls.wait(seconds / self._multiple)

    def _on_ending(self, failure: list[Any] | None) -> None:
        if not self._replay:
            return
        stopped_by = failure_from(failure) if failure else None
        if self._replay.has_ended_on_flag():
            stopped_by = None
        ending = Ending(self._puzzle, self._number, self._replay.world, stopped_by)
        self._is_over = self.inside_run and not ending.passed
        if self._is_over:
            self._stay(ending)
        elif not self._has_skipped:
            self._screen.show_ending(ending)

    def _on_result(
        self, file: list[Any], number: int, trace: list[int], failure: list[Any] | None
    ) -> None:
        puzzle = PuzzleFile(*file).build()
        replay = Replay(puzzle, number)
        replay.play(trace)
        self._stay(Ending(puzzle, number, replay.world, failure_from(failure) if failure else None))

    def _on_refusal(self, failure: list[Any]) -> None:
        self._has_bar = False
        show_failure(failure_from(failure))

    def _stay(self, ending: Ending) -> None:
        self._has_bar = True
        self._screen.show_ending_alone(ending)

    def _is_skipping(self) -> bool:
        is_long = self._seconds_played > _SECONDS_BEFORE_HURRYING
        self._has_skipped |= self._is_endless and is_long and not self._screen.controls.paused
        return self._has_skipped

    def _each_frame(self) -> None:
        self._clock.after(_FRAME_SECONDS, self._each_frame)
        self._board.catch_up()
        panel = self._board.panel
        if self._frame.is_stale or panel.memory != self._shown:
            self._shown = bytes(panel.memory)
            self._frame.show(panel.image())
        # time.sleep is the board's, and would not wait.
        threading.Event().wait(max(0, self._drawn + _FRAME_SECONDS - time.perf_counter()))
        before, self._drawn = self._drawn, time.perf_counter()
        # Someone who is stepping through the loop wants to see it.
        is_held = self._screen.controls.paused
        self._seconds_played = 0 if is_held else self._seconds_played + self._drawn - before
        for event in self._frame.events():
            is_click = event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT
            if event.type == pygame.KEYDOWN and event.key in _CONTROL_KEYS:
                self._press(_CONTROL_KEYS[event.key])
            elif is_click and (pixel := self._frame.pixel_at(event.pos)):
                self._press(pixel)
        is_stale = self._starts_met < self._starts_told
        if is_stale or (self._events if self._is_idle else self._is_skipping()):
            raise _NewEvent

    def _press(self, pressed: int | tuple[int, int]) -> None:
        bar = self._screen.bar if self._has_bar else None
        if not self.inside_run:
            return
        if bar is None:
            if pressed == profiles.AGAIN:
                raise RunAgain
        elif isinstance(pressed, int):
            press(self._board, bar, pressed, self._clock.after)
        elif self._board.input_kind == profiles.TOUCH:
            self._board.touch.tap(*pressed)
        elif (control := bar.control_at((*pressed, 1))) is not None:
            press(self._board, bar, control, self._clock.after)
