"""Python's errors about values, in the course's words. Its own are English, and vary by version."""

import re

from karel.messages import Message
from karel_sim.diagnosis.other_names import Advice

_KINDS = ("int", "float", "str", "list", "bool")
_FUNCTIONS = ("function", "builtin_function_or_method", "method", "type")
# What Python says, and our message for it. `kind` and `other` are the names of types.
_BY_WORDING = {
    r"TypeError: '(?P<kind>\w+)' object is not callable": "not_callable",
    r"TypeError: unsupported operand .*: '(?P<kind>\w+)' and '(?P<other>\w+)'": "mixed",
    r"TypeError: '.+' not supported between .* '(?P<kind>\w+)' and '(?P<other>\w+)'": "mixed",
    r'TypeError: can only concatenate (?P<kind>\w+) \(not "(?P<other>\w+)"': "mixed",
    r"TypeError: '(?P<kind>\w+)' object cannot be interpreted as an integer": "not_whole",
    r"TypeError: \w+ indices must be integers.* not '?(?P<kind>\w+)": "not_whole",
    r"TypeError: can't multiply sequence by non-int of type '(?P<kind>\w+)'": "not_whole",
    r"TypeError: bad operand type for .*: '(?P<kind>\w+)'": "not_whole",
    r"TypeError: '(?P<kind>\w+)' object is not (iterable|subscriptable|reversible)": "not_a_list",
    r"TypeError: (?P<kind>type) '\w+' is not subscriptable": "not_a_list",
    r"TypeError: (argument|object) of type '(?P<kind>\w+)' (is not|has no len)": "not_a_list",
    r"TypeError: '(?P<kind>\w+)' object does(n't| not) support item": "fixed",
    r"TypeError: .*unhashable type: 'list'": "list_as_key",
    r"TypeError: range expected": "range",
    r"ValueError: range\(\) arg 3": "no_step",
    r"TypeError: (\S+\.)?(?P<name>\w+)(\(\))? (takes|got|missing|expected at) ": "inputs",
    r"TypeError: cannot unpack|ValueError: (not enough|too many) values to unpack": "unpack",
    r"ValueError: (invalid literal for int|could not convert).*?: (?P<name>.*)": "not_a_number",
    r"ValueError: .*(not in list|substring not found)": "absent",
    r"ValueError: (m(ax|in)\(\) .*empty|empty range)|IndexError: Cannot choose": "empty",
    r"IndexError: .*(out of range|from empty)": "index",
    r"KeyError: (?P<name>.*)": "key",
    r"ZeroDivisionError: ": "zero",
    r"AttributeError: ('(?P<kind>\w+)' object|.*) has no attribute '(?P<name>\w+)'": "no_part",
    r"ImportError: cannot import name '(?P<name>\w+)'": "no_part",
}


def about_values(kind: str, said: str, line: str) -> Advice | None:
    """`kind` and `said` are the error's type and text, and `line` is the student's."""
    if re.search(r"\braise\b", line):  # The words are the student's own.
        return None
    if "not callable" in said and re.search(r"\)\s*\(", line):
        return _pair("brackets_twice")
    if "'NoneType'" in said and re.fullmatch(r"\s*\w+\(\)\s*[-+.>&|/]\s*\w+\(\).*", line):
        return Message("syntax.two_commands"), Message("syntax.two_commands_hint")
    if "'NoneType'" in said and re.fullmatch(
        r"\s*(\w+\(\)\s*\*\s*\d+|\d+\s*\*\s*\w+\(\))\s*", line
    ):
        return Message("syntax.repeat"), Message("syntax.repeat_hint")
    for pattern, key in _BY_WORDING.items():
        if found := re.match(pattern, f"{kind}: {said}"):
            return _in_words(key, found.groupdict())
    return None


def _in_words(key: str, parts: dict[str, str]) -> Advice:
    types = {role: parts[role] for role in ("kind", "other") if parts.get(role)}
    if "NoneType" in types.values():
        return _pair("no_answer")
    if any(name in _FUNCTIONS for name in types.values()):
        return _pair("uncalled")
    words = {
        role: Message(f"values.a_{name if name in _KINDS else 'value'}")
        for role, name in types.items()
    }
    return _pair(key, name=parts.get("name"), **words)


def _pair(key: str, **values: object) -> Advice:
    return Message(f"values.{key}", **values), Message(f"values.{key}_hint")
