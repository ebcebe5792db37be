"""Reads a maze from text, in whichever of the usual formats it is written."""

from pathlib import Path

from karel_sim.files import read_text
from karel_sim.formats.maze.blocks import WALL_SIGNS, read_blocks
from karel_sim.formats.maze.matrix import read_matrix
from karel_sim.formats.maze.model import Maze
from karel_sim.formats.maze.rails import RAIL_SIGNS, read_rails
from karel_sim.formats.maze.source import Source

# The largest maze, drawn in box characters of three bytes each, fits.
MAX_BYTES = 100 * 1024 * 1024


def read_maze(path: Path, wall: int | None = None) -> Maze:
    """`wall` says which digit is the wall in a 0/1 matrix. Raises InputError."""
    return parse_maze(read_text(path, MAX_BYTES), str(path), wall)


def parse_maze(text: str, name: str, wall: int | None = None) -> Maze:
    source = Source(text, name)
    # The commonest kind of sign decides, so that a stray one is reported and not obeyed.
    sample = "".join(line.text for line in source.lines[:20])
    blocks, rails, digits = (
        sum(map(sample.count, signs)) for signs in (WALL_SIGNS + ".", RAIL_SIGNS, "01")
    )
    if digits > max(blocks, rails):
        return read_matrix(source, wall)
    return read_rails(source) if rails > blocks else read_blocks(source)
