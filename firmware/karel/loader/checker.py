"""Reads single values of a puzzle, and notes what is wrong with them instead of stopping."""

from karel.engine.layout import DIRECTIONS, Layout
from karel.messages import Message

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence
    from typing import Any

    from karel.engine.puzzle import Data, Text

MAX_COUNT = 1_000_000_000  # Still a small int on a board.
MAX_NOTES = 200


def shown(value: object) -> str:
    """A value as the file spells it, cut short."""
    if isinstance(value, (list, dict)):
        return "[...]" if isinstance(value, list) else "{...}"
    if value is None or isinstance(value, bool):
        return "null" if value is None else str(value).lower()
    text = '"' + value + '"' if isinstance(value, str) else str(value)
    return text if len(text) <= 40 else text[:37] + "..."


class Checker:
    """Each reader takes None, which stands for a key left out, without complaint."""

    def __init__(self, source: str, warnings: "list[Message]") -> None:
        self.source = source
        self.problems: list[Message] = []
        self.warnings = warnings

    def _note(self, notes: "list[Message]", path: str, what: Message) -> None:
        if len(notes) < MAX_NOTES:
            code = "puzzle.in_file" if self.source else "puzzle.at"
            notes.append(Message(code, file=self.source, path=path, what=what))

    def problem(self, path: str, code: str, **values: object) -> None:
        self._note(self.problems, path, Message("puzzle." + code, **values))

    def wrong(self, path: str, code: str, value: object) -> None:
        self.problem(path, code, value=shown(value))

    def unknown(self, path: str, code: str, value: object, known: "Sequence[str]") -> None:
        from karel.messages.spelling import likely, nearest

        notes = self.warnings if code == "key" else self.problems
        if len(notes) < MAX_NOTES:
            guess = nearest(str(value), known)
            if code == "key" and likely(str(value), (guess,)):  # A far one would be bad advice.
                code = "key_near"
            self._note(notes, path, Message("puzzle." + code, value=shown(value), nearest=guess))

    def required(self, value: object, path: str) -> bool:
        if value is None:
            self.problem(path, "required")
        return value is not None

    def is_mapping(self, value: object, path: str) -> bool:
        if value is not None and not isinstance(value, dict):
            self.wrong(path, "mapping", value)
        return isinstance(value, dict)

    def mapping(self, value: "Any", path: str, keys: "Sequence[str]") -> "Data":
        data: Data = value if self.is_mapping(value, path) else {}
        for key in sorted(str(key) for key in data if key not in keys):
            self.unknown(path + "." + key if path else key, "key", key, keys)
        return data

    def sequence(self, value: object, path: str) -> "list[Any]":
        if value is not None and not isinstance(value, list):
            self.wrong(path, "list", value)
        return value if isinstance(value, list) else []

    def switch(self, value: object, path: str) -> bool:
        if value is not None and not isinstance(value, bool):
            self.wrong(path, "switch", value)
        return value is True

    def number(self, value: object, path: str, least: int = 0) -> "int | None":
        is_number = isinstance(value, (int, float)) and not isinstance(value, bool)
        if is_number and least <= value <= MAX_COUNT and value == int(value):  # type: ignore
            return int(value)  # type: ignore
        if value is not None:
            self.problem(path, "number", value=shown(value), least=least, most=MAX_COUNT)
        return None

    def text(self, value: object, path: str) -> "Text":
        if isinstance(value, str):
            return value
        if isinstance(value, dict) and all(isinstance(text, str) for text in value.values()):
            return value
        if value is not None:
            self.wrong(path, "text", value)
        return ""

    def direction(self, value: object, path: str) -> "int | None":
        if isinstance(value, str) and value.lower() in DIRECTIONS:
            return DIRECTIONS.index(value.lower())
        if value is not None:
            self.wrong(path, "direction", value)
        return None

    def corners(self, data: "Any", path: str, layout: Layout) -> "Iterator[tuple[int, Any, str]]":
        """The corner, value and path of each entry in a map with "x, y" keys."""
        if not self.is_mapping(data, path):
            return
        seen = bytearray(len(layout.tiles))
        for key in sorted(data):
            place = path + "[" + shown(key) + "]"
            parts = [part.strip() for part in str(key).split(",")]
            if len(parts) != 2 or not all(_is_digits(part) for part in parts):
                self.wrong(place, "corner", key)
                continue
            x, y = int(parts[0]), int(parts[1])
            corner = y * layout.width + x
            if not layout.contains(x, y):
                self.outside(place, x, y, layout)
            elif seen[corner]:
                self.problem(place, "corner_twice", x=x, y=y)
            elif self.required(data[key], place):
                seen[corner] = 1
                yield corner, data[key], place

    def outside(self, path: str, x: int, y: int, layout: Layout) -> None:
        self.problem(path, "outside", x=x, y=y, right=layout.width - 1, top=layout.height - 1)


def _is_digits(text: str) -> bool:
    return 0 < len(text) < 10 and all(letter in "0123456789" for letter in text)
