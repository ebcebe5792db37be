"""Finds the loop that a run is going round, from the program's text and the names that it uses.

A board tells a line only by unwinding the program, which then could not go on.
"""

from karel.engine.ending import LIMIT, Failure
from karel.engine.vocabulary import COMMANDS, SENSORS
from karel.messages import Message


def repetition(used: "list[str]") -> Failure:
    """`used` are the commands and sensors that keep being called."""
    try:
        with open(__import__("__main__").__file__ or "", "rb") as file:
            lines = loop_lines(file.read().decode(), used)
    except (OSError, ValueError, AttributeError):
        lines = []
    what = Message("error.repeats")
    if lines[1:]:
        what = Message("error.repeats_in", lines=", ".join(map(str, lines)))
    line = lines[0] if len(lines) == 1 else None
    return Failure("Repeats", what, Message("error.repeats_hint"), line, status=LIMIT)


def loop_lines(text: str, used: "list[str]") -> "list[int]":
    """Each `while` that fits best. One within another that fits is only that one's work."""
    code = [line.split("#")[0].rstrip() for line in text.split("\n")]
    found: list[tuple[int, int]] = []
    end = 0
    for at, line in enumerate(code):
        words = line.lstrip()
        if at < end or words[:6] not in ("while ", "while("):
            continue
        block = _block(code, at)
        asked = _names(words.split(":")[0])
        depth = _depth(block[0]) if block else 0
        plain = [row for row in block if _depth(row) == depth and row.strip()[:2] != "el"]
        called = [name for row in plain for name in _names(row)]
        if all(name in used for name in asked + called):
            found.append((len(asked) * 2 + bool(called), at + 1))
            if asked:
                end = at + 1 + len(block)
    return [number for fit, number in found if fit == max(found)[0]]


def _block(code: "list[str]", head: int) -> "list[str]":
    end = head + 1
    while end < len(code) and (not code[end] or _depth(code[end]) > _depth(code[head])):
        end += 1
    return [line for line in code[head + 1 : end] if line]


def _depth(line: str) -> int:
    return len(line) - len(line.lstrip())


def _names(line: str) -> "list[str]":
    """The first of Karel's that the line is sure to call, if there is one."""
    line = line.split(" and ")[0].split(" or ")[0]
    called = [part.split(" ")[-1].split(":")[-1].strip() for part in line.split("(")[:-1]]
    return [name for name in called if name in COMMANDS or name in SENSORS][:1]
