"""Turns codes into sentences, from one folder of text files per language.

The code `goal.flag` is the line `flag = ...` in `goal.txt`. A lookup scans the file, so a
board keeps no catalogue in memory.
"""

import os

FOLDER = __file__[: __file__.rfind("__init__")]
ENGLISH = "en"

_language = ""
# By topic, the folder of each one that a board does not have.
_other_folders: "dict[str, str]" = {}


def add_topics(folder: str, topics: "list[str]") -> None:
    """Look for these topics in another folder, which is laid out as this one is."""
    for topic in topics:
        _other_folders[topic] = folder


def catalogue_path(lang: str, topic: str) -> str:
    return _other_folders.get(topic, FOLDER) + lang + "/" + topic + ".txt"


def languages() -> "list[str]":
    """The codes of the languages that have a catalogue."""
    return sorted(name for name in os.listdir(FOLDER[:-1]) if name.isalpha())


def set_language(name: str) -> None:
    """Use a language such as "es" or "ja_JP". One without a catalogue means English."""
    global _language
    code = name.lower().replace("-", "_").split("_")[0]
    _language = code if code in languages() else ENGLISH


def language() -> str:
    """The language in use. Until one is set, KAREL_LANG decides."""
    if not _language:
        try:
            set_language(str(os.getenv("KAREL_LANG")))
        except (AttributeError, ValueError):  # No getenv, or a settings.toml it cannot parse.
            set_language(ENGLISH)
    return _language


def template(code: str, lang: str, singular: bool = False) -> str:
    """The text for a code. A `key.one` line, where there is one, stands before its `key`."""
    topic, key = code.split(".", 1)
    plain = (key + " = ").encode()
    one = (key + ".one = ").encode() if singular else plain
    with open(catalogue_path(lang, topic), "rb") as file:
        for line in file:
            if line.startswith(plain) or line.startswith(one):  # noqa: PIE810
                return line.decode().split(" = ", 1)[1].rstrip("\r\n").replace("\\n", "\n")
    raise KeyError(code)


class Message:
    """A code with values, not yet in any language. A value may be another Message."""

    def __init__(self, code: str, **values: object) -> None:
        self.code = code
        self.values = values

    def text(self, lang: str = "") -> str:
        lang = lang or language()
        values = {}
        for name, value in self.values.items():
            values[name] = value.text(lang) if isinstance(value, Message) else value
        return template(self.code, lang, values.get("count") == 1).format(**values)

    def __str__(self) -> str:
        return self.text()


def say(code: str, **values: object) -> str:
    """The sentence for a code, in the language in use."""
    return Message(code, **values).text()
