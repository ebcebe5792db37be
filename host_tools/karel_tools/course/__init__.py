"""The course: its chapters in order, their lessons and starters, and a folder's progress."""

from karel_tools.course.contents import (
    Chapter,
    chapter_of,
    chapters,
    chapters_in,
    find_chapter,
    program_name,
    starter_for,
)

__all__ = [
    "Chapter",
    "chapter_of",
    "chapters",
    "chapters_in",
    "find_chapter",
    "program_name",
    "starter_for",
]
