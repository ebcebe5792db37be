"""`karel list`"""

from pathlib import Path

import click

from karel.engine.errors import InputError
from karel.engine.puzzle import in_language
from karel.messages import Message, language
from karel_sim.formats import open_puzzle
from karel_sim.judge import start_beside_goal
from karel_sim.plain_text import as_one_word
from karel_sim.tutor import challenge_in_words, describe
from karel_tools.course import chapters, find_chapter
from karel_tools.course.progress import Progress
from karel_tools.terminal import console


@click.command("list")
@click.argument("chapter", required=False)
@click.option("--world", type=int, metavar="N", help="Show this world, counted from 1.")
@click.option("--describe", is_flag=True, help="Give the world and its goal in words.")
def command(chapter: str | None, world: int | None, describe: bool) -> None:
    """Show your progress, or one chapter's task."""
    if chapter:
        _show_chapter(chapter, 1 if world is None else world, describe)
    elif describe or world is not None:
        raise InputError(Message("course.which", option="--describe" if describe else "--world 2"))
    else:
        _show_course()


def _show_course() -> None:
    progress = Progress(Path())
    progress.recover()
    course, solved = chapters(), progress.solved
    tick, star = "✓★" if console.can_show("✓★") else "x*"
    marks = {None: "", False: tick, True: tick + star}
    width = max(len(each.stem) for each in course)
    stars = 0
    for each in course:
        puzzle = each.load()
        stars += bool(puzzle.challenge)
        mark = f"{marks[solved.get(each.stem)]:3}" if solved else ""
        title = in_language(puzzle.title, language())
        line = f"{mark}{each.number:>3}  {each.stem:{width}}  {title}"
        console.echo(line, fg="green" if each.stem in solved else None)
    console.echo()
    if done := [solved[each.stem] for each in course if each.stem in solved]:
        tally = {"solved": len(done), "total": len(course), "met": sum(done), "stars": stars}
        console.echo(Message("course.tally", tick=tick, star=star, **tally))
    if progress.unsolved():
        console.echo(Message("course.how_to_start"))


def _show_chapter(name: str, world: int, in_words: bool) -> None:
    path = find_chapter(name)
    puzzle = open_puzzle(path).build()
    count = len(puzzle.starts)
    if not 1 <= world <= count:
        raise InputError(Message("course.no_world", number=world, count=count))
    console.echo(in_language(puzzle.title, language()) or path.stem, bold=True)
    console.echo(in_language(puzzle.task, language()))
    if challenge := challenge_in_words(puzzle):
        console.echo(challenge)
    if in_words:
        lines = describe(puzzle, world - 1)
    else:
        lines = list(start_beside_goal(puzzle, console.width(), world - 1))
    console.echo("\n" + "\n".join(lines) + "\n")
    if count > 1:
        other = (
            f"karel list {as_one_word(name)} --world {world % count + 1}{' --describe' * in_words}"
        )
        console.echo(Message("course.worlds", number=world, count=count, command=other))
    for number, hint in enumerate(puzzle.hints, 1):
        console.echo(Message("course.hint", number=number, text=in_language(hint, language())))
    if puzzle.lesson:
        console.echo(Message("course.read_first", chapter=as_one_word(name)))
