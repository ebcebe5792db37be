"""What the editor's page asks of Python, in `karel edit` and in the browser alike.

A job takes JSON and gives JSON. It needs no process, Pillow or file of the user's.
"""

import base64
import tempfile
from collections.abc import Callable, Mapping
from pathlib import Path, PureWindowsPath

from karel.engine.errors import InputError
from karel.loader import inspect_puzzle
from karel.mazes import random_puzzle
from karel.messages import Message
from karel_sim.files import MAX_BYTES, MEGABYTE
from karel_sim.formats import (
    PuzzleFile,
    goal_path,
    is_maze_text,
    puzzle_text,
    read_maze_puzzle,
    read_puzzle_file,
    reading_losses,
)
from karel_sim.result import Result
from karel_sim.source import Program
from karel_sim.tutor import starter_text
from karel_tools.editor import notes
from karel_tools.editor.drafts import Data, draft_of, new_puzzle, puzzle_of
from karel_tools.editor.recording import record_goals
from karel_tools.web.chapter_data import chapter_json

Play = Callable[[Program, PuzzleFile], Result]

READING_JOBS = ("new", "read", "text", "check", "maze", "starter", "as_pupil")
# These run programs, which may be someone else's.
RUNNING_JOBS = ("trial", "record")

# The folder, beside the puzzles, that has their model answers. No command reads puzzles from it.
ANSWERS = "solutions"

_MOST_REASONS = 5
_FEWEST_CELLS = 2


class Jobs:
    """For the puzzle at `path`, which need not exist. Only its sprite sheet is read from there."""

    def __init__(self, path: Path, play: Play, answer_path: Path | None = None) -> None:
        self._path, self._play = path, play
        self._answer_path = answer_path or path.with_name("answer.py")

    def answer(self, job: str, request: Data) -> Data:
        """It has `refused`, the lines of a notice, if the job could not be done."""
        try:
            reply: Data = getattr(self, job)(**request)
        except InputError as error:
            return {"refused": notes.texts(*error.problems[:_MOST_REASONS])}
        return reply

    def new(self) -> Data:
        return self.opened(new_puzzle(), [])

    def read(self, files: Mapping[str, str]) -> Data:
        """One puzzle of any format, in base64 by name. A .w world may bring its goal's file."""
        with tempfile.TemporaryDirectory() as folder:
            paths = [Path(folder, PureWindowsPath(name).name) for name in files]
            for path, content in zip(paths, files.values(), strict=True):
                path.write_bytes(base64.b64decode(content))
            goals = {goal_path(path) for path in paths if path.suffix.lower() == ".w"}
            first, *others = (path for path in paths if path not in goals)
            try:
                if others:
                    raise InputError(Message("editor.one_at_a_time"))
                reply = self.opened(*read_any_format(first), source=first.name)
            except InputError as error:
                reply = {"refused": notes.texts(*error.problems[:_MOST_REASONS])}
        # The user knows the files by their names alone.
        for line in reply.get("refused") or reply.get("notices", ()):
            line |= {lang: text.replace(str(first), first.name) for lang, text in line.items()}
            line |= {lang: text.replace(f"{folder}/", "") for lang, text in line.items()}
        return reply

    def opened(self, data: Data, remarks: list[Message], source: str = "") -> Data:
        draft = draft_of(data, source)
        mendable = map(notes.for_the_page, inspect_puzzle(data)[1])
        sheet = notes.sheet_notices(data, self._path)
        return {"draft": draft, "notices": notes.texts(*remarks, *mendable, *sheet)}

    def text(self, draft: Data) -> Data:
        """The puzzle's file."""
        text = puzzle_text(puzzle_of(draft))
        if len(text.encode(errors="replace")) > MAX_BYTES:
            raise InputError(Message("editor.too_large", most=MAX_BYTES // MEGABYTE))
        return {"text": text}

    def check(self, draft: Data) -> Data:
        return {"notes": notes.puzzle_notes(puzzle_of(draft), draft, self._path)}

    def trial(self, draft: Data) -> Data:
        """Runs the model answer and the starter, if the puzzle can be played."""
        data = puzzle_of(draft)
        puzzle, problems = inspect_puzzle(data)
        found: list[Data] = []
        if draft["answer"].strip() and not problems:
            found += notes.answer_notes(self._play_answer(draft, data))
        if puzzle.starter.strip() and not problems:
            puzzle.title = puzzle.task = ""  # They would stand above it, as a comment.
            starter = Program(
                self._path.with_name("code.py"), starter_text(puzzle, self._path.stem)
            )
            blank_lines = len(puzzle.starter) - len(puzzle.starter.lstrip("\n"))
            result = self._play(starter, PuzzleFile(data, str(self._path)))
            found += notes.starter_notes(result, -blank_lines)
        return {"notes": found}

    def record(self, draft: Data, number: int, everything: bool = False) -> Data:
        goals, free = record_goals(
            draft, number, everything, lambda it: self._play_answer(draft, it)
        )
        notice = Message("editor.recorded", count=len(goals))
        return {"goals": goals, "free": free, "notices": notes.texts(notice)}

    def maze(self, width: int, height: int) -> Data:
        """A new one each time, as large as fits in a world of that size."""
        across, down = (max(_FEWEST_CELLS, (side - 1) // 2) for side in (width, height))
        draft = draft_of(random_puzzle(across, down))
        return {"world": draft["worlds"][0], "task": draft["task"]}

    def starter(self, draft: Data) -> Data:
        """The program that pupils begin from."""
        puzzle = self._playable(draft).build()
        puzzle.title = puzzle.task = ""
        return {"text": starter_text(puzzle, self._path.stem)}

    def as_pupil(self, draft: Data) -> Data:
        """The very data that the pupil's page gets."""
        return {"chapter": chapter_json(self._playable(draft))}

    def _playable(self, draft: Data) -> PuzzleFile:
        data = puzzle_of(draft)
        if inspect_puzzle(data)[1]:
            raise InputError(Message("editor.mend_first"))
        return PuzzleFile(data, str(self._path))

    def _play_answer(self, draft: Data, data: Data) -> Result:
        program = Program(self._answer_path, draft["answer"])
        return self._play(program, PuzzleFile(data, str(self._path)))


def read_any_format(path: Path) -> tuple[Data, list[Message]]:
    """The puzzle's JSON, and what reading it had to choose or leave out."""
    remarks: list[Message] = []
    if is_maze_text(path):
        return read_maze_puzzle(path, notes=remarks), remarks
    return read_puzzle_file(path), reading_losses(path) if path.suffix.lower() == ".w" else []
