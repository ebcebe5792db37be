"""What `karel run` was asked to play, and how."""

from pathlib import Path
from typing import NamedTuple

from karel_sim import Result, run_program
from karel_sim.board import require_board
from karel_sim.formats import open_puzzle, own_folders
from karel_sim.run import Audience
from karel_sim.source import Program, load_program

_WATCHED = (".py", ".json", ".w", ".kwld", ".bmp")


class ButtonPress(NamedTuple):
    """Python itself was given the file, as by an editor. `program` is what is left to run."""

    program: Program
    under_debugger: bool


class Request(NamedTuple):
    path: Path
    puzzle: str | None = None
    board: str = "pyportal"
    max_actions: int | None = None
    timeout: float | None = None
    world: int | None = None
    narrate: bool = False
    press: ButtonPress | None = None
    is_demo: bool = False
    hint: bool = False

    def run(self, audience: Audience | None = None, is_first: bool = True) -> Result:
        """Reads the files afresh each time."""
        return run_program(
            self.press.program if self.press and is_first else self.path,
            self.puzzle,
            self.board,
            max_actions=self.max_actions,
            timeout=self.timeout,
            world=self.world,
            hint=self.hint,
            under_debugger=bool(self.press and self.press.under_debugger),
            audience=audience,
        )

    def open_files(self) -> None:
        """Raises InputError for what `run` would refuse, before anything is made to wait on it."""
        require_board(self.board)
        folder = load_program(self.path).path.parent
        if self.puzzle:
            open_puzzle(self.puzzle, folder)

    def watched_files(self) -> list[Path]:
        """The program, and whatever it could import or load from the folders around it."""
        named = [Path(self.puzzle)] if self.puzzle else []
        folders = [*own_folders(self.path.parent), *(file.parent for file in named)]
        around = [file for folder in folders if folder.is_dir() for file in folder.iterdir()]
        # Notes, and results that the program or the shell writes, must not start a run.
        return [self.path, *named, *(file for file in around if file.suffix.lower() in _WATCHED)]
