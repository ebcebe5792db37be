"""What the course has taught by each chapter, so that no advice needs a later one."""

import re
from collections.abc import Container

from karel.messages import Message
from karel_sim.diagnosis.plain_code import without_texts

# The words that each chapter brings in: Karel's names, Python's own, and `=` for a variable.
_FIRST_TAUGHT = {
    "01": "move turn_left pick_beeper put_beeper",
    "03": "def",
    "05a": "for",
    "08": "while front_is_clear facing_south not_facing_south",
    "10": "front_is_blocked beepers_present no_beepers_present beepers_in_bag no_beepers_in_bag",
    "10a": "if",
    "11": "left_is_clear left_is_blocked right_is_clear right_is_blocked",
    "11a": "else",
    "12a": "not facing_west",
    "12b": "elif",
    "14": "and",
    "14a": "or",
    "16": "paint_corner",
    "17": "corner_color_is",
    "18a": "return",
    "19": "= print facing_north",
    "22": "turn_right turn_around on_flag",
    "23a": "try_move hit_wall",
    "25": "shark_ahead distance_to_shark",
    "26a": "recursion",
    "29": "mark unmark front_is_marked",
    "29a": "facing_east not_facing_north not_facing_east not_facing_west",
    "31": "next_key",
}
# For a hint, the word that it needs, and what to say before that has been taught.
_EARLIER_HINTS = {
    "error.blocked_hint": ("front_is_clear", "early.blocked"),
    "error.no_beeper_hint": ("beepers_present", "early.no_beeper"),
    "error.empty_bag_hint": ("beepers_in_bag", "early.empty_bag"),
    "error.define_turn_right": ("def", "early.turn_right"),
    "error.define_turn_around": ("def", "early.turn_around"),
    "error.name_hint": ("def", "early.spelling"),
    "error.other_hint": ("print", "early.read_it"),
    "syntax.repeat_hint": ("for", "early.repeat"),
    "syntax.assign_hint": ("=", "early.one_command"),
    "teach.no_inputs_hint": ("for", "early.repeat"),
    "teach.recursion_hint": ("recursion", "early.recursion"),
    "teach.circles_hint": ("on_flag", "early.circles"),
    "values.no_answer_hint": ("return", "early.one_command"),
    "values.not_callable_hint": ("=", "early.one_command"),
    "values.mixed_hint": ("=", "early.read_it"),
    "values.not_a_list_hint": ("=", "early.read_it"),
}


def taught_by(puzzle_name: str) -> list[str] | None:
    """The words taught up to and in that chapter, oldest first. None for any other puzzle."""
    chapter = re.search(r"(?:^|[/\\])karel_ch(\d\d[a-z]?)(?:_\w+)?(?:\.json)?$", puzzle_name)
    if not chapter:
        return None
    return [
        w for first, words in _FIRST_TAUGHT.items() if first <= chapter[1] for w in words.split()
    ]


def known_words(puzzle_name: str | None, source: str) -> set[str] | None:
    """What has been taught, and whatever else the pupil has written. None if anything may be known.

    With no `puzzle_name`, as for a program that could not start, it is the one in the program.
    """
    named = re.search(r"karel_ch\w+", source)
    taught = taught_by(named[0] if named and puzzle_name is None else puzzle_name or "")
    if taught is None:
        return None
    code = re.sub(r"\bdef\s+main\b", "", without_texts(source))
    return {*taught, *re.findall(r"\w+", code)}


def within(known: Container[str], hint: Message) -> Message:
    """The hint, or a simpler one if it needs a word that is not known."""
    if hint.code in _EARLIER_HINTS and _EARLIER_HINTS[hint.code][0] not in known:
        return Message(_EARLIER_HINTS[hint.code][1])
    parts = hint.values.items()
    return Message(
        hint.code, **{k: within(known, v) if type(v) is Message else v for k, v in parts}
    )
