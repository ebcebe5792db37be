"""Sets that give their items in one order, in every process and on every machine.

Python's own order changes with each start of Python, and with it a program's verdict.
"""

import builtins
from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator
from typing import Any

_PLAIN = (builtins.set, builtins.frozenset)
_REREADABLE = (*_PLAIN, list, tuple)
_MAKE_A_SET = (
    *("copy", "union", "intersection", "difference", "symmetric_difference"),
    *(f"__{side}{name}__" for side in ("", "r") for name in ("or", "and", "sub", "xor")),
)
_CHANGE_ONE = ("add", "discard", "remove")
_CHANGE_MANY = (
    *("update", "difference_update", "symmetric_difference_update"),
    *("__ior__", "__isub__", "__ixor__"),
)


class _Order:
    """A set's items, sorted, and those that may have come or gone since."""

    def __init__(self, members: Any) -> None:
        self.items = _sorted(members)
        self.touched: list[Any] = []

    def catch_up(self, members: Any) -> bool:
        """False if the set must be sorted again. Any miss leaves an item too many."""
        for item in self.touched:
            at = bisect_left(self.items, _rank(item), key=_rank)
            is_listed = self.items[at : at + 1] == [item]
            if is_listed != (item in members):
                self.items[at : at + is_listed] = [] if is_listed else [item]
        self.touched.clear()
        return len(self.items) == len(members)


class _StandsForItsBase(type):
    def __instancecheck__(cls, value: object) -> bool:
        is_ours = cls.__base__ in _PLAIN
        return isinstance(value, cls.__base__) if is_ours else cls in type(value).__mro__  # type: ignore[arg-type]


def _iterate(self: Any) -> Iterator[Any]:
    size, order = len(self), getattr(self, "_order", None)
    if not (order and order.catch_up(self)):
        order = self._order = _Order(self)
    for item in order.items:
        yield item
        if len(self) != size:
            raise RuntimeError("Set changed size during iteration")


def _shown(self: Any) -> str:
    items = "{" + ", ".join(map(repr, self)) + "}" if self else ""
    return items if items and type(self) is set else f"{type(self).__name__}({items})"


# They bear the names of Python's own, which is what a student's messages must call them.
class set(builtins.set["Any"], metaclass=_StandsForItsBase):
    __slots__ = ("_next_out", "_order")
    __iter__ = _iterate
    __repr__ = _shown

    def pop(self) -> Any:
        # Sorting once for many pops keeps a search with a large frontier quick.
        while self:
            self._next_out: list[Any] = getattr(self, "_next_out", None) or _sorted(self)[::-1]
            item = self._next_out.pop()
            if item in self:
                self.remove(item)
                return item
        return super().pop()

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (list(self),)


class frozenset(builtins.frozenset["Any"], metaclass=_StandsForItsBase):
    __slots__ = ("_order",)
    __iter__ = _iterate
    __repr__ = _shown

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (list(self),)


def in_order(value: Any) -> Any:
    ours: dict[type, type] = {builtins.set: set, builtins.frozenset: frozenset}
    kind = ours.get(type(value))
    return kind(value) if kind else value


def _keeping_order(method: Callable[..., Any]) -> Callable[..., Any]:
    return lambda *arguments: in_order(method(*arguments))


def _noting_changes(method: Callable[..., Any]) -> Callable[..., Any]:
    is_one = method.__name__ in _CHANGE_ONE

    def change(self: Any, *arguments: Any) -> Any:
        order, self._order = getattr(self, "_order", None), None
        outcome = method(self, *arguments)
        groups = [arguments] if is_one else arguments
        # An iterator is used up by now, and many changes are slower than one sort.
        if order and all(each is not self and isinstance(each, _REREADABLE) for each in groups):
            order.touched += [item for group in groups for item in _plain(group)]
            self._order = order if len(order.touched) <= 16 + len(self) // 16 else None
        return outcome

    return change


for _name in (*_CHANGE_ONE, *_CHANGE_MANY):
    setattr(set, _name, _noting_changes(getattr(builtins.set, _name)))
for _kind in (set, frozenset):
    for _name in _MAKE_A_SET:
        setattr(_kind, _name, _keeping_order(getattr(_kind.__base__, _name)))


def _plain(items: Any) -> Iterator[Any]:
    """In Python's own order."""
    base: Any = next((kind for kind in _PLAIN if isinstance(items, kind)), type(items))
    found: Iterator[Any] = base.__iter__(items)
    return found


def _sorted(items: Any) -> list[Any]:
    found = list(_plain(items))
    kinds = {*map(type, found)}
    return sorted(found) if kinds in ({int}, {str}) else sorted(found, key=_rank)


def _rank(item: Any) -> tuple[int, Any]:
    if isinstance(item, int | float):
        return 0, item
    if isinstance(item, str):
        return 1, item
    if isinstance(item, tuple):
        return 2, _ranks(item)
    if isinstance(item, _PLAIN):
        return 3, sorted(_ranks(item))
    # The usual repr holds an address, which differs on every run.
    own_repr: object = type(item).__repr__
    if hasattr(item, "__qualname__") or own_repr is object.__repr__:
        return 4, f"{getattr(item, '__qualname__', '')} {getattr(item, '__dict__', '')}"
    return 5, repr(item)


def _ranks(items: Iterable[Any]) -> list[tuple[int, Any]]:
    return [*map(_rank, items)]
