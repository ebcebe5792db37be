"""`karel lesson`"""

from pathlib import Path

import click

from karel.engine.puzzle import in_language
from karel.messages import Message, language, say
from karel_sim.plain_text import as_one_word
from karel_sim.tutor import challenge_in_words, terms_in_words
from karel_tools.cli import options
from karel_tools.course import chapters, find_chapter
from karel_tools.course.progress import Progress
from karel_tools.course.reference import reference_lines
from karel_tools.files.replacing import save_output
from karel_tools.homework.assignments import names_an_assignment, open_assignment, open_exercise
from karel_tools.pages.worksheets import command_sheet, worksheets
from karel_tools.terminal import console
from karel_tools.terminal.lesson_text import lesson_lines, wrapped

_LONGEST_LINE = 88


@click.command("lesson")
@click.argument("chapter", required=False)
@click.option("-o", "--output", type=options.PATH, metavar="F.html", help="Write a page to print.")
def command(chapter: str | None, output: Path | None) -> None:
    """Read a chapter's lesson, or print it as a worksheet.

    CHAPTER is a number from `karel list`, a chapter's name, or a puzzle file. The word `commands`
    gives the one-page sheet of all that Karel can do. Without it, you get the lesson that
    this folder has reached. With -o, an assignment such as week1 or 8-10 gives all its worksheets.
    """
    options.require_ending("-o", output, ".html", ".htm")
    if not chapter:
        progress = Progress(Path())
        progress.recover()
        chapter = (progress.unsolved() or chapters()[-1:])[0].number
    if chapter.lower() == "commands":
        _commands(output)
    else:
        _lesson(chapter, output)


def _commands(output: Path | None) -> None:
    if output:
        _save(output, command_sheet())
        return
    for line, is_heading in reference_lines():
        console.echo(line, bold=is_heading)


def _lesson(name: str, output: Path | None) -> None:
    if output and names_an_assignment(name):
        assignment = open_assignment(name)
        _save(output, worksheets(assignment.exercises, assignment.title))
        return
    exercise = open_exercise(find_chapter(name))
    puzzle, title = exercise.pupils_copy().build(), exercise.heading
    if output:
        _save(output, worksheets([exercise], title))
        return
    width = min(max(console.width() - 1, 20), _LONGEST_LINE)
    console.echo(title + "\n", bold=True)
    lesson = in_language(puzzle.lesson, language()) or say("course.no_lesson")
    for line, is_heading in lesson_lines(lesson, width):
        console.echo(line, bold=is_heading)
    console.echo(Message("course.your_task"), bold=True)
    task, terms = in_language(puzzle.task, language()), " ".join(terms_in_words(puzzle))
    for text in filter(None, (task, terms, challenge_in_words(puzzle))):
        console.echo("\n".join(wrapped(text, width)) + "\n")
    console.echo(Message("course.see_world", chapter=as_one_word(name)))


def _save(output: Path, page: str) -> None:
    for message in [*save_output(output, page), Message("course.printable", file=output)]:
        console.echo(message)
