"""How one world ended, for Python and as JSON."""

from collections.abc import Iterator
from functools import cached_property
from itertools import islice
from typing import Any

from karel.engine.colors import PAINTS
from karel.engine.ending import FINISHED, SOLVED, Ending, Failure
from karel.engine.layout import DIRECTIONS
from karel.engine.world import INFINITE, World
from karel.messages import Message
from karel_sim.run import WorldRecord


class Fields(dict[str, Any]):
    """A JSON object whose keys also read as attributes: `karel.x` is `karel["x"]`."""

    def __getattr__(self, name: str) -> Any:
        try:
            return self[name]
        except KeyError:
            raise AttributeError(name) from None


class AsJson:
    KEYS: tuple[str, ...] = ()

    def __getitem__(self, key: str) -> Any:
        if key not in self.KEYS:
            raise KeyError(key)
        return getattr(self, key)

    def to_json(self) -> dict[str, Any]:
        return {key: self[key] for key in self.KEYS}


class WorldResult(AsJson):
    """`ending` is None if the program never had a world. `circuit` is an endless walk.

    `number` counts from 0. `faulty_line` is the text of the line that the failure names.
    """

    KEYS = ("status", "actions", "moves", "karel", "beepers", "colors", "differences", "error")

    def __init__(
        self,
        record: WorldRecord,
        ending: Ending | None,
        failure: Failure | None,
        circuit: tuple[int, ...] = (),
    ) -> None:
        self.ending = ending
        self.failure = failure
        self.number = record.number
        self.trace = record.trace or []
        self.output = record.output
        self.was_killed = record.was_killed
        self.faulty_line = ""
        self.circuit = circuit
        self.world: World | None = ending.world if ending else None
        self.status: str = ending.status if ending else failure.status if failure else FINISHED
        self.verdict = Message(f"ending.{self.status}")
        self.passed = self.status in (SOLVED, FINISHED)
        self.solved = self.status == SOLVED
        self.actions = self.world.actions if self.world else 0
        self.moves = self.world.moves if self.world else 0

    def __repr__(self) -> str:
        return f"<world {self.status} after {self.actions} actions>"

    def headline(self) -> Message:
        """The verdict, with the world's number if there are several."""
        is_one_of_several = self.ending and len(self.ending.puzzle.starts) > 1
        return self.ending.headline() if self.ending and is_one_of_several else self.verdict

    @property
    def karel(self) -> Fields | None:
        if not self.world:
            return None
        x, y = self.world.layout.xy(self.world.at)
        bag = "infinite" if self.world.bag == INFINITE else self.world.bag
        return Fields(x=x, y=y, direction=DIRECTIONS[self.world.direction], bag=bag)

    @property
    def beepers(self) -> dict[str, int]:
        return self._by_corner("beepers")

    @property
    def colors(self) -> dict[str, str]:
        return {corner: PAINTS[code] for corner, code in self._by_corner("paint").items()}

    @cached_property
    def differences(self) -> list[str]:
        if self.failure or not self.ending:
            return []
        return [str(difference) for difference in self.ending.differences()]

    @property
    def error(self) -> Fields | None:
        if not self.failure:
            return None
        what = self.failure.headline() if self.failure.file else self.failure.message
        first, *rest = map(str, [what, *self._details(self.failure)])
        # Python's own words come without a full stop.
        stop = "." if rest and not first.endswith(tuple(".!?。！？")) else ""
        message = " ".join([first + stop, *rest])
        return Fields(type=self.failure.kind, message=message, line=self.failure.line)

    def reasons(self, most: int) -> list[Message]:
        """Why it did not pass: the failure if there was one, else the first differences."""
        if self.failure:
            return [self.failure.headline(), *self._details(self.failure)]
        return list(islice(self.ending.differences(), most)) if self.ending else []

    def wrong_corners(self) -> list[int]:
        """Those that the differences speak of, in their order."""
        if not self.ending:
            return []
        width = self.ending.world.layout.width
        places = (
            (each.values.get("x"), each.values.get("y")) for each in self.ending.differences()
        )
        corners = (y * width + x for x, y in places if isinstance(x, int) and isinstance(y, int))
        return list(dict.fromkeys(corners))

    def _details(self, failure: Failure) -> Iterator[Message]:
        # A killed process took its trace with it, so nobody knows where Karel stood.
        return failure.details(None if self.was_killed else self.world)

    def _by_corner(self, layer: str) -> dict[str, int]:
        if not self.world:
            return {}
        xy, values = self.world.layout.xy, getattr(self.world, layer)
        return {"{}, {}".format(*xy(at)): value for at, value in enumerate(values) if value}
