"""Reads the keys that only a laptop uses: such as the lesson, the starter and the challenge."""

from karel.engine.puzzle import Puzzle
from karel.loader.checker import MAX_COUNT, Checker, shown

TYPE_CHECKING = False
if TYPE_CHECKING:
    from karel.engine.puzzle import Data

CHALLENGE_KEYS = ("use", "avoid", "max_lines", "points")
SKILLS = (
    "function",
    "parameter",
    "return",
    "for",
    "while",
    "if",
    "else",
    "variable",
    "list",
    "recursion",
)


def read_teaching(check: Checker, puzzle: Puzzle, data: "Data") -> None:
    puzzle.lesson = check.text(data.get("lesson"), "lesson")
    starter = data.get("starter")
    if isinstance(starter, str):
        puzzle.starter = starter
    elif starter is not None:
        check.wrong("starter", "starter", starter)
    puzzle.points = _points(check, data.get("points"), "points")
    puzzle.coach = check.switch(data.get("coach"), "coach") or data.get("coach") is None
    puzzle.withheld = check.number(data.get("worlds_withheld"), "worlds_withheld") or 0
    puzzle.challenge = _challenge(
        check, check.mapping(data.get("challenge"), "challenge", CHALLENGE_KEYS)
    )


def _challenge(check: Checker, data: "Data") -> "Data | None":
    """With all four keys, or None if it asks for nothing."""
    use, avoid = _skills(check, data, "use"), _skills(check, data, "avoid")
    for skill in avoid:
        if skill in use:
            check.wrong("challenge.avoid", "use_and_avoid", skill)
    max_lines = check.number(data.get("max_lines"), "challenge.max_lines", 1)
    points = _points(check, data.get("points"), "challenge.points")
    if not (use or avoid or max_lines):
        return None
    return {"use": use, "avoid": avoid, "max_lines": max_lines, "points": points}


def _skills(check: Checker, data: "Data", key: str) -> "list[str]":
    skills = []
    for index, word in enumerate(check.sequence(data.get(key), "challenge." + key)):
        if not isinstance(word, str) or word.lower() not in SKILLS:
            check.unknown(f"challenge.{key}[{index}]", "skill", word, SKILLS)
        elif word.lower() not in skills:
            skills.append(word.lower())
    return skills


def _points(check: Checker, value: object, path: str) -> "float | None":
    if isinstance(value, (int, float)) and not isinstance(value, bool) and 0 <= value <= MAX_COUNT:
        return value
    if value is not None:
        check.problem(path, "points", value=shown(value), most=MAX_COUNT)
    return None
