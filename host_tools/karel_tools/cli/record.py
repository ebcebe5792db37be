"""`karel record`"""

import re
import sys
from pathlib import Path

import click

from karel.engine.errors import InputError
from karel.messages import Message
from karel_sim.check import check_puzzle
from karel_sim.formats import goal_path, is_maze_text, puzzle_text, read_puzzle_file
from karel_tools.cli import options
from karel_tools.files.places import require_writable
from karel_tools.files.replacing import save_edit
from karel_tools.homework.converting import files_for
from karel_tools.homework.goals import PARTS, moved_by_hand, pairs, play_solution, record_goals
from karel_tools.playing.in_terminal import tell_verdict
from karel_tools.playing.request import Request
from karel_tools.terminal import console

_OTHER_WORDS = {"colours": "colors", "colour": "colors", "color": "colors", "paint": "colors"}


@click.command("record")
@click.argument("puzzle", type=options.PATH)
@click.option(
    "--solution", required=True, type=options.PATH, metavar="PROGRAM", help="The model answer."
)
@click.option(
    "--only",
    multiple=True,
    metavar="PARTS",
    help="Record just these, and leave the rest free: beepers,colors,position,direction",
)
@options.max_actions
@options.timeout
def command(
    puzzle: Path, solution: Path, only: tuple[str, ...], max_actions: int, timeout: float
) -> None:
    """Set each world's goal to where a solution ends.

    What a goal left free stays free. Nothing is written unless the solution runs to its end,
    within the rules, in every world.
    """
    parts = _parts(only) if only else None
    data = read_puzzle_file(puzzle)
    is_stanford = puzzle.suffix.lower() == ".w"
    if puzzle.suffix.lower() == ".kwld" or is_maze_text(puzzle) or (is_stanford and parts):
        code = "record.all_or_nothing" if is_stanford else "record.no_place"
        raise InputError(Message(code, file=puzzle, json=puzzle.with_suffix(".json")))
    target = goal_path(puzzle) if is_stanford else puzzle
    require_writable(target)

    result = play_solution(data, str(puzzle), solution, max_actions=max_actions, timeout=timeout)
    by_hand = any(map(moved_by_hand, result.worlds))
    if by_hand or not result.passed:
        if by_hand:
            console.echo(Message("record.by_hand", file=solution))
        else:
            tell_verdict(result, Request(solution))
        console.echo(Message("record.unchanged", file=puzzle))
        sys.exit(1)

    had_goals = any(pair.get("goal") for pair in pairs(data))
    was_guided = record_goals(data, result, PARTS if is_stanford else parts)
    files, losses = files_for(data, puzzle) if is_stanford else ({target: puzzle_text(data)}, [])
    for note in save_edit(target, files[target] or "", keep_old=had_goals):
        console.echo(note)
    console.echo(Message("record.done", count=len(result.worlds), file=target))
    if was_guided and not (parts or is_stanford):
        console.echo(Message("record.kept_free", parts=",".join(PARTS)))
    elif not (parts or is_stanford):
        things = (
            "beepers,colors" if any("colors" in it["goal"] for it in pairs(data)) else "beepers"
        )
        console.echo(Message("record.pinned", parts=things))
    for warning in (*losses, *check_puzzle(data, str(puzzle))[0]):
        console.echo(Message("check.warning", what=warning), fg="yellow")


def _parts(lists: tuple[str, ...]) -> set[str]:
    words = re.findall(r"[^\s,]+", ",".join(lists).lower()) or [""]
    parts = [_OTHER_WORDS.get(word, word) for word in words]
    for part in parts:
        if part not in PARTS:
            raise InputError(Message("record.unknown_part", name=part, parts=",".join(PARTS)))
    return set(parts)
