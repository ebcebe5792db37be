"""What the page asks of Python. It runs in the browser's worker: see worker.js and python.js."""

import ast
import base64
import json
import os
import tempfile
from pathlib import Path
from typing import Any

from karel import messages
from karel.engine.errors import InputError, KarelError
from karel.engine.vocabulary import COMMANDS
from karel.messages import Message
from karel.play.driving import Driving
from karel_sim.core import Job, Machine, play
from karel_sim.data import CHAPTERS, LIBRARY
from karel_sim.explain import debugger_data, in_all_languages, preview_data, world_json
from karel_sim.formats import PuzzleFile, open_puzzle
from karel_sim.result import Hint, Result
from karel_sim.run import Limits
from karel_sim.source import Program, style_of_module
from karel_sim.tutor import puzzle_named_in, with_earlier_functions
from karel_tools.course import chapter_of
from karel_tools.worker.pulse import SECONDS_FOR_OUR_WORK, Heart, Pulse, freeing_tracebacks_gently

Json = dict[str, Any]

_SECONDS_OF_GRACE = 5
_MOST_STEPS = 40_000
_MOST_PROBLEMS = 5
_HARMLESS_MODULES = ("random", "time", "math")
_HARMFUL_NAMES = ("setattr", "delattr", "exec", "eval", "open", "vars", "globals", "__import__")


def answer(job: str, request: str, pulse: Pulse) -> str:
    """Both the request and the answer are JSON."""
    asked = json.loads(request)
    messages.set_language(asked.pop("language"))
    pulse(SECONDS_FOR_OUR_WORK, 0, "")
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        os.chdir(folder)
        try:
            return json.dumps(getattr(Jobs(Path(folder), pulse), job)(**asked))
        except InputError as error:
            return json.dumps(
                {
                    "refusal": "\n".join(map(str, error.problems[:_MOST_PROBLEMS])).replace(
                        folder + os.sep, ""
                    )
                }
            )
        finally:
            os.chdir(LIBRARY)


