"""Finds the one line whose spaces are wrong. Python often names the line after it."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from karel.messages import Message
from karel_sim.diagnosis.plain_code import without_texts

_USUAL_STEP = 4
# The search tries each of so many lines, up to the fault, in each place.
_LINES_TRIED = 40
_MOST_LINES = 1000
# The words that go on from a block, and those that they may follow.
_FOLLOWS = {
    "elif": ("if", "elif"),
    "else": ("if", "elif", "for", "while", "except"),
    "except": ("try", "except"),
    "finally": ("try", "except", "else"),
}
_NEEDS_AROUND = {"return": {"def"}, "break": {"for", "while"}, "continue": {"for", "while"}}
_STARTERS = ("run", "run_karel_program")
_AT_THE_EDGE = ("def", "class", "from", "import", *_STARTERS)


class Statement(NamedTuple):
    line: int
    indent: int
    first_word: str
    opens_block: bool


class Shift(NamedTuple):
    """A statement, by its place in the list, moved to another indent."""

    at: int
    indent: int


# The line to move, what is wrong with it, and what to do.
Finding = tuple[int, Message, Message]


def misplaced_line(source: str, near: int) -> Finding | None:
    """None unless moving a line mends the first fault.

    Where moving another line would do as well, the hint names that too. `near` is Python's line.
    """
    rows = _statements(source)
    fault = next(_faults(rows), None) if len(rows) <= _MOST_LINES else None
    if fault is None or (rows[fault].line > near and not rows[fault - 1].opens_block):
        return None
    if outside := _several_at_the_edge(rows, fault):
        return outside
    step = _usual_step(rows)
    mends = {}
    for shift in _shifts(rows, fault, step):
        moved = [*rows]
        moved[shift.at] = rows[shift.at]._replace(indent=shift.indent)
        faults = list(_faults(moved))
        if not faults or faults[0] > fault + 1:
            mends[shift] = len(faults), _untidiness(moved, step)
    if not mends:
        return None
    least = min(mends.values())
    best = [shift for shift, cost in mends.items() if cost == least]
    best.sort(key=lambda shift: (-shift.at, abs(shift.indent - rows[shift.at].indent)))
    return _in_words(rows, best)


def wide_steps(source: str) -> Iterator[tuple[int, int]]:
    """Each line whose block is two steps in or more, as when the line has slipped to the left."""
    rows = _statements(source)
    step = _usual_step(rows)
    for above, row in pairwise(rows):
        if above.opens_block and row.indent - above.indent >= 2 * step:
            yield above.line, row.indent - above.indent


def _statements(source: str) -> list[Statement]:
    rows: list[Statement] = []
    depth, goes_on = 0, False
    for number, text in enumerate(without_texts(source).split("\n"), 1):
        if not text.strip():
            continue
        if not goes_on:
            word = re.sub(r"\W.*", "", text.strip().removeprefix("async "))
            rows.append(Statement(number, len(text) - len(text.lstrip(" ")), word, False))
        depth = max(0, depth + sum(map(text.count, "([{")) - sum(map(text.count, ")]}")))
        goes_on = depth > 0 or text.endswith("\\")
        rows[-1] = rows[-1]._replace(opens_block=text.rstrip().endswith(":"))
    return rows


def _faults(rows: list[Statement]) -> Iterator[int]:
    """The place of each statement that cannot stand where it does."""
    # The latest statement at each depth.
    latest = [Statement(0, 0, "", False)]
    for at, row in enumerate(rows):
        is_deeper, is_due = row.indent > latest[-1].indent, latest[-1].opens_block
        while latest and latest[-1].indent > row.indent:
            latest.pop()
        before = latest.pop() if latest and latest[-1].indent == row.indent else None
        around = {each.first_word for each in latest}
        word = row.first_word
        if (
            is_deeper != is_due
            or not (is_deeper or before)
            or (word in _FOLLOWS and not (before and before.first_word in _FOLLOWS[word]))
            or (word in _NEEDS_AROUND and around.isdisjoint(_NEEDS_AROUND[word]))
        ):
            yield at
        latest.append(row)


def _several_at_the_edge(rows: list[Statement], fault: int) -> Finding | None:
    """Two commands or more with no spaces, in the middle of main(): no one move mends that."""
    first = fault
    while first and rows[first - 1].indent == 0 and rows[first - 1].first_word not in _AT_THE_EDGE:
        first -= 1
    if fault - first < 2 or not (first and rows[first - 1].indent and rows[fault].indent):
        return None
    what, hint = Message("indent.more", count=_USUAL_STEP), Message("indent.also_below")
    return rows[first].line, what, hint


def _usual_step(rows: list[Statement]) -> int:
    steps = Counter(b.indent - a.indent for a, b in pairwise(rows) if a.opens_block)
    repeated = [step for step, count in steps.items() if step > 0 and count > 1]
    return max([_USUAL_STEP, *repeated], key=lambda step: steps[step])


def _shifts(rows: list[Statement], fault: int, step: int) -> Iterator[Shift]:
    for at in range(max(0, fault - _LINES_TRIED), fault + 1):
        near = {row.indent for row in rows[max(0, at - 1) : at + 2]}
        indents = {each + change for each in near for change in (-step, 0, step)} | near | {0}
        # A block with nothing in it is not mended by taking in what belongs at the edge.
        for indent in [0] if rows[at].first_word in _STARTERS else sorted(indents):
            if indent >= 0 and indent != rows[at].indent:
                yield Shift(at, indent)


def _untidiness(rows: list[Statement], step: int) -> int:
    """How much is legal, but not as a first program is laid out."""
    odd_steps = sum(a.opens_block and b.indent - a.indent != step for a, b in pairwise(rows))
    return odd_steps + sum((row.indent == 0) != (row.first_word in _AT_THE_EDGE) for row in rows)


def _in_words(rows: list[Statement], best: list[Shift]) -> Finding:
    at, indent = best[0]
    change = indent - rows[at].indent
    what = Message("indent.more" if change > 0 else "indent.fewer", count=abs(change))
    above = next((row for row in reversed(rows[:at]) if row.indent <= indent), None)
    if not (indent and above):
        hint = Message("indent.to_edge")
    else:
        code = "indent.line_up" if above.indent == indent else "indent.under"
        hint = Message(code, other=above.line)
    if other := next((shift for shift in best if shift.at != at), None):
        code = "indent.or_right" if other.indent > rows[other.at].indent else "indent.or_left"
        hint = Message(code, hint=hint, other=rows[other.at].line)
    return rows[at].line, what, hint
