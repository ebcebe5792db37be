"""Plays one world: the host that the firmware sees while the student's file runs once."""

import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, nullcontext
from copy import deepcopy
from typing import TYPE_CHECKING, Any, NamedTuple, NoReturn

from karel.engine.ending import Ending, Failure
from karel.engine.puzzle import Puzzle
from karel.engine.world import World
from karel.messages import Message
from karel.play.host import Host
from karel.play.session import DEFAULT_DELAY, session
from karel_sim.diagnosis import explain
from karel_sim.formats import world_advice
from karel_sim.run.execution import Execution, program_builtins
from karel_sim.run.instrument import Instrument
from karel_sim.run.job import Job, Machine
from karel_sim.run.limits import ACTIONS, OUTPUT, TIME, Meter, Stop, limit_failure, room_for_calls
from karel_sim.run.puzzle_choice import Choice, PuzzleChoice
from karel_sim.run.python_warnings import warnings_told
from karel_sim.run.recording import Recording, failure_from, failure_json
from karel_sim.run.streams import Reader, Writer
from karel_sim.run.virtual_time import virtual_time
from karel_sim.source import OwnCode, Program, marks

if TYPE_CHECKING:  # The firmware has these only for a type checker.
    from karel.play.host import PuzzleName, Watcher

# Nobody watches more than this one by one, so later actions are told in batches.
_MOST_LIVE_ACTIONS = 500


class Setup(NamedTuple):
    """All that the worlds of one run share."""

    job: Job
    machine: Machine
    recording: Recording
    own: OwnCode
    puzzles: PuzzleChoice
    instrument: Instrument


