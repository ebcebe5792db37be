"""Gives each submission its row of the roster, where that is beyond doubt."""

import re
from collections import defaultdict
from dataclasses import replace
from typing import NamedTuple

from karel.messages import Message
from karel_tools.files.archives import listed
from karel_tools.grading.doubts import OWNER, Choices, Doubt
from karel_tools.grading.grades import RollCall
from karel_tools.grading.intake.submission import Submission, combined, put_in_order
from karel_tools.grading.names import Person, alphabetical, letters_of
from karel_tools.grading.rosters.matching import Match, Member, RowFinder

_MOST_OPTIONS = 50


class _Claim(NamedTuple):
    """A name that `is_typed` in the app yields to a file's name. `why` makes it doubtful."""

    submission: Submission
    match: Match
    is_typed: bool = False
    why: Message | None = None
    is_chosen: bool = False


def call_the_roll(
    submissions: list[Submission], members: list[Member], finder: RowFinder, choices: Choices
) -> tuple[list[Submission], RollCall]:
    """The submissions under the roster's names, with an empty one for whoever is missing."""
    by_name = {member.student: member for member in members}
    claims = [
        _claim(each, finder, by_name.get(choices.get(_key(each), ""))) for each in submissions
    ]
    on_row: dict[Member, list[_Claim]] = defaultdict(list)
    for claim in claims:
        for member in claim.match.members if claim.match.is_certain else ():
            on_row[member].append(claim)
    placed: dict[Member, Submission] = {}
    accepted: set[int] = set()
    for member, rivals in on_row.items():
        if own := _own_claims(rivals):
            accepted.update(id(each) for each in own)
            placed[member] = _as_member(own, member)
    doubtful = [claim for claim in claims if id(claim) not in accepted]
    in_question = {member for claim in doubtful for member in claim.match.members}
    absent = [member for member in members if member not in placed]
    everyone = [*placed.values(), *(claim.submission for claim in doubtful)]
    everyone += [
        Submission(each.name, Person(each.name, each.id), None, student=each.student, row=each.row)
        for each in absent
    ]
    put_in_order(everyone, by_name)
    everyone.sort(key=lambda each: alphabetical(each.student))
    roll = RollCall([each.name for each in absent if each not in in_question])
    for submission, match, _, why, _ in sorted(doubtful, key=lambda c: alphabetical(c[0].name)):
        names = [each.student for each in match.members]
        if names:
            rows = " / ".join(each.name for each in match.members)
            roll.matched_twice.append(f"{submission.name} → {rows}")
        else:
            roll.unmatched.append(submission.student)
        code = "second_work" if match.is_certain else "may_be" if names else "nobody"
        why = why or Message("doubt." + code, names=listed(names))
        options = tuple(names or (each.student for each in absent[:_MOST_OPTIONS]))
        submission.doubt = Doubt(
            OWNER, _key(submission), why, options, submission.student, candidates=(*names,)
        )
    return everyone, roll


def _key(submission: Submission) -> str:
    return f"{OWNER}/{submission.key}"


def _claim(submission: Submission, finder: RowFinder, chosen: Member | None) -> _Claim:
    if chosen:
        return _Claim(submission, Match((chosen,), True), is_chosen=True)
    person = submission.person
    named = finder.find(person, submission.context)
    typed = finder.search(submission.typed) if submission.typed else Match()
    both = tuple(each for each in named.members if each in typed.members)
    if named.members and typed.is_certain and not both:
        why = Message("doubt.classmates", name=typed.members[0].student)
        return _Claim(submission, Match((*named.members, *typed.members)), why=why)
    if typed.is_certain and not named.is_certain and (both or not person.platform):
        return _Claim(submission, typed, is_typed=True)
    return _Claim(submission, named)


def _own_claims(claims: list[_Claim]) -> list[_Claim]:
    """Those that are all one student's: side by side, under one spelling of the name."""
    chosen = [each for each in claims if each.is_chosen]
    others = [each for each in claims if not each.is_chosen]
    strongest = [each for each in others if not each.is_typed] or others
    senders = {
        (each.submission.section, each.submission.person.id, letters_of(each.match.text))
        for each in strongest
    }
    return chosen + (strongest if len(senders) == 1 else [])


def _as_member(claims: list[_Claim], member: Member) -> Submission:
    # The work of a team is each member's, so it is not changed.
    parts = [replace(each.submission, attempts=dict(each.submission.attempts)) for each in claims]
    taken = {file.parts for part in parts for file in part.files or ()}
    for part, claim in zip(parts, claims, strict=True):
        if part.files and not (part.folder or part.person.platform or part.files[1:]):
            # "helpers - Ada One.py" is what her program imports as helpers.
            file, name = part.files[0], re.escape(claim.match.text)
            bare = (*file.parts[:-1], re.sub(f"^{name} - | - {name}", "", file.name, count=1))
            if claim.match.text and bare not in taken:
                taken.add(bare)
                part.files = [file.moved(*bare)]
        if parts[1:] and part.section and claim.is_chosen:
            part.move_into(" ".join(part.section))
    whole = combined(parts)
    whole.person = replace(whole.person, name=member.name, id=member.id or whole.person.id)
    whole.student, whole.row = member.student, member.row
    if claims[0].match.is_team:
        whole.name, whole.team = member.name, claims[0].match.text
        whole.notes += (Message("intake.together", names=claims[0].match.text),)
    return whole
