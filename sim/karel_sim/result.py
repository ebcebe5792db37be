"""The result of a run, for a test and as JSON."""

from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING, Any, NamedTuple

from karel.engine.errors import InputError
from karel.engine.puzzle import Puzzle
from karel.messages import Message
from karel_sim.judge import AsJson, Verdict, report
from karel_sim.run import Recording, message_from
from karel_sim.source import Program

if TYPE_CHECKING:
    from PIL.Image import Image


class Hint(NamedTuple):
    """The coach's. With no `program` it found no change, and the `steps` say what it can.

    The fault shows after `action` actions, in the world of that `number`, where that is known.
    """

    steps: list[Message]
    line: int | None = None
    program: str | None = None
    number: int | None = None
    action: int | None = None

    def to_json(self) -> dict[str, Any] | None:
        steps = list(map(str, self.steps))
        return (
            {"line": self.line, "steps": steps, "program": self.program} if self.program else None
        )


def _hint_from(finding: Any) -> Hint | None:
    """A finding comes from the program's process, and may be anything."""
    with suppress(ValueError, TypeError, LookupError):
        hint = Hint(**finding | {"steps": [*map(message_from, finding["steps"][:3])]})
        numbers = (hint.line, hint.number, hint.action)
        if isinstance(hint.program, str | None) and all(isinstance(n, int | None) for n in numbers):
            return hint
    return None


class Result(Verdict, AsJson):
    """`named_puzzle` is the name that the program asked for. `findings` has each study's."""

    KEYS = ("status", "worlds", "warnings", "output", "challenge")

    def __init__(self, recording: Recording, puzzle: Puzzle | None) -> None:
        super().__init__(recording, puzzle)
        job = recording.job
        self.board_id = job.board_id
        self.program = job.program if isinstance(job.program, Program) else None
        self.puzzle_file = recording.puzzle
        self.named_puzzle = recording.named
        self.findings = recording.findings
        self.hint = _hint_from(self.findings.get("hint"))
        self._was_coached = job.hint
        self.output = "".join(world.output for world in self.worlds)
        self.camera: Callable[[Result], Image] | None = None

    def __repr__(self) -> str:
        return f"<result {self.status}: {self.worlds}>"

    def to_json(self) -> dict[str, Any]:
        hint = {"hint": self.hint and self.hint.to_json()} if self._was_coached else {}
        return super().to_json() | {"worlds": [world.to_json() for world in self.worlds]} | hint

    def screenshot(self) -> "Image":
        """The board's screen at the ending."""
        if not self.camera:
            raise InputError(Message("run.no_screen"))
        return self.camera(self)

    def assert_solved(self) -> None:
        """Fail with the differences, and with Karel's world beside the goal."""
        __tracebackhide__ = True
        if not self.solved:
            no_goal = [str(Message("run.no_goal"))] if self.passed else []
            raise AssertionError("\n".join([*(line.text for line in report(self)), *no_goal]))
