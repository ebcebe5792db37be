"""Shows a solver or a generator at work: as a moving picture in a terminal, or a line a step."""

import shutil
import sys
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager

from rich.console import Console
from rich.live import Live
from rich.text import Text

from karel.mazes import Plot
from karel.messages import Message, language, template
from karel_sim.formats import Maze
from karel_tools.mazes.generators import BACKED_UP, CARVED, OPENED, STARTED, CarvingStep
from karel_tools.mazes.solvers import ABANDONED, ENTERED, REACHED, Watch
from karel_tools.terminal import console

ROUTE = "+"
_HERE = "@"
_SLOWEST_STEP = 0.12
_LONGEST_SHOW = 20.0
_WAYS = ("right", "up", "left", "down")


def drawn(maze: Maze, marks: Iterable[tuple[str, Iterable[int]]]) -> str:
    """The maze as its file drew it, with each sign on its squares. Letters stay as they are."""
    sketch = maze.sketch
    lines: list[str | list[str]] = list(sketch.lines)
    for sign, squares in marks:
        for square in squares:
            row, column = divmod(square, maze.width)
            y, x = sketch.top + row * sketch.down, sketch.left + column * sketch.across
            line = lines[y]
            if isinstance(line, str):
                lines[y] = line = list(line)
            if not sketch.lines[y][x].isalpha():
                line[x] = sign
    return "\n".join("".join(line) for line in lines)


class _Search:
    """Where the solver is and has been, and the words for each step."""

    def __init__(self, maze: Maze) -> None:
        self.maze = maze
        self.route = [maze.start]
        self.tried: list[int] = []
        self.here = maze.start
        self.tried_sign = "~" if "*" in "".join(maze.sketch.lines) else "*"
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
        return drawn(
            self.maze, [(self.tried_sign, self.tried), (ROUTE, self.route), (_HERE, [self.here])]
        )


class _Carving:
    """The part of a maze that has been carved so far, and the words for each step."""

    def __init__(self, plot: Plot, solid: str) -> None:
        self._plot = plot
        # Two characters a square, so that squares look square.
        self._squares = [solid * 2] * len(plot.tiles)
        self._here = -1
        self._count = 0
        keys = (STARTED, BACKED_UP, OPENED, *(f"{CARVED}_{way}" for way in _WAYS))
        self._words = {key: template("maze_step." + key, language()) for key in keys}

    def take(self, step: CarvingStep) -> str:
        event, origin, cell = step
        passage = (origin, (origin + cell) // 2, cell)
        if event == BACKED_UP:
            self._draw(passage[:2], " ")
        elif event == OPENED:
            self._draw([at for at in passage if ROUTE not in self._squares[at]], " ")
        else:
            self._draw(passage, ROUTE)
        if event == CARVED:
            event += "_" + _WAYS[self._plot.steps.index((cell - origin) // 2)]
        self._here = cell
        self._count += 1
        (row, column), (from_row, from_column) = map(self._row_and_column, (cell, origin))
        return self._words[event].format(
            step=self._count, row=row, column=column, from_row=from_row, from_column=from_column
        )

    def _draw(self, squares: Iterable[int], sign: str) -> None:
        for at in squares:
            self._squares[at] = sign + " "

    def _row_and_column(self, cell: int) -> tuple[int, int]:
        row, column = divmod(cell, self._plot.columns)
        return row // 2, column // 2

    def picture(self) -> str:
        squares, columns = self._squares.copy(), self._plot.columns
        squares[self._here] = _HERE + " "
        return "\n".join(
            "".join(squares[at : at + columns]) for at in range(0, len(squares), columns)
        )


@contextmanager
def watch_search(maze: Maze, write: Callable[[str], None], may_animate: bool) -> Iterator[Watch]:
    search, lines = _Search(maze), maze.sketch.lines
    if not (may_animate and _fits_the_terminal(len(lines), len(lines[0]))):
        yield lambda event, square: write(search.take(event, square))
        return
    legend = Message("maze_step.legend", here=_HERE, route=ROUTE, tried=search.tried_sign)
    with _animation(legend, 2 * sum(maze.floor), search.tried_sign) as show:
        yield lambda event, square: show(search.take(event, square), search.picture())


def show_carving(plot: Plot, steps: list[CarvingStep]) -> None:
    carving = _Carving(plot, "█" if console.can_show("█") else "#")
    if not _fits_the_terminal(2 * plot.height + 1, 2 * plot.columns):
        for step in steps:
            console.echo(carving.take(step))
        return
    backs_up = bool(steps) and steps[0].event == STARTED
    legend = Message("maze_step.carving_legend", here=_HERE, route=ROUTE) if backs_up else ""
    with _animation(legend, len(steps)) as show:
        for step in steps:
            show(carving.take(step), carving.picture())


def _fits_the_terminal(height: int, width: int) -> bool:
    columns, rows = shutil.get_terminal_size()
    return sys.stdout.isatty() and height + 4 <= rows and width <= columns


@contextmanager
def _animation(
    legend: Message | str, most_steps: int, tried: str = "*"
) -> Iterator[Callable[[str, str], None]]:
    pause, key = min(_SLOWEST_STEP, _LONGEST_SHOW / (most_steps + 1)), str(legend)

    def show(words: str, picture: str) -> None:
        frame = Text(picture)
        for sign, style in ((ROUTE, "bold green"), (tried, "red"), (_HERE, "bold reverse")):
            frame.highlight_words([sign], style)
        live.update(frame.append(f"\n{key}\n{words}"), refresh=True)
        time.sleep(pause)

    with Live(console=Console(), auto_refresh=False, transient=True) as live:
        yield show
