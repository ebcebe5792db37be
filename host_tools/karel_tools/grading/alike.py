"""Finds answers that are alike beyond chance. It never changes a mark.

Honest answers to a short puzzle are often the same, so sameness alone shows nothing. It takes
something that a few share and nobody else has, and that the course did not give them.
"""

import keyword
import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from karel.engine.puzzle import in_language
from karel.messages import Message, languages
from karel.messages.spelling import distance
from karel_tools.course import chapters
from karel_tools.grading.grades import PASSING, Alike, Answered, Student, shortened
from karel_tools.grading.names import words_of
from karel_tools.homework.assignments import Assignment, Exercise

# What more than this many share, or a sixth of a small class, was on the teacher's board.
_LARGEST_GROUP, _ALWAYS_FEW = 5, 3
_FEWEST_ODD_WORDS = 2
# A comment of so many words needs only one odd word, and one of twice as many needs none.
_LONG_COMMENT = 6
# Rare means little in a class with fewer other answers.
_FEWEST_OTHERS = 6
# Of runs of three lines that nobody else has: in a wrong program, and in a right one.
_RARE_IN_A_MISTAKE, _RARE_IN_A_SOLUTION = 6, 15
_HEADING_WORDS = "homework period class name date week mr mrs ms miss todo tarea clase nombre"
_PIECE = re.compile(
    r"#(?P<comment>.*)|(?P<quotes>\"\"\"|''')(?P<text>(?s:.*?))(?P=quotes)|\".*?\"|'.*?'"
)
_NAME = re.compile(r"[^\W\d]\w*")
_OWN_NAME = re.compile(r"\b(?:def|for)\s+(\w+)|(\w+)\s*=(?!=)")
_WITHOUT_SPACES = re.compile(r"[\u2e80-\ud7ff]")


class _Reading(NamedTuple):
    """Of one program. Each of the `comments` and `names` has the number of its first line.

    `shape` has the lines without their comments, spacing and the pupil's own names.
    """

    answer: Answered
    comments: dict[str, int]
    names: dict[str, int]
    shape: tuple[str, ...]

    @property
    def runs_of_lines(self) -> set[tuple[str, ...]]:
        return set(zip(self.shape, self.shape[1:], self.shape[2:], strict=False))


def find_alike(assignment: Assignment, students: list[Student]) -> list[Alike]:
    found: list[Alike] = []
    # A team hands in one program.
    senders = {each.team or each.name: each for each in reversed(students)}.values()
    for number, exercise in enumerate(assignment.exercises):
        answers = ((student, student.grades[number]) for student in reversed(senders))
        readings = [_read(each) for each in answers if each[1].code and not each[1].is_starter]
        found += _Comparison(exercise, readings).alike()
    return found


