"""Writes the table of chapters at the end of the students' page."""

from itertools import groupby
from pathlib import Path

from karel.engine.puzzle import in_language
from karel.messages import ENGLISH
from karel_tools.course import chapters

PAGE = Path(__file__).resolve().parent.parent / "docs" / "students.md"
MARK = "<!-- `make pictures` writes the rest. -->\n"


def chapter_table() -> str:
    lines = []
    for part, members in groupby(chapters(), lambda chapter: chapter.unit.text(ENGLISH)):
        lines += ["", f"### {part}", "", "|Chapter|Picture|", "|---|---|"]
        for chapter in members:
            puzzle = chapter.load()
            title = in_language(puzzle.title, ENGLISH) + " ★" * bool(puzzle.challenge)
            lines.append(f"|{chapter.number}. {title}|![Its world](pictures/{chapter.stem}.png)|")
    return "\n".join(lines) + "\n"


if __name__ == "__main__":
    before = PAGE.read_text(encoding="utf-8").partition(MARK)[0]
    PAGE.write_text(before + MARK + chapter_table(), encoding="utf-8")
