"""Writes a value as short text, without running any of the student's code."""

from collections import deque
from collections.abc import Iterable
from itertools import islice
from types import BuiltinFunctionType, FunctionType
from typing import Any

_LONGEST = 100
_MOST_ITEMS = 12
_DEEPEST = 3
_BRACKETS: dict[type, str] = {
    list: "[]",
    tuple: "()",
    set: "{}",
    frozenset: "{}",
    deque: "[]",
    dict: "{}",
}

UNCHANGING = (int, bool, float, str, bytes, range, type(None), FunctionType)


def shown(value: object) -> str:
    text = _written(value, 0)
    return text if len(text) <= _LONGEST else text[: _LONGEST - 1] + "…"


def _written(value: Any, depth: int) -> str:
    kind = type(value)
    if kind is int and value.bit_length() > 300:
        return f"about {'-' * (value < 0)}2**{value.bit_length() - 1}"
    if kind in (str, bytes):
        return repr(value[:_LONGEST])
    if kind in (FunctionType, BuiltinFunctionType):
        return f"<function {value.__name__}>"
    if kind in UNCHANGING:
        return repr(value)
    if depth >= _DEEPEST:
        return "…"
    if kind is dict:
        pairs = (f"{_written(k, depth + 1)}: {_written(v, depth + 1)}" for k, v in value.items())
        return "{" + _listed(pairs, len(value)) + "}"
    if kind in _BRACKETS:
        items = _listed((_written(item, depth + 1) for item in value), len(value))
        if kind is set and not value:
            return "set()"
        comma = "," if kind is tuple and len(value) == 1 else ""
        return _BRACKETS[kind][0] + items + comma + _BRACKETS[kind][1]
    return f"{kind.__name__}({_fields(value, depth)})"


def _fields(value: object, depth: int) -> str:
    try:
        fields = dict(object.__getattribute__(value, "__dict__"))
    except (AttributeError, TypeError):
        return "…"
    return _listed((f"{name}={_written(v, depth + 1)}" for name, v in fields.items()), len(fields))


def _listed(items: Iterable[str], count: int) -> str:
    first = ", ".join(islice(items, _MOST_ITEMS))
    return first if count <= _MOST_ITEMS else f"{first}, …"
