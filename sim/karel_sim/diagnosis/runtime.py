"""Explains an exception, with all that a laptop can find out about it."""

import re
from collections import Counter
from types import FrameType

from karel.engine.ending import Failure
from karel.engine.errors import InputError, KarelError, UnknownColor, UsageError
from karel.engine.vocabulary import COMMANDS, SENSORS
from karel.messages import Message
from karel.messages.spelling import likely
from karel.play.failures import describe, name_hint
from karel_sim.diagnosis.other_names import (
    Advice,
    call_on_an_object,
    other_course,
    split_name,
    translation,
)
from karel_sim.diagnosis.values import about_values
from karel_sim.source import STYLES, OwnCode

Call = tuple[FrameType, int]

_LONGEST_TEXT = 300
# The line that brings in each way of starting Karel.
_IMPORT_LINES = {
    **{starter: style.import_line for style in reversed(STYLES) for starter in style.starters},
    "random_maze": "from karel.maze import *",
}
_REEBORGS_MODULES = ("library", "reeborg", "reeborg_en")


def explain_runtime(error: BaseException, calls: list[Call], own: OwnCode) -> Failure:
    """`calls` are the student's own, outermost first."""
    failure = _describe(error)
    if not calls:
        return failure
    frame, line = calls[-1]
    source = own.programs[frame.f_code.co_filename].source
    text = "".join(source.split("\n")[(line or 1) - 1 : line])
    advice = None
    if isinstance(error, RecursionError):
        frame, line = _most_repeated(calls)
        failure.message = Message("teach.recursion", name=frame.f_code.co_name)
        failure.hint = Message("teach.recursion_hint")
    elif isinstance(error, NameError):
        advice = _about_name(error, frame, source, text)
    elif isinstance(error, ImportError):
        advice = (error.name in _REEBORGS_MODULES and other_course(source)) or _about_import(error)
    elif isinstance(error, TypeError):
        said = _text_of(error)
        advice = _about_counting(said, text) or _about_inputs(said) or _about_random(said, text)
    elif isinstance(error, AttributeError) and _text_of(error).startswith("module 'karel"):
        advice = _about_unknown(error.name or "", [])
    if not advice and failure.message.code == "error.other":
        advice = about_values(failure.kind, _text_of(error), text[:_LONGEST_TEXT])
    if advice:
        failure.message, failure.hint = advice
    failure.line, failure.file = line, own.short_name(frame.f_code.co_filename)
    return failure


def _describe(error: BaseException) -> Failure:
    kind = "EOFError" if isinstance(error, EOFError) else type(error).__name__
    if isinstance(error, KarelError | UnknownColor | UsageError | InputError | MemoryError):
        failure = describe(error)
        failure.kind = kind if isinstance(error, EOFError) else failure.kind
        return failure
    text = _text_of(error)
    what = Message("error.other" if text.strip() else "error.other_bare", kind=kind, text=text)
    return Failure(kind, what, Message("error.other_hint"))


def _text_of(error: BaseException) -> str:
    try:
        text = str(error).encode(errors="replace").decode()
    except Exception:  # The student's own exception class, with a broken __str__.
        return ""
    text = re.sub(r" at 0x[0-9A-Fa-f]+>", ">", text)  # An address differs on every run.
    return text if len(text) <= _LONGEST_TEXT else text[:_LONGEST_TEXT] + "..."


def _most_repeated(calls: list[Call]) -> Call:
    places = [(frame.f_code, line) for frame, line in calls]
    return calls[places.index(Counter(places).most_common(1)[0][0])]


