"""The teacher's page: the grid, the causes, then each answer's world beside the goal."""

from urllib.parse import quote

from karel.messages import say
from karel_tools.files.archives import listed
from karel_tools.grading import page_parts as parts
from karel_tools.grading.grades import (
    MISSING,
    NOT_RUN,
    PASSING,
    Answered,
    Cause,
    ClassGrades,
    Grade,
    Student,
    status_word,
    title_of,
    worth,
)
from karel_tools.grading.page_parts import Markup, Page, tag

# As many as fit across a sheet of paper. A wider grid has it on its side, and then shrinks.
_UPRIGHT_COLUMNS, _SIDEWAYS_COLUMNS = 18, 30

Causes = list[tuple[Cause, list[Answered]]]


def class_report(assignment: str, graded: ClassGrades) -> str:
    title, page, causes = say("grade.report_title", puzzle=assignment), Page(), graded.by_cause()
    cause_numbers = {id(grade): at for at, (_, group) in enumerate(causes) for _, grade in group}
    cards = [
        _card(
            page,
            student,
            grade,
            graded.is_assignment,
            data_student=row,
            data_puzzle=column,
            data_groups=f"{grade.status} cause-{cause_numbers.get(id(grade), '')}",
        )
        for row, student in enumerate(graded.students)
        for column, grade in enumerate(student.grades)
        # The grid shows who lacks a puzzle. In the course, most students lack most.
        if grade.status != MISSING or not graded.is_assignment
    ]
    body = tag(
        "main",
        _header(title, graded),
        *(tag("p", warning, class_="panel warn") for warning in graded.warnings),
        tag(
            "div",
            graded.is_assignment and _grid(graded),
            causes and _causes(graded, causes),
            class_="overview",
        ),
        graded.is_assignment and _students_notes(graded),
        _filters(graded),
        tag("h2", say("grade.answers"), class_="screen-reader-only"),
        tag("section", *cards, id="cards"),
        tag("p", say("grade.no_match"), id="no-match", class_="muted", hidden=""),
    )
    return page.html(title, body, "class_report.js")


def _header(title: str, graded: ClassGrades) -> Markup:
    shares = (
        tag("span", class_=status, style=f"flex-grow: {count}", title=status_word(status))
        for status, count in graded.counts().items()
    )
    bar = tag("div", *shares, class_="shares", aria_hidden="true")
    return tag("header", tag("h1", title), tag("p", graded.summary()), bar)


def _grid(graded: ClassGrades) -> Markup:
    exercises = graded.assignment.exercises
    # On paper, the course stops at the last chapter that anybody has handed in.
    printed = len(exercises)
    if not graded.assignment.folder:
        while printed > 1 and all(g.status == MISSING for _, g in graded.answers(printed - 1)):
            printed -= 1
    heads = [
        tag("th", say("grade.column_student"), scope="col"),
        tag("th", say("grade.column_points"), scope="col"),
        *(
            tag(
                "th",
                tag("a", graded.label(each), href=f"#puzzle={at}", title=title_of(each)),
                scope="col",
                class_=_unprinted(at, printed),
            )
            for at, each in enumerate(exercises)
        ),
    ]
    rows = (
        tag(
            "tr",
            tag("th", tag("a", student.name, href=f"#student={row}"), _late(student), scope="row"),
            tag("td", parts.points_text(student.points, graded.out_of)),
            *(_cell(grade, row, at, printed) for at, grade in enumerate(student.grades)),
        )
        for row, student in enumerate(graded.students)
    )
    solvers = (
        tag(
            "td",
            str(sum(grade.status in PASSING for _, grade in graded.answers(at))),
            class_=_unprinted(at, printed),
        )
        for at in range(len(exercises))
    )
    foot = tag("tr", tag("th", say("grade.solved_by"), scope="row", colspan=2), *solvers)
    sections = tag("thead", tag("tr", *heads)), tag("tbody", *rows), tag("tfoot", foot)
    table = tag("table", *sections, style=f"--fit: {min(1, _SIDEWAYS_COLUMNS / (printed + 2)):.2f}")
    key = [
        say("grade.key_grid"),
        *[say("grade.key_challenge")] * any(e.puzzle.challenge for e in exercises),
    ]
    return tag(
        "section",
        tag("h2", say("grade.marks")),
        tag(
            "div", table, class_="scrolls", tabindex=0, role="group", aria_label=say("grade.marks")
        ),
        tag("p", " ".join(key), class_="note muted"),
        class_="panel" + " wide" * (printed + 2 > _UPRIGHT_COLUMNS),
        id="grid",
    )


