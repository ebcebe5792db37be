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
from karel_tools.course.lessons import lesson_html
from karel_tools.course.progress import Progress, record_run

__all__ = [
    "Chapter",
    "Progress",
    "chapter_of",
    "chapters",
    "chapters_in",
    "find_chapter",
    "lesson_html",
    "program_name",
    "record_run",
    "starter_for",
]
