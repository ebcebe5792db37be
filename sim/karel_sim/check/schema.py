"""The puzzle format as a JSON Schema, for text editors.

It covers the form of each value. What depends on another value, such as Karel standing on a wall,
is left to the loader.
"""

from collections.abc import Iterable
from typing import Any

from karel.engine.colors import PAINTS
from karel.engine.layout import BEEPER, DIRECTIONS, MAX_SIDE, SHARK
from karel.engine.puzzle import THEMES
from karel.engine.vocabulary import COMMANDS, KEYS, SENSORS
from karel.loader import FORMAT, LETTERS
from karel.loader.checker import MAX_COUNT
from karel.loader.teaching import SKILLS

Schema = dict[str, Any]


def puzzle_schema() -> Schema:
    pair = {"input": _ref("start"), "goal": _ref("goal")}
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "A Karel puzzle",
        **_object(
            required=["input"],
            format=_whole(1, FORMAT),
            title=_ref("text"),
            task=_ref("text"),
            hints=_list(_or_null(_ref("text"))),
            theme={"type": "string", "anyOf": [_word(THEMES), {"pattern": r"\."}]},
            labels=_word([LETTERS]),
            lesson=_ref("text"),
            starter={"type": "string"},
            points=_ref("points"),
            coach={"type": "boolean"},
            worlds_withheld=_whole(),
            challenge=_object(
                [],
                use=_list(_ref("skill")),
                avoid=_list(_ref("skill")),
                max_lines=_whole(1),
                points=_ref("points"),
            ),
            **pair,
            more_worlds=_list(_object(["input"], **pair, hidden={"type": "boolean"})),
            rules=_object(
                [],
                max_actions=_whole(),
                forbid=_list({"enum": [*COMMANDS, *SENSORS]}),
                avoid_sharks={"type": "boolean"},
                trail={"type": "boolean"},
                stop_on_flag={"type": "boolean"},
            ),
        ),
        "$defs": {
            "text": {"type": ["string", "object"], "additionalProperties": {"type": "string"}},
            "points": {"type": "number", "minimum": 0, "maximum": MAX_COUNT},
            "skill": _word(SKILLS),
            "direction": _word(DIRECTIONS),
            "color": _word(PAINTS, padding=r"\s*"),
            "grid": _row(_row(_whole(BEEPER, SHARK)))
            | {"description": "Top row first. 4 beeper, 5 open, 6 wall, 7 void, 8 flag, 9 shark."},
            "start": _object(
                ["karel", "world"], **_scene(["x", "y", "direction"]), keys=_list(_word(KEYS))
            ),
            "goal": _object([], **_scene([]), flag={"type": "boolean"}),
        },
    }


def _scene(karel_must_have: list[str]) -> dict[str, Schema]:
    place = _whole(0, MAX_SIDE - 1)
    bag = {"anyOf": [_whole(), _word(["infinite"])]}
    return {
        "karel": _object(karel_must_have, x=place, y=place, direction=_ref("direction"), bag=bag),
        "world": _ref("grid"),
        "beeper_counts": _by_corner(_whole()),
        "walls": _by_corner(_list(_ref("direction"))),
        "colors": _by_corner(_ref("color")),
    }


def _object(required: list[str], **parts: Schema) -> Schema:
    properties = {key: part if key in required else _or_null(part) for key, part in parts.items()}
    return {"type": "object", "required": required, "properties": properties}


def _or_null(schema: Schema) -> Schema:
    """The loader reads null as a key left out."""
    return {"anyOf": [schema, {"type": "null"}]}


def _by_corner(value: Schema) -> Schema:
    keys = {"pattern": r"^\s*[0-9]{1,9}\s*,\s*[0-9]{1,9}\s*$"}
    return {"type": "object", "propertyNames": keys, "additionalProperties": value}


def _word(words: Iterable[str], padding: str = "") -> Schema:
    """In any letter case, which a schema's pattern has no switch for."""
    names = list(words)
    spelt = ("".join("[_ ]" if c == "_" else f"[{c}{c.upper()}]" for c in name) for name in names)
    return {
        "type": "string",
        "pattern": f"^{padding}({'|'.join(spelt)}){padding}$",
        "examples": names,
    }


def _whole(least: int = 0, most: int = MAX_COUNT) -> Schema:
    return {"type": "integer", "minimum": least, "maximum": most}


def _list(item: Schema) -> Schema:
    return {"type": "array", "items": item}


def _row(item: Schema) -> Schema:
    return _list(item) | {"minItems": 1, "maxItems": MAX_SIDE}


def _ref(name: str) -> Schema:
    return {"$ref": f"#/$defs/{name}"}