def _unprinted(column: int, printed: int) -> str | None:
    return "unprinted" if column >= printed else None


def _cell(grade: Grade, row: int, column: int, printed: int) -> Markup:
    if grade.status == MISSING:
        classes = "muted" + " unprinted" * (column >= printed)
        return tag("td", "-", class_=classes, title=status_word(MISSING))
    text = f"{grade.passed}/{grade.total}" + "*" * grade.met_challenge
    link = tag("a", text, href=f"#student={row}&puzzle={column}", title=status_word(grade.status))
    return tag("td", link, class_=f"cell {grade.status}")


def _late(student: Student) -> Markup | None:
    return tag("span", say("grade.late"), class_="pill warn") if student.late else None


def _own_notes(student: Student) -> list[str]:
    others = [say("grade.other_files", files=listed([*student.other_files], 30))]
    return [*student.notes, *others * bool(student.other_files)]


def _students_notes(graded: ClassGrades) -> Markup | None:
    items = [
        tag("li", tag("strong", student.name), ": ", " ".join(notes))
        for student in graded.students
        if (notes := _own_notes(student))
    ]
    heading = tag("h2", say("grade.about_files"))
    return tag("section", heading, tag("ul", *items), class_="panel", id="files") if items else None


def _causes(graded: ClassGrades, causes: Causes) -> Markup:
    most = len(causes[0][1])
    rows = []
    for number, (cause, group) in enumerate(causes):
        share = tag("span", class_=group[0][1].status, style=f"width: {len(group) / most:.1%}")
        button = tag(
            "button",
            tag("span", share, class_="share"),
            tag("span", graded.cause_sentence(cause, group)),
            tag("span", "; ".join(each.name for each, _ in group[:20]), class_="names muted"),
            data_filter=f"cause-{number}",
            aria_pressed="false",
        )
        rows.append(tag("li", button))
    heading = tag("h2", say("grade.causes"))
    return tag("section", heading, tag("ul", *rows), class_="panel", id="causes")


def _filters(graded: ClassGrades) -> Markup:
    counts = graded.counts()
    if graded.is_assignment:
        counts.pop(MISSING, None)
    everything = say("grade.all_answers" if graded.is_assignment else "grade.everyone")
    choices = [("all", everything, sum(counts.values()))]
    choices += [(status, status_word(status), count) for status, count in counts.items()]
    buttons = (
        tag(
            "button",
            word,
            tag("span", str(count), class_=f"pill {key}"),
            data_filter=key,
            aria_pressed=str(key == "all").lower(),
        )
        for key, word, count in choices
    )
    find = say("grade.find")
    search = tag("input", type="search", id="search", placeholder=find, aria_label=find)
    return tag("nav", *buttons, search)


def _card(
    page: Page, student: Student, grade: Grade, is_assignment: bool, **data: object
) -> Markup:
    exercise, marks = grade.exercise, grade.marks
    heading = tag(
        "header",
        tag("h3", student.name, title=student.submission),
        _late(student),
        parts.status_pill(grade.status),
    )
    points = tag("strong", parts.points_text(grade.points, worth(exercise)))
    tally = say("grade.worlds_passed", passed=grade.passed, total=grade.total)
    links = [
        tag("a", say(words), href=quote(path) + place)
        for words, path, place in [
            ("grade.open_debugger", grade.debugger, "#failure"),
            ("grade.open_feedback", student.feedback, ""),
        ]
        if path
    ]
    return tag(
        "article",
        heading,
        tag("p", tag("span", title_of(exercise)), points, class_="puzzle"),
        grade.status not in (NOT_RUN, MISSING)
        and parts.world_marks(marks, tally, exercise.puzzle.hidden),
        marks.scene and page.pictures(exercise, marks.shown, marks),
        *parts.reasons(marks),
        grade.status in PASSING and parts.challenge(grade),
        *parts.notes(grade.notes if is_assignment else [*grade.notes, *_own_notes(student)]),
        *parts.listings(grade, marks),
        tag("footer", *links),
        class_="panel",
        **data,
    )
