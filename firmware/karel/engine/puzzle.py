"""A loaded puzzle: its worlds with their goals, its rules and its texts."""

from karel.engine.world import World
from karel.messages import ENGLISH, Message

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

    Data = dict[str, Any]
    Text = str | dict[str, str]

THEMES = ("robot", "turtle", "fish")


class Goal:
    """Only what is stated is checked. `scene` is the start with the stated parts changed."""

    def __init__(self, start: World) -> None:
        self.scene = start.fresh_copy()
        self.x: int | None = None
        self.y: int | None = None
        self.direction: int | None = None
        self.bag: int | None = None
        self.beeper_corners: Sequence[int] = ()
        self.checks_paint = False
        self.flag = False

    def is_empty(self) -> bool:
        if self.beeper_corners or self.checks_paint or self.flag:
            return False
        return (self.x, self.y, self.direction, self.bag) == (None, None, None, None)


class Rules:
    def __init__(self) -> None:
        self.max_actions: int | None = None
        self.forbid: list[str] = []
        self.avoid_sharks = False
        self.trail = False
        self.stop_on_flag = False


class Puzzle:
    """`starts`, `goals` and `hidden` have an entry a world. `source` is the file, or ""."""

    def __init__(self, source: str) -> None:
        self.source = source
        self.title: Text = ""
        self.task: Text = ""
        self.hints: list[Text] = []
        self.lesson: Text = ""
        self.starter = ""
        self.points: float | None = None
        self.challenge: Data | None = None
        self.coach = True
        self.theme = THEMES[0]
        self.starts: list[World] = []
        self.goals: list[Goal | None] = []
        self.hidden: list[bool] = []
        self.withheld = 0
        self.rules = Rules()
        self.warnings: list[Message] = []

    @property
    def hidden_count(self) -> int:
        """In a pupil's copy, those that were left out."""
        return self.withheld + sum(self.hidden)


def in_language(text: "Text", lang: str) -> str:
    """A puzzle's text in that language, else in English, else in whichever it has."""
    if isinstance(text, str):
        return text
    return text.get(lang) or text.get(ENGLISH) or (text[min(text)] if text else "")
