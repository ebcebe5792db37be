"""How one world ended, as data, and its full text."""

from karel.engine.puzzle import Puzzle
from karel.engine.world import World
from karel.messages import Message

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

SOLVED = "solved"
UNSOLVED = "unsolved"
FINISHED = "finished"
ERROR = "error"
LIMIT = "limit"


class Failure:
    """What stopped a program. `file` is set only for a line in one of its own modules."""

    def __init__(
        self,
        kind: str,
        message: Message,
        hint: "Message | None" = None,
        line: "int | None" = None,
        file: "str | None" = None,
        status: str = ERROR,
    ) -> None:
        self.kind = kind
        self.message = message
        self.hint = hint
        self.line = line
        self.file = file
        self.status = status

    def headline(self) -> Message:
        """What happened, after its line."""
        if self.line is None:
            return self.message
        code = "ending.in_file" if self.file else "ending.on_line"
        return Message(code, line=self.line, file=self.file, what=self.message)

    def details(self, world: "World | None") -> "Iterator[Message]":
        """Where Karel stood, unless the message has said so, and what to try."""
        if world and "direction" not in self.message.values:
            yield world.describe("ending.stood")
        if self.hint:
            yield self.hint


class Ending:
    def __init__(
        self, puzzle: Puzzle, number: int, world: World, failure: "Failure | None" = None
    ) -> None:
        self.puzzle = puzzle
        self.number = number
        self.world = world
        self.failure = failure
        if failure:
            self.status = failure.status
        elif any(self.differences()):
            self.status = UNSOLVED
        else:
            self.status = SOLVED if puzzle.goals[number] or puzzle.rules.trail else FINISHED
        self.passed = self.status in (SOLVED, FINISHED)

    def differences(self) -> "Iterator[Message]":
        from karel.engine.verdict import differences

        return differences(self.puzzle, self.number, self.world)

    def headline(self) -> Message:
        verdict = Message("ending." + self.status)
        total = len(self.puzzle.starts)
        if total == 1:
            return verdict
        return Message("ending.in_world", number=self.number + 1, total=total, verdict=verdict)

    def reasons(self) -> "Iterator[Message]":
        """Why the world was not solved: the failure if there was one, else the differences."""
        if self.failure:
            yield self.failure.headline()
            yield from self.failure.details(self.world)
        elif not self.passed:
            yield from self.differences()
