"""Stands between a run and the screen: it beeps, and notices when Karel keeps repeating itself.

It runs on top of the program's calls, and takes no memory as it goes.
"""

from karel.engine import actions
from karel.play.session import session

TYPE_CHECKING = False
if TYPE_CHECKING:
    from karel.engine.world import World
    from karel.play.host import Watcher

# At normal speed these are 5 and 8 seconds.
_ACTIONS_TO_RETURN, _ACTIONS_REPEATED = 24, 40
_QUESTIONS_BETWEEN_LOOKS, _QUESTIONS_REPEATED = 100, 3000
# A pile this much above its start and its goal only grows, and that is repeating too.
_SPARE_BEEPERS = 2
_BEEPER_ACTIONS = (actions.PUT_BEEPER, actions.PICK_BEEPER)


class _Mark:
    """A state of the world to come back to. With a `growth` of 2 it finds a round of any length."""

    def __init__(self, growth: int) -> None:
        self._growth, self._patience = growth, _ACTIONS_TO_RETURN
        self._place = self._changes = -1
        self._returns = self._seen = self.set_at = 0

    def is_repeated(self, now: int, place: int, changes: int) -> bool:
        if place == self._place and changes == self._changes:
            self._returns, self._seen = self._returns + 1, now
            # There is no time to watch a long round twice.
            return now - self.set_at >= (
                _ACTIONS_REPEATED if self._returns > 1 else _ACTIONS_TO_RETURN + 1
            )
        if now - self._seen >= self._patience or not self.set_at:
            self._patience *= self._growth
            self._place, self._changes, self._returns = place, changes, 0
            self._seen = self.set_at = now
        return False


class Lookout:
    """`used` has, for each command and sensor, the number of the last call that was of it."""

    def __init__(self, world: "World", watcher: "Watcher | None") -> None:
        self._world, self._watcher = world, watcher
        self._marks = (_Mark(1), _Mark(2))
        self._used: dict[str, int] = {}
        self._questions = self._recent = self._piles = self._paint = 0
        self._has_told = False

    def on_use(self, name: str) -> None:
        """A loop of sensors alone has no action, at which the controls would be served."""
        self._used[name] = self._world.actions
        self._questions += 1
        if self._questions % _QUESTIONS_BETWEEN_LOOKS == 0:
            if self._questions == _QUESTIONS_REPEATED // 2:
                self._used.clear()
            elif self._questions >= _QUESTIONS_REPEATED:
                self._tell(0)
            if self._watcher:
                self._watcher.look_up()

    def on_action(self, action: int) -> None:
        self._questions = 0
        try:
            if self._watcher:
                self._watcher.show_action(action)
            self._note(action & actions.KIND_MASK)
        except (RuntimeError, MemoryError):  # This must never be what stops a program.
            pass

    def _note(self, kind: int) -> None:
        world, at = self._world, self._world.at
        if kind == actions.PAINT_CORNER:
            self._paint = sum(world.paint)
        elif kind in _BEEPER_ACTIONS:
            is_put, goal = kind == actions.PUT_BEEPER, session.puzzle.goals[session.number]
            start = session.puzzle.starts[session.number].beepers[at]
            most = max(start, goal.scene.beepers[at] if goal else 9) + _SPARE_BEEPERS
            if world.beepers[at] - is_put < most:
                weight = (at + 1) * (at % 61 + 67)
                self._piles = (self._piles + (weight if is_put else -weight)) & 0xFFFFFFF
        changes = self._piles + 7 * self._paint + 3 * len(world.trail) + 5 * world.keys_taken
        # Karel may well pass a corner twice, but seldom by the same six actions.
        self._recent = (self._recent & 0xFFFFF) << 4 | kind
        changes ^= self._recent
        for mark in self._marks:
            if mark.is_repeated(world.actions, 4 * at + world.direction, changes):
                self._tell(mark.set_at)

    def _tell(self, since: int) -> None:
        if not self._has_told and not session.key_source:
            from karel.device.loop_lines import repetition

            failure = repetition(self._used_since(since))
            self._has_told = True
            session.host.report(failure.headline())
            if self._watcher:
                self._watcher.offer_stop(failure)

    def _used_since(self, since: int) -> "list[str]":
        return [name for name in self._used if self._used[name] >= since]
