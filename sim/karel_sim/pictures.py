"""Pictures of the board's screen, made by replaying a run on the firmware's own display code."""

from collections.abc import Iterator
from io import BytesIO
from typing import TYPE_CHECKING

from PIL import Image

from karel.device.display import open_screen
from karel.device.host import BoardHost
from karel.engine.ending import Ending, Failure
from karel.engine.errors import InputError
from karel.engine.puzzle import Puzzle
from karel.messages import Message
from karel.play.session import session
from karel_sim.board.virtual_board import VirtualBoard
from karel_sim.judge import WorldResult
from karel_sim.judge.replay import Replay
from karel_sim.result import Result

if TYPE_CHECKING:
    from karel.screen.watcher import Screen

# A longer run is shown from its start for this many actions, and then its ending.
MOST_FRAMES = 240
_ACTION_MS, _START_MS, _ENDING_MS = 250, 900, 2500
_GIF_SCALE = 2


class _QuietHost(BoardHost):
    def report(self, message: Message | str) -> None:
        """A picture has no console."""


def screenshot(world: WorldResult, board_id: str) -> Image.Image:
    ending = world.ending
    with VirtualBoard(board_id, on_demand=True) as board:
        if ending:
            _open_screen().show_ending_alone(ending)
        elif world.failure:
            session.reset(_QuietHost())
            show_failure(world.failure)
        return board.image()


def show_failure(failure: Failure) -> None:
    """As a board shows one that came before there was a world to draw."""
    # These import the modules of whichever board is on.
    from karel.device.menu import frame, reading

    page = frame.Frame(interactive=False)
    reading.show(page, *reading.failure_pages(failure), "menu" * session.host.stands_alone)
    page.draw()


def start_picture(puzzle: Puzzle, number: int, board_id: str) -> Image.Image:
    """The screen before Karel's first action."""
    with VirtualBoard(board_id, on_demand=True) as board:
        _open_screen().show_world(puzzle, number, puzzle.starts[number].fresh_copy())
        return board.image()


def png_bytes(image: Image.Image) -> bytes:
    file = BytesIO()
    image.save(file, "PNG")
    return file.getvalue()


def gif_bytes(result: Result) -> bytes:
    """The shown world, action by action."""
    ending = result.shown.ending
    frames = list(_frames(ending, result.shown.trace, result.board_id)) if ending else []
    frames.append(_for_gif(screenshot(result.shown, result.board_id)))
    durations = [_ACTION_MS] * len(frames)
    durations[0], durations[-1] = _START_MS, _ENDING_MS
    file = BytesIO()
    frames[0].save(file, "GIF", save_all=True, append_images=frames[1:], duration=durations, loop=0)
    return file.getvalue()


def _frames(ending: Ending, trace: list[int], board_id: str) -> Iterator[Image.Image]:
    replay = Replay(ending.puzzle, ending.number)
    with VirtualBoard(board_id) as board:
        screen = _open_screen()
        screen.show_world(ending.puzzle, ending.number, replay.world)
        yield _for_gif(board.image())
        for entry in replay.steps(trace[:MOST_FRAMES]):
            screen.show_action(entry)
            yield _for_gif(board.image())


def _for_gif(image: Image.Image) -> Image.Image:
    few_colors = image.quantize(dither=Image.Dither.NONE)
    size = (image.width * _GIF_SCALE, image.height * _GIF_SCALE)
    return few_colors.resize(size, Image.Resampling.NEAREST)


def _open_screen() -> "Screen":
    session.reset(_QuietHost())
    screen = open_screen(interactive=False)
    if screen is None:
        raise InputError(Message("run.no_screen"))
    return screen
