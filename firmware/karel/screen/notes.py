"""What each page says in words, and how it is cut into screenfuls.

A board that is short of memory unloads this between pages, so nothing may hold on to it.
"""

import displayio

from karel.engine.puzzle import in_language
from karel.engine.world import direction_word
from karel.messages import Message, language
from karel.screen import LETTER_HEIGHT, LETTER_WIDTH
from karel.screen.drawing import GOLD, WHITE, box, inks
from karel.screen.lettering import is_ascii, label, text_line, wording

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator

    from karel.engine.ending import Ending
    from karel.engine.puzzle import Puzzle, Text
    from karel.screen.view import Area

    # A paragraph or a line, and whether it is advice, which is written in gold.
    Note = tuple[str, bool]

_MOST_DIFFERENCES = 20
_SIDE_COLUMNS = 16
_THUMB = 2
# A caption leaves the world at least this many pixels, or else takes the whole page.
_LEAST_WORLD = 30


def ending_notes(ending: "Ending") -> "tuple[list[Note], int]":
    """The reasons, and how many of them belong on the first screenful."""
    failure = ending.failure
    if failure:
        notes = [(wording(failure.headline()), False)]
        for detail in failure.details(ending.world):
            is_advice = detail is failure.hint
            notes.insert(1 if is_advice else len(notes), (wording(detail), is_advice))
        return notes, 2 if failure.hint else 1
    notes = []
    for difference in () if ending.passed else ending.differences():
        if len(notes) == _MOST_DIFFERENCES:
            notes.append((label("more_on_console"), False))
            break
        notes.append((wording(difference), False))
    return notes, 1


def goal_notes(puzzle: "Puzzle", number: int) -> "Iterator[Message]":
    """Whatever the goal's picture cannot say."""
    goal = puzzle.goals[number]
    if not goal:
        yield Message("screen.trail" if puzzle.rules.trail else "screen.no_goal")
        return
    if goal.scene.at >= 0:
        if goal.direction is None:
            yield Message("screen.any_direction")
    else:
        if goal.flag:
            yield Message("screen.end_on_flag")
        if goal.x is not None:
            yield Message("screen.end_in_column", x=goal.scene.layout.column_name(goal.x))
        if goal.y is not None:
            yield Message("screen.end_in_row", y=goal.scene.layout.row_name(goal.y))
        if goal.direction is not None:
            yield Message("screen.end_facing", direction=direction_word(goal.direction))
    if goal.bag is not None and goal.bag >= 0:
        yield Message("screen.end_with_bag", beepers=Message("word.beepers", count=goal.bag))


def task_notes(puzzle: "Puzzle", report: "Callable[[str], None] | None") -> "list[Note]":
    """The task and its rules."""
    texts, rules = [_authors_text(puzzle.task, report) or label("no_task")], puzzle.rules
    if rules.max_actions is not None:
        texts.append(label("max_actions", count=rules.max_actions))
    if rules.forbid:
        texts.append(label("forbid", names=", ".join(rules.forbid)))
    for rule in ("avoid_sharks", "trail", "stop_on_flag"):
        if getattr(rules, rule):
            texts.append(label(rule))
    return [(text, False) for text in texts]


def hint_notes(puzzle: "Puzzle", report: "Callable[[str], None] | None") -> "Iterator[list[Note]]":
    for number, hint in enumerate(puzzle.hints):
        yield [(label("hint", number=number + 1), True), (_authors_text(hint, report), False)]


