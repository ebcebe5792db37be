"""Reads grids with one character a square, and `%` or `#` for a wall."""

import re
from collections.abc import Sequence

from karel.messages import Message
from karel_sim.formats.maze.ends import CLASSIC, PAIRS, choose_letters, find_ends
from karel_sim.formats.maze.model import Maze, Picture, block_maze, flags, two_doors
from karel_sim.formats.maze.source import Line, Source, without_margin

WALL_SIGNS = "%#█"
FLOOR_SIGNS = ". "


def read_blocks(source: Source) -> Maze:
    lines = _one_character_a_square(source)
    source.refuse_if_too_large(len(lines), max(len(line.text) for line in lines))
    wall = max(WALL_SIGNS, key=lambda sign: sum(line.text.count(sign) for line in lines))
    letters = choose_letters(lines, CLASSIC if wall == "%" else PAIRS[0])
    legend = {"wall": wall, "start": letters[0], "goal": letters[1]}
    source.refuse_strays(lines, wall + FLOOR_SIGNS + letters, "stray", **legend)
    width = source.even_width(lines)
    source.check_header((len(lines), width))
    rows = [line.text for line in lines]
    floor = flags("".join(rows), FLOOR_SIGNS + letters)
    marked = [row * width + column for row, column in find_ends(source, lines, letters)]
    ends = marked or two_doors(width, floor)
    if not ends:
        raise source.fault(lines[0].number, "no_entrance", letter=letters[0])
    maze = block_maze(width, floor, ends[0], ends[1:], Picture(rows))
    if not marked:
        maze.notes.append(Message("maze_file.doors"))
    elif (short := _short_wall(source)) and any(row[-1] == " " for row in rows):
        maze.notes.append(Message("maze_file.short_row", line=short.number))
    return maze


def _one_character_a_square(source: Source) -> list[Line]:
    lines = source.lines
    for separator in ",;\t":
        if all(separator in line.text.strip() for line in lines[:1] + lines[-1:]):
            return _from_spreadsheet(source, separator)
    if not _floor_is_dotted(lines):
        return _padded(source)
    lines = without_margin(lines)
    if any(line.text[1::2].strip() for line in lines):
        return lines
    return [Line(line.number, line.text[::2]) for line in lines]


def _floor_is_dotted(lines: Sequence[Line]) -> bool:
    dots = sum(line.text.count(".") for line in lines)
    spaced_out = not any(line.text.strip()[1::2].strip() for line in lines)
    return dots > (0 if spaced_out else sum(line.text.strip().count(" ") for line in lines))


def _from_spreadsheet(source: Source, separator: str) -> list[Line]:
    """An empty cell is floor, but empty rows and columns around the maze are not part of it."""
    lines = []
    for number, text in source.lines:
        cells = re.sub('[ "]', "", text).split(separator)
        if any(cells):
            lines.append(Line(number, "".join(cell or " " for cell in cells).rstrip()))
    if not lines:
        raise source.fault(source.lines[0].number, "no_entrance", letter=CLASSIC[0])
    return _filled(source, without_margin(lines))


def _padded(source: Source) -> list[Line]:
    """Where the floor is spaces, a row may end early, and a row of full width may be all floor."""
    lines = source.lines
    all_floor = " " * max(len(line.text) for line in lines)
    # Spaces before every row are indentation, unless the header counts them.
    if not source.header or source.header.columns != len(all_floor):
        lines = without_margin(lines)
    inside = range(lines[0].number, lines[-1].number)
    open_rows = [Line(at + 1, "") for at in inside if _is_floor(source.raw_lines[at], all_floor)]
    return _filled(source, sorted(lines + open_rows))


def _is_floor(row: str, all_floor: str) -> bool:
    return row.startswith(all_floor) and not row.strip()


def _short_wall(source: Source) -> Line | None:
    """The one row that stops early, at a wall. Filling it out may have opened a way round."""
    width = max(len(line.text) for line in source.lines)
    short = [line for line in source.lines[1:-1] if len(line.text) < width]
    return short[0] if len(short) == 1 and short[0].text[-1] in WALL_SIGNS else None


def _filled(source: Source, lines: Sequence[Line]) -> list[Line]:
    width = max(len(line.text) for line in lines)
    source.refuse_if_too_large(len(lines), width)
    return [Line(line.number, line.text.ljust(width)) for line in lines]
