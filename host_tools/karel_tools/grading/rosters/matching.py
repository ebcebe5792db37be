"""Finds the rows of a roster that a name may stand for. It never picks among them."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from karel_tools.grading.names import (
    CANVAS,
    MOODLE,
    WORD,
    Person,
    exact,
    joined,
    letters_of,
    words_of,
)

# Parts of a file's name that stand apart, as in "walk - Ada One (2)".
_SEGMENT = re.compile(r"(?:(?! - )[^()\[\]])+")
_LETTERS = re.compile(r"[^\W\d_]+")
_TOO_COMMON_A_NUMBER = re.compile(r"\d{1,3}|(19|20)\d\d")
_FILE_WORDS = "karel code main hw homework lab task week chapter ch final copy of new v py work"
_LONGEST_NAME = 10


@dataclass(frozen=True)
class Member:
    """One student's row. `signs` are the cells that tell who it is, such as an address.

    `student` is the name, made distinct. `groups` are the cells that may name a team.
    """

    row: int
    name: str
    id: str = ""
    signs: tuple[str, ...] = ()
    groups: tuple[str, ...] = ()
    student: str = ""


class Match(NamedTuple):
    """If it `is_certain`, the `members` are one student or one team. `text` is what named them."""

    members: tuple[Member, ...] = ()
    is_certain: bool = False
    text: str = ""
    is_team: bool = False


class _Hit(NamedTuple):
    start: int
    end: int
    members: list[Member]
    is_team: bool


class RowFinder:
    """`titles` are the homework's and its puzzles', whose words in a file's name are nobody's."""

    def __init__(self, members: list[Member], platform: str, titles: Iterable[str] = ()) -> None:
        self._platform = platform
        self._file_words = set(
            _LETTERS.findall(" ".join(words_of(" ".join([_FILE_WORDS, *titles]))))
        )
        self._by_id: dict[str, list[Member]] = defaultdict(list)
        self._by_name: dict[str, list[Member]] = defaultdict(list)
        self._by_letters: dict[str, list[Member]] = defaultdict(list)
        self._by_word: dict[str, list[Member]] = defaultdict(list)
        self._by_sign: dict[str, list[Member]] = defaultdict(list)
        self._by_group: dict[str, list[Member]] = defaultdict(list)
        for member in members:
            words = set(words_of(member.name))
            # A first name alone says too little, unless it is an address too.
            logins = {letters_of(sign.partition("@")[0]) for sign in member.signs if "@" in sign}
            signs = set(map(letters_of, member.signs)) - words | logins
            for table, keys in (
                (self._by_id, [member.id]),
                (self._by_name, {exact(member.name), exact(member.student)}),
                (self._by_letters, _orders(member.name)),
                (self._by_word, words),
                (self._by_sign, signs),
                (self._by_group, set(map(letters_of, member.groups))),
            ):
                for key in filter(None, keys):
                    table[key].append(member)

    def find(self, person: Person, context: Collection[str] = ()) -> Match:
        """By the surest sign that there is."""
        if person.platform == self._platform == CANVAS:
            return _one_of(self._by_id.get(person.id, []), person.name)
        if person.platform == self._platform == MOODLE:
            return self._find_in_worksheet(person)
        found = [self.search(name, context) for name in (person.name, *person.aliases)]
        found = [each for each in found if each.members]
        if len(found) < 2:
            return found[0] if found else Match()
        return _one_of(_agreed([list(each.members) for each in found]), person.name)

    def search(self, name: str, context: Collection[str] = ()) -> Match:
        """Looks for a student anywhere in a name. `context` has words that say nothing.

        It is not certain if another word touches theirs: "Mary Ann Lee" may not be Ann Lee.
        """
        if whole := self._by_name.get(exact(name)) or self._called(letters_of(name)):
            return _one_of(whole, name)
        hits: list[_Hit] = []
        stray: set[str] = set()
        for segment in _SEGMENT.finditer(name):
            words = list(WORD.finditer(name, segment.start(), segment.end()))
            found = list(self._hits(words))
            found = [one for one in found if not any(_is_within(one, other) for other in found)]
            for word in words if found else ():
                if not any(hit.start <= word.start() < hit.end for hit in found):
                    stray.update(_LETTERS.findall(letters_of(word[0])))
            hits += found
        if not hits:
            return Match()
        members = _agreed([hit.members for hit in hits])
        is_team = len(hits) == 1 and hits[0].is_team
        known = " ".join([*context, *(w for each in members for w in words_of(each.name))])
        is_alone = stray <= self._file_words.union(_LETTERS.findall(known))
        text = name[hits[0].start : hits[0].end]
        return Match(tuple(members), is_alone and (is_team or len(members) == 1), text, is_team)

    def named(self, name: str) -> list[str]:
        """The students whose whole name it is, in any order, or whose address or number."""
        members = self._by_name.get(exact(name)) or self._called(letters_of(name))
        return [member.student for member in members or self._by_id.get(name, [])]

    def _hits(self, words: list[re.Match[str]]) -> Iterator[_Hit]:
        plain = [letters_of(word[0]) for word in words]
        for first in range(len(words)):
            for last in range(first, min(first + _LONGEST_NAME, len(words))):
                key = joined(plain[first : last + 1])
                letters = _LETTERS.findall(" ".join(plain[first : last + 1]))
                if _TOO_COMMON_A_NUMBER.fullmatch(key) or (
                    letters and self._file_words >= {*letters}
                ):
                    continue
                start, end = words[first].start(), words[last].end()
                if members := self._called(key):
                    yield _Hit(start, end, members, False)
                elif self._platform != MOODLE and (team := self._by_group.get(key)):
                    yield _Hit(start, end, team, True)

    def _called(self, letters: str) -> list[Member]:
        if letters in self._by_letters:
            return self._by_letters[letters]
        if letters in self._by_sign:
            # "Ada" is one pupil's address, and may still have been typed by another Ada.
            return list(dict.fromkeys(self._by_sign[letters] + self._by_word.get(letters, [])))
        return []

    def _find_in_worksheet(self, person: Person) -> Match:
        """A group's number can equal a student's, so the name must agree as well."""
        name = letters_of(person.name)
        for member in self._by_id.get(person.id, []):
            is_blind = letters_of(member.signs[0]) == name + person.id
            # Some sites add a user name. One word inside it says too little: Li is in "Lions".
            orders = _orders(member.name)
            if is_blind or name in orders or (len(orders) > 1 and any(o in name for o in orders)):
                return _one_of([member], person.name)
        # Moodle drops signs from a folder's name, so "R&D" and "RD" could be two groups.
        team = [each for each in self._by_group.get(name, []) if letters_of(each.name) != name]
        titles = {exact(cell) for each in team for cell in each.groups if letters_of(cell) == name}
        return Match(tuple(team), len(titles) == 1, person.name, is_team=True)


def _one_of(members: list[Member], text: str) -> Match:
    return Match(tuple(members), len(members) == 1, text)


def _agreed(signs: list[list[Member]]) -> list[Member]:
    """Those whom every sign names. Where the signs disagree, it may be any of them."""
    named = list(dict.fromkeys(member for members in signs for member in members))
    return [each for each in named if all(each in members for members in signs)] or named


def _is_within(one: _Hit, other: _Hit) -> bool:
    return one is not other and other.start <= one.start and one.end <= other.end


def _orders(name: str) -> set[str]:
    """Its letters, from each word round: "adalovelace", and Canvas's "lovelaceada"."""
    words = words_of(name)
    return {joined(words[at:] + words[:at]) for at in range(len(words))}
