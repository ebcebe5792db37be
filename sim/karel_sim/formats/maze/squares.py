"""Reads mazes whose walls are whole squares: grids of characters, and 0/1 matrices."""

import re
from collections.abc import Sequence
from itertools import pairwise

from karel.messages import Message
from karel_sim.formats.maze.model import Maze, Sketch, block_maze, border, flags, two_doors
from karel_sim.formats.maze.numbered_text import (
    CLASSIC,
    NumberedText,
    TextLine,
    choose_letters,
    without_margin,
)

USUAL_WALLS = "%#█"
OTHER_WALLS = "*@+=&$■▓▒"
LETTER_WALLS = "XxWwH"
FLOOR_SIGNS = ". "
_OTHER_FLOORS = "_-0Oo·□░"
_DRAWN_PATH = "-|Oo+"
_WALL_SIGNS = USUAL_WALLS + OTHER_WALLS + LETTER_WALLS
# Brackets too, for a matrix copied out of a program.
_SEPARATORS = str.maketrans("", "", " \t,;[]{}\"'")
_DECIMAL_POINT = re.compile(r"(?<![0-9.])([01])(?:\.0*(?:[eE][+-]0+)?|[eE][+-]0+)(?![0-9.])")
_DECIMAL_COMMAS = re.compile(r'(?:[ "]*(?:[01],0+|[A-Za-z])[ "]*(?:[;\t]+|$)){2,}+')


def read_blocks(source: NumberedText) -> Maze:
    lines = _one_character_a_square(source)
    source.refuse_if_too_large(len(lines), max(len(line.text) for line in lines))
    squares = "".join(line.text for line in lines)
    wall = _wall_sign(squares)
    if wall == "%" and "P" in squares and ("o" in squares or {".", " "} <= set(squares)):
        raise source.fault(lines[0].number, "pacman")
    if wall not in USUAL_WALLS:
        source.notes.append(Message("maze_file.wall_sign", sign=wall))
    if other_floors := _other_floors(squares, wall):
        source.notes.append(Message("maze_file.floor_sign", sign=other_floors))
        as_dots = str.maketrans(dict.fromkeys(other_floors, "."))
        lines = [TextLine(number, text.translate(as_dots)) for number, text in lines]
    letters = choose_letters(lines, CLASSIC if wall == "%" else "SE", taken=wall)
    legend = {"wall": wall, "start": letters[0], "goal": letters[1]}
    source.refuse_strays(lines, wall + FLOOR_SIGNS + letters, "stray", **legend)
    width = source.even_width(lines)
    source.check_header((len(lines), width))
    rows = [line.text for line in lines]
    floor = flags("".join(rows), FLOOR_SIGNS + letters)
    marked = [row * width + column for row, column in source.find_ends(lines, letters)]
    ends = marked or two_doors(width, floor)
    if not ends:
        raise source.fault(lines[0].number, "no_ends", start=letters[0], goal=letters[1])
    # A route is drawn in "+", so the walls must be something else.
    sketch = Sketch([row.replace("+", "#") for row in rows])
    maze = block_maze(width, floor, ends[0], ends[1:], sketch)
    if not marked:
        source.notes.append(Message("maze_file.doors"))
    elif (short := _short_wall(source, wall)) and any(row[-1] == " " for row in rows):
        source.notes.append(Message("maze_file.short_row", line=short.number))
    if " " in squares and not source.header:
        _weigh_blank_lines(source, lines, maze)
    return maze


