"""Explains a program that Python cannot read."""

import re
import unicodedata

from karel.engine.ending import Failure
from karel.messages import Message
from karel_sim.diagnosis.indentation import misplaced_line
from karel_sim.diagnosis.other_names import Advice, other_course, other_language, split_name
from karel_sim.diagnosis.plain_code import without_texts

_CURLY_QUOTES = "“”„‟‘’‚‛«»「」『』´"
# Python's own words, and the message that says it for a beginner.
_BY_WORDING = {
    "inconsistent use of tabs": "tabs",
    "expected an indented block": "needs_indent",
    "unexpected indent": "extra_indent",
    "unindent does not match": "uneven_indent",
    "was never closed": "unclosed",
    "unmatched '": "unopened",
    "does not match opening": "unopened",
    "unterminated": "open_quote",
    "outside function": "outside",
    "outside loop": "outside",
    "not properly in loop": "outside",
}
# Each version of Python has other words for the rest, so those are known by the line itself.
_CALL = r"\w+\([^()]*\)"
_NO_KEYWORD = r"(?!(if|elif|while|for|return|not)\b)"
_OTHER_LANGUAGES = {
    r"else\s+if\b|else?if\b": "else_if",
    r"repeat\b|repetir\b|for\s*\(.*;|for\s+(\w+\s+in\s+range\s+\w|\d|range\b)": "repeat",
    r"def\s+\w+\s*:?\s*$": "def_brackets",
    r"(function|void|Def|define)\s+\w+": "def_word",
    r"def\s+\w+[ -]+\w+": "def_name",
    r"(if|elif|else|while|for|def)\b[^:]*\{$": "braces",
}
_BY_LINE = {
    r"//|/\*|\w+\(\);?\s*//": "comment",
    r"(if|elif|while)\s*:?$": "no_question",
    r"else\s+[^\s:].*:$": "else_question",
    r"(if|elif|while)\b[^:]*[^-+=!<>:]=(?![=<>])": "equals",
    r"(if|elif|else|while|for|def)\b[^:]*$": "colon",
    r"for\b(?!\s+\w+(\s*,\s*\w+)*\s+in\s+[^\s:])": "for_line",
    r"def\s+[^\W\d]\w*\s*\(.+\)\s*:$": "def_inputs",
    r"def\b": "def_brackets",
    r"pass\s+\w+\(|\w+\(\)\s*pass$": "pass",
    r"else\s*:|elif\s.*[\w)]\s*:$": "no_if",
    r"from\b|import\b|\w+\s+karel\s+import\b": "import_line",
    r"main\(\)\s*:$": "no_def",
    r"(def|if|elif|while)\w+\(.*\):$": "no_space",
    rf"{_CALL}\s*[x*]?\s*\d+$|\d+\s*[x*]?\s*{_CALL}$|(move|turn_left)\s+\d+$": "repeat",
    rf"{_CALL}[\s,.]*(then\s+)?{_CALL}": "two_commands",
    rf"{_NO_KEYWORD}({_CALL}|\d\w*|\w+\s*[-+ ]\s*\w+)\s*=(?!=)": "assign",
    rf"{_NO_KEYWORD}\w+\(\)\s*:$": "extra_colon",
    rf"{_NO_KEYWORD}\w+\(\)\s*[^\s;]": "after_command",
    r"\w+\s*(\[\s*\]|\{\s*\}|<\s*>)$": "round_brackets",
}
_OTHER_SIGNS = {"&&": "and", "||": "or", "=<": "<=", "=>": ">=", "++": "+= 1", "!": "not"}
_IN_SPANISH = {"si": "if", "sino": "else", "mientras": "while", "para": "for", "definir": "def"}
_SIGNS_OF_ANOTHER_COURSE = ("syntax.def_word", "syntax.syntax", "syntax.braces", "syntax.comment")
# Moving one line may mend these.
_OF_LAYOUT = ("needs_indent", "extra_indent", "uneven_indent", "outside", "no_if")
_LONGEST_LINE = 300


def explain_syntax(error: SyntaxError, source: str) -> Failure:
    kind, said = type(error).__name__, error.msg or ""
    if re.match("too (deeply|many) (statically |levels of )?(nested|indent)", said):
        # Python gives no line where it ran out of stack.
        return Failure(kind, *_pair("too_deep"), error.lineno)
    if foreign := other_language(source):
        return Failure(kind, *foreign)
    lines = source.split("\n")
    number = min(max(error.lineno or 1, 1), len(lines))
    line = lines[number - 1]
    message, hint = _wording(said, line[:_LONGEST_LINE])
    is_of_layout = message.code.removeprefix("syntax.") in _OF_LAYOUT
    if is_of_layout and "\t" not in source and (moved := misplaced_line(source, number)):
        number, message, hint = moved
    if message.code in ("syntax.syntax", "syntax.no_if"):
        own_names = re.findall(r"\bdef\s+(\w+)", source)
        message, hint = split_name(line, own_names) or (message, hint)
    if message.code in _SIGNS_OF_ANOTHER_COURSE:
        message, hint = other_course(source) or (message, hint)
    return Failure(kind, message, hint, number)


def _wording(said: str, line: str) -> Advice:
    if code_point := re.search(r"invalid .*character.*U\+(\w{4,6})", said):
        return _about_character(chr(int(code_point[1], 16)))
    if "unterminated" in said and (curly := [c for c in line if c in _CURLY_QUOTES]):
        return _about_character(curly[0])
    if "indent" in said and "\t" in line[: len(line) - len(line.lstrip())]:
        return _pair("tabs")
    word = re.match(r"\s*(if|elif|else|while|for|return|from|import)\b(?! *=)", line, re.IGNORECASE)
    if word and not word[1].islower():
        return _pair("capital", word=word[1], plain=word[1].lower())
    word = re.match(r"\s*(\w+)\b(?! *=).*:\s*$", line)
    if word and word[1].lower() in _IN_SPANISH and "indent" not in said:
        hint = Message("naming.keyword_hint", plain=_IN_SPANISH[word[1].lower()])
        return Message("naming.keyword", word=word[1]), hint
    code = without_texts(line).strip()
    found = [key for words, key in _BY_WORDING.items() if words in said]
    if "indent" not in said:
        found = [
            key for pattern, key in _OTHER_LANGUAGES.items() if re.match(pattern, code)
        ] + found
    if not found and (sign := re.search(r"&&|\|\||=<|=>|\+\+|!(?=\s*[\w(])", code)):
        return _pair("sign", sign=sign[0], plain=_OTHER_SIGNS[sign[0]])
    found += [key for pattern, key in _BY_LINE.items() if re.match(pattern, code)]
    return _pair(found[0] if found else "syntax")


def _about_character(character: str) -> Advice:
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


def _pair(key: str, **values: object) -> Advice:
    return Message(f"syntax.{key}", **values), Message(f"syntax.{key}_hint", **values)
