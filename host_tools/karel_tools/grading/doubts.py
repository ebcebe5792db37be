"""What the grader will not guess. Each doubt is data, so that a page can offer the choice."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from karel.engine.errors import InputError
from karel.messages import Message

# Whose work it is; which of several programs counts; work that could not be graded.
OWNER, PROGRAM, UNGRADED = "owner", "program", "ungraded"
# These two concern the whole class: the roster's column, and which of a download's assignments.
COLUMN, FOLDER = "column", "folder"
# The one option of UNGRADED: the student gets what the rest of their work earns.
AS_GRADED = "as_graded"

# By a doubt's key, the option that the teacher took.
Choices = Mapping[str, str]


class Doubt(NamedTuple):
    """It keeps a mark out of the gradebook until `key` is among the choices.

    The `options` of OWNER are the likeliest, and any name on the roster will do. Its `candidates`
    are the students whom the work's own names point to.
    """

    kind: str
    key: str
    why: Message
    options: tuple[str, ...] = ()
    student: str = ""
    puzzle: str = ""
    candidates: tuple[str, ...] = ()

    def to_json(self) -> dict[str, Any]:
        return self._asdict() | {"why": str(self.why)}


class Unsettled(InputError):
    """Grading cannot begin until this doubt is settled."""

    def __init__(self, kind: str, why: Message, options: list[str]) -> None:
        super().__init__(why)
        self.doubt = Doubt(kind, kind, why, tuple(options))
