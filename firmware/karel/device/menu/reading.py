"""Pages of text alone: a lesson, a program, or what went wrong."""

from karel.screen import LETTER_HEIGHT, LETTER_WIDTH
from karel.screen.drawing import WHITE, scaled
from karel.screen.heading import LOOKS
from karel.screen.lettering import cells, label, wording

TYPE_CHECKING = False
if TYPE_CHECKING:
    from karel.device.menu.frame import Frame
    from karel.engine.ending import Failure
    from karel.screen.notes import Note

    # Paragraphs, or the lines of a program. Each begins a screenful.
    Block = tuple[bool, list[Note]]

_MARGIN = 2
_HANG = "   "
_SECONDS_A_SLIDE = 8


def failure_pages(failure: "Failure") -> "tuple[str, list[Block], int]":
    said = [(wording(failure.headline()), False)]
    said += [(wording(detail), True) for detail in failure.details(None)]
    return label("error"), [(False, said)], LOOKS["error"][0]


def lesson_blocks(markdown: str) -> "list[Block]":
    blocks: list[Block] = []
    for number, piece in enumerate(markdown.split("```")):
        lines = piece.strip("\n").split("\n")
        if number % 2:
            notes = [(line, False) for line in lines[piece[:1] != "\n" :]]
            before = blocks[-1][1] if blocks else []
            if before and before[-1][1]:  # A heading stays with its example.
                notes.insert(0, before.pop())
            blocks.append((True, notes))
        else:
            plain = [line.replace("`", "").replace("**", "") for line in lines if line.strip()]
            blocks.append((False, [(line.lstrip("# "), line.startswith("#")) for line in plain]))
    return [block for block in blocks if block[1]]


def read(
    frame: "Frame",
    title: str,
    blocks: "list[Block]",
    paper: "int | None" = None,
    leave: str = "back",
) -> None:
    """Until the button `leave`. With no controls, the screenfuls take turns for good."""
    part = 0
    parts: list[tuple[int, list[Note]]] = []
    while True:
        parts = show(frame, title, blocks, paper, leave, part, parts)
        button = frame.choice({"up": "up", "down": "down"}, -1 if frame.hands else _SECONDS_A_SLIDE)
        if button == leave:
            return
        step = -1 if button == "up" else 1
        part = min(max(0, part + step), len(parts) - 1) if button else (part + 1) % len(parts)


def show(
    frame: "Frame",
    title: str,
    blocks: "list[Block]",
    paper: "int | None",
    leave: str,
    part: int = 0,
    parts: "list[tuple[int, list[Note]]] | None" = None,
) -> "list[tuple[int, list[Note]]]":
    """One screenful. Gives them all, each with its zoom, to hand back for the next."""
    from karel.screen.notes import draw_text

    frame.begin(("", "", "", "", leave))
    parts = parts or [each for block in blocks for each in _screenfuls(frame, *block)]
    frame.bar.show(0, "up" if part else "")
    frame.bar.show(1, "down" if part + 1 < len(parts) else "")
    frame.focus = 1
    frame.add_title(title, WHITE, paper)
    zoom = parts[part][0]
    x, y, width, height = (side // zoom for side in frame.area)
    text = draw_text([lines for _, lines in parts], part, (x, y, width, height), _MARGIN)
    frame.page.append(scaled(text, zoom))
    return parts


def _screenfuls(
    frame: "Frame", is_code: bool, notes: "list[Note]"
) -> "list[tuple[int, list[Note]]]":
    """A program is made as small as it takes to keep its indented lines whole."""
    from karel.screen.notes import screenfuls

    zoom = frame.large
    longest = max(cells(line) * line.startswith(" ") for line, _ in notes) if is_code else 0
    while zoom > 1 and longest > _columns(frame, zoom):
        zoom -= 1
    if longest > _columns(frame, zoom):
        notes = [(line.replace("    ", " "), is_gold) for line, is_gold in notes]
    if is_code:
        notes = [(row, gold) for line, gold in notes for row in hung(line, _columns(frame, zoom))]
    rows = (frame.area[3] // zoom - 2 * _MARGIN) // LETTER_HEIGHT
    parts = screenfuls(notes, _columns(frame, zoom), rows)
    for at in range(1, len(parts)):  # No screenful ends with a heading.
        if (
            len(parts[at]) < rows
            and len(parts[at - 1]) > 1
            and parts[at - 1][-1][1] > parts[at][0][1]
        ):
            parts[at].insert(0, parts[at - 1].pop())
    return [(zoom, lines) for lines in parts]


def hung(line: str, columns: int) -> "list[str]":
    """What does not fit of a line of code stands further in, as no line of its own would."""
    from karel.screen.notes import wrap

    if cells(line) <= columns:
        return [line]
    words = line.lstrip()
    indent = " " * min(len(line) - len(words), columns // 2)
    rows = list(wrap(words, columns - len(indent) - len(_HANG)))
    return [indent + _HANG * bool(at) + row for at, row in enumerate(rows)]


def _columns(frame: "Frame", zoom: int) -> int:
    return (frame.area[2] // zoom - 2 * _MARGIN - 2) // LETTER_WIDTH
