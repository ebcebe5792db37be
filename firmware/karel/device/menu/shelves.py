"""The puzzles that a drive has for the menu: the course, and a teacher's own."""

import json
import os

from karel.device.ticks import is_chapter
from karel.screen.lettering import wording

# Deploy writes these. A line of the first has a chapter's stem, number, starter's name and title,
# and where its lesson begins in the second and how long it is, with tabs between. Spaces make the
# lines equally long, so that none need be kept in memory.
CONTENTS, LESSONS = "chapters/contents.txt", "chapters/lessons.txt"
LINE_BYTES = 128


class Course:
    def __init__(self) -> None:
        try:
            self.count = os.stat(CONTENTS)[6] // LINE_BYTES
        except OSError:
            self.count = 0
        self._number = -1
        self._fields: list[bytes] = []

    def _field(self, number: int, place: int) -> str:
        if number != self._number:
            with open(CONTENTS, "rb") as file:
                file.seek(number * LINE_BYTES)
                self._fields, self._number = file.read(LINE_BYTES).strip().split(b"\t"), number
        return self._fields[place].decode()

    def file(self, number: int) -> str:
        return self._field(number, 0) + ".json"

    def words(self, number: int) -> str:
        return self._field(number, 1) + " " + self._field(number, 3)

    def starter(self, number: int) -> str:
        return self._field(number, 2)

    def lesson(self, number: int) -> str:
        with open(LESSONS, "rb") as file:
            file.seek(int(self._field(number, 4)))
            return file.read(int(self._field(number, 5))).decode()


class OwnPuzzles:
    """Every other puzzle's file in the places where `run` looks."""

    def __init__(self) -> None:
        from karel.device.drive import puzzles  # Here, so that a small board can unload it.

        self._files = [
            folder + stem + ".json" for folder, stem in puzzles() if not is_chapter(stem)
        ]
        self.count = len(self._files)

    def file(self, number: int) -> str:
        return self._files[number]

    def words(self, number: int) -> str:
        name = self._files[number].split("/")[-1][:-5]
        try:
            with open(self._files[number], "rb") as file:
                return " ".join(wording(json.load(file)["title"], name).split()) or name
        except (OSError, ValueError, KeyError, TypeError, AttributeError, MemoryError):
            return name

    def starter(self, number: int) -> str:
        return ""

    def lesson(self, number: int) -> str:
        """The puzzle has its own."""
        return ""
