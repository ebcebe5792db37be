"""Converts a puzzle between JSON, Stanford's .w and maze text, and says what that loses."""

from pathlib import Path
from typing import Any

from karel.engine.errors import InputError
from karel.loader import load_puzzle
from karel.messages import Message
from karel_sim.formats import is_maze_text, missing_sheet, read_puzzle_file
from karel_sim.formats.json_text import puzzle_text
from karel_sim.formats.maze_puzzle import maze_text, read_maze_puzzle
from karel_sim.formats.stanford import goal_path, reading_losses, world_texts
from karel_tools.replacing import replace_keeping_old


def convert(source: Path, target: Path, wall: int | None = None) -> list[Message]:
    """What to tell the user: readings taken, losses, and the files written."""
    notes: list[Message] = []
    data = (
        read_maze_puzzle(source, wall, notes) if is_maze_text(source) else read_puzzle_file(source)
    )
    puzzle = load_puzzle(data, str(source))
    losses = reading_losses(source) if source.suffix.lower() == ".w" else []
    losses += missing_sheet(puzzle.theme, target)
    files, lost_in_writing = files_for(data, target)
    notes += [
        Message("check.warning", what=each)
        for each in (*puzzle.warnings, *losses, *lost_in_writing)
    ]
    for path, text in files.items():
        notes += replace_keeping_old(path, text)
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
    if extension == ".txt":
        text, losses = maze_text(data)
        return {target: text}, losses
    raise InputError(Message("convert.unknown_format", file=target))
