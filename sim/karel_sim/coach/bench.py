"""Tries a program's text on a puzzle, far faster than the runner, and counts the work that takes.

Work is counted in calls and rounds and never in time, so every machine gives the same hint.
"""

import ast
import builtins
import re
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from types import FrameType
from typing import TYPE_CHECKING, Any, NamedTuple

from karel.engine.ending import Ending
from karel.engine.layout import FLAG
from karel.engine.puzzle import Goal, Puzzle
from karel.engine.world import World
from karel.play.host import Host
from karel.play.session import session
from karel_sim.source import STYLES, style_of_module

if TYPE_CHECKING:
    from karel.play.host import Watcher

_FILE = "<coached>"
_STARTERS = {name for style in STYLES for name in style.starters}
_WHILE = re.compile(r"^(\s*while)\b")
_FOR = re.compile(r"^(\s*for .+? in )([^#]+):\s*(#.*)?$")
# A changed program must not be let loose on files, and one that draws lots has no one answer.
_UNSAFE = {"open", "exec", "eval", "compile", "input", "random", "globals", "vars", "getattr"}
_UNTAMED = (ast.Try, ast.With, ast.ClassDef, ast.AsyncFunctionDef, ast.Yield, ast.Lambda)
_WORK_FOR_A_LINE = 12
_WORK_FOR_A_WORLD = 30
_MOST_CALLS = 400
_ROOM_FOR_CALLS = 3 * _MOST_CALLS


class _Endless(BaseException):
    pass


class Attempt(NamedTuple):
    """`passed` counts the worlds before the first that fails, and the rest is about that one.

    `distance` is from its goal. `lines` has the line of each call of Karel's, if it was asked for.
    """

    passed: int
    distance: tuple[int, ...] = ()
    trace: tuple[int, ...] = ()
    lines: tuple[int, ...] = ()


def can_be_tried(tree: ast.Module, lines: Sequence[str]) -> bool:
    """Only a program that does nothing but steer Karel, and whose every loop can be counted."""
    for node in ast.walk(tree):
        match node:
            case ast.Import():
                return False
            case ast.ImportFrom(module) if not style_of_module(module or ""):
                return False
            case ast.Name(name) | ast.Attribute(_, name) if (
                name in _UNSAFE or "__" in name.removesuffix("__name__")
            ):
                return False
            case ast.For() if not _FOR.match(lines[node.lineno - 1]):
                return False
            case _ if isinstance(node, _UNTAMED):
                return False
    return True


