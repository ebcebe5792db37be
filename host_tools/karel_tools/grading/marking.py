"""A worker's whole life: it runs each answer apart, and marks it by replaying what it did."""

import gc
import json
import os
import sys
from importlib import import_module
from pathlib import Path
from typing import Any, NamedTuple

from karel.engine.errors import InputError
from karel.messages import say
from karel_sim import run_program
from karel_sim.formats import PuzzleFile, for_pupils
from karel_sim.judge import WorldResult
from karel_sim.process import Link, adopt_orphans, end_orphans
from karel_sim.result import Result
from karel_sim.source import Program
from karel_tools.grading.causes import cause_of
from karel_tools.grading.grades import Marks, WorldGrade, shortened
from karel_tools.web import world_json

# Everyone's `random` starts from the same seed, on every run.
_SEED = 0
# Loaded once here, so that no forked submission has to.
_SHARED = ("karel.circuitpythonkarel", "karel.maze", "karel.stanfordkarel", "karel_sim.diagnosis")
_MOST_REASONS = 5
_MOST_NOTES = 3
# What the report cannot take from the puzzle's own start.
_CHANGING = ("at", "direction", "beepers", "paint", "trail")


class Terms(NamedTuple):
    """The limits that each program runs under. `memory` is in megabytes."""

    max_actions: int
    timeout: float
    memory: int


class Question(NamedTuple):
    """`puzzle` is a stem. `with_page` asks for the debugger's page. `world` picks one, from 1."""

    puzzle: str
    path: str
    text: str
    with_hidden: bool
    with_page: bool
    world: int | None


def serve(briefing: list[Any], link: Link) -> None:
    """Answers each Question that comes, until the grader ends this process."""
    terms, puzzles = Terms(*briefing[0]), briefing[1]
    for name in _SHARED:
        import_module(name)
    if any(data.get("challenge") for data, _ in puzzles.values()):
        import_module("karel_sim.challenge")
    whole = {stem: PuzzleFile(data, source) for stem, (data, source) in puzzles.items()}
    shown = {stem: PuzzleFile(for_pupils(data), source) for stem, (data, source) in whole.items()}
    adopt_orphans()
    gc.freeze()
    link.send("ready")
    while True:
        question = Question(*link.receive())
        path = Path(question.path)
        puzzle = (whole if question.with_hidden else shown)[question.puzzle]
        try:
            reply = _reply(question, puzzle, terms)
        except InputError as error:
            reply = {"not_run": str(error).replace(str(path), path.name)}
        except Exception as error:  # Whatever one submission brings about, the class goes on.
            if os.environ.get("KAREL_TRACEBACK"):
                sys.excepthook(type(error), error, error.__traceback__)
            reply = {"not_run": say("grade.worker_died")}
        finally:
            end_orphans()
        # The scratch folder's name differs on every run, and the results must not.
        link.send(json.dumps(reply).replace(json.dumps(str(path.parent))[1:-1], "."))


def _reply(question: Question, puzzle: PuzzleFile, terms: Terms) -> dict[str, Any]:
    if question.with_page:
        # Before the run, whose fork then has the step recorder too.
        from karel_tools.pages.debugger import debugger_page
    program = Program(Path(question.path), question.text)
    result = run_program(
        program,
        puzzle,
        max_actions=terms.max_actions,
        timeout=terms.timeout,
        world=question.world,
        steps=question.with_page,
        seed=_SEED,
        for_board=False,
        folder=program.path.parent,
        memory=terms.memory,
    )
    reply: dict[str, Any] = {"marks": _marks(result), "named": result.named_puzzle}
    if question.with_page:
        reply["page"] = debugger_page(result, at_failure=True, with_hidden=True)
    return reply


def _marks(result: Result) -> Marks:
    assert result.puzzle
    shown, failure = result.shown, result.shown.failure
    worlds = [
        WorldGrade(world.status, tuple(map(shortened, world.reasons(_MOST_REASONS))))
        for world in result.worlds
    ]
    # A program that never had a world has failed them all.
    worlds += worlds[-1:] * (len(result.puzzle.starts) - len(worlds))
    number = result.worlds.index(shown)
    # The teacher hears of the puzzle's own faults once, and not for each student.
    said = {*worlds[number].reasons, *map(str, result.puzzle.warnings)}
    notes = [note for note in map(shortened, result.warnings) if note not in said]
    return Marks(
        tuple(worlds),
        number,
        _scene(shown),
        tuple(notes[:_MOST_NOTES]),
        cause_of(result),
        (failure.file or "", failure.line) if failure and failure.line else None,
        tuple(map(shortened, result.challenge.missing)) if result.challenge else None,
    )


def _scene(result: WorldResult) -> str:
    if not result.world:
        return ""
    drawn, marks = world_json(result.world), result.circuit or result.wrong_corners()
    return json.dumps({key: drawn[key] for key in _CHANGING} | {"marks": marks})
