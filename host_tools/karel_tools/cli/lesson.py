"""`karel lesson`"""

from pathlib import Path

import click

from karel.engine.puzzle import in_language
from karel.messages import Message, language, say
from karel_tools.cli import options
from karel_tools.terminal import console

_LONGEST_LINE = 88


@click.command("lesson")
@click.argument("chapter", required=False)
@click.option("-o", "--output", type=options.PATH, metavar="F.html", help="Write a page to print.")
def command(chapter: str | None, output: Path | None) -> None:
    """Read a chapter's lesson, or print it as a worksheet.

    CHAPTER is a number from `karel list`, a chapter's name, or a puzzle file. The word `commands`
    gives the one-page sheet of all that Karel can do. Without it, you get the lesson that
    this folder has reached.
    """
    options.require_ending("-o", output, ".html", ".htm")
    if not chapter:
        from karel_tools.course import Progress, chapters

        chapter = (Progress(Path()).first_unsolved() or chapters()[-1]).number
    if chapter.lower() == "commands":
        _commands(output)
    else:
        _lesson(chapter, output)


def _commands(output: Path | None) -> None:
    from karel_tools.course.reference import reference_lines

    if output:
        from karel_tools.pages.worksheets import command_sheet

        _save(output, command_sheet())
        return
    for line, is_heading in reference_lines():
        console.echo(line, bold=is_heading)


def _lesson(name: str, output: Path | None) -> None:
    from karel_sim.formats import PuzzleFile, open_puzzle, without_hidden
    from karel_sim.tutor import challenge_in_words
    from karel_tools.course import chapter_of, find_chapter
    from karel_tools.course.lessons import lesson_lines, wrapped
    from karel_tools.course.progress import typed

    path = find_chapter(name)
    puzzle = PuzzleFile(without_hidden(open_puzzle(path).data), str(path)).build()
    title = in_language(puzzle.title, language()) or path.stem
    if (chapter := chapter_of(path)) and chapter.stem == path.stem:
        title = say("course.chapter", number=chapter.number, title=title)
    if output:
        from karel_tools.pages.worksheets import worksheet

        _save(output, worksheet(puzzle, title))
        return
    width = min(max(console.width() - 1, 20), _LONGEST_LINE)
    console.echo(title + "\n", bold=True)
    lesson = in_language(puzzle.lesson, language()) or say("course.no_lesson")
    for line, is_heading in lesson_lines(lesson, width):
        console.echo(line, bold=is_heading)
    console.echo(Message("course.your_task"), bold=True)
    for text in filter(None, (in_language(puzzle.task, language()), challenge_in_words(puzzle))):
        console.echo("\n".join(wrapped(text, width)) + "\n")
    console.echo(Message("course.see_world", chapter=typed(name)))


def _save(output: Path, page: str) -> None:
    from karel_tools.files.replacing import save_output

    for message in [*save_output(output, page), Message("course.printable", file=output)]:
        console.echo(message)
