"""A puzzle as data, whichever kind of file it came from."""

from pathlib import Path
from typing import Any, NamedTuple

from karel.engine.errors import NoBeepersInBag
from karel.engine.puzzle import Puzzle
from karel.loader import load_puzzle
from karel.messages import Message
from karel_sim.formats.stanford import bag_advice, unused_line_warnings

Data = dict[str, Any]


class PuzzleFile(NamedTuple):
    """A puzzle as JSON data, and its file ("" if it has none)."""

    data: Data
    source: str

    def build(self) -> Puzzle:
        puzzle = load_puzzle(self.data, self.source)
        puzzle.warnings += unused_lines(self.source)
        return puzzle

    def build_to_play(self) -> Puzzle:
        """For a program's run, which has no use for the warnings that need the file read again."""
        return load_puzzle(self.data, self.source)


def unused_lines(source: str | Path) -> list[Message]:
    """A warning for each line of a puzzle's file that has no effect. Only `.w` allows any."""
    if not str(source).lower().endswith(".w"):
        return []
    return unused_line_warnings(Path(source))


def world_advice(puzzle: PuzzleFile, failure_kind: str) -> Message | None:
    """What the world's file has to do with a failure, by its exception's class name."""
    if failure_kind == NoBeepersInBag.__name__ and puzzle.source.lower().endswith(".w"):
        return bag_advice(Path(puzzle.source))
    return None