class Jobs:
    """Each works in an empty folder. `puzzle` is from puzzleOf() in chapters.js.

    A late import needs a library that the page fetches only for that job.
    """

    def __init__(self, folder: Path, pulse: Pulse) -> None:
        self._folder = folder
        self._pulse = pulse

    def run(
        self, text: str, puzzle: Json, limits: Json | None = None, world: int | None = None
    ) -> Json:
        program = self._program(text)
        job = Job(program, self._puzzle(puzzle), Limits(**limits or {}), world=world, steps=True)
        result = self._play(job)
        named = puzzle_named_in(text)
        data = debugger_data(result, most_steps=_MOST_STEPS)
        data["worlds"] += _worlds_not_tried(result)
        return {
            "result": result.to_json(),
            "data": data,
            "solved": result.passed,
            "star": bool(result.challenge and result.challenge["met"]),
            "errors": [_error(result, number) for number in range(len(result.worlds))],
            "isIdle": _is_idle(result, program),
            "otherPuzzle": named if named and not _is_named(puzzle["stem"], named) else None,
            "isSpent": _may_leave_a_mark(program),
        }

    def hint(self, text: str, puzzle: Json) -> Json:
        program = self._program(text)
        job = Job(program, self._puzzle(puzzle), for_board=False, hint=True)
        hint = self._play(job).hint or Hint([Message("coach.nothing")])
        steps = list(map(in_all_languages, hint.steps))
        return hint._asdict() | {"steps": steps, "isSpent": _may_leave_a_mark(program)}

    def drive(self, puzzle: Json, number: int, presses: list[list[str]]) -> Json:
        """Each press is a command, and for painting its colour."""
        driving = Driving(self._puzzle(puzzle).build(), number)
        try:
            for press in presses:
                driving.press(*press)
        except KarelError as error:
            raise InputError(error.message) from None
        paints = [["paint_corner", color] for color in driving.colors]
        return {
            "world": world_json(driving.world),
            "program": "\n".join(driving.program_lines(puzzle["stem"])) + "\n",
            "buttons": [[name] for name in driving.commands if name != "paint_corner"] + paints,
            "isSolved": driving.is_solved(),
        }

    def syntax(self, text: str) -> Json | None:
        """It runs nothing: only a program that cannot start is handed to the core."""
        program = Program(self._folder / "code.py", text)
        try:
            program.parse()
        except (SyntaxError, ValueError):
            return _error(self._play(Job(program, for_board=False)), 0)
        return None

    def starter(self, starter: str, programs: list[str], needs: list[str]) -> str:
        return with_earlier_functions(starter, programs, needs)

    def chapter(self, puzzle: Json) -> Json:
        from karel_tools.web.chapter_data import chapter_json

        if puzzle["data"]:
            return chapter_json(self._puzzle(puzzle), is_stored=True)
        path = CHAPTERS / f"{Path(puzzle['stem']).name}.json"
        return chapter_json(open_puzzle(path), chapter_of(path))

    def open(self, files: list[Json], known: list[Json], current: Json | None = None) -> Json:
        from karel_tools.worker.opened_files import Opening

        contents = {file["name"]: base64.b64decode(file["bytes"]) for file in files}
        return Opening(self._folder, known, current, self._puzzle).read(contents)

    def plan(self, text: str, puzzle: Json, drive: dict[str, str] | None) -> Json:
        """With no drive, the answer has a bundle in place of steps."""
        from karel_tools import deploy

        contents = {name: base64.b64decode(content) for name, content in (drive or {}).items()}
        board = deploy.DriveFiles(contents)
        self._puzzle(puzzle)
        copy = deploy.ProgramCopy(self._program(text), board)
        is_compiled = drive is None or deploy.takes_mpy(board.boot.version)
        shelf = LIBRARY.parent / "drive" / ("mpy" if is_compiled else "py")
        paths = sorted(path for path in shelf.rglob("*") if path.is_file())
        library = {path.relative_to(shelf).as_posix(): path.read_bytes() for path in paths}
        if drive is None:
            plan = deploy.plan_deploy(board, library, copy, set_stack=False)
        else:
            language = messages.language()
            plan = deploy.plan_deploy(board, library, copy, language, keep_in="karel_backups")
        steps = [
            step._asdict()
            | {"content": _text(step.content), "files": list(board.files_under(step.name))}
            for step in plan.steps
        ]
        return {
            "board": board.boot.board,
            "steps": steps if drive else [],
            "bundle": None if drive else _text(deploy.bundle_zip(plan)),
            "warnings": list(map(str, plan.warnings)),
            "notes": list(map(str, plan.notes)),
            "stackBytes": plan.stack_bytes,
        }

    def board_check(self, text: str, puzzle: Json, stack_bytes: int) -> Json:
        """What only a run shows, such as calls that go too deep for the board."""
        program = self._program(text)
        result = self._play(Job(program, self._puzzle(puzzle), stack_bytes=stack_bytes))
        return {"warnings": result.warnings, "isSpent": _may_leave_a_mark(program)}

    def edit(self, job: str, request: Json, stem: str) -> Json:
        """One of the puzzle editor's. A model answer may come from anyone's zip."""
        from karel_tools.editor.jobs import Jobs as EditorJobs

        played: list[Program] = []

        def play_here(program: Program, puzzle: PuzzleFile) -> Result:
            played.append(program)
            return self._play(Job(program, puzzle, for_board=False))

        reply = EditorJobs(self._folder / f"{stem}.json", play_here).answer(job, request)
        return reply | {"isSpent": any(map(_may_leave_a_mark, played))}

    def desk(self, job: str, request: Json) -> Json:
        from karel_tools.desk.jobs import JOBS

        return JOBS[job](**request)

    def sealed(self, request: Json, files: dict[str, str]) -> None:
        from karel_tools.worker.sealed_job import run_sealed

        run_sealed(request, files, self._pulse)

    def _program(self, text: str) -> Program:
        path = self._folder / "code.py"
        path.write_text(text, encoding="utf-8", errors="replace")
        return Program(path, path.read_text(encoding="utf-8"))

    def _puzzle(self, puzzle: Json) -> PuzzleFile:
        """It is laid beside the program, as on a laptop. A chapter of the course is in place."""
        data = json.loads(puzzle["data"])
        path = CHAPTERS / f"{Path(puzzle['stem']).name}.json"
        if not (path.is_file() and _without_lesson(json.loads(path.read_bytes())) == data):
            path = self._folder / path.name
            path.write_text(puzzle["data"], encoding="utf-8")
        if sheet := puzzle.get("sheet"):
            picture = path.parent / sheet["name"]
            picture.parent.mkdir(parents=True, exist_ok=True)
            picture.write_bytes(base64.b64decode(sheet["bytes"]))
        return PuzzleFile(data, str(path))

    def _play(self, job: Job) -> Result:
        """A pupil is waiting, so an endless loop costs the time limit once, not in each world."""
        heart = Heart(self._pulse, job.limits.timeout + _SECONDS_OF_GRACE)
        with freeing_tracebacks_gently():
            result = play(job._replace(ends_at_limit=True), Machine(clock=heart.clock), heart)
        heart.rest()
        return result


