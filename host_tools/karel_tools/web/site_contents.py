"""The chapters and the units that a site is built with."""

import hashlib
import json
import re
from collections.abc import Sequence
from typing import Any

from karel_sim.formats import for_pupils, open_puzzle
from karel_tools.course import Chapter, chapters
from karel_tools.homework.assignments import COURSE, Assignment, Exercise
from karel_tools.homework.saved_work import fingerprint, format_1_fingerprint
from karel_tools.web.chapter_data import chapter_json

Json = dict[str, Any]


class SiteContents:
    """An assignment with no title is a puzzle that was named by itself."""

    def __init__(self, assignments: Sequence[Assignment]) -> None:
        course = [e for each in assignments if each.id == COURSE for e in each.exercises]
        self._shown = {each.stem: chapter_json(each.file, each.chapter) for each in course}
        units = [self._unit(each) for each in assignments if each.id != COURSE]
        self.page_data = {
            "chapters": list(self._shown.values()),
            "units": list({unit["key"]: unit for unit in units}.values()),
            "course": {each.stem: _in_brief(each) for each in chapters()},
        }

    def _unit(self, assignment: Assignment) -> Json:
        """See saving/portfolio.js. A puzzle with no identity is known by what it asks for."""
        puzzles = list(map(self._puzzle, assignment.exercises))
        stored = [(each["stem"], each["data"], each["sheet"]) for each in puzzles]
        first = puzzles[0]
        key = assignment.id or f"file-{_digest([first['stem'], first['chapter']['fingerprint']])}"
        return {
            "key": re.sub(r"[^\w-]", "_", key, flags=re.ASCII),
            "id": assignment.id,
            "title": assignment.title,
            "time": 1,
            "edition": _digest([assignment.title, stored]),
            "puzzles": puzzles,
        }

    def _puzzle(self, exercise: Exercise) -> Json:
        listed = {"stem": exercise.stem, "data": "", "sheet": None}
        if exercise.chapter and exercise.stem in self._shown:
            return listed
        made = chapter_json(exercise.file, exercise.chapter)
        own = {} if exercise.chapter else {"data": made["data"], "sheet": made["sheet"]}
        return listed | own | {"chapter": made}


def _in_brief(chapter: Chapter) -> Json:
    """Enough to place and to name a pupil's work on it."""
    data = for_pupils(open_puzzle(chapter.path).data)
    return {
        "fileName": chapter.file_name,
        "fingerprint": fingerprint(data),
        "formerFingerprint": format_1_fingerprint(data),
    }


def _digest(value: object) -> str:
    return hashlib.sha256(json.dumps(value).encode()).hexdigest()[:12]
