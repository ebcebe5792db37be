"""One more run of a program, with at most one thing changed."""

import ast
import random
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from itertools import groupby, islice
from pathlib import Path
from typing import Any

from karel.engine.actions import KIND_MASK, TURN_AROUND, TURN_LEFT, TURN_RIGHT
from karel.engine.ending import LIMIT, Failure
from karel.engine.errors import KarelError
from karel_sim.challenge.uses import NESTED, Change, Probes, Use, count_lines, line_that_runs_text
from karel_sim.run import Instrument, Stop

# A changed program that works this much harder than it did, in rounds and calls, never ends.
_TIMES_THE_WORK = 3
_SPARE_WORK = 10_000
# What is nudged in every round of a loop must not double without end.
_LONGEST_DOUBLED = 100
_CRASHES = {kind.__name__ for kind in KarelError.__subclasses__()}
_LEFT_TURNS = {TURN_LEFT: 1, TURN_AROUND: 2, TURN_RIGHT: 3}


@dataclass
class _World:
    """`actions` runs on through a reload. It is `abandoned` once no more can be learnt from it."""

    actions: list[int] = field(default_factory=list)
    work: int = 0
    abandoned: bool = False
    has_failed: bool = False

    def without_spins(self) -> list[int]:
        """Each run of turns as the fewest left turns that come to the same."""
        plain: list[int] = []
        for is_turn, run in groupby(self.actions, _LEFT_TURNS.__contains__):
            same = list(run)
            plain += [TURN_LEFT] * (sum(_LEFT_TURNS[t] for t in same) % 4) if is_turn else same
        return plain


class Trial(Instrument):
    """Without a change it surveys the program: its `uses`, its `lines` by file, the sites that
    it `reached`, and the functions that Karel `acted_in`. With one it stops at the first
    difference, unless it is to run `to_the_end`.
    """

    def __init__(
        self,
        change: Change | None = None,
        unchanged: "Trial | None" = None,
        to_the_end: bool = False,
    ) -> None:
        self.uses: list[Use] = []
        self.lines: dict[Path, int] = {}
        self.reached: set[str] = set()
        self.acted_in: set[str] = set()
        # By the site of a function or a loop. Only a survey keeps them.
        self.kinds_in: defaultdict[str, set[int]] = defaultdict(set)
        self.actions_in: Counter[str] = Counter()
        self.calls: Counter[str] = Counter()
        self.runs_text: tuple[Path, int] | None = None
        self.draws_lots = False
        self.worlds: list[_World] = []
        self.made_a_difference = False
        self._site, self._way = change or ("", 0)
        self._unchanged = unchanged
        self._to_the_end = to_the_end

    def rewrite(self, tree: ast.Module, path: Path) -> ast.Module:
        self.lines[path] = count_lines(tree)
        if line := line_that_runs_text(tree):
            self.runs_text = path, line
        probes = Probes(tree, path)
        probed: ast.Module = ast.fix_missing_locations(probes.visit(tree))
        self.uses += sorted(probes.uses, key=lambda use: use.line)
        return probed

    def names(self) -> dict[str, object]:
        probes = (self._tick, self._off, self._flip, self._value, self._rounds)
        calls = (self._enter, self._open, self._leave, self._answer)
        return {f"__karel{probe.__name__}__": probe for probe in (*probes, *calls)}

    def begin(self, trace: list[int]) -> None:
        self._trace, self._seen = trace, 0
        self._lots = None if self._unchanged else random.getstate()
        self._calls: defaultdict[str, list[int]] = defaultdict(list)
        self._world = _World()
        self._before = self._unchanged.worlds[len(self.worlds)] if self._unchanged else None
        self._most_work = self._before.work * _TIMES_THE_WORK + _SPARE_WORK if self._before else 0
        self.worlds.append(self._world)

    def world_started(self) -> None:
        self._seen = 0

    def end(self) -> None:
        self._watch_karel()
        self.draws_lots |= self._lots is not None and self._lots != random.getstate()

    def judge(self, number: int, failure: Failure | None) -> None:
        """Stopping short is a difference, and so is a crash. Idling for ever is not."""
        world = self.worlds[number]
        world.has_failed = failure is not None
        is_endless = failure and (failure.status == LIMIT or failure.kind == "RecursionError")
        if self._unchanged and not (world.abandoned or is_endless):
            has_crashed = failure is not None and failure.kind in _CRASHES
            is_short = world.actions != self._unchanged.worlds[number].actions
            self.made_a_difference |= has_crashed or is_short

    def differs_only_by_spins(self, other: "Trial") -> bool:
        return self.made_a_difference and all(
            not (mine.abandoned or mine.has_failed) and mine.without_spins() == its.without_spins()
            for mine, its in zip(self.worlds, other.worlds, strict=False)
        )

    def _watch_karel(self) -> int:
        """How many actions there have been."""
        actions = self._world.actions
        if len(self._trace) > self._seen:
            new, self._seen = self._trace[self._seen :], len(self._trace)
            if self._before and self._before.actions[len(actions) : len(actions) + len(new)] != new:
                self.made_a_difference = True
            actions += new
        return len(actions)

    def _tick(self) -> None:
        self._world.work += 1
        self._watch_karel()
        has_told = self.made_a_difference and not self._to_the_end
        if self._before and (has_told or self._world.work > self._most_work):
            self._world.abandoned = True
            raise Stop

    def _off(self, site: str) -> bool:
        self.reached.add(site)
        return site == self._site

    def _flip(self, site: str, answer: object) -> bool:
        return bool(answer) != self._off(site)

    def _value(self, site: str, value: object) -> object:
        return _nudged(value, self._way) if self._off(site) else value

    def _rounds(self, site: str, items: Iterable[object]) -> Iterable[object]:
        return islice(items, 1) if self._off(site) else items

    def _sites(self, function: str) -> tuple[str, ...]:
        """A call from within the same function is a site of its own too."""
        return (function, function + NESTED) if len(self._calls[function]) > 1 else (function,)

    def _enter(self, function: str) -> bool:
        """Whether this call is the one that is changed."""
        self._calls[function].append(self._watch_karel())
        self._tick()
        self.reached.update(self._sites(function))
        return self._site in self._sites(function)

    def _answer(self, function: str, value: object) -> object:
        return _nudged(value, self._way) if self._site in self._sites(function) else value

    def _open(self, loop: str) -> None:
        self._calls[loop].append(self._watch_karel())

    def _leave(self, site: str) -> None:
        sites, calls = self._sites(site), self._calls[site]
        start = calls.pop() if calls else len(self._world.actions)
        if self._watch_karel() > start and site.endswith(" function"):
            self.acted_in.update(sites)
        # An outer call covers all that deeper ones do.
        if not self._unchanged and len(calls) < 2:
            done = self._world.actions[start:]
            self.calls[site] += 1
            self.actions_in[sites[-1]] += len(done)
            self.kinds_in[sites[-1]].update(entry & KIND_MASK for entry in done)


