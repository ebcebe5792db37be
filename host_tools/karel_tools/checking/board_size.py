"""Estimates whether a board has the memory to load a puzzle."""

from collections.abc import Iterator
from typing import Any

from karel.engine.puzzle import Puzzle
from karel.messages import Message

# What a board with 192 KB has left beside CircuitPython, Karel and its screen.
SPARE_BYTES = 64 * 1024
BLOCK_BYTES = 16  # A board's heap is handed out in blocks.
WORD_BYTES = 4
CORNER_BYTES = 8  # The tiles, walls, beepers and paint of a start and its goal.
WORLD_BYTES = 640


def size_warnings(data: Any, puzzle: Puzzle) -> Iterator[Message]:
    needed = heap_bytes(data, puzzle)
    if needed > SPARE_BYTES:
        yield Message("check.too_large", needed=-(-needed // 1024), spare=SPARE_BYTES // 1024)


def heap_bytes(data: Any, puzzle: Puzzle) -> int:
    """The peak while loading, when the parsed JSON and the worlds built from it both exist."""
    corners = sum(len(start.layout.tiles) for start in puzzle.starts)
    return _parsed_bytes(data) + corners * CORNER_BYTES + len(puzzle.starts) * WORLD_BYTES


def _parsed_bytes(data: Any) -> int:
    total, waiting = 0, [data]
    while waiting:
        value = waiting.pop()
        if isinstance(value, str):
            total += _object_bytes(len(value.encode(errors="replace")) + 1)
        elif isinstance(value, list):
            # A list doubles its room as it grows.
            total += _object_bytes(WORD_BYTES << max(len(value) - 1, 3).bit_length())
            waiting += value
        elif isinstance(value, dict):
            total += _object_bytes(2 * WORD_BYTES * len(value))
            waiting += [*value, *value.values()]
    return total


def _object_bytes(contents: int) -> int:
    return BLOCK_BYTES + -(-contents // BLOCK_BYTES) * BLOCK_BYTES
