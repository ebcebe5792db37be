"""Makes a draft's goals from where its model answer ends."""

from collections.abc import Callable

from karel.engine.errors import InputError
from karel.loader import inspect_puzzle, load_puzzle
from karel.messages import Message
from karel_sim.result import Result
from karel_tools.editor.drafts import NO_GOAL, Data, goal_draft, puzzle_of
from karel_tools.homework.goals import moved_by_hand, pairs, recorded_goal

_PARTS = ("position", "direction", "beepers", "paint")


def record_goals(
    draft: Data, shown: int, everything: bool, play_answer: Callable[[Data], Result]
) -> tuple[list[Data], list[str]]:
    """Each world's new goal, and the parts that were left free.

    What a goal leaves free stays free, unless `everything` is asked for. A world with no goal
    follows the one `shown`, or else the first that has one.
    """
    wholes = _end_states(draft, play_answer)
    if everything:
        return wholes, []
    old = [world["goal"] for world in draft["worlds"]]
    model = next((each for each in (old[shown], *old) if _says_more_than_flag(each)), None)
    goals = [_as_free_as(whole, own, model) for whole, own in zip(wholes, old, strict=True)]
    freed = set().union(*map(_freed, wholes, goals))
    return goals, [part for part in _PARTS if part in freed]


def _end_states(draft: Data, play_answer: Callable[[Data], Result]) -> list[Data]:
    """Of the old goals, which may no longer fit their worlds, only the flag must be met."""
    worlds = [it | {"goal": NO_GOAL | {"flag": it["goal"]["flag"]}} for it in draft["worlds"]]
    bare = puzzle_of(draft | {"worlds": worlds})
    if inspect_puzzle(bare)[1]:
        raise InputError(Message("editor.mend_first"))
    ends = play_answer(bare | {"challenge": None}).worlds
    if any(map(moved_by_hand, ends)):
        raise InputError(Message("editor.by_hand"))
    for end in ends:
        if not end.passed:
            raise InputError(Message("editor.not_recorded", number=end.number + 1), *end.reasons(4))
    recorded = (
        {"input": pair["input"], "goal": recorded_goal(end, pair.get("goal"))}
        for pair, end in zip(pairs(puzzle_of(draft)), ends, strict=True)
    )
    return [goal_draft(load_puzzle(pair).goals[0]) for pair in recorded]


def _says_more_than_flag(goal: Data) -> bool:
    return goal | {"flag": False} != NO_GOAL


def _as_free_as(whole: Data, own: Data, model: Data | None) -> Data:
    """The recorded goal, less what the world's own goal, or else the model, does not check."""
    pattern = own if _says_more_than_flag(own) else model or own
    if pattern == NO_GOAL:
        return whole
    parts = ("x", "y", "direction", "beepers", "paint")
    goal = whole | {key: None for key in parts if pattern[key] is None}
    if pattern["paint"] is not None:
        goal["paint"] = whole["paint"] or {}
    if pattern["beepers"] is None:
        goal["everyCorner"] = False
    elif own["beepers"] and not own["everyCorner"]:
        listed = {at: whole["beepers"].get(at, 0) for at in own["beepers"]}
        goal |= {"beepers": listed, "everyCorner": False}
    return goal


def _freed(whole: Data, goal: Data) -> set[str]:
    keys = (key for key in whole if whole[key] is not None and goal[key] is None)
    return {"position" if key in ("x", "y") else key for key in keys}
