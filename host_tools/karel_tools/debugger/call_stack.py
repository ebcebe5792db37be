"""Follows the student's calls and variables from step to step, and keeps only what changes."""

from collections.abc import Callable, Container, Iterable
from types import FrameType, ModuleType

from karel_tools.debugger.values import UNCHANGING, shown

# A call can change its callers' lists. Further up than this, they show as they last were.
_CALLS_LOOKED_AT = 6
_GONE = -1


class _Call:
    def __init__(self, frame: FrameType, number: int, depth: int) -> None:
        self.frame = frame
        self.number = number
        self.depth = depth
        self.statement = -1
        self.seen: dict[str, tuple[object, int]] = {}


class CallStack:
    """Both tables are flat. A row of `calls` is caller, name and the caller's statement; a row
    of `changes` is step, call, name and value. Names and values are numbers from `text_number`.
    """

    def __init__(self, assigned: dict[str, list[str]], text_number: Callable[[str], int]) -> None:
        self.calls: list[int] = []
        self.changes: list[int] = []
        self._assigned = assigned
        self._text_number = text_number
        self._stack: list[_Call] = []
        self._by_frame: dict[FrameType, _Call] = {}

    def arrive(self, frame: FrameType, statement: int) -> int:
        """The number of the call that is running in this frame."""
        if frame not in self._by_frame:
            self._return_to(_nearest(frame.f_back, self._by_frame))
            self._enter(frame)
        self._return_to(frame)
        self._stack[-1].statement = statement
        return self._stack[-1].number

    def statement_in(self, frame: FrameType) -> int:
        known = _nearest(frame, self._by_frame)
        return self._by_frame[known].statement if known else -1

    def note_changes(self, step: int) -> None:
        for call in dict.fromkeys(self._stack[:1] + self._stack[-_CALLS_LOOKED_AT:]):
            names = call.frame.f_locals
            is_module = call.frame.f_code.co_name == "<module>"
            # A module's names are mostly Karel's commands, which are no variables to a student.
            wanted = self._assigned[call.frame.f_code.co_filename] if is_module else list(names)
            self._compare(call, step, {name: names[name] for name in wanted if name in names})

    def _compare(self, call: _Call, step: int, variables: dict[str, object]) -> None:
        for name, value in variables.items():
            before = call.seen.get(name)
            if before and before[0] is value and type(value) in UNCHANGING:
                continue
            if name.startswith("__") or type(value) is ModuleType:
                continue
            text = self._text_number(shown(value))
            call.seen[name] = (value, text)
            if not before or before[1] != text:
                self.changes += (step, call.number, self._text_number(name), text)
        for name in _missing(call.seen, variables):
            del call.seen[name]
            self.changes += (step, call.number, self._text_number(name), _GONE)

    def _enter(self, frame: FrameType) -> None:
        caller = self._stack[-1] if self._stack else None
        call = self._by_frame[frame] = _Call(frame, len(self.calls) // 3, len(self._stack))
        self._stack.append(call)
        name = self._text_number(frame.f_code.co_name)
        self.calls += (caller.number, name, caller.statement) if caller else (-1, name, -1)

    def _return_to(self, frame: FrameType | None) -> None:
        while self._stack and self._stack[-1].frame is not frame:
            del self._by_frame[self._stack.pop().frame]


def _nearest(frame: FrameType | None, known: Container[FrameType]) -> FrameType | None:
    while frame and frame not in known:
        frame = frame.f_back
    return frame


def _missing(names: Iterable[str], present: Container[str]) -> list[str]:
    return [name for name in names if name not in present]
