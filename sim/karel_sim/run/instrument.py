"""How a study looks inside a run: the step recorder and the stack probe are instruments."""

import ast
from pathlib import Path
from types import FrameType
from typing import Any


class Instrument:
    """One serves all the worlds of a run. Each method may be left as it is."""

    # The time that the instrument has taken in this world, which is not held against the program.
    own_seconds = 0.0

    def rewrite(self, tree: ast.Module, path: Path) -> ast.Module:
        """Called once for each of the student's files, before it is compiled."""
        return tree

    def names(self) -> dict[str, object]:
        """What the rewritten code may call."""
        return {}

    def begin(self, trace: list[int]) -> None:
        """The file is about to run afresh. `trace` grows as Karel acts."""

    def world_started(self) -> None:
        """The program has loaded a puzzle, and the trace has been emptied."""

    def printed(self, text: str) -> None:
        """The program has printed this."""

    def stopped(self, frame: FrameType) -> None:
        """A limit has been met. The program's calls are still under way, beneath `frame`."""

    def failed(self, error: BaseException) -> None:
        """This error decides the world. Lines after `run` may still be played."""

    def end(self) -> Any:
        """JSON data about the world that has just ended, kept as its record's `finding`."""
        return None
