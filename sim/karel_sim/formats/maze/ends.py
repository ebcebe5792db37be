"""Finds the letters that mark a maze's entrance and its exits."""

import re
from collections.abc import Sequence

from karel_sim.formats.maze.source import Line, Source

CLASSIC = "ex"
PAIRS = ("SE", "SG", "AB", CLASSIC, "EX", "SF", "SX", "se", "sg", "ab")

Place = tuple[int, int]  # An index into the lines, and one into that line.


def choose_letters(lines: Sequence[Line], usual: str) -> str:
    """The entrance's letter and the exit's: the pair that is most fully there."""
    text = "".join(line.text for line in lines)
    present = {letter for letter in set("".join(PAIRS)) if letter in text}
    return max((usual, *PAIRS), key=lambda pair: len(present.intersection(pair)))


def find_ends(source: Source, lines: Sequence[Line], letters: str) -> list[Place]:
    """The entrance and then every exit, or nothing in a maze that marks neither."""
    entrances, exits = (_places(lines, letter) for letter in letters)
    if len(entrances) > 1:
        first, second = (lines[row].number for row, _ in entrances[:2])
        raise source.fault(second, "two_entrances", letter=letters[0], first=first)
    if exits and not entrances:
        raise source.fault(lines[0].number, "no_entrance", letter=letters[0])
    if entrances and not exits:
        raise source.fault(lines[0].number, "no_exit", letter=letters[1])
    return entrances + exits


def _places(lines: Sequence[Line], letter: str) -> list[Place]:
    return [
        (row, found.start())
        for row, line in enumerate(lines)
        if letter in line.text
        for found in re.finditer(letter, line.text)
    ]
