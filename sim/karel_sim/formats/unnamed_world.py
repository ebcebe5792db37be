"""The world of a Stanford program that names none."""

import re
from pathlib import Path

from karel.engine.errors import InputError
from karel.messages import Message
from karel.messages.spelling import nearest
from karel_sim.formats import lookup
from karel_sim.formats.opening import read_puzzle_file
from karel_sim.formats.puzzle_file import PuzzleFile
from karel_sim.plain_text import as_one_word
from karel_sim.source import Program

# The code of the note that says so, by which a result knows that its world was no real one.
EMPTY_WORLD = "world.empty"

_IMPORTS_STANFORD = re.compile(r"^[ \t]*(from|import)[ \t]+stanfordkarel\b", re.MULTILINE)


def default_world(script: Program) -> tuple[PuzzleFile | None, Message | None]:
    """The one with its own name, or else the only one beside it, with a note for all but the first.

    With neither, the note says that an empty world stands in, and how to give another.
    """
    in_stanfords = bool(_IMPORTS_STANFORD.search(script.source))
    if own := lookup.look_for_own_world(script.path, in_stanfords=in_stanfords):
        return PuzzleFile(read_puzzle_file(own), str(own)), None
    beside = list(filter(_is_a_world, lookup.worlds_beside(script.path.parent)))
    program = as_one_word(script.path.name)
    if len(beside) == 1:
        note = Message("world.lone", program=program, world=beside[0].name)
        return PuzzleFile(read_puzzle_file(beside[0]), str(beside[0])), note
    own_name, names = script.path.stem + ".w", [file.name for file in beside]
    how = Message("world.give", program=program, own=own_name)
    if names:
        first = nearest(own_name, names)
        worlds = lookup.listed([first, *names])
        how = Message("world.choose", program=program, worlds=worlds, first=as_one_word(first))
    return None, Message(EMPTY_WORLD, program=program, how=how)


def _is_a_world(file: Path) -> bool:
    """Much else is kept as JSON."""
    if file.suffix.lower() != ".json":
        return True
    try:
        data = read_puzzle_file(file)
    except InputError:
        return False
    return isinstance(data, dict) and "input" in data
