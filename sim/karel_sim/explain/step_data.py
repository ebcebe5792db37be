"""All that the debugger shows of a run, as JSON. Its scripts draw this, and hold no rules."""

import ast
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from karel.engine.ending import Ending
from karel.engine.puzzle import Puzzle
from karel.engine.verdict import wrong_at
from karel.messages import Message
from karel_sim.explain.deck import Card, make_deck
from karel_sim.explain.for_pages import goal_json, in_all_languages, pieces_json, world_json
from karel_sim.explain.step_recorder import STEP_WIDTH, WAS_FALSE, WAS_TRUE, Tables, first_steps
from karel_sim.judge import Replay, WorldResult
from karel_sim.result import Result
from karel_sim.run import Json
from karel_sim.source import Program

_MOST_REASONS = 20
_MOST_OUTPUT = 20_000
_TABLES = ("steps", "answers", "changes", "calls", "texts", "writes")
_ONE_SIDED = {WAS_TRUE: "always", WAS_FALSE: "never"}


def preview_data(puzzle: Puzzle) -> Json:
    """As debugger_data, before any run. It leaves out hidden worlds."""
    numbers = [number for number, is_hidden in enumerate(puzzle.hidden) if not is_hidden]
    worlds = [{"number": number + 1, "scene": _scene_json(puzzle, number)} for number in numbers]
    nothing: Json = {"warnings": [], "files": [], "cards": [], "cardOf": [], "challenge": None}
    return _heading(puzzle) | nothing | {"hasRun": False, "shown": 0, "worlds": worlds}