def _about_name(error: NameError, frame: FrameType, source: str, text: str) -> Advice | None:
    quoted = re.search(r"'(\w+)'", _text_of(error))
    if not quoted:
        return None
    name = quoted[1]
    if isinstance(error, UnboundLocalError):
        return Message("teach.no_value", name=name), Message("teach.no_value_hint", name=name)
    visible = [each for each in (*frame.f_globals, *frame.f_locals) if not each.startswith("_")]
    unknown = Message("error.name", name=name)
    if re.search(rf"^def\s+{name}\b", source, re.MULTILINE):
        return unknown, Message("teach.defined_later", name=name)
    if re.search(rf"^\s+def\s+{name}\b", source, re.MULTILINE):
        return unknown, Message("teach.defined_inside", name=name)
    if re.search(rf"(\brun\(\w+, *|run_karel_program\(){name}\)", source):
        return unknown, Message("teach.quote_puzzle", name=name)
    if advice := split_name(text, visible) or call_on_an_object(text, name, visible):
        return advice
    if advice := other_course(source, visible):
        return advice
    if name == "main":
        guess = likely(name, visible)
        hint = Message("teach.rename_main", name=guess) if guess else Message("error.no_main_hint")
        return Message("error.no_main"), hint
    if line := _missing_import(name, visible, source):
        return unknown, Message("teach.import", text=line)
    return _about_unknown(name, visible)


def _about_unknown(name: str, visible: list[str]) -> Advice:
    unknown, meant = Message("error.name", name=name), translation(name)
    if not meant or likely(name, set(visible).difference(COMMANDS, SENSORS)):
        return unknown, name_hint(name, visible)
    hint = Message("naming.that_is", name=meant)
    if meant not in visible and meant in ("turn_right", "turn_around"):
        hint = Message("naming.and_then", first=hint, second=name_hint(meant, visible))
    return unknown, hint


def _missing_import(name: str, visible: list[str], source: str) -> str | None:
    if name in _IMPORT_LINES:
        return _IMPORT_LINES[name]
    if name in ("time", "random", "math"):
        return f"import {name}"
    if name in COMMANDS + SENSORS and "front_is_clear" not in visible:
        lines = [line for starter, line in _IMPORT_LINES.items() if f"{starter}(" in source]
        ours = _IMPORT_LINES["run"]
        line = next((line for line in lines if line != ours), ours)
        return None if name in ("turn_right", "turn_around") else line
    return None


def _about_import(error: ImportError) -> Advice | None:
    if isinstance(error, ModuleNotFoundError) and error.name:
        guess = likely(error.name, [style.module for style in STYLES])
        hint = Message("error.did_you_mean", name=guess) if guess else None
        return Message("teach.no_module", name=error.name), hint or Message("teach.no_module_hint")
    wanted = re.match(r"cannot import name '(\w+)' from 'karel", _text_of(error))
    return (Message("error.name", name=wanted[1]), name_hint(wanted[1], [])) if wanted else None


def _about_counting(said: str, text: str) -> Advice | None:
    """For `for i in 3:`, `range[3]` and `range(n / 2)`."""
    loop = re.match(r"\s*for\s+(\w+)\s+in\b\s*(.+?)\s*:", text[:_LONGEST_TEXT])
    if not loop:
        return None
    variable, count = loop.groups()
    if count.startswith("range(") and "/" in count and "'float' object cannot be" in said:
        whole = re.sub("/+", "//", count)
        return Message("naming.fraction"), Message("naming.for_line", name=variable, count=whole)
    if count.startswith("range[") and "not subscriptable" in said:
        count = count[len("range[") : -1]
    elif "'int' object is not iterable" not in said or re.match(r"(?!len\b)\w+\(\w", count):
        return None
    count = count[1:-1] if re.fullmatch(r"\(\w+\)", count) else count
    hint = Message("naming.for_line", name=variable, count=f"range({count})")
    return Message("naming.needs_range"), hint


def _about_random(said: str, text: str) -> Advice | None:
    if said.startswith("'module' object is not callable") and re.search(
        r"(?<![\w.])random\(", text
    ):
        return Message("teach.random_module"), Message("teach.random_module_hint")
    return None


def _about_inputs(text: str) -> Advice | None:
    if call := re.match(r"(\w+)\(\) takes 0 positional", text):
        return Message("teach.no_inputs", name=call[1]), Message(
            "teach.no_inputs_hint", name=call[1]
        )
    if call := re.match(r"(\w+)\(\) missing \d+ required positional arguments?: (.*)", text):
        hint = "teach.needs_color_hint" if call[2] == "'color'" else "teach.needs_input_hint"
        return Message("teach.needs_input", name=call[1]), Message(hint, name=call[1])
    return None
