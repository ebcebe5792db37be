"""From recordings that are written by hand to results, with no program run."""

import pytest

from karel.engine.actions import MOVE, TURN_LEFT
from karel.engine.ending import Failure
from karel.messages import Message
from karel_sim.formats import PuzzleFile
from karel_sim.result import Result
from karel_sim.run import Job, Recording
from karel_sim.source import Program
from tests.making import puzzle

STEP = puzzle(">F", {"flag": True})
FREE = puzzle(">F")
OOPS = Message("error.memory")
TWO_MOVES = Program("code.py", "move()\nmove()\n")


def judged(data, *worlds, findings=None, program=TWO_MOVES, failure=None):
    """Each world is its trace, or its trace and the status of a failure."""
    file = PuzzleFile(data, "")
    recording = Recording(Job(program, file, board_id="pygamer"))
    for number, world in enumerate(worlds):
        trace, status = world if isinstance(world, tuple) else (world, None)
        recording.world_began(number)
        if trace is not None:
            recording.puzzle_loaded(file, "named")
            recording.acted(trace)
        recording.printed(f"{number};")
        recording.decided(failure or (status and Failure("Oops", OOPS, line=2, status=status)))
        recording.world_ended()
    recording.findings = findings or {}
    return Result(recording, file.build())


@pytest.mark.parametrize(
    ("goals", "worlds", "status", "shown", "final"),
    [
        ([STEP] * 3, [[MOVE]] * 3, "solved", 0, 2),
        ([FREE] * 3, [[MOVE]] * 3, "finished", 0, 2),
        ([FREE, STEP, FREE], [[MOVE]] * 3, "solved", 0, 2),
        ([STEP] * 3, [[MOVE], [MOVE], []], "unsolved", 2, 2),
        ([STEP] * 3, [[MOVE], [], ([MOVE], "error")], "unsolved", 1, 1),
        ([STEP] * 3, [([MOVE], "limit"), [], [MOVE]], "limit", 0, 0),
        ([STEP, FREE, FREE], [[MOVE], ([], "error"), []], "error", 1, 1),
    ],
)
def test_the_first_world_that_fails_decides(goals, worlds, status, shown, final):
    result = judged(goals[0] | {"more_worlds": goals[1:]}, *worlds)
    assert (result.status, result.shown.number, result.final.number) == (status, shown, final)
    assert (result.solved, result.passed) == (status == "solved", status in ("solved", "finished"))
    assert result.output == "0;1;2;"


def test_each_world_is_replayed_on_its_own_start():
    data = STEP | {"more_worlds": [puzzle("F.<", {"flag": True})]}
    first, second = judged(data, [MOVE], [MOVE, MOVE, TURN_LEFT]).worlds
    assert (first.solved, second.solved) == (True, True)
    assert (second.actions, second.moves, second.trace) == (3, 2, [MOVE, MOVE, TURN_LEFT])


@pytest.mark.parametrize(
    ("status", "wanted", "kind"),
    [(None, "error", "UsageError"), ("error", "error", "Oops"), ("limit", "limit", "Oops")],
)
def test_a_program_that_never_had_a_world_fails_even_with_no_goal(status, wanted, kind):
    (world,) = judged(FREE, (None, status)).worlds
    assert (world.status, world.passed, world.error.type) == (wanted, False, kind)
    assert (world.karel, world.actions, world.moves, world.trace) == (None, 0, 0, [])
    assert world.error.message == str(OOPS if status else Message("error.no_puzzle"))


@pytest.mark.parametrize(
    ("stop_on_flag", "trace", "status"),
    [(True, [MOVE], "solved"), (True, [TURN_LEFT], "error"), (False, [MOVE], "error")],
)
def test_a_failure_counts_unless_the_world_had_ended_on_its_flag(stop_on_flag, trace, status):
    (world,) = judged(STEP | {"rules": {"stop_on_flag": stop_on_flag}}, (trace, "error")).worlds
    assert world.status == status
    assert (world.error and (world.error.line, world.faulty_line)) == (
        (2, "move()") if status == "error" else None
    )


@pytest.mark.parametrize(
    ("trace", "finding", "missing"),
    [
        ([MOVE], {"met": True}, None),
        ([], {"met": True}, "run.challenge_unsolved"),
        ([MOVE], {"met": False, "missing": [{"code": OOPS.code, "values": {}}]}, OOPS.code),
        ([MOVE], {"met": False, "missing": []}, "run.challenge_unchecked"),
        ([MOVE], {"missing": ["no message"]}, "run.challenge_unchecked"),
        ([MOVE], None, "run.challenge_unchecked"),
    ],
)
def test_a_challenge_needs_a_solution_and_never_changes_the_status(trace, finding, missing):
    result = judged(STEP | {"challenge": {"use": ["for"]}}, trace, findings={"challenge": finding})
    assert result.status == ("solved" if trace else "unsolved")
    sentences = [str(Message(missing))] if missing else []
    assert result.challenge == {"met": not missing, "missing": sentences}
    assert judged(STEP, trace, findings={"challenge": finding}).challenge is None


def test_a_result_keeps_what_its_views_need():
    result = judged(STEP, [])
    assert (result.program, result.puzzle_file.data, result.named_puzzle) == (
        TWO_MOVES,
        STEP,
        "named",
    )
    assert (result.board_id, result.warnings, result.puzzle.goals[0].flag) == ("pygamer", [], True)
    (world,) = result.worlds
    assert world.differences == ["Karel ended at (0, 0), which is not on the flag."]
    assert (world.was_killed, world.circuit, world.faulty_line) == (False, (), "")
    assert judged(STEP, [], program=lambda: None).program is None


@pytest.mark.parametrize(("status", "circuit"), [("limit", {0, 1}), ("error", set())])
def test_a_walk_that_met_a_limit_shows_its_circuit(status, circuit):
    (world,) = judged(FREE, ([MOVE, TURN_LEFT, TURN_LEFT] * 20, status)).worlds
    assert set(world.circuit) == circuit


@pytest.mark.parametrize(("file", "is_blamed"), [(None, True), ("helper.py", False)])
def test_missing_brackets_are_blamed_only_for_a_failure_in_their_own_file(file, is_blamed):
    program = Program("code.py", "while front_is_clear:\n    move()\n")
    failure = Failure("FrontIsBlocked", OOPS, line=2, file=file)
    (world,) = judged(FREE, [MOVE], program=program, failure=failure).worlds
    assert ("front_is_clear()" in world.error.message) == is_blamed
