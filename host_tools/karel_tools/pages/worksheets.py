"""The pages to print: puzzles' worksheets, and the sheet of commands."""

import re
from collections.abc import Sequence
from typing import Any

from karel.engine.puzzle import Goal, Puzzle, in_language
from karel.messages import language
from karel_sim.tutor import challenge_in_words, describe, terms_in_words
from karel_tools.course.lessons import lesson_html
from karel_tools.course.reference import GRAMMAR, NAMES, call_of
from karel_tools.homework.assignments import Exercise
from karel_tools.web import goal_json, theme_json, world_json
from karel_tools.web.rendering import render

_MOST_WORLDS = 6
_LONG_STARTER = 24


def worksheets(exercises: Sequence[Exercise], title: str) -> str:
    """One page to print, with a sheet for each puzzle."""
    sheets, pictures = [], []
    for exercise in exercises:
        puzzle = exercise.pupils_copy().build()
        goal = puzzle.goals[0]
        sheets.append(_words(puzzle) | {"title": exercise.heading})
        pictures.append(
            {
                "theme": theme_json(puzzle.theme, puzzle.source, exercise.sheet),
                "starts": [world_json(start) for start in puzzle.starts[:_MOST_WORLDS]],
                "goal": goal and {"scene": world_json(goal.scene), "stated": goal_json(goal)},
            }
        )
    return render("pages/worksheets.html", title=title, sheets=sheets, data=pictures)


def _words(puzzle: Puzzle) -> dict[str, Any]:
    shown = range(min(len(puzzle.starts), _MOST_WORLDS))
    starter = puzzle.starter.strip()
    return {
        "lesson": lesson_html(in_language(puzzle.lesson, language())),
        "task": in_language(puzzle.task, language()),
        "terms": terms_in_words(puzzle),
        "challenge": challenge_in_words(puzzle),
        "worlds": [" ".join(describe(puzzle, number)) for number in shown],
        "draws_goal": _is_worth_drawing(puzzle.goals[0]),
        "hidden": puzzle.hidden_count,
        # In pieces, so that a long one can be set in two columns.
        "starter": re.split(r"\n\s*\n(?=\S)", starter) if starter else [],
        "starter_is_long": len(starter.splitlines()) > _LONG_STARTER,
        "hints": [in_language(hint, language()) for hint in puzzle.hints],
    }


def _is_worth_drawing(goal: Goal | None) -> bool:
    """A goal that asks only for the flag would repeat the start."""
    if not goal:
        return False
    return None not in (goal.x, goal.y) or bool(goal.beeper_corners) or goal.checks_paint


def command_sheet() -> str:
    groups = {group: {name: call_of(name) for name in names} for group, names in NAMES.items()}
    groups["python"] = {f"py_{key}": code for key, code in GRAMMAR.items()}
    return render("pages/command_sheet.html", groups=groups)
