"""Shows a solver at work: as a moving picture in a terminal, or else as one line a step."""

import shutil
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from karel.messages import Message, language, template
from karel_sim.formats.maze.model import Maze
from karel_tools.mazes.answers import ROUTE, drawn
from karel_tools.mazes.solvers import ABANDONED, ENTERED, REACHED, Watch

_HERE, _TRIED = "@", "*"
_SLOWEST_STEP = 0.12
_LONGEST_SHOW = 20.0
_WAYS = ("right", "up", "left", "down")


class Progress:
    """Where the solver is and has been, and the words for each step."""

    def __init__(self, maze: Maze) -> None:
        self.maze = maze
        self.route = [maze.start]
        self.tried: list[int] = []
        self.here = maze.start
        self._count = 0
        keys = (*_WAYS, ABANDONED, REACHED)
        # Looked up once, as there may be millions of steps.
        self._words = {key: template("maze_step." + key, language()) for key in keys}

    def take(self, event: str, square: int) -> str:
        key = event
        if event == ENTERED:
            key = self._way_to(square)
            self.route.append(square)
        else:
            self.tried.append(square)
        if event == ABANDONED:
            self.route.pop()
        self.here = self.route[-1] if event == ABANDONED and self.route else square
        self._count += 1
        row, column = divmod(square, self.maze.width)
        return self._words[key].format(step=self._count, row=row, column=column)

    def _way_to(self, square: int) -> str:
        at, maze = self.route[-1], self.maze
        ways = (way for way, step in enumerate(maze.steps) if at + step == square)
        return _WAYS[next(way for way in ways if maze.is_open(at, way))]

    def picture(self) -> str:
        return drawn(self.maze, [(_TRIED, self.tried), (ROUTE, self.route), (_HERE, [self.here])])


def fits_the_terminal(maze: Maze) -> bool:
    columns, rows = shutil.get_terminal_size()
    lines = maze.picture.lines
    return sys.stdout.isatty() and len(lines) + 4 <= rows and len(lines[0]) <= columns


@contextmanager
def listed(maze: Maze, write: Callable[[str], None]) -> Iterator[Watch]:
    progress = Progress(maze)
    yield lambda event, square: write(progress.take(event, square))


@contextmanager
def animated(maze: Maze) -> Iterator[Watch]:
    from rich.console import Console
    from rich.live import Live
    from rich.text import Text

    progress = Progress(maze)
    legend = Message("maze_step.legend", here=_HERE, route=ROUTE, tried=_TRIED).text()
    pause = min(_SLOWEST_STEP, _LONGEST_SHOW / (2 * sum(maze.floor) + 1))

    def show(event: str, square: int) -> None:
        words = progress.take(event, square)
        frame = Text(progress.picture())
        for sign, style in ((ROUTE, "bold green"), (_TRIED, "red"), (_HERE, "bold reverse")):
            frame.highlight_words([sign], style)
        live.update(frame.append(f"\n{legend}\n{words}"), refresh=True)
        time.sleep(pause)

    with Live(console=Console(), auto_refresh=False, transient=True) as live:
        yield show
