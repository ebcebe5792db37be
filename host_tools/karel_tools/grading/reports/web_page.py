"""The HTML report: causes, then each student's world beside the goal."""

from html import escape
from pathlib import Path
from urllib.parse import quote

from karel.engine.puzzle import Puzzle, in_language
from karel.messages import language, say
from karel_tools.grading.grades import NOT_RUN, Cause, ClassGrades, Grade, printable, status_word
from karel_tools.web import build_page, goal_json, theme_json, world_json

_HERE = Path(__file__).parent
_REASONS_SHOWN = 4


class _Markup(str):
    """HTML. Any other value in a tag is text, and is escaped."""


def _tag(name: str, *children: object, **attributes: object) -> _Markup:
    given = "".join(
        f' {key.rstrip("_").replace("_", "-")}="{escape(printable(value))}"'
        for key, value in attributes.items()
    )
    inside = "".join(
        child if isinstance(child, _Markup) else escape(printable(child))
        for child in children
        if child
    )
    return _Markup(f"<{name}{given}>" + ("" if name == "input" else f"{inside}</{name}>"))


def report_page(graded: ClassGrades) -> str:
    puzzle = graded.puzzle
    name = in_language(puzzle.title, language()) or Path(puzzle.source).stem
    title = say("grade.report_title", puzzle=name)
    causes = graded.by_cause()
    numbers = {cause: number for number, (cause, _) in enumerate(causes)}
    cards = (_card(grade, puzzle, numbers) for grade in graded.grades)
    body = _tag(
        "main",
        _header(title, graded),
        *(_tag("p", warning, class_="panel warn") for warning in graded.warnings),
        causes and _causes(causes),
        _filters(graded),
        _tag("section", *cards, id="cards"),
        _tag("p", say("grade.no_match"), id="no-match", class_="muted", hidden=""),
    )
    data = {
        "theme": theme_json(puzzle.theme, puzzle.source),
        "starts": [world_json(start) for start in puzzle.starts],
        "goals": [
            goal and {"scene": world_json(goal.scene), "stated": goal_json(goal)}
            for goal in puzzle.goals
        ],
    }
    return build_page(title, body, [_HERE / "report.css"], _HERE / "report.js", data)


def _header(title: str, graded: ClassGrades) -> _Markup:
    shares = (
        _tag("span", class_=status, style=f"flex-grow: {count}", title=status_word(status))
        for status, count in graded.counts().items()
    )
    bar = _tag("div", *shares, class_="shares", aria_hidden="true")
    return _tag("header", _tag("h1", title), _tag("p", graded.summary()), bar)


def _causes(causes: list[tuple[Cause, list[Grade]]]) -> _Markup:
    most = len(causes[0][1])
    rows = []
    for number, (cause, group) in enumerate(causes):
        share = _tag("span", class_=group[0].status, style=f"width: {len(group) / most:.1%}")
        button = _tag(
            "button",
            _tag("span", share, class_="share"),
            _tag("span", cause.sentence(len(group))),
            _tag("span", ", ".join(grade.student for grade in group[:20]), class_="names muted"),
            data_filter=f"cause-{number}",
            aria_pressed="false",
        )
        rows.append(_tag("li", button))
    heading = _tag("h2", say("grade.causes"))
    return _tag("section", heading, _tag("ul", *rows), class_="panel", id="causes")


def _filters(graded: ClassGrades) -> _Markup:
    choices = [("all", say("grade.everyone"), len(graded.grades))]
    choices += [(status, status_word(status), count) for status, count in graded.counts().items()]
    buttons = (
        _tag(
            "button",
            word,
            _tag("span", str(count), class_=f"pill {key}"),
            data_filter=key,
            aria_pressed=str(key == "all").lower(),
        )
        for key, word, count in choices
    )
    find = say("grade.find")
    search = _tag("input", type="search", id="search", placeholder=find, aria_label=find)
    return _tag("nav", *buttons, search)


def _card(grade: Grade, puzzle: Puzzle, cause_numbers: dict[Cause, int]) -> _Markup:
    reasons = grade.worlds[grade.shown].reasons[:_REASONS_SHOWN]
    heading = _tag(
        "header",
        _tag("h3", grade.student, title=grade.name),
        grade.late and _tag("span", say("grade.late"), class_="pill warn"),
        _tag("span", status_word(grade.status), class_=f"pill {grade.status}"),
    )
    link = _tag("a", say("grade.open_debugger"), href=quote(grade.debugger) + "#failure")
    cause = f" cause-{cause_numbers[grade.cause]}" if grade.cause else ""
    return _tag(
        "article",
        heading,
        grade.status != NOT_RUN and _worlds_passed(grade),
        grade.scene and _pictures(grade, puzzle),
        *(_tag("p", reason, class_="reason") for reason in reasons),
        *(_tag("p", note, class_="note muted") for note in grade.notes),
        _tag("footer", grade.debugger and link, _tag("code", grade.file, class_="muted")),
        class_="panel",
        data_groups=f"all {grade.status}{cause}",
    )


def _worlds_passed(grade: Grade) -> _Markup:
    marks = (
        _tag("span", number, class_=f"mark {status}", title=(*reasons, status_word(status))[0])
        for number, (status, reasons) in enumerate(grade.worlds, 1)
    )
    score = say("grade.worlds_passed", passed=grade.passed, total=len(grade.worlds))
    return _tag("p", *marks, _tag("span", score, class_="muted"), class_="worlds")


def _pictures(grade: Grade, puzzle: Puzzle) -> _Markup:
    captions = [say("grade.ended", world=grade.shown + 1)]
    if puzzle.goals[grade.shown]:
        captions.append(say("grade.goal"))
    figures = (
        _tag("figure", _tag("figcaption", caption), _tag("canvas", role="img", aria_label=caption))
        for caption in captions
    )
    return _tag("div", *figures, class_="pictures", data_world=grade.shown, data_scene=grade.scene)