class _Comparison:
    def __init__(self, exercise: Exercise, readings: list[_Reading]) -> None:
        self._exercise = exercise
        self._readings = readings
        self._few = max(_ALWAYS_FEW, min(_LARGEST_GROUP, len(readings) // 6))
        # For each thing that a program may have, the numbers of the readings that have it.
        self._having: dict[tuple[str, object], list[int]] = defaultdict(list)
        for at, each in enumerate(readings):
            words = {word for text in (*each.comments, *each.names) for word in _words(text)}
            for kind, things in (
                ("comment", each.comments),
                ("name", each.names),
                ("shape", [each.shape]),
                ("word", words),
                ("lines", each.runs_of_lines),
            ):
                for thing in things:
                    self._having[kind, thing].append(at)

    def alike(self) -> Iterator[Alike]:
        """One for each group, with its first reason and the lines of them all."""
        found: dict[tuple[int, ...], Alike] = {}
        for (kind, thing), group in self._having.items():
            if not 2 <= len(group) <= self._few or not (why := self._why(kind, thing, group)):
                continue
            members = [self._readings[at] for at in group]
            first = Alike([each.answer for each in members], str(why), [set() for _ in group])
            for each, lines in zip(members, found.setdefault((*group,), first).lines, strict=True):
                lines.add((each.comments | each.names).get(str(thing), 0))
        yield from found.values()

    def _why(self, kind: str, thing: object, group: list[int]) -> Message | None:
        if kind == "comment" and self._is_odd_comment(str(thing), group):
            return Message("alike.comment", comment=shortened(thing, 80))
        if kind == "name" and self._odd_words(str(thing), group):
            return self._about_name(str(thing), group)
        return self._about_shape(group) if kind == "shape" else None

    def _is_odd_comment(self, comment: str, group: list[int]) -> bool:
        if comment.casefold() in _wording(self._exercise).casefold():
            return False
        # Three pairs of characters are about as much as a word.
        weight = 3 if _WITHOUT_SPACES.search(comment) else 1
        odd, length = len(self._odd_words(comment, group)) / weight, len(_words(comment)) / weight
        return odd >= _FEWEST_ODD_WORDS - length // _LONG_COMMENT

    def _about_name(self, name: str, group: list[int]) -> Message | None:
        members = [self._readings[at] for at in group]
        causes = {each.answer[1].marks.cause for each in members}
        if all(cause and (cause.code, cause.detail) == ("name", name) for cause in causes):
            # Anyone may slip by one letter.
            odd = self._odd_words(name, group)
            is_a_slip = all(map(_is_nearly_known, odd))
            return None if is_a_slip else Message("alike.unknown_name", name=name)
        own = [each for each in members[0].names if self._having["name", each] == group]
        odd = {word for each in own for word in self._odd_words(each, group)}
        if len(odd) >= _FEWEST_ODD_WORDS and len({each.shape for each in members}) == 1:
            names = [each for each in own if self._odd_words(each, group)]
            return Message("alike.names", names=", ".join(names[:3]))
        return None

    def _about_shape(self, group: list[int]) -> Message | None:
        if len(self._readings) - len(group) < _FEWEST_OTHERS:
            return None
        first = self._readings[group[0]]
        rare = [run for run in first.runs_of_lines if self._having["lines", run] == group]
        if first.answer[1].status not in PASSING:
            return Message("alike.mistake") if len(rare) >= _RARE_IN_A_MISTAKE else None
        # A plain list of the right moves is the same for all who write one.
        rare = [run for run in rare if any(line.endswith(":") for line in run)]
        return Message("alike.program") if len(rare) >= _RARE_IN_A_SOLUTION else None

    def _odd_words(self, text: str, group: list[int]) -> set[str]:
        """Those that nobody outside the group uses, nor the puzzle, nor the course."""
        rare = {word for word in _words(text) if set(self._having["word", word]) <= set(group)}
        if not rare:
            return rare
        known = _course_words() | set(_words(_wording(self._exercise)))
        return {word for word in rare if not _is_made_of(word, known)}


def _read(answer: Answered) -> _Reading:
    text = answer[1].code[0][1]
    comments: dict[str, int] = {}

    def without_words(found: re.Match[str]) -> str:
        if said := " ".join((found["comment"] or found["text"] or "").split()):
            comments.setdefault(said, text.count("\n", 0, found.start()) + 1)
        return "\n" * found[0].count("\n")

    lines = _PIECE.sub(without_words, text).split("\n")
    own = {name for line in lines for pair in _OWN_NAME.findall(line) for name in pair}
    names: dict[str, int] = {}
    shape = []
    for number, line in enumerate(lines, 1):
        if line.strip() and not line.startswith(("from ", "import ", "run(")):
            for name in _NAME.findall(line):
                names.setdefault(name, number)
            plain = _NAME.sub(lambda name: "_" if name[0] in own else name[0], line)
            shape.append("".join(plain.split()))
    return _Reading(answer, comments, names, tuple(shape))


def _words(text: str) -> list[str]:
    """In Japanese, each pair of characters."""
    words: list[str] = []
    for word in words_of(re.sub(r"(?<=[a-z])(?=[A-Z])|\d", " ", text)):
        words += map("".join, pairwise(word)) if _WITHOUT_SPACES.match(word) else [word]
    return words


def _is_made_of(word: str, known: set[str]) -> bool:
    """As "turnleft" and "walking" are."""
    if _WITHOUT_SPACES.match(word):
        return word in known
    stem = re.sub(r"(ing|ed|er|s)$", "", word)
    if len(word) < 4 or {word, stem, stem + "e", stem[:-1]} & known:
        return True
    return any(word[:at] in known and word[at:] in known for at in range(2, len(word) - 1))


def _is_nearly_known(word: str) -> bool:
    near = (each for each in _course_words() if abs(len(each) - len(word)) <= 1)
    return any(distance(word, each) <= 1 for each in near)


def _wording(exercise: Exercise) -> str:
    puzzle = exercise.puzzle
    texts = (puzzle.title, puzzle.task, puzzle.lesson, *puzzle.hints)
    said = (in_language(text, lang) for text in texts for lang in languages())
    return " ".join(" ".join([puzzle.starter, *said]).split())


@cache
def _course_words() -> set[str]:
    texts = [each.path.read_text("utf-8") for each in chapters()]
    texts += [name for each in chapters() for name in each.needs()]
    return set(_words(" ".join([_HEADING_WORDS, *keyword.kwlist, *texts]).replace("\\n", " ")))