def _wall_sign(squares: str) -> str:
    """The commonest. A letter is more likely an exit, unless there is a great deal of it."""
    counts = {sign: squares.count(sign) for sign in _WALL_SIGNS if sign in squares}
    has_usual = any(sign in counts for sign in USUAL_WALLS)
    is_open_field = "e" in squares and not squares.strip(CLASSIC + FLOOR_SIGNS)
    for letter in LETTER_WALLS:
        if has_usual or is_open_field or counts.get(letter, 0) < max(2, len(squares) // 6):
            counts.pop(letter, None)
    return max(counts, key=counts.__getitem__, default=USUAL_WALLS[0])


def _other_floors(squares: str, wall: str) -> str:
    """In a maze that has no dot or space, the one sign that may stand for them, or a path's."""
    if any(sign in squares for sign in FLOOR_SIGNS):
        return ""
    if "|" in squares and "-" in squares:
        return "".join(sign for sign in _DRAWN_PATH if sign in squares and sign != wall)
    signs = [sign for sign in _OTHER_FLOORS if sign in squares]
    return max(signs, key=squares.count, default="")


def _weigh_blank_lines(source: NumberedText, lines: Sequence[TextLine], maze: Maze) -> None:
    """A blank line may be a row of spaces that an editor has trimmed."""
    blanks = [a.number + 1 for a, b in pairwise(lines) if b.number > a.number + 1]
    if blanks and not maze.has_route():
        raise source.fault(blanks[0], "blank_row")
    is_double_spaced = len(blanks) == len(lines) - 1 > 1
    if blanks and not is_double_spaced:
        source.notes.append(Message("maze_file.blank_skipped", line=blanks[0]))


def _one_character_a_square(source: NumberedText) -> list[TextLine]:
    lines = source.lines
    for separator in ",;\t":
        if all(separator in line.text.strip() for line in lines[:1] + lines[-1:]):
            return _from_spreadsheet(source, separator)
    if not _floor_is_dotted(lines):
        return _padded(source)
    lines = without_margin(lines)
    if any(line.text[1::2].strip() for line in lines):
        return lines
    return [TextLine(line.number, line.text[::2]) for line in lines]


def _floor_is_dotted(lines: Sequence[TextLine]) -> bool:
    dots = sum(line.text.count(".") for line in lines)
    spaced_out = not any(line.text.strip()[1::2].strip() for line in lines)
    return dots > (0 if spaced_out else sum(line.text.strip().count(" ") for line in lines))


def _from_spreadsheet(source: NumberedText, separator: str) -> list[TextLine]:
    """An empty cell is floor, but empty rows and columns around the maze are not part of it."""
    lines = []
    for number, text in source.lines:
        cells = re.sub('[ "]', "", text).split(separator)
        if any(cells):
            lines.append(TextLine(number, "".join(cell or " " for cell in cells).rstrip()))
    if not lines:
        raise source.fault(source.lines[0].number, "no_entrance", letter=CLASSIC[0])
    return _filled(source, without_margin(lines))


def _padded(source: NumberedText) -> list[TextLine]:
    """Where the floor is spaces, a row may end early, and a row of full width may be all floor."""
    lines = source.lines
    all_floor = " " * max(len(line.text) for line in lines)
    # Spaces before every row are indentation, unless the header counts them.
    if not source.header or source.header.columns != len(all_floor):
        lines = without_margin(lines)
    inside = range(lines[0].number, lines[-1].number)
    open_rows = [
        TextLine(at + 1, "") for at in inside if _is_floor(source.raw_lines[at], all_floor)
    ]
    if source.header and source.header.rows == len(inside) + 1:  # It counts the blank lines.
        open_rows = [TextLine(at + 1, "") for at in inside if not source.raw_lines[at].strip()]
    return _filled(source, sorted(lines + open_rows))


def _is_floor(row: str, all_floor: str) -> bool:
    return row.startswith(all_floor) and not row.strip()


def _short_wall(source: NumberedText, wall: str) -> TextLine | None:
    """The one row that stops early, at a wall. Filling it out may have opened a way round."""
    width = max(len(line.text) for line in source.lines)
    short = [line for line in source.lines[1:-1] if len(line.text) < width]
    return short[0] if len(short) == 1 and short[0].text[-1] == wall else None


def _filled(source: NumberedText, lines: Sequence[TextLine]) -> list[TextLine]:
    width = max(len(line.text) for line in lines)
    source.refuse_if_too_large(len(lines), width)
    return [TextLine(line.number, line.text.ljust(width)) for line in lines]


def read_matrix(source: NumberedText, wall: int | None) -> Maze:
    """Books disagree on which digit is the wall, so the reading is always reported."""
    lines = _digit_rows(source)
    source.refuse_if_too_large(len(lines), max(len(line.text) for line in lines))
    letters = choose_letters(lines, "SG")
    source.refuse_strays(lines, "01" + letters, "stray_digit", start=letters[0], goal=letters[1])
    width = source.even_width(lines)
    source.check_header((len(lines), width))
    rows = [line.text for line in lines]
    digits = "".join(rows)
    spaced = len(source.raw_lines[lines[0].number - 1].strip()) > width
    sketch = Sketch([" ".join(row) for row in rows], across=2) if spaced else Sketch(rows)
    if ends := [row * width + column for row, column in source.find_ends(lines, letters)]:
        readings = [
            block_maze(width, flags(digits, floor + letters), ends[0], ends[1:], sketch)
            for floor in "10"
        ]
        wall = _wall_between_letters(digits, readings) if wall is None else wall
        if wall is None:
            raise source.fault(lines[0].number, "which_wall", file=source.name)
        source.notes.append(Message("maze_file.matrix_letters", wall=wall, open=1 - wall))
        return readings[wall]
    corner = int(digits[0])
    if wall is None:
        walled_in = two_doors(width, flags(digits, str(1 - corner)))
        wall = corner if walled_in else 1 - corner
    floor = flags(digits, str(1 - wall))
    doors = two_doors(width, floor)
    start, goal = doors or (0, len(floor) - 1)
    code = "maze_file.matrix_doors" if doors else "maze_file.matrix_corners"
    source.notes.append(Message(code, wall=wall, open=1 - wall))
    return block_maze(width, floor, start, [goal] if floor[goal] else [], sketch)


def _digit_rows(source: NumberedText) -> list[TextLine]:
    """One character a cell, though a spreadsheet may write 1 as 1.0, 1E+00 or 1,0."""
    has_commas = all(_DECIMAL_COMMAS.fullmatch(line.text) for line in source.lines)
    rows = []
    for number, text in source.lines:
        if has_commas:
            text = re.sub(",0+", "", text)
        elif "." in text or "+" in text:
            text = _DECIMAL_POINT.sub(r"\1", text)
        if cells := text.translate(_SEPARATORS):
            rows.append(TextLine(number, cells))
    return rows


def _wall_between_letters(digits: str, readings: Sequence[Maze]) -> int | None:
    """`readings` are by the wall's digit. None if either could be meant."""
    maze = readings[0]
    edge = border(maze.width, maze.height)
    corners = (0, maze.width - 1, len(digits) - maze.width, len(digits) - 1)
    around = {digits[at] for at in edge if digits[at].isdigit()}
    is_walled = len(around) == 1 and all(digits[at].isdigit() for at in corners)
    if is_walled and around == {"1"}:
        return 1
    with_route = [wall for wall, reading in enumerate(readings) if reading.has_route()]
    if is_walled:  # Or a field of 0 with obstacles in its middle.
        has_doors = maze.start in edge
        return 0 if 0 in with_route and (has_doors or 1 not in with_route) else None
    return None if len(with_route) == 2 else min(with_route, default=1)
