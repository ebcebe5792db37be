"""The one world that a program's commands reach, and whoever is watching it."""

import sys

from karel.engine import actions
from karel.engine.ending import Ending
from karel.engine.errors import UsageError
from karel.messages import Message
from karel.play.host import Host

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from karel.engine.ending import Failure
    from karel.engine.puzzle import Puzzle
    from karel.engine.world import World
    from karel.play.host import Watcher

    Scene = tuple[int, int, bytes]

DEFAULT_DELAY = 0.2


def _unwatched(action: int) -> None:
    pass


class Session:
    """`puzzle`, `number` and `world` exist once `started` is true."""

    puzzle: "Puzzle"
    number: int
    world: "World"

    def __init__(self) -> None:
        self.reset(Host())

    def reset(self, host: Host) -> None:
        """Forget everything, as a board does when it restarts."""
        self.host = host
        self.started = False
        self.watcher: Watcher | None = None
        # Called with each entry of the trace, once the world has changed.
        self.acted: Callable[[int], None] = _unwatched
        # The host's own listener, which `acted` may wrap.
        self.heard: Callable[[int], None] = _unwatched
        self.delay: Callable[[], float] = lambda: DEFAULT_DELAY
        # What a program in the style of Adafruit's guide set `world.beeper_limit` to.
        self.beeper_limit = False
        self.has_run = False
        # While a person plays, it gives next_key() their presses in place of the world's.
        self.key_source: Callable[[], str | None] | None = None
        # Told of each command and sensor, before it is carried out.
        self.on_use: Callable[[str], None] | None = None
        # The worlds that the program may load again, since a rule broken there stays broken.
        self._rehearsed: dict[tuple[Scene, str], World] = {}
        self._at_flag = False
        self._guarded = self._has_screen = True
        # How many actions had been taken when this world's ending was last told.
        self._told_after = -1

    def start(self, puzzle: "Puzzle", number: int) -> None:
        self.puzzle = puzzle
        self.number = number
        self.world = puzzle.starts[number].fresh_copy()
        self.started = True
        self._at_flag = False
        self._guarded = bool(puzzle.rules.forbid)
        self._told_after = -1
        try:
            if self._has_screen:
                self.watcher = self.host.open_watcher(self.watcher)
            if self.watcher:
                self.watcher.show_world(puzzle, number, self.world)
            self.acted = self.heard = self.host.listen(self.world, self.watcher) or _unwatched
        except MemoryError:
            self.drop_watcher()
            self.host.give_up_screen()
        if self.host.at_prompt() and not self.host.inside_run:
            return
        if puzzle.rules.stop_on_flag:
            self.acted = self._act_until_flag
        for (scene, _), earlier in self._rehearsed.items():
            if scene == self._scene():
                from karel.engine import by_hand

                for entry in by_hand.carry_broken_rules(puzzle, earlier, self.world):
                    self.acted(entry)

    def start_alone(self, puzzle: "Puzzle") -> None:
        """Start for a program that calls main() itself, and so can play only one world."""
        numbers = self.host.worlds_to_play(puzzle)
        if self.started and self.host.inside_run:
            self._rehearsed[self._scene(), self.puzzle.source] = self.world
        self.start(puzzle, numbers[0])
        if not self.host.at_prompt():
            self._rehearsed[self._scene(), self.puzzle.source] = self.world
        if len(numbers) > 1:
            self._notify(Message("ending.first_world_only", total=len(numbers)))

    def _scene(self) -> "Scene":
        """Tells a world by its looks, since one puzzle has many names and may come as data."""
        return self.number, self.puzzle.starts[self.number].at, bytes(self.world.layout.sides)

    def _notify(self, notice: Message) -> None:
        self.host.report(notice)
        if self.watcher:
            self.watcher.show_notice(notice)

    def use(self, name: str) -> "World":
        """The world, for the command or sensor of that name."""
        if self._guarded:
            self._guard(name)
        if self.on_use:
            try:
                self.on_use(name)
            except (RuntimeError, MemoryError):  # It must never be what stops a program.
                pass
        return self.world

    def _act_until_flag(self, action: int) -> None:
        self.heard(action)
        if self.world.has_reached_flag():
            self._at_flag = self._guarded = True
            if not self.host.inside_run:
                self.conclude(None)
            raise SystemExit

    def _guard(self, name: str) -> None:
        if self._at_flag:
            self.host.halt()
        if not self.started:
            if not self.host.has_default_puzzle("karel.stanfordkarel" in sys.modules):
                hint = Message("error.no_puzzle_hint")
                self.host.no_puzzle(UsageError(Message("error.no_puzzle"), hint))
            self.start_alone(self.host.load(self.host.default_puzzle()))
            if not self.host.sees_the_end and not self.host.at_prompt():
                self._notify(Message("ending.no_ending"))
        forbid = self.puzzle.rules.forbid
        if name in forbid and name not in self.world.forbidden_used:
            self.world.forbidden_used.append(name)
            self.acted(actions.encode(actions.FORBIDDEN, forbid.index(name)))

    def finish(self, ending: Ending) -> None:
        """Tell the console and the screen how the world ended."""
        self.host.report_ending(ending, bool(self.watcher))
        self._told_after = ending.world.actions
        try:
            if self.watcher:
                self.watcher.show_ending(ending)
        except MemoryError:
            self.drop_watcher()
            self.host.give_up_screen()

    def conclude(self, failure: "Failure | None") -> None:
        """End a program that calls main() itself. It may have asked for its ending already."""
        if failure or self._told_after != self.world.actions:
            self.finish(Ending(self.puzzle, self.number, self.world, failure))
        if self.watcher:
            self.host.linger(self.watcher)

    def drop_watcher(self) -> None:
        """For want of memory. The console still tells the ending."""
        self.watcher, self._has_screen, self.on_use = None, False, None
        self.heard, self.key_source = _unwatched, None
        if not self.started or not self.puzzle.rules.stop_on_flag:
            self.acted = _unwatched


session = Session()
