"""What a pupil's folder has solved, and which step comes next.

The record is one small file in the folder. It holds no program, and the programs can rebuild it,
so a record that is missing, broken or cannot be written is simply done without.
"""

import json
import os
from contextlib import suppress
from pathlib import Path

from karel.engine.errors import InputError
from karel.engine.puzzle import in_language
from karel.messages import Message, language
from karel_sim.files import read_bytes, read_text, write_atomically
from karel_sim.formats import open_puzzle, read_puzzle_file
from karel_sim.plain_text import as_one_word
from karel_sim.result import Result
from karel_sim.source import Program
from karel_sim.tutor import puzzle_named_in
from karel_tools.course.contents import Chapter, chapter_of, chapters
from karel_tools.files.places import require_writable

RECORD = ".karel-progress.json"
_VERSION = 1
_WHAT_IS_JUDGED = ("input", "goal", "more_worlds", "rules")
_SECONDS_TO_RECOVER = 1.0
_LONGEST_FOLDER = 40


class Progress:
    """`solved` says, by each solved chapter's stem, whether its challenge was met too."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.solved: dict[str, bool] = {}
        self._path = folder / RECORD
        self.may_write = _may_hold_record(folder)
        self.is_lost = True
        if not os.path.isfile(self._path):
            return
        with suppress(InputError, ValueError, RecursionError):
            match json.loads(read_bytes(self._path)):
                case {"version": int(version)} if version > _VERSION:
                    self.may_write = False
                case {"solved": dict(solved)}:
                    self.is_lost = False
                    self.solved = {
                        stem: entry.get("challenge") is True
                        for stem, entry in solved.items()
                        if isinstance(entry, dict)
                    }

    def recover(self, but: Path | None = None) -> None:
        """Where no record can be relied on, runs the programs that `start` and `next` would write.

        Nobody asked for that, so they are sealed. Others are left, so that a folder of a whole
        class's answers costs nothing.
        """
        if self.may_write and not self.is_lost:
            return
        for path, (chapter, text) in self.programs().items():
            is_known = self.solved.get(chapter.stem) or (but and path.name == but.name)
            if path.name in (chapter.file_name, "code.py") and not is_known:
                self._try(Program(path.absolute(), text), chapter)
        self.is_lost = False
        if self.solved:
            self._save()

    def note(self, result: Result) -> None:
        """Records the chapter that this result solves, if any. A tick or a star is never lost."""
        chapter = _chapter_solved(result)
        if not chapter:
            return
        star = bool(result.challenge and result.challenge.met) or self.solved.get(
            chapter.stem, False
        )
        if self.solved.get(chapter.stem) != star:
            self.solved[chapter.stem] = star
            if not self.is_lost:  # Half a record would pass for a whole one.
                self._save()

    def _try(self, program: Program, chapter: Chapter) -> None:
        from karel_sim.sandbox import run_unasked  # Slow to load, and seldom needed.

        if result := run_unasked(program, open_puzzle(chapter.path), timeout=_SECONDS_TO_RECOVER):
            self.note(result)

    def _save(self) -> None:
        solved = {stem: {"challenge": star} for stem, star in sorted(self.solved.items())}
        if self.may_write:
            with suppress(InputError):
                record = {"version": _VERSION, "solved": solved}
                write_atomically(self._path, json.dumps(record, indent=1) + "\n")

    def unsolved(self) -> list[Chapter]:
        return [each for each in chapters() if each.stem not in self.solved]

    def programs(self) -> dict[Path, tuple[Chapter, str]]:
        """The folder's programs that name a chapter, each with its chapter and its text."""
        found = {}
        for path in filter(Path.is_file, sorted(self.folder.glob("*.py"))):
            with suppress(InputError):
                text = read_text(path)
                if chapter := chapter_of(puzzle_named_in(text) or ""):
                    found[path] = (chapter, text)
        return found

    def earlier_programs(self) -> list[str]:
        """To take functions from: solved ones first, then the pupil's own work, then the latest."""

        def trust(chapter: Chapter) -> tuple[bool, bool, str]:
            return chapter.stem in self.solved, not chapter.load().starter, chapter.path.name

        programs = sorted(self.programs().values(), key=lambda each: trust(each[0]), reverse=True)
        return [text for _, text in programs]


def _may_hold_record(folder: Path) -> bool:
    """Writing through a link could hit a program, and any write to a board restarts it."""
    there, record = folder.resolve(), folder / RECORD
    try:
        require_writable(record)
    except (InputError, OSError):
        return False
    is_on_board = any(os.path.isfile(each / "boot_out.txt") for each in (there, *there.parents))
    if is_on_board or record.is_symlink() or _holds_model_answers(there):
        return False
    return os.access(there, os.W_OK) or not there.exists()


def _holds_model_answers(folder: Path) -> bool:
    """The installed ones, or those in any copy of the project."""
    first = chapters()[0]
    beside = folder.parent / first.path.name
    return folder.name == first.solution.parent.name and os.path.isfile(beside)


def _chapter_solved(result: Result) -> Chapter | None:
    """A copy of a chapter counts, as a handout has them. One world of several does not."""
    puzzle = result.puzzle
    if not (result.solved and puzzle and len(result.worlds) == len(puzzle.starts)):
        return None
    chapter = chapter_of(Path(puzzle.source))
    if not chapter or not result.puzzle_file:
        return None
    ours, theirs = read_puzzle_file(chapter.path), result.puzzle_file.data
    return chapter if all(ours.get(key) == theirs.get(key) for key in _WHAT_IS_JUDGED) else None


def record_run(result: Result) -> list[Message]:
    """Notes a solved chapter in the program's folder, and names the step after it."""
    chapter = _chapter_solved(result)
    if not chapter or not result.program:
        return []
    path = result.program.path
    if _holds_model_answers(path.resolve().parent):
        return []  # A model answer is nobody's work.
    progress = Progress(path.parent)
    progress.note(result)
    progress.recover(but=path)
    unsolved = progress.unsolved()
    if not unsolved:
        return [Message("course.complete")]
    following = next((each for each in unsolved if each.path.name > chapter.path.name), unsolved[0])
    verb = "next" if following == unsolved[0] else f"start {following.number}"
    title = in_language(following.load().title, language())
    there = _way_to(progress.folder)
    is_near = not there.is_absolute() and len(str(there)) <= _LONGEST_FOLDER
    command = f"karel {verb}{folder_argument(there) if is_near else ''}"
    code = "course.next_step" if is_near else "course.next_step_there"
    return [Message(code, number=following.number, title=title, command=command)]


def folder_argument(folder: Path) -> str:
    """What to add to a command so that it works on that folder."""
    there = _way_to(folder)
    return "" if there == Path() else f" {as_one_word(there)}"


def _way_to(folder: Path) -> Path:
    there, here = folder.resolve(), Path.cwd().resolve()
    return there.relative_to(here) if there.is_relative_to(here) else folder
