"""Chooses which changes to try: each by itself, and then each after the few that helped most."""

from collections.abc import Container, Sequence
from typing import NamedTuple

from karel_sim.coach.bench import Attempt, Bench
from karel_sim.coach.edits import KINDS, Edit, Editor, Words

# In the bench's calls and rounds. No search goes past it.
MOST_WORK = 4_000_000
_MOST_FIRST_CHANGES = 16
_WORK_FOR_AN_EDIT = 8


class Mending(NamedTuple):
    edits: list[Edit]
    lines: list[str]


def find_mending(
    bench: Bench, lines: Sequence[str], words: Words, untaught: Container[str]
) -> Mending | None:
    promising: dict[Attempt, Mending] = {}
    found = _mend(bench, Mending([], list(lines)), words, untaught, promising)
    best = sorted(promising, key=lambda attempt: (-attempt.passed, attempt.distance))
    for attempt in best[:_MOST_FIRST_CHANGES]:
        found = found or _mend(bench, promising[attempt], words, untaught, {})
    return found


def _mend(
    bench: Bench,
    so_far: Mending,
    words: Words,
    untaught: Container[str],
    tried: dict[Attempt, Mending],
) -> Mending | None:
    """`tried` gets the first change that led to each new way of failing."""
    if bench.work > MOST_WORK:
        return None
    before = bench.attempt(so_far.lines, with_lines=True)
    assert before
    # The fault is likeliest in what ran last, and next in the lines beside that.
    latest = {line: at for at, line in enumerate(before.lines)}

    def order(edit: Edit) -> tuple[bool, int, int]:
        is_new = any(
            word in untaught
            for line in edit.new
            for word in line.replace("(", " ").replace(":", " ").split()
        )
        return (
            is_new,
            KINDS.index(edit.kind),
            -max(2 * latest.get(edit.line, -1), 2 * latest.get(edit.line + 1, -1) - 1),
        )

    edits = sorted(Editor(so_far.lines, words).edits(), key=order)
    bench.work += _WORK_FOR_AN_EDIT * len(edits)
    seen = set()
    for edit in edits:
        lines = edit.applied_to(so_far.lines)
        if bench.work > MOST_WORK:
            break
        if (text := "\n".join(lines)) in seen:
            continue
        seen.add(text)
        if attempt := bench.attempt(lines):
            mending = Mending([*so_far.edits, edit], lines)
            if attempt.passed == len(bench.order):
                return mending
            if attempt[:3] != before[:3]:
                tried.setdefault(attempt, mending)
    return None
