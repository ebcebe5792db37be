"""The pages to print: a puzzle's worksheet, and the sheet of commands."""

import re
from collections.abc import Iterator
from html import escape
from pathlib import Path

from karel.engine.puzzle import Goal, Puzzle, in_language
from karel.messages import language, say
from karel_sim.tutor import challenge_in_words, describe
from karel_tools.course.lessons import lesson_html
from karel_tools.course.reference import GRAMMAR, NAMES, call_of
from karel_tools.web import build_page, goal_json, theme_json, world_json

_STYLES = [Path(__file__).with_name("worksheets.css")]
_SCRIPT = Path(__file__).with_name("worksheet.js")
_MOST_OTHER_WORLDS = 5
_LONG_STARTER = 24


def worksheet(puzzle: Puzzle, title: str) -> str:
    """The lesson on the front. The task, its worlds and room to write on the back."""
    lesson = in_language(puzzle.lesson, language())
    task = escape(in_language(puzzle.task, language()))
    challenge = challenge_in_words(puzzle)
    shown = range(min(len(puzzle.starts), 1 + _MOST_OTHER_WORLDS))
    body = [
        f"<main>\n<header><h1>{escape(title)}</h1><p>{_say('name')}</p></header>",
        f'<section class="lesson">\n{lesson_html(lesson)}</section>' if lesson else "",
        f'<div class="back"><section class="task"><h2>{_say("your_task")}</h2><p>{task}</p>',
        f'<p class="challenge">★ {escape(challenge)}</p>' if challenge else "",
        *_pictures(puzzle, shown),
        f'</section>\n<section class="work"><div><h2>{_say("your_program")}</h2>',
        *_starter(puzzle.starter),
        f'</div><div class="lines">{"<div></div>" * 40}</div></section>',
        *_hints(puzzle),
        "</div>\n</main>",
    ]
    goal = puzzle.goals[0]
    data = {
        "theme": theme_json(puzzle.theme, puzzle.source),
        "starts": [world_json(puzzle.starts[number]) for number in shown],
        "goal": goal and {"scene": world_json(goal.scene), "stated": goal_json(goal)},
    }
    return build_page(title, "\n".join(body), _STYLES, _SCRIPT, data)


def _pictures(puzzle: Puzzle, shown: range) -> Iterator[str]:
    yield '<div class="pictures">'
    yield _figure("0", say("course.start"), " ".join(describe(puzzle)))
    if _is_worth_drawing(puzzle.goals[0]):
        yield _figure("goal", say("course.goal"), say("course.goal"))
    yield "</div>"
    if len(shown) > 1:
        yield f'<p class="muted">{_say("other_worlds")}</p><div class="pictures others">'
        for number in shown[1:]:
            caption = say("course.world", number=number + 1)
            yield _figure(str(number), caption, " ".join(describe(puzzle, number)))
        yield "</div>"


def _is_worth_drawing(goal: Goal | None) -> bool:
    """A goal that asks only for the flag would repeat the start."""
    if not goal:
        return False
    return None not in (goal.x, goal.y) or bool(goal.beeper_corners) or goal.checks_paint


def _figure(which: str, caption: str, words: str) -> str:
    canvas = f'<canvas role="img" aria-label="{escape(words)}" data-world="{which}"></canvas>'
    return f"<figure><figcaption>{escape(caption)}</figcaption>{canvas}</figure>"


def _starter(program: str) -> Iterator[str]:
    """In blocks, so that a long one can be set in two columns."""
    blocks = re.split(r"\n\s*\n(?=\S)", program.strip())
    if program.strip():
        is_long = len(program.splitlines()) > _LONG_STARTER
        yield '<div class="starter long">' if is_long else '<div class="starter">'
        yield from (f"<pre>{escape(block)}</pre>" for block in blocks)
        yield "</div>"


def _hints(puzzle: Puzzle) -> Iterator[str]:
    if puzzle.hints:
        yield f'<section class="hints"><h2>{_say("stuck")}</h2><ol>'
        yield from (f"<li>{escape(in_language(hint, language()))}</li>" for hint in puzzle.hints)
        yield "</ol></section>"


def command_sheet() -> str:
    title = say("reference.title")
    body = [
        f'<main class="sheet">\n<header><h1>{escape(title)}</h1></header>',
        f'<p>{escape(say("reference.corners"))}</p>\n<div class="columns">',
    ]
    for group, names in NAMES.items():
        body.append(_table(group, {f"reference.{name}": call_of(name) for name in names}))
    body.append(_table("python", {f"reference.py_{key}": code for key, code in GRAMMAR.items()}))
    return build_page(title, "\n".join([*body, "</div>\n</main>"]), _STYLES)


def _table(group: str, rows: dict[str, str]) -> str:
    cells = "\n".join(
        f'<tr><th scope="row"><pre>{escape(text)}</pre></th><td>{escape(say(code))}</td></tr>'
        for code, text in rows.items()
    )
    heading = escape(say(f"reference.group_{group}"))
    return f"<section><h2>{heading}</h2>\n<table>\n{cells}\n</table></section>"


def _say(key: str) -> str:
    return escape(say(f"course.{key}"))