def _without_lesson(data: Json) -> Json:
    """As the page has a chapter's."""
    return {key: value for key, value in data.items() if key != "lesson"}


def _text(content: bytes) -> str:
    return base64.b64encode(content).decode("ascii")


def _worlds_not_tried(result: Result) -> list[Json]:
    """Those after a world that reached a limit, as they start."""
    last = result.worlds[-1]
    if not (result.puzzle and last.ending) or len(result.worlds) == len(result.puzzle.starts):
        return []
    verdict = in_all_languages(Message("app.not_tried"))
    reason = in_all_languages(Message("app.why_not_tried", number=last.number + 1))
    untried = {"passed": False, "isUntried": True, "verdict": verdict, "reasons": [reason]}
    return [each | untried for each in preview_data(result.puzzle)["worlds"][len(result.worlds) :]]


def _error(result: Result, number: int) -> Json | None:
    world = result.worlds[number]
    if not (world.failure and world.failure.line):
        return None
    reasons = [world.failure.message, *world.reasons(3)[1:]]
    texts = [in_all_languages(reason) for reason in reasons]
    joined = {code: "\n".join(text[code] for text in texts) for code in messages.languages()}
    return {"line": world.failure.line, "text": joined}


def _is_named(stem: str, name: str) -> bool:
    bare = name.replace("\\", "/").rpartition("/")[2].casefold()
    if stem.casefold() in (bare, bare.rpartition(".")[0]):
        return True
    chapter = chapter_of(name)
    return bool(chapter and chapter.stem == stem)


def _is_idle(result: Result, program: Program) -> bool:
    """It has no command at all, like a starter, or has them only in comments."""
    if any(world.passed or world.failure or world.actions for world in result.worlds):
        return False
    names = (node.id for node in ast.walk(program.tree()) if isinstance(node, ast.Name))
    return set(COMMANDS).isdisjoint(names)


def _may_leave_a_mark(program: Program) -> bool:
    """Could it have changed Python for the next program? On a laptop each has a process."""
    try:
        nodes = list(ast.walk(program.tree()))
    except (SyntaxError, ValueError):
        return False
    modules = [alias.name for n in nodes if isinstance(n, ast.Import) for alias in n.names]
    modules += [n.module or "" for n in nodes if isinstance(n, ast.ImportFrom)]
    return (
        any(name not in _HARMLESS_MODULES and not style_of_module(name) for name in modules)
        or any(isinstance(n, ast.Name) and n.id in _HARMFUL_NAMES for n in nodes)
        or any(isinstance(n, ast.Name) and n.id.startswith("__b") for n in nodes)
        or any(isinstance(n, ast.Attribute) and not isinstance(n.ctx, ast.Load) for n in nodes)
        or any(isinstance(n, ast.Attribute) and n.attr.startswith("__") for n in nodes)
    )
