"""Puts a starter, and whatever it needs to run, into a pupil's folder. It replaces nothing."""

import os
from contextlib import suppress
from pathlib import Path

from karel.engine.errors import InputError
from karel.engine.puzzle import THEMES, in_language
from karel.messages import Message, language
from karel_sim import run_program
from karel_sim.check import sheet_problems
from karel_sim.data import CHAPTERS
from karel_sim.files import read_bytes, read_text
from karel_sim.formats import for_pupils, open_puzzle, puzzle_text
from karel_sim.plain_text import as_one_word
from karel_sim.tutor import puzzle_named_in
from karel_tools.course.contents import Chapter, chapter_of, chapters, program_name, starter_for
from karel_tools.course.progress import Progress, folder_argument
from karel_tools.files.output_folder import OutputFolder
from karel_tools.files.places import require_folder


def start_puzzle(path: Path, folder: Path, asked_as: str) -> list[Message]:
    """As code.py, or under a name of its own if code.py is taken or `next` named the others."""
    _require_folder(folder)
    program = folder / "code.py"
    follows_course = any(os.path.isfile(folder / each.file_name) for each in chapters())
    if _is_for_another(program, path) or (follows_course and not os.path.lexists(program)):
        program = folder / _own_name(path)
    if os.path.lexists(program):
        raise InputError(Message("course.exists", file=program, chapter=as_one_word(asked_as)))
    name, copies = _at_hand(path, folder)
    text = starter_for(path, name, Progress(folder).earlier_programs())
    if taken := _add_new(folder, copies | {program.name: text.encode()}):
        raise InputError(Message("course.exists", file=taken, chapter=as_one_word(asked_as)))
    chapter = chapter_of(path) if path.parent == CHAPTERS else None
    to_read = chapter.number if chapter else as_one_word(folder / name)
    has_lesson = open_puzzle(path).build().lesson
    return [
        *(Message("course.copied", file=folder / copy) for copy in copies),
        *([Message("course.read_first", chapter=to_read)] if has_lesson else []),
        Message("course.started", file=program, typed=as_one_word(program)),
    ]


def start_next(folder: Path) -> list[Message]:
    """Begins the first chapter that the folder has not solved."""
    _require_folder(folder)
    progress = Progress(folder)
    progress.recover()
    chapter, ran = _first_unsolved(progress)
    if not chapter:
        return [*ran, Message("course.complete")]
    program = folder / chapter.file_name
    title = in_language(chapter.load().title, language())
    said = [
        *ran,
        Message("course.chapter", number=chapter.number, title=title),
        Message("course.read_first", chapter=chapter.number),
    ]
    text = starter_for(chapter.path, earlier=progress.earlier_programs())
    if not os.path.lexists(program) and not _add_new(folder, {program.name: text.encode()}):
        return [*said, Message("course.started", file=program, typed=as_one_word(program))]
    said.append(Message("course.not_yet", file=program, typed=as_one_word(program)))
    begun = {each for each, _ in progress.programs().values()} | {chapter}
    if later := [each for each in progress.unsolved() if each not in begun]:
        command = f"karel start {later[0].number}{folder_argument(folder)}"
        said.append(Message("course.skip", command=command))
    return said


def _first_unsolved(progress: Progress) -> tuple[Chapter | None, list[Message]]:
    """Runs that chapter's programs first, and says so: it may have been solved on a board."""
    programs, ran = progress.programs(), []
    for chapter in progress.unsolved():
        for path in (path for path, (each, _) in programs.items() if each == chapter):
            ran.append(Message("course.ran", file=path, number=chapter.number))
            with suppress(InputError):
                progress.note(run_program(path.absolute(), folder=progress.folder, for_board=False))
        if chapter.stem not in progress.solved:
            return chapter, ran
    return None, ran


def _require_folder(folder: Path) -> None:
    if folder.is_file():
        raise InputError(Message("course.not_a_folder", file=folder))
    require_folder(folder)


def _is_for_another(program: Path, puzzle: Path) -> bool:
    try:
        named = puzzle_named_in(read_text(program)) if program.is_file() else None
    except InputError:
        return False
    if not named:
        return False
    chapter = chapter_of(named)
    return (chapter.stem if chapter else Path(named).stem).lower() != puzzle.stem.lower()


def _own_name(puzzle: Path) -> str:
    chapter = chapter_of(puzzle)
    return chapter.file_name if chapter else program_name(puzzle.stem)


def _at_hand(path: Path, folder: Path) -> tuple[str, dict[str, bytes]]:
    """What the starter calls its puzzle, and the files that make the folder complete in itself."""
    if path.resolve().parent == CHAPTERS:
        return path.stem, {}
    if path.resolve().is_relative_to(folder.resolve()):
        return path.resolve().relative_to(folder.resolve()).as_posix(), {}
    opened = open_puzzle(path)
    data, theme = for_pupils(opened.data, str(path)), opened.build().theme
    name = f"{path.stem}.json"
    copies = {}
    if theme not in THEMES and not sheet_problems(theme, path):
        sheet = path.parent / theme.replace("\\", "/")
        data["theme"] = sheet.name
        copies[sheet.name] = read_bytes(sheet)
    return name, {name: puzzle_text(data).encode(), **copies}


def _add_new(root: Path, files: dict[str, bytes]) -> Path | None:
    with OutputFolder(root) as folder:
        folder.draft(files)
        return folder.add_new()
