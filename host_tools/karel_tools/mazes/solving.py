"""Does what `karel maze solve` asks: finds the maze, runs a solver and prints the answer."""

import json
import sys
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, nullcontext
from os.path import exists, expanduser
from pathlib import Path

import click

from karel.engine.errors import InputError
from karel.messages import Message
from karel_sim.formats import Maze, open_puzzle, read_maze, world_maze
from karel_tools.mazes import at_work
from karel_tools.mazes.solvers import METHODS, Walk, Watch, shortest, without_detours
from karel_tools.terminal import console

_SQUARES_AT_A_TIME = 50_000


def ask_for_file() -> Path:
    """Asks on stderr, so that stdout holds only the answer."""
    click.echo(f"{Message('maze_tool.ask')} ", nl=False, err=True)
    typed = sys.stdin.readline().strip()
    if not sys.stdin.isatty():
        click.echo(err=True)
    if not typed:
        raise InputError(Message("maze_tool.no_file"))
    # A file dragged into a terminal comes in quotes, or with a backslash before each space.
    spellings = [Path(name) for name in (typed, typed.strip("\"'"), typed.replace("\\ ", " "))]
    homes = [Path(expanduser(path)) for path in spellings]
    return next(filter(exists, homes), homes[1])


def open_maze(path: Path, wall: int | None, world: int | None) -> Maze:
    """Maze text, or one world of a puzzle. A name that is no file may be a chapter's."""
    is_puzzle = path.suffix.lower() in (".json", ".w", ".kwld") or not (path.suffix or exists(path))
    puzzle = open_puzzle(path).build() if is_puzzle else None
    total = len(puzzle.starts) if puzzle else 1
    if world and world > total:
        raise InputError(Message("maze_tool.no_such_world", file=path, total=total))
    if not puzzle:
        return read_maze(path, wall)
    maze = world_maze(puzzle, (world or 1) - 1)
    if total > 1 and not world:
        maze.notes.append(Message("maze_tool.first_world", total=total))
    return maze


def solve(maze: Maze, method: str, form: str, show_steps: bool) -> bool:
    """`form` is "picture", "matrix" or "json". The last two keep stdout to themselves."""
    say = console.echo if form == "picture" else console.warn
    watching: AbstractContextManager[Watch] = nullcontext()
    if show_steps:
        watching = at_work.watch_search(maze, say, may_animate=form == "picture")
    with watching as watch:
        walk = METHODS[method](maze, watch)
    if form == "json":
        sys.stdout.writelines(_json_parts(maze, walk))
        return walk.solved
    route = without_detours(maze, walk.squares) if walk.solved else ()
    circled = not walk.solved and method.endswith("-hand") and shortest(maze).solved
    if form == "matrix":
        console.echo(_matrix(maze, route))
    else:
        shown = walk.squares if circled else route
        console.echo(at_work.drawn(maze, [(at_work.ROUTE, shown)]))
    for message in [*maze.notes, _verdict(walk, len(route) - 1, circled)]:
        say(message)
    return walk.solved


def _verdict(walk: Walk, route_moves: int, circled: bool) -> Message:
    if not walk.solved:
        code = "maze_tool.circles" if circled else "maze_tool.no_way"
        return Message(code, moves=walk.moves)
    if walk.moves > route_moves:
        return Message("maze_tool.walked", moves=walk.moves, route=route_moves)
    return Message("maze_tool.solved", count=walk.moves)


def _matrix(maze: Maze, route: Iterable[int]) -> str:
    """The solution matrix of "rat in a maze": 1 on the route, 0 elsewhere."""
    digits = bytearray(b"0" * len(maze.floor))
    for square in route:
        digits[square] = ord("1")
    text, width = digits.decode("ascii"), maze.width
    return "\n".join(" ".join(text[first : first + width]) for first in range(0, len(text), width))


def _json_parts(maze: Maze, walk: Walk) -> Iterator[str]:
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
