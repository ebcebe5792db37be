"""A puzzle's JSON text: read with errors that name the fix, written one grid row to a line."""

import json
import re
from typing import Any

from karel.engine.errors import PuzzleError
from karel.engine.vocabulary import KEYS
from karel.messages import Message

MAX_DEPTH = 32
_LINE_WIDTH = 100
_STRING_OR_BRACKET = r'"(?:[^"\\\n]|\\.)*+"?|[\[\]{}]'
_CURLY_QUOTES = "“”„‘’＂"
_PYTHON_WORDS = ("True", "False", "None")
_REEBORGS_KEYS = ({"robots"}, {"small_tiles"}, {"rows", "cols", "walls"})


def parse_json(text: str, file: str) -> dict[str, Any]:
    if not text.strip():
        raise PuzzleError(Message("json.empty", file=file))
    _refuse_deep_nesting(text, file)
    try:
        data = json.loads(text, object_pairs_hook=lambda pairs: _without_repeats(pairs, file))
    except json.JSONDecodeError as error:
        position, code = _diagnose(text, error)
        raise PuzzleError(_at(text, position, file, Message("json." + code))) from None
    except ValueError:
        raise PuzzleError(Message("json.long_number", file=file)) from None
    if not isinstance(data, dict):
        raise PuzzleError(_at(text, 0, file, Message("puzzle.not_a_puzzle")))
    if "input" not in data and any(keys <= data.keys() for keys in _REEBORGS_KEYS):
        raise PuzzleError(Message("world.reeborg", file=file))
    return data


def _refuse_deep_nesting(text: str, file: str) -> None:
    if text.count("[") + text.count("{") <= MAX_DEPTH:
        return
    depth = 0
    for token in re.finditer(_STRING_OR_BRACKET, text):
        depth += (token[0] in "[{") - (token[0] in "]}")
        if depth > MAX_DEPTH:
            raise PuzzleError(_at(text, token.start(), file, Message("json.deep", most=MAX_DEPTH)))


def _without_repeats(pairs: list[tuple[str, Any]], file: str) -> dict[str, Any]:
    """JSON readers keep the last of two equal keys, which would silently drop the first."""
    data: dict[str, Any] = {}
    for key, value in pairs:
        if key in data and data[key] != value:
            raise PuzzleError(Message("json.key_twice", file=file, key=key))
        data[key] = value
    return data


def _diagnose(text: str, error: json.JSONDecodeError) -> tuple[int, str]:
    """Where the mistake is, and its code."""
    before, after = text[: error.pos].rstrip(), text[error.pos :]
    line_start = text.rfind("\n", 0, error.pos) + 1
    if re.match(r",\s*[\]}]", after) and "trailing comma" in error.msg:
        return error.pos, "trailing_comma"
    if after.startswith(("]", "}")) and before.endswith(","):
        return len(before) - 1, "trailing_comma"
    if error.msg.startswith(("Unterminated", "Invalid control")):
        curly = re.compile(f"[{_CURLY_QUOTES}]").search(text, line_start, error.pos)
        return (curly.start(), "curly_quote") if curly else (error.pos, "open_text")
    if "escape" in error.msg:
        return error.pos, "backslash"
    if not after:
        return len(before), "cut_short"
    for starts, code in (
        (tuple(_CURLY_QUOTES), "curly_quote"),
        (("'",), "single_quote"),
        (("//", "/*", "#"), "comment"),
        (_PYTHON_WORDS, "python_word"),
        (("\u3000", "\u00a0", "\u200b"), "odd_space"),
    ):
        if after.startswith(starts):
            return error.pos, code
    for words, code in (("','", "comma"), ("':'", "colon"), ("Extra", "extra"), ("name", "key")):
        if words in error.msg:
            return error.pos, code
    return error.pos, "value"


def _at(text: str, position: int, file: str, what: Message) -> Message:
    line = text.count("\n", 0, position) + 1
    column = position - text.rfind("\n", 0, position)
    return Message("json.at", file=file, line=line, column=column, what=what)


def puzzle_text(data: object) -> str:
    # Half a surrogate pair is legal in JSON only as an escape.
    return _written(data, "").encode("utf-8", "backslashreplace").decode("utf-8") + "\n"


def _written(value: object, indent: str) -> str:
    flat = json.dumps(value, ensure_ascii=False)
    inner = indent + "  "
    if isinstance(value, dict) and not _fits_a_line(list(value.values()), indent + flat):
        lines = [f"{inner}{_written(key, '')}: {_written(v, inner)}" for key, v in value.items()]
        return "{\n" + ",\n".join(lines) + "\n" + indent + "}"
    if isinstance(value, list) and not _is_row(value) and not _fits_a_line(value, indent + flat):
        lines = [inner + _written(item, inner) for item in value]
        return "[\n" + ",\n".join(lines) + "\n" + indent + "]"
    return flat


def _is_row(items: list[object]) -> bool:
    return all(isinstance(item, int) or item in KEYS for item in items)


def _fits_a_line(items: list[object], line: str) -> bool:
    is_flat = not any(isinstance(item, list | dict) for item in items)
    return is_flat and len(line) <= _LINE_WIDTH - 20
