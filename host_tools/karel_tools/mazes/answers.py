"""The three forms of an answer: the maze with its route, a 0/1 matrix, and JSON."""

import json
from collections.abc import Iterable, Iterator

from karel_sim.formats.maze.model import Maze
from karel_tools.mazes.solvers import Walk

ROUTE = "+"
_SQUARES_AT_A_TIME = 50_000


def drawn(maze: Maze, marks: Iterable[tuple[str, Iterable[int]]]) -> str:
    """The maze as its file drew it, with each sign on its squares. Letters stay as they are."""
    picture = maze.picture
    lines: list[str | list[str]] = list(picture.lines)
    for sign, squares in marks:
        for square in squares:
            row, column = divmod(square, maze.width)
            y, x = picture.top + row * picture.down, picture.left + column * picture.across
            line = lines[y]
            if isinstance(line, str):
                lines[y] = line = list(line)
            if not picture.lines[y][x].isalpha():
                line[x] = sign
    return "\n".join("".join(line) for line in lines)


def matrix(maze: Maze, route: Iterable[int]) -> str:
    """The solution matrix of "rat in a maze": 1 on the route, 0 elsewhere."""
    digits = bytearray(b"0" * len(maze.floor))
    for square in route:
        digits[square] = ord("1")
    text, width = digits.decode("ascii"), maze.width
    return "\n".join(" ".join(text[first : first + width]) for first in range(0, len(text), width))


def json_parts(maze: Maze, walk: Walk) -> Iterator[str]:
    """One JSON object, in pieces: a path may have millions of squares."""
    path = walk.squares if walk.solved else ()
    head: dict[str, object] = {"solved": walk.solved, "moves": max(len(path) - 1, 0)}
    if maze.notes:
        head["notes"] = [note.text() for note in maze.notes]
    yield json.dumps(head).removesuffix("}") + ', "path": ['
    for first in range(0, len(path), _SQUARES_AT_A_TIME):
        places = [divmod(at, maze.width) for at in path[first : first + _SQUARES_AT_A_TIME]]
        yield (", " if first else "") + json.dumps(places)[1:-1]
    yield "]}\n"
