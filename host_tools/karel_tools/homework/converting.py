"""Converts a puzzle between JSON, .w, .kwld and maze text, and says what that loses."""

from pathlib import Path
from typing import Any

from karel.engine.errors import InputError
from karel.loader import load_puzzle
from karel.messages import Message
from karel_sim.check import sheet_problems
from karel_sim.formats import (
    PuzzleFile,
    goal_path,
    is_maze_text,
    kwld_text,
    load_named,
    look_for_puzzle,
    maze_text,
    puzzle_text,
    read_maze_puzzle,
    reading_losses,
    world_texts,
)
from karel_tools.files.places import require_writable
from karel_tools.files.replacing import save_output


def convert(name: str, target: Path, wall: int | None = None) -> list[Message]:
    """What to tell the user: readings taken, losses, and the files written."""
    notes: list[Message] = []
    source = look_for_puzzle(name)
    if source and is_maze_text(source):
        file = PuzzleFile(read_maze_puzzle(source, wall, notes), str(source))
    else:
        file = load_named(name)
    puzzle = file.build()
    losses = reading_losses(source) if source and source.suffix.lower() == ".w" else []
    losses += sheet_problems(puzzle.theme, target)
    files, lost_in_writing = files_for(file.data, target)
    notes += [
        Message("check.warning", what=each)
        for each in (*puzzle.warnings, *losses, *lost_in_writing)
    ]
    for path in files:  # A world must not be written without its goal.
        require_writable(path, through_link=False)
    for path, text in files.items():
        notes += save_output(path, text)
        notes += [Message("run.saved", file=path)] if text is not None else []
    return notes


def files_for(data: dict[str, Any], target: Path) -> tuple[dict[Path, str | None], list[Message]]:
    """The text of each file, or None for one that must not exist, and what the format loses."""
    extension = target.suffix.lower()
    if extension == ".json":
        return {target: puzzle_text(data)}, []
    if extension == ".w":
        start, end, losses = world_texts(load_puzzle(data))
        return {target: start, goal_path(target): end}, losses
    if extension == ".kwld":
        text, losses = kwld_text(load_puzzle(data))
        return {target: text}, losses
    if extension == ".txt":
        text, losses = maze_text(data)
        return {target: text}, losses
    raise InputError(Message("convert.unknown_format", file=target))
