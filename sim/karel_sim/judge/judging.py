"""Judges a recording. The verdict comes from replaying the trace, and nothing else."""

from contextlib import suppress
from copy import copy

from karel.engine.ending import LIMIT, SOLVED, Ending, Failure
from karel.engine.puzzle import Puzzle
from karel.messages import Message
from karel_sim.diagnosis import Slip, known_words, program_slips, within
from karel_sim.formats import EMPTY_WORLD
from karel_sim.judge.no_world import on_empty_world
from karel_sim.judge.replay import Replay
from karel_sim.judge.wandering import follow
from karel_sim.judge.world_result import Fields, WorldResult
from karel_sim.run import Job, Recording, WorldRecord, message_from
from karel_sim.source import Program

_LONGEST_QUOTE = 200


class Verdict:
    """`puzzle` is the recording's, in a copy that the program never had.

    `shown` is the world to look at: the first that fails, else the first. `final` is the one that
    a board's screen is left with: the first that fails, else the last.
    """

    def __init__(self, recording: Recording, puzzle: Puzzle | None) -> None:
        program = recording.job.program if isinstance(recording.job.program, Program) else None
        slips = program_slips(program) if program else []
        known = known_words(puzzle.source if puzzle else None, program.source) if program else None
        self.puzzle = puzzle
        self.worlds = worlds = [_judge_world(puzzle, record, slips) for record in recording.worlds]
        if empty := next((note for note in recording.warnings if note.code == EMPTY_WORLD), None):
            pairs = zip(worlds, recording.worlds, strict=True)
            worlds[:] = [on_empty_world(world, record, empty) for world, record in pairs]
        for world in worlds:
            if known and world.failure and world.failure.hint:
                world.failure.hint = within(known, world.failure.hint)
            world.faulty_line = _faulty_line(world.failure, recording.job)
        failed = [world for world in worlds if not world.passed]
        self.shown, self.final = (failed or worlds)[0], (failed or worlds[-1:])[0]
        self.passed = self.shown.passed
        self.solved = self.passed and any(world.solved for world in worlds)
        self.status = SOLVED if self.solved else self.shown.status
        self.notes = _notes(recording, puzzle, slips, worlds)
        self.challenge_missing: list[Message] | None = None
        if puzzle and puzzle.challenge:
            self.challenge_missing = _missing_for_challenge(recording, self.passed)

    @property
    def warnings(self) -> list[str]:
        return list(dict.fromkeys(map(str, self.notes)))

    @property
    def challenge(self) -> Fields | None:
        if self.challenge_missing is None:
            return None
        missing = [*map(str, self.challenge_missing)]
        return Fields(met=not missing, missing=missing)


def _notes(
    recording: Recording, puzzle: Puzzle | None, slips: list[Slip], worlds: list[WorldResult]
) -> list[Message]:
    # Endless recursion has its own explanation, in which a board's stack plays no part.
    is_endless = any(world.failure and world.failure.kind == "RecursionError" for world in worlds)
    return [
        *map(_at_its_line, _slips_to_tell(slips, worlds)),
        *(puzzle.warnings if puzzle else ()),
        *recording.warnings,
        *(() if is_endless else _messages(recording.findings.get("stack"))),
    ]


def _missing_for_challenge(recording: Recording, has_passed: bool) -> list[Message]:
    if not has_passed:
        return [Message("run.challenge_unsolved")]
    match recording.findings.get("challenge"):
        case {"met": True}:
            return []
        case {"missing": missing} if messages := _messages(missing):
            return messages
    return [Message("run.challenge_unchecked")]


def _messages(finding: object) -> list[Message]:
    """A finding comes from the program's process, and may be anything."""
    with suppress(ValueError):
        return [*map(message_from, finding)] if isinstance(finding, list) else []
    return []


def _slips_to_tell(slips: list[Slip], worlds: list[WorldResult]) -> list[Slip]:
    """A spare function is worth a word only if Karel had a world, and failed or stood idle."""
    played = [world for world in worlds if world.ending]
    went_wrong = any(not world.passed for world in played) or (
        played and not any(world.actions for world in played)
    )
    told = [slip for slip in slips if went_wrong or not slip.only_if_unsolved]
    # Where it has become the failure, it is not a warning too.
    return [slip for slip in told if not slip.failure or all(world.passed for world in worlds)]


def _at_its_line(slip: Slip) -> Message:
    return Message("ending.on_line", line=slip.line, what=slip.what)


def _faulty_line(failure: Failure | None, job: Job) -> str:
    if not failure or not failure.line or failure.line < 1:
        return ""
    source = job.module_source(failure.file) if failure.file else job.script().source
    return "".join(source.split("\n")[failure.line - 1 : failure.line]).strip()[:_LONGEST_QUOTE]


def _judge_world(puzzle: Puzzle | None, record: WorldRecord, slips: list[Slip]) -> WorldResult:
    failure, trace, number = copy(record.failure), record.trace, record.number
    stray = copy(next((slip.failure for slip in slips if slip.failure), None))
    if puzzle is None or trace is None:
        failure = stray or failure or Failure("UsageError", Message("error.no_puzzle"))
        return WorldResult(record, None, failure)
    replay = Replay(puzzle, number)
    replay.play(trace)
    if replay.has_ended_on_flag():
        failure = None
    if stray and not Ending(puzzle, number, replay.world, failure).passed:
        failure = stray
    circuit = _explain_wandering(puzzle, record, failure) if failure else ()
    if failure and not failure.file:
        _blame_missing_brackets(failure, slips)
    return WorldResult(record, Ending(puzzle, number, replay.world, failure), failure, circuit)


def _explain_wandering(puzzle: Puzzle, record: WorldRecord, failure: Failure) -> tuple[int, ...]:
    """Adds to a limit's message what the trace shows, and gives the corners of its circuit."""
    if failure.status != LIMIT or not record.trace:
        return ()
    circuit, goal_met_after = follow(puzzle, record.number, record.trace)
    if circuit:
        failure.message = Message("teach.circles", what=failure.message, count=len(circuit))
    if goal_met_after:
        failure.message = Message("teach.passed_goal", what=failure.message, count=goal_met_after)
    elif circuit:
        failure.hint = Message("teach.circles_hint")
    return circuit


def _blame_missing_brackets(failure: Failure, slips: list[Slip]) -> None:
    """After `while front_is_clear:`, "check front_is_clear() first" would only confuse."""
    if failure.status == LIMIT or failure.kind in (
        "FrontIsBlocked",
        "BeeperNotPresent",
        "NoBeepersInBag",
    ):
        for slip in slips:
            if failure.line in slip.lines:
                failure.hint = _at_its_line(slip)
