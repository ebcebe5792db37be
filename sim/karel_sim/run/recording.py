"""What a program did, as plain data. Verdicts and pictures are made from this alone."""

from typing import Any, Self

from karel.engine.ending import ERROR, LIMIT, Failure
from karel.messages import Message
from karel_sim.formats import PuzzleFile
from karel_sim.run.job import Audience, Job

Json = dict[str, Any]

_LONGEST_VALUE = 1_000
_MOST_WARNINGS = 50


class WorldRecord:
    """`trace` is None if no puzzle was loaded. `typed` has the lines that the program read.

    It `cannot_run_again` if its process died, and `was_killed` if that came before the verdict,
    so that the trace was lost. `finding` is an instrument's.
    """

    def __init__(self, number: int = 0) -> None:
        self.number = number
        self.trace: list[int] | None = None
        self.failure: Failure | None = None
        self.printed: list[str] = []
        self.typed: list[str] = []
        self.is_decided = self.was_killed = self.cannot_run_again = False
        self.finding: Any = None

    @property
    def output(self) -> str:
        return "".join(self.printed)

    def to_json(self) -> Json:
        return vars(self) | {"failure": self.failure and failure_json(self.failure)}

    @classmethod
    def from_json(cls, data: Json) -> Self:
        record = cls()
        vars(record).update(data, failure=data["failure"] and failure_from(data["failure"]))
        return record


class Recording(Audience):
    """Writes a run down, and passes it on to `audience`.

    `puzzle` is None until there is one, and `named` is the name that the program gave it.
    """

    def __init__(self, job: Job, audience: Audience | None = None) -> None:
        self.job = job
        self.audience = audience or Audience()
        self.is_live = self.audience.is_live
        self.puzzle: PuzzleFile | None = job.puzzle
        self.named: str | None = None
        self.worlds: list[WorldRecord] = []
        self.under_way: WorldRecord | None = None
        self.warnings: list[Message] = []
        self.findings: dict[str, Any] = {}

    def next_world(self) -> int | None:
        """The number of the world still to be played, if there is one."""
        if not self.worlds:
            return self.job.world or 0
        # What failed before it had a world would fail so in each of them.
        if self.job.world is not None or self.worlds[0].trace is None or not self.puzzle:
            return None
        failure = self.worlds[-1].failure
        if self.job.ends_at_limit and failure and failure.status == LIMIT:
            return None
        more = self.puzzle.data.get("more_worlds") or ()
        return len(self.worlds) if len(self.worlds) <= len(more) else None

    def world_began(self, number: int) -> None:
        self.under_way = WorldRecord(number)
        self.audience.world_began(number)

    def puzzle_loaded(self, file: PuzzleFile, name: str | None) -> None:
        self._world.trace = []
        if not self.worlds:
            self.puzzle, self.named = self.job.puzzle or file, name
        self.audience.puzzle_loaded(file, name)

    def acted(self, entries: list[int]) -> None:
        if self._world.trace is not None and not self._world.is_decided:
            self._world.trace += entries
            self.audience.acted(entries)

    def paced(self, seconds: float) -> None:
        self.audience.paced(seconds)

    def slept(self, seconds: float) -> None:
        self.audience.slept(seconds)

    def printed(self, text: str) -> None:
        self._world.printed.append(text)
        self.audience.printed(text)

    def complained(self, text: str) -> None:
        self.audience.complained(text)

    def read_line(self) -> str:
        self._world.typed.append(self.audience.read_line())
        return self._world.typed[-1]

    def warned(self, message: Message) -> None:
        if len(self.warnings) < _MOST_WARNINGS:
            self.warnings.append(message)
            self.audience.warned(message)

    def decided(self, failure: Failure | None) -> None:
        if not self._world.is_decided:
            self._world.failure, self._world.is_decided = failure, True
            self.audience.decided(failure)

    def world_ended(self) -> None:
        self.worlds.append(self._world)
        self.under_way = None
        self.audience.world_ended()

    def studied(self, name: str, finding: object) -> None:
        self.findings[name] = finding
        self.audience.studied(name, finding)

    def waiting(self) -> None:
        self.audience.waiting()

    @property
    def _world(self) -> WorldRecord:
        if not self.under_way:
            raise ValueError("no world is under way")
        return self.under_way


def message_json(message: Message) -> Json:
    values = {name: _value_json(value) for name, value in message.values.items()}
    return {"code": message.code, "values": values}


def message_from(data: Json) -> Message:
    """Raises ValueError unless it makes a sentence: the data may come from a program's process."""
    try:
        message = _message_from(data)
        message.text()
    except (LookupError, TypeError, AttributeError, OSError, RecursionError) as error:
        raise ValueError("not a message") from error
    return message


def _message_from(data: Json) -> Message:
    if not data["code"].replace(".", "_", 1).isidentifier():
        raise ValueError("not a message's code")
    values = data["values"].items()
    return Message(
        data["code"],
        **{k: _message_from(v) if type(v) is dict else _value_json(v) for k, v in values},
    )


def _value_json(value: object) -> Any:
    if isinstance(value, Message):
        return message_json(value)
    return value if value is None or type(value) in (int, float, bool) else _short(value)


def _short(value: object) -> str:
    # Half of a surrogate pair could not be written to any report.
    text = str(value)[: _LONGEST_VALUE + 1].encode(errors="replace").decode()
    return text if len(text) <= _LONGEST_VALUE else text[:_LONGEST_VALUE] + "..."


def failure_json(failure: Failure) -> list[Any]:
    hint = failure.hint and message_json(failure.hint)
    what = message_json(failure.message)
    return [_short(failure.kind), what, hint, failure.line, failure.file, failure.status]


def failure_from(data: list[Any]) -> Failure:
    """Raises ValueError or TypeError for what is no failure."""
    kind, what, hint, line, file, status = data
    if type(kind) is not str or not isinstance(line, int | None):
        raise TypeError("not a failure")
    # A program shares its process with the runner, so what comes out is never a verdict.
    status = LIMIT if status == LIMIT else ERROR
    advice = message_from(hint) if hint else None
    where = _short(file) if file else None
    return Failure(_short(kind), message_from(what), advice, line, where, status)
