"""Cards as data, not yet in any language."""

import ast
from dataclasses import dataclass
from typing import Literal

from karel.messages import Message

Kind = Literal["define", "call", "command", "choice", "loop", "value", "leave", "other"]


@dataclass(frozen=True)
class Card:
    """`statement` is what the card runs. A card such as "Otherwise" has none."""

    number: int
    depth: int
    line: int
    last_line: int
    kind: Kind
    wording: Message
    statement: ast.stmt | None = None

    @property
    def label(self) -> str:
        return f"{self.number:04}"


@dataclass(frozen=True)
class Deck:
    """`title` is the start of the program's docstring, if it has one."""

    title: str
    cards: list[Card]

    def as_text(self) -> str:
        rows = []
        for card in self.cards:
            margin = f"{card.label}  {'    ' * card.depth}"
            rows.append(margin + card.wording.text().replace("\n", "\n" + " " * len(margin)))
        return "\n".join(rows)
