"""Generated mazes as puzzles."""

from karel.engine.errors import UsageError
from karel.mazes.backtracker import carve
from karel.mazes.plot import MAX_PUZZLE_CELLS, Plot
from karel.messages import Message, languages

TYPE_CHECKING = False
if TYPE_CHECKING:
    from karel.engine.puzzle import Data

THEME = "turtle"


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
