"""A lesson as lines for a terminal."""

import re
from collections.abc import Iterator

from markdown_it.token import Token
from rich.cells import cell_len

from karel_tools.course.lessons import MARKDOWN

# What a line may not be broken inside. No line begins with a closing mark.
_WORD = re.compile(r"(?:[^ \u3000-\uffef]+|.)[、。！？」）ー]* *")
# Stands for a space in a piece of code, which stays on one line.
_GLUE = "\N{NO-BREAK SPACE}"


def lesson_lines(text: str, width: int) -> Iterator[tuple[str, bool]]:
    """Each line, wrapped, and whether it is a heading."""
    is_heading, bullet = False, ""
    for token in MARKDOWN.parse(text):
        if token.type in ("heading_open", "heading_close"):
            is_heading = token.nesting > 0
        elif token.type == "list_item_open":
            bullet = f"  {token.info}{token.markup} "
        elif token.type == "inline":
            plain = "".join(map(_plain, token.children or []))
            for line in wrapped(plain, width - len(bullet)):
                yield bullet + line.replace(_GLUE, " "), is_heading
                bullet = " " * len(bullet)
            bullet = ""
        elif token.type in ("fence", "code_block"):
            yield from ((f"    {line}".rstrip(), False) for line in token.content.splitlines())
        if token.level == 0 and token.nesting <= 0 and token.type != "heading_close":
            yield "", False


def _plain(part: Token) -> str:
    """Unmarked, a word of Python such as `not` or `and` would read as part of the sentence."""
    if part.type == "code_inline":
        code = part.content.replace(" ", _GLUE)
        return code if re.fullmatch(r"[\w.]*\(.*\)", code) else f"`{code}`"
    return "\n" if part.type.endswith("break") else part.content


def wrapped(text: str, width: int) -> list[str]:
    """Japanese has no spaces to break at, and its characters are twice as wide."""
    lines = []
    for paragraph in text.split("\n"):
        line = ""
        for word in _WORD.findall(paragraph):
            if line and cell_len((line + word).rstrip()) > width:
                lines.append(line.rstrip())
                line = ""
            line += word
        lines.append(line.rstrip())
    return lines
