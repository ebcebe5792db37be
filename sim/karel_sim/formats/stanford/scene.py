"""Reads one `.w` file into the parts of a puzzle's `input` or `goal`."""

from dataclasses import dataclass, field
from pathlib import Path

from karel.engine.errors import PuzzleError
from karel.engine.layout import MAX_SIDE
from karel.loader.checker import MAX_NOTES
from karel.messages import Message
from karel_sim.files import read_text
from karel_sim.formats.stanford.lines import EXAMPLES, LineError, Statement, read_line

Corner = tuple[int, int]

STATED_ONCE = ("dimension", "karel", "beeperbag")
# The other spelling of a wall: the step to the corner behind it, and the side seen from there.
_FROM_BEHIND = {"west": (-1, 0, "east"), "south": (0, -1, "north")}


@dataclass
class Scene:
    """Corners count from 0 here."""

    width: int
    height: int
    karel: dict[str, int | str] = field(default_factory=dict)
    beepers: dict[Corner, int] = field(default_factory=dict)
    colors: dict[Corner, str] = field(default_factory=dict)
    walls: set[tuple[Corner, str]] = field(default_factory=set)
    has_speed: bool = False

    def add(self, statement: Statement) -> None:
        keyword, value = statement.keyword, statement.value
        x, y = statement.corner or (1, 1)
        if not (0 < x <= self.width and 0 < y <= self.height):
            raise LineError("stanford.outside", x=x, y=y, width=self.width, height=self.height)
        corner = (x - 1, y - 1)
        if keyword == "beeper":
            self.beepers[corner] = self.beepers.get(corner, 0) + int(value)
        elif keyword == "color":
            self.colors[corner] = str(value)
        elif keyword == "wall":
            self.walls.add(_one_spelling(corner, str(value)))
        elif keyword == "karel":
            self.karel = {"x": x - 1, "y": y - 1, "direction": value} | self.karel
        elif keyword == "beeperbag":
            self.karel["bag"] = value
        elif keyword == "speed":
            self.has_speed = True


def _one_spelling(corner: Corner, side: str) -> tuple[Corner, str]:
    across, up, other_side = _FROM_BEHIND.get(side, (0, 0, side))
    behind = (corner[0] + across, corner[1] + up)
    return (behind, other_side) if min(behind) >= 0 else (corner, side)


def read_scene(path: Path) -> Scene:
    """Raises PuzzleError with every line that is wrong."""
    faults: dict[int, Message] = {}
    statements = _statements(read_text(path), faults)
    scene = _empty_scene(statements, faults)
    for number, statement in statements.items():
        try:
            if scene:
                scene.add(statement)
        except LineError as error:
            faults[number] = error.message
    problems = [
        Message("stanford.on_line", file=str(path), line=number, what=faults[number])
        for number in sorted(faults)[:MAX_NOTES]
    ]
    if problems:
        raise PuzzleError(*problems)
    if not scene:
        example = EXAMPLES["dimension"]
        raise PuzzleError(Message("stanford.no_dimension", file=str(path), example=example))
    return scene


def _statements(text: str, faults: dict[int, Message]) -> dict[int, Statement]:
    statements: dict[int, Statement] = {}
    first_lines: dict[str, int] = {}
    for number, line in enumerate(text.split("\n"), 1):
        try:
            statement = read_line(line)
        except LineError as error:
            faults[number] = error.message
            continue
        if statement is None:
            continue
        first = first_lines.setdefault(statement.keyword, number)
        if statement.keyword in STATED_ONCE and statements.get(first, statement) != statement:
            faults[number] = Message("stanford.twice", first=first)
        else:
            statements[number] = statement
    return statements


def _empty_scene(statements: dict[int, Statement], faults: dict[int, Message]) -> Scene | None:
    for number, statement in statements.items():
        if statement.keyword == "dimension" and statement.corner:
            if all(0 < side <= MAX_SIDE for side in statement.corner):
                return Scene(*statement.corner)
            faults[number] = Message("stanford.size", most=MAX_SIDE)
    return None
