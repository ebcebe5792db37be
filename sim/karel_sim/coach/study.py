"""From a run that failed to a hint in three steps, which the real runner has confirmed."""

import ast
from itertools import zip_longest
from typing import Any

from karel.engine.colors import PAINTS
from karel.engine.puzzle import Puzzle
from karel.engine.vocabulary import COMMANDS, SENSORS
from karel.messages import Message
from karel_sim.coach.bench import Bench, can_be_tried
from karel_sim.coach.edits import Words
from karel_sim.coach.search import Mending, find_mending
from karel_sim.diagnosis import known_words
from karel_sim.judge import Replay, Verdict, WorldResult
from karel_sim.run import Rerun, message_json

_MOST_LINES = 300
_NEED_A_VALUE = ("paint_corner", "corner_color_is", "distance_to_shark", "next_key")
_KEYWORDS = ("while", "if", "else", "elif", "not", "and", "or", "return")
_CRASHES = ("FrontIsBlocked", "BeeperNotPresent", "NoBeepersInBag")


def hint_study(rerun: Rerun) -> dict[str, Any] | None:
    """None if there is nothing to mend. With no `program`, the `steps` say that nothing was found.

    `action` counts those that Karel takes, in the world of that `number`, before the fault shows.
    """
    puzzle = rerun.puzzle
    if not (puzzle and puzzle.coach) or (verdict := Verdict(rerun.recording, puzzle)).passed:
        return None
    failed = verdict.shown
    is_secret = puzzle.hidden[failed.number]
    place: dict[str, int | None] = {"number": None, "action": None}
    if mending := _search(rerun, puzzle, failed.number):
        text = "\n".join(mending.lines)
        mended = Verdict(rerun.with_text(text), puzzle)
        if mended.solved:
            where = _where(mending)
            if not is_secret:
                action = _first_difference(failed, mended.worlds[failed.number])
                place = {"number": failed.number, "action": action}
                where = Message(
                    "coach.both", first=where, second=_moment("shows", puzzle, failed, action)
                )
            steps = [where, _question(mending), _change(mending)]
            return {
                "line": mending.edits[0].line,
                "steps": [*map(message_json, steps)],
                "program": text,
            } | place
    steps = [Message("coach.nothing") if is_secret else _without_a_change(failed)]
    if not is_secret and (lost := _point_of_no_return(puzzle, failed)) is not None:
        steps.append(_moment("lost", puzzle, failed, lost))
        place = {"number": failed.number, "action": lost}
    return {"steps": [*map(message_json, steps)]} | place


def _without_a_change(failed: WorldResult) -> Message:
    """There may be no run to step through."""
    if failed.trace:
        return Message("coach.nothing")
    if not failed.failure:
        return Message("coach.not_begun")
    if failed.failure.line and not failed.failure.file:
        return Message("coach.mend_error", line=failed.failure.line)
    return Message("coach.nothing")


def _search(rerun: Rerun, puzzle: Puzzle, failing: int) -> Mending | None:
    source = rerun.program.source
    lines = source.split("\n")
    try:
        tree = rerun.program.parse()
    except (SyntaxError, ValueError):
        return None
    if len(lines) > _MOST_LINES or not can_be_tried(tree, lines):
        return None
    order = sorted(range(len(puzzle.starts)), key=lambda number: number != failing)
    bench = Bench(puzzle, tree, order)
    known = known_words(puzzle.source, source)
    untaught = {*COMMANDS, *SENSORS, *_KEYWORDS} - known if known else set()
    usable = [
        name
        for name in (*COMMANDS, *SENSORS)
        if name in bench.names
        and name not in (*puzzle.rules.forbid, *_NEED_A_VALUE)
        and name not in untaught
    ]
    own = {node.name for node in tree.body if isinstance(node, ast.FunctionDef)}
    commands, sensors = (
        [n for n in usable if n in kind and n not in own] for kind in (COMMANDS, SENSORS)
    )
    with bench.in_use():
        if not bench.attempt(lines):
            return None
        return find_mending(bench, lines, Words(commands, sensors, _values(puzzle)), untaught)


def _values(puzzle: Puzzle) -> list[int | str]:
    """Those that a pupil can read off the first world and its goal."""
    start, goal = puzzle.starts[0], puzzle.goals[0]
    _, _, columns, rows = start.layout.bounds()
    scenes = [start, goal.scene] if goal else [start]
    piles = sorted({count for scene in scenes for count in scene.beepers if count})
    paints = sorted({code for scene in scenes for code in scene.paint if code})
    return [*piles, columns - 1, rows - 1, *(PAINTS[code] for code in paints)]


def _where(mending: Mending) -> Message:
    code = "coach.where_two" if mending.edits[1:] else "coach.where"
    return Message(code, line=mending.edits[0].line)


def _question(mending: Mending) -> Message:
    first = mending.edits[0]
    return Message(f"coach.ask_{first.kind}", line=first.line)


def _change(mending: Mending) -> Message:
    first, *second = (edit.change for edit in mending.edits)
    return Message("coach.then", first=first, second=second[0]) if second else first


def _first_difference(failed: WorldResult, mended: WorldResult) -> int:
    pairs = enumerate(zip_longest(failed.trace, mended.trace))
    return next((at for at, (own, right) in pairs if own != right), len(failed.trace))


def _moment(what: str, puzzle: Puzzle, failed: WorldResult, action: int) -> Message:
    replay = Replay(puzzle, failed.number)
    replay.play(failed.trace[:action])
    corner = replay.world.layout.corner_name(replay.world.at)
    when = (
        Message("coach.after", count=action, corner=corner) if action else Message("coach.at_once")
    )
    if puzzle.starts[1:]:
        when = Message("coach.in_world", number=failed.number + 1, when=when)
    return Message(f"coach.{what}", when=when)


def _point_of_no_return(puzzle: Puzzle, failed: WorldResult) -> int | None:
    """The action that breaks a rule for good, or crashes. All else could still be put right."""
    replay, rules = Replay(puzzle, failed.number), puzzle.rules
    for at, _ in enumerate(replay.steps(failed.trace)):
        world = replay.world
        is_over = rules.max_actions is not None and world.actions > rules.max_actions
        if is_over or world.forbidden_used or (rules.avoid_sharks and world.shark_met >= 0):
            return at
    return len(failed.trace) if failed.failure and failed.failure.kind in _CRASHES else None