def task_screenfuls(
    puzzle: "Puzzle", before: "list[Note]", area: "Area", report: "Callable[[str], None] | None"
) -> "tuple[list[list[Note]], int]":
    """The task, then one hint at a time. Gives their margin too."""
    margin = 3 if area[3] > 100 else 1
    columns, rows = _columns_in(area[2], margin), max(1, (area[3] - 2 * margin) // LETTER_HEIGHT)
    parts = screenfuls(before + task_notes(puzzle, report), columns, rows, 1)
    for words in hint_notes(puzzle, report):
        parts += screenfuls(words, columns, rows)
    return parts, margin


def _authors_text(text: "Text", report: "Callable[[str], None] | None") -> str:
    """If the font cannot draw it, the serial console gets it."""
    excuse = label("on_console")
    words = wording(text, excuse)
    if report and words == excuse:
        report(in_language(text, language()))
    return words.strip()


def wrap(text: str, columns: int) -> "Iterator[str]":
    for line in text.split("\n"):
        while True:
            most, other_cut = _room(line, columns)
            if len(line) <= most:
                break
            cut = line.rfind(" ", 0, most + 1)
            # A corner's two numbers stay together.
            if (
                cut > 0
                and line.rfind(", ", 0, cut + 1) == cut - 1
                and line[cut + 1 : cut + 2].isdigit()
            ):
                cut = line.rfind(" ", 0, cut)
            cut = max(cut, other_cut)
            if not line[:cut].strip():
                cut = most
            yield line[:cut].rstrip()
            line = line[cut:].lstrip()
        yield line


def _room(line: str, columns: int) -> "tuple[int, int]":
    """How many letters fit, and the last place among them where Japanese may break."""
    start = line[: columns + 1]
    if is_ascii(start):
        return columns, 0
    from karel.screen.glyphs import japanese_break, letters_within

    most = letters_within(start, columns)
    return most, japanese_break(start, most) if most < len(start) else 0


def screenfuls(notes: "list[Note]", columns: int, rows: int, gap: int = 0) -> "list[list[Note]]":
    """The notes' lines. One is kept in one piece, unless that leaves half a screenful empty."""
    parts: list[list[Note]] = [[]]
    for text, is_advice in notes:
        lines = list(wrap(text, columns))
        if parts[-1]:
            used = len(parts[-1]) + gap
            if used >= rows or (len(lines) <= rows < used + len(lines) and 2 * used > rows):
                parts.append([])
            else:
                parts[-1] += [("", False)] * gap
        for line in lines:
            if len(parts[-1]) == rows:
                parts.append([])
            if line or parts[-1]:
                parts[-1].append((line, is_advice))
    return [part for part in parts if part]


def _columns_in(width: int, margin: int) -> int:
    return max(4, (width - 2 * margin - _THUMB) // LETTER_WIDTH)


def draw_text(parts: "list[list[Note]]", part: int, area: "Area", margin: int) -> displayio.Group:
    """One screenful, with a scroll bar if there are others."""
    x, y, width, height = area
    group = displayio.Group(x=x, y=y)
    plain, advice = inks(None, WHITE), inks(None, GOLD)
    for row, (line, is_advice) in enumerate(parts[part]):
        if line:
            ink = advice if is_advice else plain
            group.append(text_line(line, ink, margin + 1, margin + row * LETTER_HEIGHT))
    if len(parts) > 1:
        top = part * height // len(parts)
        group.append(box(GOLD, width - _THUMB, top, _THUMB, height // len(parts)))
    return group


class Caption:
    """Notes beside a world, or else below it. `rest` is the area left for the world, if any.

    The `first` notes all get onto the first screenful, at the cost of the world if `may_fill`.
    """

    def __init__(
        self, notes: "list[Note]", first: int, area: "Area", wide: int, high: int, may_fill: bool
    ) -> None:
        x, y, width, height = area
        self.margin = margin = 3 if height > 120 else 1
        rows = max(1, (height - 2 * margin) // LETTER_HEIGHT)
        spare = min(width // 2, width - height * wide // high)
        columns = _columns_in(spare, margin)
        self.rest: Area | None = (x, y, width - spare, height)
        self.area = (x + width - spare, y, spare, height)
        if columns < _SIDE_COLUMNS or _lines(notes[:first], columns) > rows:
            columns, most = _columns_in(width, margin), rows
            rows, total = _lines(notes[:first], columns), _lines(notes, columns)
            rows = total if total <= min(rows + 2, most * 3 // 5) else max(rows, most // 4)
            beside_world = max(1, (height - _LEAST_WORLD - 2 * margin) // LETTER_HEIGHT)
            if rows > beside_world and may_fill:
                rows, self.area, self.rest = most, area, None
            else:
                rows = min(rows, beside_world)
                used = rows * LETTER_HEIGHT + 2 * margin
                self.area = (x, y + height - used, width, used)
                self.rest = (x, y, width, height - used)
        self.parts = screenfuls(notes, columns, rows)


def _lines(notes: "list[Note]", columns: int) -> int:
    count = 0
    for text, _ in notes:
        for _line in wrap(text, columns):
            count += 1
    return count


def wrong_corners(ending: "Ending") -> "Iterator[int]":
    if ending.failure:
        yield ending.world.at
        return
    for difference in ending.differences():
        values = difference.values
        if "x" in values:
            yield values["y"] * ending.world.layout.width + values["x"]  # type: ignore[operator]
