"""Writes a value as short text, without running any of the student's code."""

from collections import deque
from collections.abc import Iterable
from enum import Enum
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
    if issubclass(kind, type):
        return f"<class {value.__name__}>"
    if issubclass(kind, Enum):
        return f"{kind.__name__}.{value._name_}"
    if depth >= _DEEPEST:
        return "…"
    if issubclass(kind, BaseException):
        return f"{kind.__name__}({_items(value.args, tuple, depth)})"
    base: Any = next((each for each in _BRACKETS if issubclass(kind, each)), None)
    if base is None:
        return f"{kind.__name__}({_fields(value, depth)})"
    if base is set and not set.__len__(value):
        return "set()"
    comma = "," if base is tuple and tuple.__len__(value) == 1 else ""
    text = _BRACKETS[base][0] + _items(value, base, depth) + comma + _BRACKETS[base][1]
    return text if kind is base else f"{kind.__name__} {text}"


def _items(value: Any, base: Any, depth: int) -> str:
    """Through the base type's methods, since a subclass's may be the student's."""
    if base is dict:
        pairs = base.items(value)
        texts = (f"{_written(k, depth + 1)}: {_written(v, depth + 1)}" for k, v in pairs)
    else:
        texts = (_written(item, depth + 1) for item in base.__iter__(value))
    return _listed(texts, base.__len__(value))


def _fields(value: object, depth: int) -> str:
    try:
        fields = dict(object.__getattribute__(value, "__dict__"))
    except (AttributeError, TypeError):
        return "…"
    return _listed((f"{name}={_written(v, depth + 1)}" for name, v in fields.items()), len(fields))


def _listed(items: Iterable[str], count: int) -> str:
    first = ", ".join(islice(items, _MOST_ITEMS))
    return first if count <= _MOST_ITEMS else f"{first}, …"
