"""A run without a window: text or JSON, and pictures."""

import sys
import time
from pathlib import Path
from typing import NamedTuple

import click

from karel.engine.errors import InputError
from karel.messages import Message
from karel.play.ascii_art import draw
from karel_sim import Result, judge
from karel_sim.tutor import narrate
from karel_tools.course.progress import record_run
from karel_tools.files.places import require_writable
from karel_tools.files.replacing import save_output
from karel_tools.files.watching import on_each_save
from karel_tools.playing.request import Request
from karel_tools.terminal import console

_COLORS = {judge.GOOD: "green", judge.BAD: "red", judge.WARNING: "yellow"}
# What an endless loop printed would push the verdict's reasons out of reach.
MOST_ENDLESS_OUTPUT = 4_000
_SECONDS_A_FRAME = 0.4


class Outputs(NamedTuple):
    as_json: bool = False
    screenshot: Path | None = None
    gif: Path | None = None


def play_in_terminal(request: Request, outputs: Outputs) -> bool:
    """Whether the program passed."""
    result = request.run()
    saved = _save_pictures(result, outputs) if outputs.screenshot or outputs.gif else []
    if outputs.as_json:
        console.echo_json(result.to_json())
        _note_progress(result, request)
        for note in saved:
            if note.code != "run.saved":
                console.warn(note)
        return result.passed
    if result.output:
        _tell_output(result)
    tell_verdict(result, request)
    for note in saved:
        console.echo(note)
    return result.passed


def play_on_each_save(request: Request, outputs: Outputs) -> None:
    def play() -> None:
        try:
            play_in_terminal(request, outputs)
        except InputError as error:
            console.warn(error.message)
        console.warn(Message("run.watching", file=request.path))

    on_each_save(request.watched_files, play)


def play_as_film(request: Request) -> None:
    """Action by action. A pipe gets the ending alone."""
    result = request.run()
    ending = result.shown.ending
    if ending and sys.stdout.isatty():
        replay = judge.Replay(ending.puzzle, ending.number)
        for _ in replay.steps(result.shown.trace):
            lines = list(draw(replay.world))
            click.echo("\n".join(lines))
            time.sleep(_SECONDS_A_FRAME)
            click.echo(f"\x1b[{len(lines)}F\x1b[J", nl=False)
    tell_verdict(result, request)


def tell_verdict(result: Result, request: Request) -> None:
    if request.narrate:
        for sentence in narrate(result):
            console.echo(sentence)
    for line in judge.report(result, console.width(), with_pictures=not request.narrate):
        console.echo(line.text, fg=_COLORS.get(line.tone), bold=line.tone != judge.PLAIN)
    for message in _note_progress(result, request):
        console.echo(message, bold=True)
    if request.hint and not result.passed:
        _tell_hint(result)


def _tell_hint(result: Result) -> None:
    """A person at the keyboard asks for each step after the first."""
    steps = result.hint.steps if result.hint else [Message("coach.off")]
    is_asking = (
        sys.stdin.isatty() and sys.stdout.isatty() and bool(result.hint and result.hint.program)
    )
    console.echo()
    for number, step in enumerate(steps):
        if number and is_asking:
            console.echo(Message("coach.ask_for_more"))
            if sys.stdin.readline() != "\n":
                return
        console.echo(step, bold=True)


def _note_progress(result: Result, request: Request) -> list[Message]:
    """What to do next, if a pupil has solved a chapter."""
    if not result.solved or request.is_demo:
        return []
    return record_run(result)


def _tell_output(result: Result) -> None:
    text, most = result.output, MOST_ENDLESS_OUTPUT
    is_flood = len(text) > most and any(world.status == "limit" for world in result.worlds)
    console.echo((text[:most] if is_flood else text).removesuffix("\n"))
    if is_flood:
        console.echo(Message("run.output_cut", count=len(text) - most))
    console.echo()


def _save_pictures(result: Result, outputs: Outputs) -> list[Message]:
    from karel_sim.pictures import gif_bytes, png_bytes

    for path in filter(None, (outputs.screenshot, outputs.gif)):
        require_writable(path, through_link=False)
    notes = []
    if outputs.screenshot:
        notes += save_output(outputs.screenshot, png_bytes(result.screenshot()))
        notes.append(Message("run.saved", file=outputs.screenshot))
    if outputs.gif:
        notes += save_output(outputs.gif, gif_bytes(result))
        notes.append(Message("run.saved", file=outputs.gif))
    return notes
