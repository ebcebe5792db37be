"""How a program ends that has no world, and ran on an empty one. That is never its own fault."""

from karel.engine.ending import ERROR, LIMIT, Ending, Failure
from karel.messages import Message
from karel_sim.judge.world_result import WorldResult
from karel_sim.run import WorldRecord

_CRASHES = ("FrontIsBlocked", "BeeperNotPresent", "NoBeepersInBag")


def on_empty_world(world: WorldResult, record: WorldRecord, note: Message) -> WorldResult:
    """`note` is the warning that says so. A slip in Python keeps its line."""
    if not world.ending:
        return world
    failure = world.failure
    if failure is None and not world.actions:
        failure = _needs_world("UsageError", ERROR, "world.idle", note)
    elif failure and (failure.status == LIMIT or failure.kind == "RecursionError"):
        failure = _needs_world(failure.kind, failure.status, "world.endless", note)
    elif failure and failure.kind in _CRASHES:
        failure = _needs_world(failure.kind, ERROR, "world.crashed", note)
    ending = Ending(world.ending.puzzle, world.number, world.ending.world, failure)
    result = WorldResult(record, ending, failure)
    result.verdict = Message("world.verdict", verdict=result.verdict)
    if failure is not world.failure:
        result.verdict = Message("world.needed")
    return result


def _needs_world(kind: str, status: str, code: str, note: Message) -> Failure:
    how = note.values.get("how")
    what = Message(code, program=note.values.get("program", ""))
    return Failure(kind, what, how if isinstance(how, Message) else None, status=status)