class WorldRun(Host):
    def __init__(self, setup: Setup, number: int) -> None:
        super().__init__()
        self._job, self._machine, self._recording, self._own, self._puzzles, self._probe = setup
        self._number = number
        self._trace: list[int] = []
        self._told = self._sleeps_told = 0
        self._loaded: tuple[Choice, str | None] | None = None
        self._pace = DEFAULT_DELAY
        self._quiet_until = 0
        # The file and line of each loop entered since the run passed half of a limit.
        self._loops_entered: dict[tuple[str, int], bool] = {}
        self._halfway_through: set[str] = set()
        self._is_decided = self._goal_checked = self._has_read_all = False
        limits = self._job.limits
        self._stdout = Writer(limits.max_output, self._printed, lambda: self._stop_at(OUTPUT))
        self._stderr = Writer(limits.max_output, self._complained, lambda: self._stop_at(OUTPUT))
        self._stdin = Reader(self._read_line, self._stdout)
        ours = {marks.LOOPS_ENTERED: self._loops_entered, "input": self._stdin.input}
        names = program_builtins() | ours | self._probe.names()
        clocks = (self._programs_clock, self._machine.wall_clock)
        self._meter = Meter(limits, clocks, names, self._look)
        self._execution = Execution(self._job, self._own, names, self._meter)

    def play(self) -> None:
        self._recording.world_began(self._number)
        self._own.beneath = sys._getframe()
        self._probe.begin(self._trace)
        error: BaseException | None = None
        with self._execution.imports(self._machine), self._environment():
            try:
                self._execute()
            except (Stop, SystemExit):
                pass
            except KeyboardInterrupt as interrupt:
                if not self._execution.raised(interrupt):
                    raise
                error = interrupt
            except BaseException as caught:
                error = caught
            was_stopped = self._meter.is_stopped
            self._meter.finish()
            if error and self._is_decided and not was_stopped:
                self.warn(Message("teach.after_run"))
            self._decide(self.explain(error) if error and not self._is_decided else None)
            assert self._recording.under_way
            self._recording.under_way.finding = self._probe.end()
        self._recording.world_ended()

    # What the firmware asks of its host.

    def read(self, name: "PuzzleName") -> tuple[dict[str, Any], str]:
        self.load(name)
        assert self._loaded
        return deepcopy(self._loaded[0].file.data), self._loaded[0].file.source

    def build(self, data: dict[str, Any], source: str) -> Puzzle:
        assert self._loaded
        return self._loaded[0].puzzle

    def load(self, name: "PuzzleName") -> Puzzle:
        if self._is_decided:
            self.halt()
        played = self._recording.puzzle if self._number or self._recording.worlds else None
        # Only the first load is free, or a loop of them would never run out of time.
        with nullcontext() if self._loaded else self._meter.paused():
            choice = self._puzzles.choose(name, played)
        self._loaded = choice, None if isinstance(name, dict) else str(name) or None
        return choice.puzzle

    def has_default_puzzle(self, stanford_imported: bool) -> bool:
        # sys.modules outlives a run here, so the firmware's answer may be about another program.
        return self._puzzles.is_given or self._execution.stanford_imported

    def worlds_to_play(self, puzzle: Puzzle) -> Sequence[int]:
        return [min(self._number, len(puzzle.starts) - 1)]

    def listen(self, world: World, watcher: "Watcher | None") -> Callable[[int], None]:
        assert self._loaded
        (choice, name), trace = self._loaded, self._trace
        self._tell_actions()
        trace.clear()
        self._told, self._quiet_until = 0, -1
        self._recording.puzzle_loaded(choice.file, name)
        if choice.warning:
            self.warn(choice.warning)
        self._probe.world_started()

        def listen(action: int) -> None:
            # Most actions need no more than a place in the trace, and this is the hot path.
            if world.actions > self._quiet_until:
                self._notice(world, action)
            else:
                trace.append(action)

        return listen

    def explain(self, error: BaseException) -> Failure:
        with self._meter.paused():
            self._probe.failed(error)
            try:
                failure = failure_from(failure_json(explain(error, self._own)))
            except (Exception, Stop):  # The program's own exception may resist being looked at.
                failure = Failure("Exception", Message("error.other_bare", kind="Exception"))
            # What `run` itself refuses belongs to the line that called it.
            if failure.line is None:
                for place in self._own.places(sys._getframe())[:1]:
                    failure.line, failure.file = place.line, self._own.short_name(place.file)
        return failure

    def warn(self, message: Message) -> None:
        if all(message.code != each.code for each in self._recording.warnings):
            self._recording.warned(message)

    def report_ending(self, ending: Ending, on_screen: bool) -> None:
        self._goal_checked = True
        if self.inside_run or (
            ending.puzzle.rules.stop_on_flag and ending.world.has_reached_flag()
        ):
            self._decide(ending.failure)

    def report_failure(self, failure: Failure) -> None:
        self._decide(failure)
        self._stop()

    def halt(self) -> NoReturn:
        if self._is_decided and not (self.inside_run or self._meter.is_stopped) and session.has_run:
            self.warn(Message("teach.after_run"))
        self._stop()

    # The program.

    @contextmanager
    def _environment(self) -> Iterator[None]:
        ours = {"stdin": self._stdin, "stdout": self._stdout, "stderr": self._stderr}
        before, host = {name: getattr(sys, name) for name in (*ours, "argv")}, session.host
        vars(sys).update(ours, argv=[self._own.script.file])
        session.reset(self)
        if guide := sys.modules.get("karel.circuitpythonkarel"):
            vars(guide)["DELAY"] = DEFAULT_DELAY
        try:
            with virtual_time(self._slept), room_for_calls():
                yield
        finally:
            vars(sys).update(before)
            session.reset(host)

    def _execute(self) -> None:
        # A test's own function leaves its warnings to pytest.
        is_file = isinstance(self._job.program, Program)
        with warnings_told(self._own.programs, self.warn) if is_file else nullcontext():
            if self._execution.run() and not (self._trace or self._is_decided):
                self._execution.see_that_main_ran(self._goal_checked)
        if not session.started:
            session.use("")

    # The limits.

    def _programs_clock(self) -> float:
        return self._machine.clock() - self._probe.own_seconds

    def _notice(self, world: World, action: int) -> None:
        if self._is_decided:
            self.halt()
        allowed = self._job.limits.max_actions
        if world.actions > allowed:
            self._stop_at(ACTIONS)
        self._trace.append(action)
        self._quiet_until = allowed // 2
        if world.actions > self._quiet_until:
            self._pass_halfway(ACTIONS)
            self._quiet_until = allowed
        if self._recording.is_live and world.actions < _MOST_LIVE_ACTIONS:
            self._quiet_until = -1
            with self._meter.paused():
                if self._pace != session.delay() and isinstance(session.delay(), int | float):
                    self._pace = session.delay()
                    self._recording.paced(self._pace)
                self._tell_actions()

    def _look(self, time_used: float) -> None:
        if time_used > 1 and TIME in self._halfway_through:
            self._stop_at(TIME)
        if time_used > 0.5:
            self._pass_halfway(TIME)

    def _pass_halfway(self, limit: str) -> None:
        """A loop that is entered from now on cannot be the one that never ends."""
        if limit not in self._halfway_through:
            self._halfway_through.add(limit)
            self._loops_entered.clear()

    def _stop_at(self, limit: str) -> NoReturn:
        if self._is_decided:
            self.halt()
        with self._meter.paused():
            frame = sys._getframe()
            self._probe.stopped(frame)
            places, limits = self._own.places(frame), self._job.limits
            self._decide(limit_failure(limit, limits, self._own, places, self._loops_entered))
        self._stop()

    def _stop(self) -> NoReturn:
        self._meter.stop()
        raise Stop

    # What the audience is told.

    def _decide(self, failure: Failure | None) -> None:
        if self._is_decided:
            return
        self._is_decided, self._quiet_until = True, -1
        with self._meter.paused():
            self._tell_actions()
            file = self._loaded[0].file if self._loaded else None
            if failure and file and (advice := world_advice(file, failure.kind)):
                failure.hint = Message("runner.two_hints", first=failure.hint or "", second=advice)
            self._recording.decided(failure)

    def _tell_actions(self) -> None:
        if self._told < len(self._trace):
            entries, self._told = self._trace[self._told :], len(self._trace)
            self._recording.acted(entries)

    def _printed(self, text: str) -> None:
        if not self._meter.is_stopped:
            self._tell_actions()
            self._probe.printed(text)
            self._recording.printed(text)

    def _complained(self, text: str) -> None:
        if not self._meter.is_stopped:
            self._recording.complained(text)

    def _read_line(self) -> str:
        if self._meter.is_stopped:
            raise Stop
        if self._has_read_all:
            return ""
        with self._meter.paused():
            self._tell_actions()
            line = self._recording.read_line()
        self._has_read_all = not line
        return line

    def _slept(self, seconds: float) -> None:
        if self._recording.is_live and self._sleeps_told < _MOST_LIVE_ACTIONS:
            self._sleeps_told += 1
            self._recording.slept(seconds)
