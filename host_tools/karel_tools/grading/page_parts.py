"""What the class's report and a student's feedback are both built from."""

from collections.abc import Iterable
from html import escape
from pathlib import Path
from typing import Any

from karel.messages import say
from karel_tools.grading.grades import Grade, Marks, printable, rounded, status_word
from karel_tools.homework.assignments import Exercise
from karel_tools.pages import render
from karel_tools.web import goal_json, theme_json, world_json

_HERE = Path(__file__).parent
_REASONS_SHOWN = 4
_EMPTY_ELEMENTS = ("input",)


class Markup(str):
    """HTML. Any other value in a tag is text, and is escaped."""


def tag(name: str, *children: object, **attributes: object) -> Markup:
    """A child that is empty or false is left out, and so is an attribute that is None."""
    given = "".join(
        f' {key.rstrip("_").replace("_", "-")}="{_escaped(value)}"'
        for key, value in attributes.items()
        if value is not None
    )
    inside = "".join(_escaped(child) for child in children if child)
    return Markup(f"<{name}{given}>" + ("" if name in _EMPTY_ELEMENTS else f"{inside}</{name}>"))


def _escaped(value: object) -> str:
    return value if isinstance(value, Markup) else escape(printable(value))


class Page:
    """Gathers the worlds that its pictures show, so that it carries no others."""

    def __init__(self) -> None:
        self._themes: dict[str, Any] = {}
        self._worlds: dict[str, Any] = {}

    def pictures(self, exercise: Exercise, number: int, marks: Marks) -> Markup:
        """How the puzzle's world `number` ended, beside its goal."""
        puzzle, key = exercise.puzzle, f"{exercise.stem}/{number}"
        goal = puzzle.goals[number]
        if puzzle.theme not in self._themes:
            self._themes[puzzle.theme] = theme_json(puzzle.theme, puzzle.source)
        if key not in self._worlds:
            self._worlds[key] = {
                "theme": puzzle.theme,
                "start": world_json(puzzle.starts[number]),
                "goal": goal and {"scene": world_json(goal.scene), "stated": goal_json(goal)},
            }
        captions = [say("grade.ended", world=marks.shown + 1), *[say("grade.goal")] * bool(goal)]
        figures = (
            tag("figure", tag("figcaption", caption), tag("canvas", role="img", aria_label=caption))
            for caption in captions
        )
        return tag("div", *figures, class_="pictures", data_world=key, data_scene=marks.scene)

    def html(self, title: str, body: Markup, script: str) -> str:
        data = {"themes": self._themes, "worlds": self._worlds}
        files = {"styles": ["grading/reports.css"], "script": f"grading/{script}"}
        return render("pages/document.html", title=title, body=body, data=data, **files)


def status_pill(status: str) -> Markup:
    return tag("span", status_word(status), class_=f"pill {status}")


def points_text(points: float, out_of: float) -> str:
    return f"{rounded(points)} / {rounded(out_of)}"


def world_marks(marks: Marks, tally: str, hidden: Iterable[bool] = ()) -> Markup:
    secret = {number for number, is_hidden in enumerate(hidden, 1) if is_hidden}
    hidden_note = say("grade.hidden_world") + " " if secret else ""
    each = (
        tag(
            "span",
            number,
            tag("span", f": {status_word(status)}", class_="screen-reader-only"),
            class_=f"mark {status}" + " secret" * (number in secret),
            title=hidden_note * (number in secret) + (*reasons, status_word(status))[0],
        )
        for number, (status, reasons) in enumerate(marks.worlds, 1)
    )
    return tag("p", *each, tag("span", tally, class_="muted"), class_="worlds")


def reasons(marks: Marks) -> list[Markup]:
    return [tag("p", reason, class_="reason") for reason in marks.reasons[:_REASONS_SHOWN]]


def notes(texts: Iterable[str]) -> list[Markup]:
    return [tag("p", text, class_="note muted") for text in texts]


def challenge(grade: Grade) -> Markup | None:
    if not grade.exercise.puzzle.challenge:
        return None
    if grade.met_challenge:
        return tag("p", tag("strong", say("grade.challenge_met")), class_="challenge met")
    missing = " ".join(grade.marks.challenge or ())
    return tag("p", tag("strong", say("grade.challenge_unmet")), " ", missing, class_="challenge")


def listings(grade: Grade, marks: Marks) -> list[Markup]:
    """Each of the student's files, with the line at which the program stopped picked out."""
    file, line = marks.place or ("", 0)
    return [
        _listing(name, text, line if (name.endswith(file) if file else not number) else 0)
        for number, (name, text) in enumerate(grade.code)
    ]


def _listing(name: str, text: str, stopped_at: int) -> Markup:
    lines = escape(printable(text.rstrip())).split("\n")
    rows = "".join(
        f"<mark>{line}\n</mark>" if number == stopped_at else f"<span>{line}\n</span>"
        for number, line in enumerate(lines, 1)
    )
    code = tag("pre", Markup(rows), class_="code", tabindex=0)
    return tag("details", tag("summary", tag("code", name)), code, open="")
