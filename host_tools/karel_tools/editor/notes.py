"""The lines under Problems: what reading a puzzle shows, and what running its programs shows."""

import re
from collections.abc import Iterator
from pathlib import Path

from karel.engine.ending import FINISHED
from karel.messages import Message, languages
from karel_sim.check import check_puzzle, sheet_problems
from karel_sim.explain import in_all_languages
from karel_sim.result import Result
from karel_tools.editor.drafts import Data

_PATH = re.compile(r"(?:more_worlds\[(\d+)\]\.)?(input|goal)\b")
_PARTS = {"input": "start", "goal": "goal"}
# These speak of the file, which the teacher does not see. Ours speak of the page.
_REWORDED = {
    "check.no_flag": "editor.no_flag",
    "check.too_few_actions": "editor.too_few_actions",
    "puzzle.karel_on_solid": "editor.karel_on_solid",
    "puzzle.outside": "editor.outside",
    "puzzle.key": "editor.unknown_key",
    "puzzle.key_near": "editor.unknown_key",
}
_MOST_NOTES = 30


def puzzle_notes(data: Data, draft: Data, path: Path) -> list[Data]:
    problems, warnings = check_puzzle(data)
    notes = [_placed_note(each, "bad", draft) for each in problems]
    notes += [_placed_note(each, "warn", draft) for each in warnings]
    notes += [_note("warn", each) for each in sheet_notices(data, path)]
    return notes[:_MOST_NOTES]


def answer_notes(result: Result) -> Iterator[Data]:
    """The first world that the model answer fails, or else the challenge that it misses."""
    world = result.shown
    if not world.passed:
        failure = world.failure
        note = _note("bad", Message("editor.answer_fails"), *world.reasons(2))
        line = failure.line if failure and not failure.file else None
        place = {"world": world.number, "part": "answer" if failure else "goal", "line": line}
        yield note | place | {"recordable": not failure}
    elif result.challenge_missing:
        missed = Message("editor.answer_misses_challenge")
        yield _note("warn", missed, *result.challenge_missing) | {"part": "answer"}
    elif all(each.status != FINISHED for each in result.worlds):
        yield _note("good", Message("editor.answer_solves", count=len(result.worlds)))


def starter_notes(result: Result, lines_above: int) -> Iterator[Data]:
    """Only warnings, since a starter may hold a bug on purpose.

    The program that was run has `lines_above` the text in the box.
    """
    if result.solved and not result.challenge_missing:
        yield _note("warn", Message("editor.starter_solves")) | {"part": "starter"}
    elif failure := result.shown.failure:
        line = failure.line and max(1, failure.line - lines_above)
        note = _note("warn", Message("editor.starter_fails"), failure.message)
        yield note | {"part": "starter", "line": line}


def sheet_notices(data: Data, path: Path) -> list[Message]:
    return [
        Message("editor.bad_sheet", name=each.values["name"], why=each.values["why"])
        if "why" in each.values
        else Message("editor.no_sheet", name=each.values["name"])
        for each in sheet_problems(data.get("theme"), str(path))
    ]


def for_the_page(problem: Message) -> Message:
    what = problem.values["what"]
    assert isinstance(what, Message)
    return Message(_REWORDED.get(what.code, what.code), **what.values)


def texts(*messages: Message) -> list[dict[str, str]]:
    return [in_all_languages(message) for message in messages]


def _note(kind: str, *sentences: Message) -> Data:
    text = {lang: " ".join(each.text(lang) for each in sentences) for lang in languages()}
    return {"text": text, "kind": kind} | dict.fromkeys(("world", "part", "corner"))


def _placed_note(problem: Message, kind: str, draft: Data) -> Data:
    """The page shows a button to the world, in place of a path in the file."""
    what, place = for_the_page(problem), _PATH.match(str(problem.values["path"]))
    if not place or what.code == "check.too_large":
        return _note(kind, what)
    number = int(place[1]) + 1 if place[1] else 0
    world, x, y = draft["worlds"][number], what.values.get("x"), what.values.get("y")
    is_inside = isinstance(x, int) and isinstance(y, int) and x < world["width"]
    corner = y * world["width"] + x if is_inside else None
    return _note(kind, what) | {"world": number, "part": _PARTS[place[2]], "corner": corner}
