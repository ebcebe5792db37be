"""Explains a program that Python cannot read."""

import re
import unicodedata

from karel.engine.ending import Failure
from karel.messages import Message

_CURLY_QUOTES = "“”„‟‘’‚‛«»「」『』´"
# Python's own words, and the message that says it for a beginner.
_BY_WORDING = {
    "inconsistent use of tabs": "tabs",
    "expected an indented block": "needs_indent",
    "unexpected indent": "extra_indent",
    "unindent does not match": "uneven_indent",
    "expected ':'": "colon",
    "expected '('": "def_brackets",
    "was never closed": "unclosed",
    "unmatched '": "unopened",
    "does not match opening": "unopened",
    "unterminated": "open_quote",
    "'==' ": "equals",
    "outside function": "outside",
    "outside loop": "outside",
    "not properly in loop": "outside",
}
_BY_LINE = {
    r"else\s+if\b": "else_if",
    r"repeat\b|for\s*\(.*;": "repeat",
    r"def\s+\w+\s*:?\s*$": "def_brackets",
    r"(function|void|Def|define)\s+\w+": "def_word",
    r"def\s+\w+[ -]+\w+": "def_name",
}


def explain_syntax(error: SyntaxError, source: str) -> Failure:
    lines = source.split("\n")
    number = min(max(error.lineno or 1, 1), len(lines))
    message, hint = _wording(error.msg or "", lines[number - 1])
    return Failure(type(error).__name__, message, hint, number)


def _wording(said: str, line: str) -> tuple[Message, Message]:
    if code_point := re.search(r"invalid .*character.*U\+(\w{4,6})", said):
        return _about_character(chr(int(code_point[1], 16)))
    if "unterminated" in said and (curly := [c for c in line if c in _CURLY_QUOTES]):
        return _about_character(curly[0])
    if "indent" in said and "\t" in line[: len(line) - len(line.lstrip())]:
        return _pair("tabs")
    word = re.match(r"\s*(if|elif|else|while|for|return|from|import)\b(?! *=)", line, re.IGNORECASE)
    if word and not word[1].islower():
        return _pair("capital", word=word[1], plain=word[1].lower())
    by_line = [key for pattern, key in _BY_LINE.items() if re.match(pattern, line.strip())]
    by_wording = [key for words, key in _BY_WORDING.items() if words in said]
    found = by_wording if "indent" in said else by_line + by_wording
    return _pair(found[0]) if found else _pair("syntax", text=said)


def _about_character(character: str) -> tuple[Message, Message]:
    plain = unicodedata.normalize("NFKC", character)
    if character in _CURLY_QUOTES:
        return _pair("curly_quote", character=character)
    if character == "\u3000":
        return _pair("wide_space")
    if not character.isprintable():
        return _pair("invisible", number=f"U+{ord(character):04X}")
    if plain.isascii():
        return _pair("wide_sign", character=character, plain=plain)
    return _pair("strange_sign", character=character)


def _pair(key: str, **values: object) -> tuple[Message, Message]:
    return Message(f"syntax.{key}", **values), Message(f"syntax.{key}_hint", **values)
