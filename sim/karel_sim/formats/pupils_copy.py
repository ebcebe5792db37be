"""The one way by which a puzzle goes to pupils. Only what is known to be meant for them passes."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from karel.engine.errors import InputError
from karel.loader import KEYS, RULE_KEYS, WORLD_KEYS, numbered_worlds
from karel.loader.teaching import CHALLENGE_KEYS
from karel.loader.worlds import GOAL_KEYS, KAREL_KEYS, START_KEYS
from karel.messages import Message
from karel.messages.spelling import distance

Data = dict[str, Any]

# The keys of each part that has keys of its own. The loader checks all else down to its values.
_KEYS_OF = {
    "input": START_KEYS,
    "goal": GOAL_KEYS,
    "karel": KAREL_KEYS,
    "rules": RULE_KEYS,
    "challenge": CHALLENGE_KEYS,
    "more_worlds": WORLD_KEYS,
}
_TEXTS = ("title", "task", "lesson", "hints")
_LANGUAGE = re.compile(r"[a-z]{2}([-_][A-Za-z]{2,4})?")
_HIDING = re.compile(r"hid(d|e|n|$)|secre|priva|visible|ocult|escond|非公開|隠", re.IGNORECASE)


def for_pupils(data: Data, source: str = "") -> Data:
    """The known keys, without the hidden worlds but with their number. `data` is not changed.

    Raises InputError if a world that would go out looks as if it was meant to be hidden.
    """
    worlds = list(numbered_worlds(data))
    shown = [(path, world) for path, world in worlds if not (path and _is_hidden(world))]
    for path, world in shown:
        for key in _attempts_to_hide(world, is_first=not path):
            code = "assignment.nearly_hidden" if path else "assignment.first_hidden"
            what = Message(code, key=key)
            place = "puzzle.in_file" if source else "puzzle.at"
            raise InputError(Message(place, file=source, path=path + key, what=what))
    kept = _known(data, KEYS)
    if withheld := len(worlds) - len(shown):
        kept["more_worlds"] = [_known(world, WORLD_KEYS) for _, world in shown[1:]]
        kept["worlds_withheld"] = withheld + (kept.get("worlds_withheld") or 0)
        if not kept["more_worlds"]:
            del kept["more_worlds"]
    return kept


def _is_hidden(world: object) -> bool:
    return isinstance(world, dict) and bool(world.get("hidden"))


def _attempts_to_hide(world: object, is_first: bool) -> Iterator[str]:
    """Keys such as "Hidden", "hiden" or "secret", and "hidden" itself where it has no effect."""
    if not isinstance(world, dict):
        return
    parts = {"": world} | {f"{name}.": world.get(name) for name in ("input", "goal")}
    for prefix, part in parts.items():
        known = GOAL_KEYS + START_KEYS if prefix else KEYS if is_first else WORLD_KEYS
        for key, value in part.items() if isinstance(part, dict) else ():
            if key in known:
                continue
            is_switch = str(value).lower() in ("true", "false", "yes", "1")
            if distance(key.strip(), "hidden") <= 2:
                if value and not isinstance(value, list | dict):
                    yield prefix + key
            elif is_switch and (_HIDING.search(key) or not (is_first or prefix)):
                yield prefix + key


def _known(part: Mapping[str, Any], keys: tuple[str, ...]) -> Data:
    return {key: _passed(key, value) for key, value in part.items() if key in keys}


def _passed(key: str, value: Any) -> Any:
    if isinstance(value, list) and key in ("more_worlds", "hints"):
        return [_passed(key, each) for each in value]
    if isinstance(value, dict) and key in _KEYS_OF:
        return _known(value, _KEYS_OF[key])
    if isinstance(value, dict) and key in _TEXTS and value:
        texts = {code: text for code, text in value.items() if _LANGUAGE.fullmatch(code)}
        return texts or {min(value): value[min(value)]}  # The one that is shown.
    return value