def debugger_data(result: Result, with_hidden: bool = True, most_steps: int | None = None) -> Json:
    """For a result without the study "steps", only each world's start and ending.

    `most_steps` cuts the world that is shown first to so many, and the others to a quarter of it.
    """
    study = result.findings.get("steps") or {}
    hidden = result.puzzle.hidden if result.puzzle and not with_hidden else None
    kept = [at for at, each in enumerate(result.worlds) if not (hidden and hidden[each.number])]
    worlds = [result.worlds[at] for at in kept]
    runs: list[Tables] = [study["worlds"][at] if study else {} for at in kept]
    shown = next((at for at, world in enumerate(worlds) if not world.passed), 0)
    listing = _Listing(result.program or Program(Path("main"), ""), study.get("sources", {}))
    card_of = [listing.card_of(statement) for statement in study.get("statements", ())]
    if most_steps is not None:
        runs = [
            _at_most(run, most_steps // (1 if at == shown else 4)) for at, run in enumerate(runs)
        ]
    notes = result.notes[:_MOST_REASONS]
    if not result.passed and all(world.passed for world in worlds):
        notes = [Message("debug.hidden_failed"), *notes]
    return _heading(result.puzzle) | {
        "hasRun": True,
        "warnings": [in_all_languages(note) for note in notes],
        "challenge": _challenge_json(result),
        "files": listing.files_json(),
        "cards": listing.cards_json(_fates(runs, card_of)),
        "cardOf": card_of,
        "shown": shown,
        "worlds": [
            _world_json(*each, result.puzzle, listing) for each in zip(worlds, runs, strict=True)
        ],
    }


def _heading(puzzle: Puzzle | None) -> Json:
    return {
        "title": in_all_languages(puzzle.title if puzzle else ""),
        "task": in_all_languages(puzzle.task if puzzle else ""),
        "theme": puzzle.theme if puzzle else None,
    }


def _challenge_json(result: Result) -> Json | None:
    missing = result.challenge_missing
    if missing is None or not result.passed:
        return None
    return {"met": not missing, "missing": [*map(in_all_languages, missing)]}


def _at_most(run: Tables, count: int) -> Tables:
    return first_steps(run, count) if len(run.get("steps", ())) > count * STEP_WIDTH else run


def _fates(runs: list[Tables], card_of: list[int]) -> dict[int, int]:
    """The recorder's bits for each card that it watched. "Never" takes a run seen whole."""
    if not (runs and all(run.get("isWhole") for run in runs)):
        return {}
    fates = dict.fromkeys(card_of, 0)
    for statement, bits in (fate for run in runs for fate in run["fates"]):
        fates[card_of[statement]] |= bits
    return fates


def _world_json(
    world: WorldResult, run: Tables, puzzle: Puzzle | None, listing: "_Listing"
) -> Json:
    failure, ending = world.failure, world.ending
    reasons = world.reasons(_MOST_REASONS + 1)
    if len(reasons) > _MOST_REASONS:
        reasons[-1] = Message("debug.more_reasons")
    tables: Tables = {name: run.get(name, []) for name in _TABLES} | {"states": []}
    is_cut = run.get("isCut", True)
    scene = None
    if ending:
        kept = max(tables["steps"][2::STEP_WIDTH], default=0) if is_cut else len(world.trace)
        tables["states"], later = _states(ending, world.trace, kept)
        scene = _scene_json(ending.puzzle, ending.number) | {
            "end": pieces_json(ending.world),
            "wrongAtEnd": list(world.circuit or world.wrong_corners()),
            "changedLater": later,
        }
    elif puzzle:
        scene = _scene_json(puzzle, world.number) | {"wrongAtEnd": [], "changedLater": []}
    calls = run.get("ending")
    return {
        "number": world.number + 1,
        "status": world.status,
        "passed": world.passed,
        "verdict": in_all_languages(world.verdict),
        "reasons": [in_all_languages(reason) for reason in reasons],
        "failure": listing.place_of(failure.file, failure.line) if failure else None,
        "output": world.output[-_MOST_OUTPUT:],
        "actions": world.actions,
        "scene": scene,
        "steps": len(tables["steps"]) // STEP_WIDTH,
        "tables": tables,
        "isCut": is_cut,
        "isWhole": run.get("isWhole", False),
        "lastCalls": None if calls is None else [listing.call_json(call) for call in calls],
    }


def _scene_json(puzzle: Puzzle, number: int) -> Json:
    start, goal = puzzle.starts[number], puzzle.goals[number]
    counted = set(goal.beeper_corners) if goal else set()
    corners = range(len(start.beepers))
    return {
        "start": world_json(start),
        "goal": goal_json(goal),
        "wrongAtStart": [at for at in corners if goal and wrong_at(goal, start, at, counted)],
    }


def _states(ending: Ending, trace: list[int], kept: int) -> tuple[list[int], list[int]]:
    """After each entry that is kept: Karel, and the corner under it, which is all that an action
    changes. Then the corners that the rest of the trace changes.
    """
    replay = Replay(ending.puzzle, ending.number)
    world, goal = replay.world, ending.puzzle.goals[ending.number]
    counted = set(goal.beeper_corners) if goal else set()
    rows: list[int] = []
    for _ in replay.steps(trace[:kept]):
        at = world.at
        is_wrong = goal is not None and wrong_at(goal, world, at, counted)
        rows += (at, world.direction, world.bag, world.actions)
        rows += (world.beepers[at], world.paint[at], int(world.is_marked(at)), int(is_wrong))
    cut, marked = world.fresh_copy(), set(world.trail)
    later = {
        at
        for at in (world.at for _ in replay.steps(trace[kept:]))
        if (world.beepers[at], world.paint[at], world.is_marked(at))
        != (cut.beepers[at], cut.paint[at], at in marked)
    }
    return rows, sorted(later)


class _Listing:
    """The program's files, the first being the program itself, and their cards in one run."""

    def __init__(self, program: Program, sources: dict[str, str]) -> None:
        # A sealed program ran in a folder of its own.
        same = (path for path, text in sources.items() if text == program.source)
        own = next((path for path in same if Path(path).name == program.path.name), program.file)
        self._folder = Path(own).parent
        self._sources = {own: program.source} | sources
        self._files = list(self._sources)
        self._cards: list[tuple[int, Card]] = []
        self._by_place: dict[tuple[str, int, int], int] = {}
        for file, (path, source) in enumerate(self._sources.items()):
            try:
                deck = make_deck(Program(Path(path), source), len(self._cards) + 1)
            except (SyntaxError, RecursionError):
                continue
            for card in deck.cards:
                if card.statement:
                    place = (path, card.statement.lineno, card.statement.col_offset)
                    self._by_place[place] = len(self._cards)
                self._cards.append((file, card))

    def card_of(self, statement: Sequence[Any]) -> int:
        return self._by_place.get(tuple(statement), -1)

    def place_of(self, name: str | None, line: int | None) -> dict[str, int] | None:
        """The file, line and card that a failure names. The card is -1 where there is none."""
        paths = list(map(Path, self._files))
        path = self._folder / name if name else paths[0]
        if line is None or path not in paths:
            return None
        file = paths.index(path)
        around = (
            index
            for index, (its_file, card) in enumerate(self._cards)
            if its_file == file and card.line <= line <= card.last_line
        )
        return {"file": file, "line": line, "card": next(around, -1)}

    def call_json(self, call: Json) -> Json:
        card = (self.place_of(call["file"], call["line"]) or {}).get("card", -1)
        return {"name": call["name"], "card": card, "variables": call["variables"]}

    def files_json(self) -> list[dict[str, str]]:
        def name(path: Path) -> str:
            is_inside = self._folder in path.parents
            return path.relative_to(self._folder).as_posix() if is_inside else path.name

        return [{"name": name(Path(path)), "source": text} for path, text in self._sources.items()]

    def cards_json(self, fates: dict[int, int]) -> list[Json]:
        return [
            {
                "file": file,
                "label": card.label,
                "depth": card.depth,
                "line": card.line,
                "lastLine": card.last_line,
                "kind": card.kind,
                "wording": in_all_languages(card.wording),
                "isStep": card.statement is not None,
                "mark": self._mark(index, fates) if fates else None,
            }
            for index, (file, card) in enumerate(self._cards)
        ]

    def _mark(self, index: int, fates: dict[int, int]) -> str | None:
        # A card such as "Otherwise" shares the fate of the first one under it.
        following = (at for at in range(index, len(self._cards)) if self._cards[at][1].statement)
        if fates.get(next(following, index)) == 0:
            return "unrun"
        if _is_meant_to_hold(self._cards[index][1].statement):
            return None
        return _ONE_SIDED.get(fates.get(index, 0) & (WAS_TRUE | WAS_FALSE))


def _is_meant_to_hold(statement: ast.stmt | None) -> bool:
    match statement:
        case ast.While(ast.Constant(True)) | ast.If(ast.Compare(ast.Name("__name__"))):
            return True
    return False