class Bench(Host):
    """`order` is that in which the worlds are tried. `names` are what the imports give."""

    def __init__(self, puzzle: Puzzle, tree: ast.Module, order: Sequence[int]) -> None:
        super().__init__()
        self.inside_run = True
        self.work = 0
        self.order = order
        self._puzzle = puzzle
        self._until = self._depth = 0
        self._trace: list[int] = []
        self._lines: list[int] = []
        self.names: dict[str, Any] = {}
        for node in tree.body:
            if isinstance(node, ast.ImportFrom):
                module = sys.modules[_firmware_module(node.module or "")]
                given = getattr(module, "__all__", None) or dir(module)
                wanted = [each.name for each in node.names]
                self.names |= {
                    n: getattr(module, n) for n in given if n in wanted or wanted == ["*"]
                }
        self._main = _name_of_main(tree)
        ours = {"print": _nothing, "range": self._range, "__tick": self._tick, "__each": self._each}
        self._builtins = vars(builtins) | ours

    @contextmanager
    def in_use(self) -> Iterator[None]:
        before, depth = session.host, sys.getrecursionlimit()
        sys.setrecursionlimit(depth + _ROOM_FOR_CALLS)
        try:
            yield
        finally:
            sys.setrecursionlimit(depth)
            session.reset(before)

    def listen(self, world: World, watcher: "Watcher | None") -> Callable[[int], None]:
        return self._trace.append

    def attempt(self, lines: Sequence[str], with_lines: bool = False) -> Attempt | None:
        """None if it is not Python."""
        self.work += _WORK_FOR_A_LINE * len(lines)
        try:
            code = compile("\n".join(_tamed(lines)), _FILE, "exec")
        except (SyntaxError, ValueError):
            return None
        for passed, number in enumerate(self.order):
            has_ended = self._play(code, number, with_lines)
            if not (has_ended and Ending(self._puzzle, number, session.world).passed):
                layers, pose = _distance(session.world, self._puzzle.goals[number])
                return Attempt(
                    passed, (layers, not has_ended, pose), (*self._trace,), (*self._lines,)
                )
        return Attempt(len(self.order))

    def _play(self, code: Any, number: int, with_lines: bool) -> bool:
        self._trace, self._lines, self._depth = [], [], 0
        start = self._puzzle.starts[number]
        self.work += _WORK_FOR_A_WORLD + len(start.beepers) // 4
        self._until = self.work + _most_work(start, self._puzzle.goals[number])
        session.reset(self)
        session.start(self._puzzle, number)
        hear: Any = self._note_line if with_lines else self._tick
        session.on_use = hear
        names: dict[str, Any] = self.names | {"__builtins__": self._builtins}
        try:
            exec(code, names)
            for name, value in names.items():
                if getattr(getattr(value, "__code__", None), "co_filename", "") == _FILE:
                    names[name] = self._counted(value)
            names[self._main]()
        except SystemExit:
            pass
        except (Exception, _Endless):
            return False
        return True

    def _tick(self, name: str = "") -> bool:
        self.work += 1
        if self.work > self._until:
            raise _Endless
        return True

    def _note_line(self, name: str) -> None:
        frame: FrameType | None = sys._getframe()
        stack = []
        while frame:
            if frame.f_code.co_filename == _FILE:
                stack.append(frame.f_lineno)
            frame = frame.f_back
        self._lines += stack[:4][::-1]
        self._tick()

    def _each(self, items: Iterable[object]) -> Iterator[object]:
        for item in items:
            self._tick()
            yield item

    def _range(self, *limits: int) -> range:
        if len(whole := range(*limits)) > 100_000:
            raise _Endless
        return whole

    def _counted(self, function: Callable[..., object]) -> Callable[..., object]:
        def call(*values: object, **named: object) -> object:
            self._depth += 1
            if self._depth > _MOST_CALLS or not self._tick():
                raise _Endless
            answer = function(*values, **named)
            self._depth -= 1
            return answer

        return call


def _nothing(*values: object, **named: object) -> None:
    pass


def _firmware_module(name: str) -> str:
    name = name if name.startswith("karel") else "karel.stanfordkarel"
    __import__(name)
    return name


def _name_of_main(tree: ast.Module) -> str:
    for node in ast.walk(tree):
        match node:
            case ast.Call(ast.Name(starter), [ast.Name(name), *_]) if starter in _STARTERS:
                return name
    return "main"


def _tamed(lines: Iterable[str]) -> Iterator[str]:
    """Line for line, with each loop counted, and without what starts the program."""
    is_kept = True
    for line in lines:
        if line[:1] not in " \t#)]}":
            is_kept = line.startswith("def ") or bool(re.match(r"\w+ *=[^(]*($|[(]\W*\d)", line))
        if not is_kept:
            yield ""
        elif "while" in line:
            yield _WHILE.sub(r"\1 __tick() and ", line)
        else:
            yield _FOR.sub(r"\1__each((\2)):", line) if "for " in line else line


def _most_work(start: World, goal: Goal | None) -> int:
    """More than any sensible answer takes. What goes on for longer is taken to be endless."""
    piles = sum(start.beepers) + (sum(goal.scene.beepers) if goal else 0)
    _, _, columns, rows = start.layout.bounds()
    return 200 + 30 * columns * rows + 10 * piles


def _distance(world: World, goal: Goal | None) -> tuple[int, int]:
    """How many beepers and colours are wrong, and how far Karel is from its place."""
    if not goal:
        return 0, 0
    scene, (x, y) = goal.scene, world.layout.xy(world.at)
    layers = sum(abs(world.beepers[at] - scene.beepers[at]) for at in goal.beeper_corners)
    if goal.checks_paint:
        layers += sum(own != wanted for own, wanted in zip(world.paint, scene.paint, strict=True))
    pose = sum(
        abs(own - wanted) for own, wanted in ((x, goal.x), (y, goal.y)) if wanted is not None
    )
    if goal.flag:
        flags = (at for at, tile in enumerate(world.layout.tiles) if tile == FLAG)
        pose += min((abs(x - a) + abs(y - b) for a, b in map(world.layout.xy, flags)), default=0)
    return layers, pose + (goal.direction not in (None, world.direction))
