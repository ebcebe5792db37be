"""A world as plain data, and what each command does to it. A failed command changes nothing."""

from karel.engine.errors import BeeperNotPresent, FrontIsBlocked, NoBeepersInBag
from karel.engine.layout import DIRECTIONS, FLAG, SHARK, Layout
from karel.messages import Message

INFINITE = -1

# Quarter turns to the left.
FRONT = 0
LEFT = 1
RIGHT = 3


class World:
    def __init__(self, layout: Layout) -> None:
        self.layout = layout
        self.at = 0
        self.direction = 0
        self.bag = 0
        # Without a limit, as in Adafruit's puzzles, Karel may put from an empty bag.
        self.bag_limit = False
        self.beepers: bytearray | list[int] = bytearray(len(layout.tiles))
        self.paint = bytearray(len(layout.tiles))
        # The presses that next_key() gives, and how many it has given.
        self.keys: tuple[str, ...] = ()
        self.keys_taken = 0
        self.trail: list[int] = []
        self.marked = bytearray()  # Grows on the first mark.
        self.actions = 0
        self.moves = 0
        self.was_stopped = False
        # Evidence for the puzzle's rules.
        self.shark_met = -1
        self.forbidden_used: list[str] = []
        self.changed_by_hand = False
        self.earlier_actions = 0

    def fresh_copy(self) -> "World":
        """The same scene, with no history."""
        world = World(self.layout)
        world.at, world.direction = self.at, self.direction
        world.bag, world.bag_limit = self.bag, self.bag_limit
        world.beepers, world.paint = self.beepers[:], self.paint[:]
        world.keys = self.keys
        return world

    def is_clear(self, side: int) -> bool:
        return self.layout.sides[self.at] >> ((self.direction + side) & 3) & 1 == 1

    def on_flag(self) -> bool:
        return self.layout.tiles[self.at] == FLAG

    def has_reached_flag(self) -> bool:
        return self.moves > 0 and self.on_flag()

    def shark_ahead(self) -> bool:
        layout = self.layout
        ahead = layout.neighbor(self.at, self.direction)
        if ahead < 0 or layout.has_thin_wall(self.at, self.direction):
            return False
        return layout.tiles[ahead] == SHARK

    def is_marked(self, corner: int) -> bool:
        return 0 <= corner < len(self.marked) and self.marked[corner] == 1

    def front_is_marked(self) -> bool:
        return self.is_marked(self.layout.neighbor(self.at, self.direction))

    def next_key(self) -> "str | None":
        if self.keys_taken == len(self.keys):
            return None
        self.keys_taken += 1
        return self.keys[self.keys_taken - 1]

    def move(self) -> None:
        layout = self.layout
        if not layout.sides[self.at] >> self.direction & 1:
            code = "error.shark" if self.shark_ahead() else "error.blocked"
            raise FrontIsBlocked(self.describe(code), Message(code + "_hint"))
        self.at += layout.steps[self.direction]
        self.moves += 1
        self.actions += 1

    def try_move(self) -> bool:
        self.was_stopped = not self.is_clear(FRONT)
        if not self.was_stopped:
            self.move()
            return True
        if self.shark_met < 0 and self.shark_ahead():
            self.shark_met = self.layout.neighbor(self.at, self.direction)
        self.actions += 1
        return False

    def turn_left(self) -> None:
        self.direction = (self.direction + 1) & 3
        self.actions += 1

    def turn_right(self) -> None:
        self.direction = (self.direction + 3) & 3
        self.actions += 1

    def turn_around(self) -> None:
        self.direction ^= 2
        self.actions += 1

    def put_beeper(self) -> None:
        if self.bag == 0 and self.bag_limit:
            raise NoBeepersInBag(self.describe("error.empty_bag"), Message("error.empty_bag_hint"))
        self.set_beepers(self.at, self.beepers[self.at] + 1)
        if self.bag > 0:
            self.bag -= 1
        self.actions += 1

    def pick_beeper(self) -> None:
        if not self.beepers[self.at]:
            hint = Message("error.no_beeper_hint")
            raise BeeperNotPresent(self.describe("error.no_beeper"), hint)
        self.beepers[self.at] -= 1
        if self.bag != INFINITE:
            self.bag += 1
        self.actions += 1

    def set_beepers(self, corner: int, count: int) -> None:
        # One byte a corner is enough for nearly every world, and a board has few to spare.
        if count > 255 and isinstance(self.beepers, bytearray):
            self.beepers = list(self.beepers)
        self.beepers[corner] = count

    def paint_corner(self, code: int) -> None:
        self.paint[self.at] = code
        self.actions += 1

    def mark(self) -> None:
        if not self.marked:
            self.marked = bytearray(len(self.paint))
        if not self.marked[self.at]:
            self.trail.append(self.at)
            self.marked[self.at] = 1
        self.actions += 1

    def unmark(self) -> None:
        if self.is_marked(self.at):
            self.marked[self.at] = 0
            if self.trail[-1] == self.at:
                self.trail.pop()
            else:
                self.trail.remove(self.at)
        self.actions += 1

    def describe(self, code: str) -> Message:
        """A message about where Karel stands."""
        return self.about(self.at, code, direction=direction_word(self.direction))

    def about(self, corner: int, code: str, **values: object) -> Message:
        """A message about a corner. It has the values `corner`, `x` and `y`."""
        x, y = self.layout.xy(corner)
        return Message(code, corner=self.layout.corner_name(corner), x=x, y=y, **values)


def direction_word(direction: int) -> Message:
    return Message("word." + DIRECTIONS[direction])
