"""Reads 0/1 matrices. Books disagree on which digit is the wall, so the reading is reported."""

from karel.messages import Message
from karel_sim.formats.maze.model import Maze, Picture, block_maze, flags, two_doors
from karel_sim.formats.maze.source import Line, Source

# Brackets too, for a matrix copied out of a program.
_SEPARATORS = str.maketrans("", "", " \t,;[]{}\"'")


def read_matrix(source: Source, wall: int | None) -> Maze:
    squeezed = (Line(number, text.translate(_SEPARATORS)) for number, text in source.lines)
    lines = [line for line in squeezed if line.text]
    source.refuse_if_too_large(len(lines), max(len(line.text) for line in lines))
    source.refuse_strays(lines, "01", "stray_digit")
    width = source.even_width(lines)
    source.check_header((len(lines), width))
    rows = [line.text for line in lines]
    digits = "".join(rows)
    corner = int(digits[0])
    if wall is None:
        walled_in = two_doors(width, flags(digits, str(1 - corner)))
        wall = corner if walled_in else 1 - corner
    floor = flags(digits, str(1 - wall))
    doors = two_doors(width, floor)
    start, goal = doors or (0, len(floor) - 1)
    spaced = len(source.raw_lines[lines[0].number - 1].strip()) > width
    picture = Picture([" ".join(row) for row in rows], across=2) if spaced else Picture(rows)
    maze = block_maze(width, floor, start, [goal] if floor[goal] else [], picture)
    code = "maze_file.matrix_doors" if doors else "maze_file.matrix_corners"
    maze.notes.append(Message(code, wall=wall, open=1 - wall))
    return maze
