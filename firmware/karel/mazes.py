"""Makes mazes. A board and a laptop run this same code, and get the same maze from a seed."""

from karel.engine.errors import UsageError
from karel.engine.layout import FLAG, MAX_SIDE, OPEN, WALL
from karel.messages import Message, languages

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from karel.engine.puzzle import Data

MAX_PUZZLE_CELLS = (MAX_SIDE - 1) // 2
THEME = "turtle"


class Dice:
    """Random numbers that are the same everywhere, as a board's `random` is not.

    L'Ecuyer's three combined 16-bit generators. No product outgrows a board's small int.
    """

    def __init__(self, seed: int) -> None:
        self._a = seed % 32362 + 1
        self._b = seed % 31726 + 1
        self._c = seed % 31656 + 1
        # Neighbouring seeds start alike, and drift apart within a few rolls.
        for _ in range(4):
            self.roll(2)

    def roll(self, faces: int) -> int:
        """A number from 0 to faces - 1. Fair for a few faces, not for thousands."""
        self._a = a = self._a * 157 % 32363
        self._b = b = self._b * 146 % 31727
        self._c = c = self._c * 142 % 31657
        return (a - b + c) % 32362 % faces


class Plot:
    """Width by height cells with a square of wall around each, as tiles from the top left.

    A cell and its neighbour are two `steps` apart, and the wall between them is one.
    """

    def __init__(self, width: int, height: int) -> None:
        self.width = width
        self.height = height
        self.columns = columns = 2 * width + 1
        self.steps = (1, -columns, -1, columns)
        self.tiles = self._pattern(WALL, OPEN, 0)

    def _pattern(self, around: int, cell: int, spare_rows: int) -> bytearray:
        between = bytes((around,)) * self.columns
        cells = bytes((around, cell)) * self.width + between[:1]
        return bytearray((between + cells) * self.height + between * (1 + spare_rows))

    def cell_map(self) -> bytearray:
        """1 at each cell. Two steps out of the maze there is a 0, so no edge needs a test."""
        return self._pattern(0, 1, 1)

    def cell(self, x: int, y: int) -> int:
        return (2 * y + 1) * self.columns + 2 * x + 1

    def entrance(self) -> int:
        return self.cell(0, 0) - 1

    def exit(self) -> int:
        return self.cell(self.width - 1, self.height - 1) + 1

    def open_doors(self) -> None:
        self.tiles[self.entrance()] = OPEN
        self.tiles[self.exit()] = FLAG

    def rows(self) -> "list[bytearray]":
        columns = self.columns
        return [self.tiles[at : at + columns] for at in range(0, len(self.tiles), columns)]

    def world(self) -> "Data":
        """The `input` and `goal` of a puzzle, with Karel in the entrance."""
        karel = {"x": 0, "y": 2 * self.height - 1, "direction": "east"}
        rows = [list(row) for row in self.rows()]
        return {"input": {"karel": karel, "world": rows}, "goal": {"flag": True}}


def step_choices(steps: "tuple[int, ...]") -> "list[tuple[int, ...]]":
    """For each mask of four direction bits, the steps that it allows."""
    return [tuple(steps[way] for way in range(4) if mask >> way & 1) for mask in range(16)]


def carve(plot: Plot, seed: int, on_open: "Callable[[int, int], None] | None" = None) -> None:
    """Recursive backtracking, on a stack of its own: a board's holds only a few dozen calls.

    `on_open` is given each cell that a wall is opened from, and the step to that wall.
    """
    roll = Dice(seed).roll
    tiles, fresh = plot.tiles, plot.cell_map()
    choices = step_choices(plot.steps)
    down = 2 * plot.columns
    at = plot.cell(roll(plot.width), roll(plot.height))
    fresh[at] = 0
    forks: list[int] = []  # Only a cell that had another way left is worth coming back to.
    while True:
        mask = fresh[at + 2] + 2 * fresh[at - down] + 4 * fresh[at - 2] + 8 * fresh[at + down]
        if not mask:
            if not forks:
                return
            at = forks.pop()
            continue
        steps = choices[mask]
        if len(steps) == 1:
            step = steps[0]
        else:
            step = steps[roll(len(steps))]
            forks.append(at)
        tiles[at + step] = OPEN
        if on_open:
            on_open(at, step)
        at += 2 * step
        fresh[at] = 0


def random_puzzle(width: int, height: int, seed: "int | None" = None) -> "Data":
    for side in (width, height):
        if not isinstance(side, int) or not 1 <= side <= MAX_PUZZLE_CELLS:
            _refuse(Message("maze.size", value=repr(side), most=MAX_PUZZLE_CELLS))
    if seed is None:
        seed = any_seed()
    elif not isinstance(seed, int):
        _refuse(Message("maze.seed", value=repr(seed)))
    plot = Plot(width, height)
    carve(plot, seed)
    plot.open_doors()
    return puzzle_of([plot], seed)


def any_seed() -> int:
    """Short enough to read off a screen and type again."""
    import random

    return random.randint(1, 999999)


def puzzle_of(plots: "list[Plot]", seed: int) -> "Data":
    title = Message("maze.title", width=plots[0].width, height=plots[0].height, seed=seed)
    task = Message("maze.task")
    data: Data = {"title": in_every_language(title), "task": in_every_language(task)}
    data["theme"] = THEME
    data.update(plots[0].world())
    if len(plots) > 1:
        data["more_worlds"] = [plot.world() for plot in plots[1:]]
    return data


def in_every_language(message: Message) -> "dict[str, str]":
    return {lang: message.text(lang) for lang in languages()}


def _refuse(message: Message) -> None:
    raise UsageError(message, Message("maze.call_hint"))
