"""People, and the ways in which two spellings of a name count as the same."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass

CANVAS, MOODLE, BLACKBOARD, GRADESCOPE = "Canvas", "Moodle", "Blackboard", "Gradescope"
BRIGHTSPACE = "Brightspace"

# Chinese and Japanese put no space before a word in Latin letters.
WORD = re.compile(r"[^\W_\0-\u2e7f]+|[^\W_\u2e80-\U0010ffff]+")
LETTERS_OR_DIGITS = re.compile(r"\d+|[^\W\d_]+")


@dataclass(frozen=True, slots=True)
class Person:
    """`id` is the platform's. `aliases` are what else a roster may know them by."""

    name: str
    id: str = ""
    platform: str = ""
    aliases: tuple[str, ...] = ()


def exact(name: str) -> str:
    """With its accents and signs, but not its case or spacing."""
    return " ".join(unicodedata.normalize("NFKC", name).casefold().replace("_", " ").split())


def words_of(name: str) -> list[str]:
    plain = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", name.casefold()))
    return WORD.findall(unicodedata.normalize("NFC", plain))


def joined(words: Iterable[str]) -> str:
    """With nothing between them, except between two numbers: "1 1" is not "11"."""
    return re.sub(r"(?<=\D) | (?=\D)", "", " ".join(words))


def letters_of(name: str) -> str:
    return joined(words_of(name))


def spelling(title: str) -> str:
    """The same for "HW-01" and "hw1", and not for "HW 1.1" and "hw11"."""
    parts = LETTERS_OR_DIGITS.findall(letters_of(title))
    return "".join(f"<{part.lstrip('0')}>" if part.isdigit() else part for part in parts)


def alphabetical(name: str) -> tuple[str, str]:
    letters = unicodedata.normalize("NFD", name.casefold())
    return "".join(letter for letter in letters if not unicodedata.combining(letter)), name


def tidy_name(name: str) -> str:
    """Of what somebody typed."""
    return " ".join(name.encode(errors="replace").decode().split())[:100]
