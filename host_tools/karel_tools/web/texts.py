"""The catalogue's texts for a page, in every language, so that the page can switch."""

from pathlib import Path

from karel.engine.puzzle import in_language
from karel.messages import FOLDER, Message, languages


def catalogue_json(*topics: str) -> dict[str, dict[str, str]]:
    """By language, the template of every code in the topics. `Texts` in texts.js reads it."""
    return {
        lang: {code: text for topic in ("page", *topics) for code, text in _lines(lang, topic)}
        for lang in languages()
    }


def in_all_languages(text: Message | str | dict[str, str]) -> dict[str, str]:
    """A message, or a puzzle's title, task or hint, for `Texts.pick`."""
    if isinstance(text, Message):
        return {lang: text.text(lang) for lang in languages()}
    return {lang: in_language(text, lang) for lang in languages()}


def _lines(lang: str, topic: str) -> list[tuple[str, str]]:
    rows = Path(FOLDER, lang, topic + ".txt").read_text(encoding="utf-8").split("\n")
    pairs = (row.split(" = ", 1) for row in rows if " = " in row)
    return [(f"{topic}.{key}", text.replace("\\n", "\n")) for key, text in pairs]
