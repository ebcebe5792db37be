"""Which puzzle a run plays. The choice holds for all its worlds."""

import json
from typing import Any, NamedTuple

from karel.device.drive import empty_world
from karel.engine.puzzle import Puzzle
from karel.messages import Message
from karel_sim.formats import PuzzleFile, default_world, load_named
from karel_sim.source import Program


class Choice(NamedTuple):
    """`warning` says which world a program got that named none."""

    file: PuzzleFile
    puzzle: Puzzle
    warning: Message | None = None


class PuzzleChoice:
    """`given` overrides whatever the program names."""

    def __init__(self, script: Program, given: PuzzleFile | None) -> None:
        self.is_given = given is not None
        self._script = script
        self._given = given
        self._fixed: Choice | None = None
        self._by_name: dict[str, Choice] = {}

    def choose(self, name: object, played: PuzzleFile | None) -> Choice:
        """`played` is the puzzle of the run's first world, if that is over."""
        if self._given:
            return self._settled(self._given)
        if isinstance(name, dict):
            # A maze made at random must not change between the worlds of one run.
            if played and not played.source:
                return self._settled(played)
            made = PuzzleFile(_copy(name), "")
            return Choice(made, made.build())
        key = str(name)
        if key not in self._by_name:
            self._by_name[key] = self._look_for(key)
        return self._by_name[key]

    def _look_for(self, name: str) -> Choice:
        if name:
            named = load_named(name, self._script.path.parent)
            return Choice(named, named.build_to_play())
        found, note = default_world(self._script)
        file = found or PuzzleFile(empty_world(), "")
        return Choice(file, file.build_to_play(), note)

    def _settled(self, file: PuzzleFile) -> Choice:
        self._fixed = self._fixed or Choice(file, file.build_to_play())
        return self._fixed


def _copy(data: dict[str, Any]) -> dict[str, Any]:
    """As plain JSON, and safe from the program that made it."""
    copy: dict[str, Any] = json.loads(json.dumps(data, default=list))
    return copy
