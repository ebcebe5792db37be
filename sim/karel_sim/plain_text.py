"""Keeps somebody's text as text, in a terminal, a report or a command to be typed."""

import re
import shlex

# What XML forbids, and what would steer a terminal or reverse the text around it.
_UNPRINTABLE = re.compile(
    "[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]"
)


def printable(text: object) -> str:
    """With each control character but a tab or a newline spelt out, as Python would."""
    return _UNPRINTABLE.sub(lambda found: ascii(found[0])[1:-1], str(text))


def one_line(text: object) -> str:
    return " ".join(printable(text).split())


def as_one_word(path: object) -> str:
    """A file's name for a command. Double quotes are the kind that every shell knows."""
    name = re.sub(r"^-", "./-", str(path))
    if re.search(r'["$`!]|\\$', name):
        return shlex.quote(name)
    return name if re.fullmatch(r"[\w./\\:-]+", name) else f'"{name}"'
