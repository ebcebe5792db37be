"""Driving Karel by hand, with undo, and the Python that those moves make. It needs no hardware."""

from karel.engine import actions
from karel.engine.colors import PAINTS
from karel.engine.ending import SOLVED, Ending
from karel.engine.errors import KarelError
from karel.engine.vocabulary import COMMANDS
from karel.messages import Message

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from karel.engine.puzzle import Puzzle

MOST_PRESSES = 2000


class Driving:
    """One world of a puzzle. `world` is a new object after each undo.

    `commands` are those worth a button here, and `colors` those that the goal asks for.
    """

    def __init__(self, puzzle: "Puzzle", number: int = 0) -> None:
        self.puzzle, self.number = puzzle, number
        self.world = start = puzzle.starts[number].fresh_copy()
        # One entry of a trace for each press.
        self.presses: list[int] = []
        goal, forbid = puzzle.goals[number], puzzle.rules.forbid
        scene = goal.scene if goal else start
        wanted = {code for at, code in enumerate(scene.paint) if code != start.paint[at]}
        self.colors = [PAINTS[code] for code in sorted(wanted)]
        commands = ["move", "turn_left", "turn_right"]
        if start.bag or max(start.beepers) or max(scene.beepers) or not goal:
            commands += ["pick_beeper", "put_beeper"]
        if self.colors:
            commands.append("paint_corner")
        if puzzle.rules.trail:
            commands += ["mark", "unmark"]
        self.commands = [name for name in commands if name not in forbid]
        # Elsewhere Karel can only turn left, and a right turn is written as three of those.
        self._is_maze = puzzle.rules.trail or "turn_left" in forbid

    def press(self, command: str, color: str = "") -> "list[str]":
        """Give its lines of Python. What Karel cannot do raises KarelError, and changes nothing."""
        if len(self.presses) == MOST_PRESSES or self._is_at_the_flag():
            raise KarelError(Message("error.drive_over"), Message("error.drive_over_hint"))
        entry = actions.encode(COMMANDS.index(command), PAINTS.index(color))
        self._act(entry)
        self.presses.append(entry)
        return self.lines_of(entry)

    def undo(self) -> bool:
        """Take back the last press, if there is one."""
        if not self.presses:
            return False
        self.presses.pop()
        self.world = self.puzzle.starts[self.number].fresh_copy()
        for entry in self.presses:
            self._act(entry)
        return True

    def ending(self) -> Ending:
        """The verdict, if the driving stopped here."""
        return Ending(self.puzzle, self.number, self.world)

    def is_solved(self) -> bool:
        return self.ending().status == SOLVED

    def lines_of(self, entry: int) -> "list[str]":
        return [f"{name}({self._argument(entry)})" for name in self._commands_of(entry)]

    def lines(self) -> "Iterator[str]":
        """The body of main(), without its indentation."""
        for entry in self.presses:
            yield from self.lines_of(entry)

    def program_lines(self, name: str, is_call: bool = False) -> "Iterator[str]":
        """A whole program, for the puzzle of that name, or of that call of random_maze()."""
        yield "from karel.maze import *" if self._is_maze or is_call else "from karel import *"
        yield from ("", "", "def main():")
        for line in self.lines() if self.presses else ("pass",):
            yield "    " + line
        quoted = name.replace("\\", "\\\\").replace('"', '\\"')
        yield from ("", "", f"run(main, {name})" if is_call else f'run(main, "{quoted}")')

    def _act(self, entry: int) -> None:
        if entry & actions.KIND_MASK == actions.PAINT_CORNER:
            self.world.paint_corner(entry >> actions.KIND_BITS)
        else:
            for name in self._commands_of(entry):
                getattr(self.world, name)()

    def _commands_of(self, entry: int) -> "tuple[str, ...]":
        if entry == actions.TURN_RIGHT and not self._is_maze:
            return ("turn_left",) * 3
        return (COMMANDS[entry & actions.KIND_MASK],)

    def _argument(self, entry: int) -> str:
        is_paint = entry & actions.KIND_MASK == actions.PAINT_CORNER
        return '"' + PAINTS[entry >> actions.KIND_BITS] + '"' if is_paint else ""

    def _is_at_the_flag(self) -> bool:
        """A program would have been stopped here, so no later line could count."""
        return self.puzzle.rules.stop_on_flag and self.world.has_reached_flag()
