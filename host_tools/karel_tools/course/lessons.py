"""A lesson's markup, which is a small part of Markdown. Anything else in it stays plain text."""

from markdown_it import MarkdownIt

_MARKUP = ["heading", "list", "fence", "code", "backticks", "emphasis", "newline", "escape"]
MARKDOWN = MarkdownIt("zero", {"breaks": True}).enable(_MARKUP)


def lesson_html(text: str) -> str:
    """Markup that is safe in a page: it has no link, picture or tag of the author's."""
    return str(MARKDOWN.render(text))
