"""The editor's jobs in `karel edit`: the portable ones, the files, and the board's screen."""

import base64
import threading
from pathlib import Path

from karel.engine.errors import InputError
from karel.engine.puzzle import THEMES
from karel.messages import Message
from karel_sim import run_program
from karel_sim.check import check_puzzle
from karel_sim.formats import PuzzleFile, puzzle_text
from karel_sim.pictures import png_bytes, start_picture
from karel_sim.result import Result
from karel_sim.source import Program
from karel_tools.editor import notes
from karel_tools.editor.drafts import Data, puzzle_of
from karel_tools.editor.edited_file import ChangedOnDisk, EditedFile
from karel_tools.editor.jobs import READING_JOBS, RUNNING_JOBS, Jobs
from karel_tools.web import theme_json

_FILE_JOBS = ("open", "save", "keep", "answer_on_disk")
NAMES = (*READING_JOBS, *RUNNING_JOBS, *_FILE_JOBS, "board_screen")


class LocalJobs(Jobs):
    def __init__(self, file: EditedFile) -> None:
        super().__init__(file.path, self._run, file.answer_path.absolute())
        self.file = file
        # The simulator has one board and one session. Saving must not wait for a slow answer.
        self._simulator, self._disk = threading.Lock(), threading.Lock()

    def answer(self, job: str, request: Data) -> Data:
        meant, served = request.pop("place", self.file.place), self.file.place
        if meant != served:
            return {"refused": notes.texts(Message("editor.other_file", file=meant, other=served))}
        with self._simulator if job in (*RUNNING_JOBS, "board_screen") else self._disk:
            return super().answer(job, request)

    def open(self) -> Data:
        """`unsaved` has the work that pages have kept, by their names."""
        data, remarks, version = self.file.read()
        opened = self.opened(data, remarks, str(self.file.path))
        opened["draft"]["answer"] = self.file.read_answer()
        unsaved = self.file.unsaved()
        drafts = [opened["draft"], *(work["draft"] for work in unsaved.values())]
        names = (*THEMES, *(draft["theme"] for draft in drafts))
        themes = {name: theme_json(name, str(self.file.path)) for name in names}
        return opened | {"version": version, "themes": themes, "unsaved": unsaved}

    def answer_on_disk(self) -> Data:
        return {"text": self.file.read_answer()}

    def save(
        self, draft: Data, version: str | None, answer: str | None = None, anyway: bool = False
    ) -> Data:
        """`answer` is given if it was changed. `anyway` keeps a newer file as a copy."""
        data = puzzle_of(draft)
        try:
            text = self.text(draft)["text"]
            version, kept = self.file.write(text, version, answer, anyway)
        except InputError as error:
            refusal = {"refused": notes.texts(error.message), "text": puzzle_text(data)}
            return refusal | {"changed": isinstance(error, ChangedOnDisk)}
        saved = Message("editor.saved_as", file=self.file.path.name)
        notices = notes.texts(saved, *kept)
        return {"version": version, "notices": notices, "faulty": bool(check_puzzle(data)[0])}

    def keep(self, page: str, work: Data | None) -> Data:
        """A page's unsaved work: a `draft`, the `version` that it began from, and a `time`."""
        if work:
            puzzle_of(work["draft"])  # What cannot be saved must not come back at every start.
        return {"kept": self.file.keep_unsaved(page, work)}

    def board_screen(self, draft: Data, number: int, board: str) -> Data:
        try:
            puzzle = self._playable(draft).build()
        except InputError:
            raise InputError(Message("editor.no_preview")) from None
        png = png_bytes(start_picture(puzzle, number, board))
        return {"image": "data:image/png;base64," + base64.b64encode(png).decode()}

    def _run(self, program: Program, puzzle: PuzzleFile) -> Result:
        return run_program(program, puzzle, for_board=False, folder=Path.cwd())