def _nudged(value: Any, way: int, depth: int = 0) -> Any:
    """Another value of the same type, which a program that ignores it will not trip over.

    The ways are a little more, far less and far more.
    """

    def inner(item: object) -> object:
        return _nudged(item, way, depth + 1) if depth < 3 else item

    match value:
        case bool() | None:
            return not value
        case int() | float():
            return (value + 1, -abs(value) - 1, abs(value) + 1000)[way]
        case str():
            return ("?" * len(value), value[::-1] + "?", value + value[:_LONGEST_DOUBLED] + "?")[
                way
            ]
        case range():
            return range(value.start + (way == 0), value.stop + (way + 1) * value.step, value.step)
        case tuple() if type(value) is tuple:
            return tuple(map(inner, value))
        case list():
            return _NudgingList(value, inner, way == 2 and len(value) < _LONGEST_DOUBLED)
        case set():
            return _NudgingSet(value, inner)
        case dict():
            return _NudgingDict(value, inner)
    return (lambda *_, **__: None) if callable(value) else None


# An empty collection has nothing to nudge, so these nudge all that is put into them later.


class _NudgingList(list[Any]):
    def __init__(
        self, items: Iterable[Any], nudge: Callable[[Any], Any], is_doubling: bool
    ) -> None:
        self._nudge, self._times = nudge, 1 + is_doubling
        self.extend(items)

    def append(self, item: Any) -> None:
        self.extend([item])

    def extend(self, items: Iterable[Any]) -> None:
        super().extend([*map(self._nudge, items)] * self._times)

    def insert(self, index: Any, item: Any) -> None:
        super().__setitem__(slice(index, index), [self._nudge(item)] * self._times)

    def __setitem__(self, index: Any, item: Any) -> None:
        super().__setitem__(index, self._nudge(item))

    def __mul__(self, count: Any) -> list[Any]:
        return _NudgingList(list(self) * count, self._nudge, is_doubling=False)


class _NudgingSet(set[Any]):
    def __init__(self, items: Iterable[Any], nudge: Callable[[Any], Any]) -> None:
        super().__init__(map(nudge, items))
        self._nudge = nudge

    def add(self, item: Any) -> None:
        super().add(self._nudge(item))


class _NudgingDict(dict[Any, Any]):
    def __init__(self, items: dict[Any, Any], nudge: Callable[[Any], Any]) -> None:
        super().__init__({key: nudge(item) for key, item in items.items()})
        self._nudge = nudge

    def __setitem__(self, key: Any, item: Any) -> None:
        super().__setitem__(key, self._nudge(item))
