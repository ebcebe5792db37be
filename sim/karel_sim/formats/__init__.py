"""Finds a puzzle, and reads each kind of file into the JSON that the firmware's loader takes."""

from karel_sim.formats.json_text import parse_json, puzzle_text
from karel_sim.formats.lookup import find_puzzle, look_for_puzzle, own_folders
from karel_sim.formats.maze import parse_maze, read_maze
from karel_sim.formats.maze.as_puzzle import maze_text, read_maze_puzzle, world_maze
from karel_sim.formats.maze.model import SEARCH_ORDER, Maze
from karel_sim.formats.maze.numbered_text import MAX_CELLS
from karel_sim.formats.maze.writing import BOX_SIGNS, classic_text, rails_text
from karel_sim.formats.opening import (
    is_maze_text,
    load_named,
    open_puzzle,
    parse_puzzle_file,
    read_puzzle_file,
    read_sheet,
)
from karel_sim.formats.pupils_copy import for_pupils
from karel_sim.formats.puzzle_file import (
    PuzzleFile,
    unused_lines,
    world_advice,
)
from karel_sim.formats.puzzle_names import EXTENSIONS, UNIT_NOTE, puzzle_files_among
from karel_sim.formats.stanford import goal_path, reading_losses
from karel_sim.formats.unnamed_world import EMPTY_WORLD, default_world
from karel_sim.formats.world_writers import kwld_text, world_texts

__all__ = [
    "BOX_SIGNS",
    "EMPTY_WORLD",
    "EXTENSIONS",
    "MAX_CELLS",
    "SEARCH_ORDER",
    "UNIT_NOTE",
    "Maze",
    "PuzzleFile",
    "classic_text",
    "default_world",
    "find_puzzle",
    "for_pupils",
    "goal_path",
    "is_maze_text",
    "kwld_text",
    "load_named",
    "look_for_puzzle",
    "maze_text",
    "open_puzzle",
    "own_folders",
    "parse_json",
    "parse_maze",
    "parse_puzzle_file",
    "puzzle_files_among",
    "puzzle_text",
    "rails_text",
    "read_maze",
    "read_maze_puzzle",
    "read_puzzle_file",
    "read_sheet",
    "reading_losses",
    "unused_lines",
    "world_advice",
    "world_maze",
    "world_texts",
]
