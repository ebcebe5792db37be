"""Writes a puzzle's world as maze text."""

from karel.engine.errors import InputError
from karel.engine.layout import EAST, FLAG, OPEN, SOUTH, THIN_WALL, WALL, Layout
from karel.engine.puzzle import Puzzle
from karel.messages import Message
from karel_sim.formats.maze import parse_maze
from karel_sim.formats.maze.drawing import classic_text, rails_text
from karel_sim.formats.maze.model import Maze


def world_text(puzzle: Puzzle, number: int) -> str:
    """The `%` format, or posts and rails for a world with thin walls."""
    start = puzzle.starts[number]
    layout = start.layout
    thin = has_thin_walls(layout)
    entrance, way_out = "SG" if thin else "ex"
    letters = {_place(layout, corner): way_out for corner in _exits(puzzle, number)}
    letters[_place(layout, start.at)] = entrance
    if thin:
        return rails_text(_lattice(layout), letters)
    firsts = reversed(range(0, len(layout.tiles), layout.width))
    return classic_text([layout.tiles[at : at + layout.width] for at in firsts], letters)


def world_maze(puzzle: Puzzle, number: int) -> Maze:
    maze = parse_maze(world_text(puzzle, number), puzzle.source)
    maze.facing = puzzle.starts[number].direction
    return maze


def has_thin_walls(layout: Layout) -> bool:
    return any(sides >> THIN_WALL for sides in layout.sides)


def _exits(puzzle: Puzzle, number: int) -> list[int]:
    """The corner that the goal names, or else the flags."""
    start, goal = puzzle.starts[number], puzzle.goals[number]
    exits = [corner for corner, tile in enumerate(start.layout.tiles) if tile == FLAG]
    if goal and goal.scene.at >= 0:
        exits = [goal.scene.at]
    if not exits or start.at in exits:
        raise InputError(Message("maze_file.not_a_maze"))
    return exits


def _place(layout: Layout, corner: int) -> tuple[int, int]:
    x, y = layout.xy(corner)
    return layout.height - 1 - y, x


def _lattice(layout: Layout) -> list[bytearray]:
    rows = [bytearray([WALL] * (2 * layout.width + 1)) for _ in range(2 * layout.height + 1)]
    for corner in range(len(layout.tiles)):
        row, column = (2 * index + 1 for index in _place(layout, corner))
        if layout.is_open(corner, EAST):
            rows[row][column + 1] = OPEN
        if layout.is_open(corner, SOUTH):
            rows[row + 1][column] = OPEN
    return rows
