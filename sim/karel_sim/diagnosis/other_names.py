"""Karel's commands under other names: split in two, translated, or from another course."""

import re
import unicodedata
from collections.abc import Collection, Iterable

from karel.engine.vocabulary import COMMANDS, SENSORS
from karel.messages import Message

Advice = tuple[Message, Message]

# Each course's calls, and what to write instead. None is a call that Karel has no use for.
_COURSES: dict[str, dict[str, str | None]] = {
    "Reeborg's World": {
        "at_goal": "on_flag()",
        "wall_in_front": "front_is_blocked()",
        "wall_on_right": "right_is_blocked()",
        "object_here": "beepers_present()",
        "carries_object": "beepers_in_bag()",
        "is_facing_north": "facing_north()",
        "take": "pick_beeper()",
        "put": "put_beeper()",
        "done": "return",
        **dict.fromkeys(("build_wall", "toss", "think", "pause", "sound", "UsedRobot")),
    },
    "CodeHS": {
        "put_ball": "put_beeper()",
        "take_ball": "pick_beeper()",
        "balls_present": "beepers_present()",
        "no_balls_present": "no_beepers_present()",
        "paint": 'paint_corner("red")',
        "color_is": 'corner_color_is("red")',
        "color_is_not": 'not corner_color_is("red")',
    },
}
_LANGUAGES = {
    "JavaScript": r"(?m)^[ \t]*+function[ \t]++\w++[ \t]*+\([\w, ]*+\)\s*+\{",
    "Java": r"(?m)^[ \t]*+(public|private)[ \t]++(class|void)[ \t]++\w",
    "C++": r"(?m)^[ \t]*+#include[ \t]*+[<\"]",
}
# A pupil who has never seen those courses may well think of these.
_EVERYDAY_WORDS = ("take", "put", "done", "toss", "think", "pause", "sound", "paint")

# In English, Spanish and Japanese, as `_squeezed` spells them.
_OTHER_WORDS = {
    "move": "forward moveforward goforward step walk advance avanzar avanza avance mover mueve"
    " moverse muevete moverme adelante caminar camina andar"
    " 進む すすむ 進め 前進 前へ 前に進む 前へ進む 動く うごく 移動 歩く susumu",
    "turn_left": "left goleft rotateleft giraizquierda girarizquierda giraalaizquierda"
    " giraralaizquierda izquierda 左 ひだり 左を向く 左に曲がる 左へ曲がる 左折 左回転 hidari",
    "turn_right": "right goright rotateright giraderecha girarderecha giraaladerecha"
    " giraraladerecha derecha 右 みぎ 右を向く 右に曲がる 右へ曲がる 右折 右回転 右向け migi",
    "turn_around": "turnback mediavuelta darlavuelta darvuelta 後ろを向く 振り向く 回れ右",
    "put_beeper": "put drop dropbeeper placebeeper putdownbeeper poner pon dejar deja soltar"
    " ponerzumbador ponzumbador dejazumbador dejarzumbador ponerconito ponerbeeper"
    " 置く おく ビーパーを置く oku",
    "pick_beeper": "take pick pickup pickupbeeper takebeeper getbeeper grabbeeper recoger recoge"
    " coger coge tomar recogerzumbador recogezumbador cogezumbador cogerzumbador recogerconito"
    " recogerbeeper 拾う ひろう 取る とる ビーパーを拾う ビーパーを取る hirou",
    "paint_corner": "paint pintar pinta pintaresquina 塗る ぬる 色を塗る",
    "front_is_clear": "frontclear frentelibre frentedespejado 前が空いている 前があいている",
    "front_is_blocked": "frontblocked frentebloqueado haypared 前が壁 前に壁がある",
    "left_is_clear": "izquierdalibre izquierdadespejada 左が空いている",
    "left_is_blocked": "izquierdabloqueada 左が壁",
    "right_is_clear": "derechalibre derechadespejada 右が空いている",
    "right_is_blocked": "derechabloqueada 右が壁",
    "beepers_present": "onbeeper nexttoabeeper hayzumbador hayzumbadores juntoazumbador"
    " conitospresentes ビーパーがある",
    "no_beepers_present": "nohayzumbador nohayzumbadores nojuntoazumbador ビーパーがない",
}
# Two to five words before a bracket, with spaces or dashes between them.
_WORDS_OF_A_CALL = re.compile(r"(?<!\w)(?=(\w++(?:[ \t-]++\w++){1,4}+) *(?:\(|:?$))")
_LONGEST_LINE = 1000
_MAZE_TURNS = ("turn_right", "turn_around")


def split_name(line: str, own_names: Iterable[str]) -> Advice | None:
    """For `turn left()` and `turn-left()`, and for `front is clear()`, which Python can read."""
    known = {_squeezed(name): name for name in (*COMMANDS, *SENSORS, *own_names)}
    for found in _WORDS_OF_A_CALL.finditer(line[:_LONGEST_LINE].partition("#")[0]):
        written = found[1]
        if re.fullmatch(r"not\s+\w+", written):  # `not facing_east()` is right as it stands.
            continue
        if name := known.get(_squeezed(written)) or translation(written):
            return Message("naming.split", found=written), Message("naming.write", name=name)
    return None


def translation(word: str) -> str | None:
    """Karel's name for a command that was written in other words."""
    wanted = _squeezed(word)
    return next((name for name, words in _OTHER_WORDS.items() if wanted in words.split()), None)


def other_course(source: str, own_names: Iterable[str] = ()) -> Advice | None:
    """Names the course that a program was written for, with Karel's words for its calls."""
    code = re.sub(r"(#|//).*", "", source)
    own = set(re.findall(r"\b(?:def|function)\s+(\w+)", code)).union(own_names)
    called = [name for name in dict.fromkeys(re.findall(r"\b(\w++) *\(", code)) if name not in own]
    for course, calls in _COURSES.items():
        ours = {_squeezed(name): instead for name, instead in calls.items()}
        theirs = {name: ours[_squeezed(name)] for name in called if _squeezed(name) in ours}
        if set(theirs).difference(_EVERYDAY_WORDS):
            return Message("naming.other_course", course=course), _how_to_port(theirs, code)
    return None


def other_language(source: str) -> Advice | None:
    """For a whole program that is not Python. Its first error would be beside the point."""
    if re.search(r"^[ \t]*(def[ \t]|from[ \t]+\w*karel)", source, re.MULTILINE):
        return None
    name = next((name for name, sign in _LANGUAGES.items() if re.search(sign, source)), None)
    if not name:
        return None
    what = Message("naming.other_language", name=name)
    if course := other_course(source):
        return Message("naming.and_then", first=what, second=course[0]), course[1]
    return what, _how_to_port({}, "")


def _how_to_port(calls: dict[str, str | None], code: str) -> Message:
    pairs = [f"\n    {name}() -> {instead}" for name, instead in calls.items() if instead]
    lacking = [f"{name}()" for name, instead in calls.items() if not instead]
    parts = [Message("naming.our_words", pairs="".join(pairs))] if pairs else []
    if lacking:
        parts.append(Message("naming.no_such_calls", names=", ".join(lacking)))
    needs_maze = "on_flag()" in calls.values() or _lacks_a_turn(code)
    line = "from karel.maze import *" if needs_maze else "from karel import *"
    if not re.search(r"\bimport\b.*karel|\bfrom +\w*karel", code):
        parts.append(Message("naming.our_frame", text=line))
    elif needs_maze and line not in code:
        parts.append(Message("teach.import", text=line))
    hint, *rest = parts
    for part in rest:
        hint = Message("naming.and_then", first=hint, second=part)
    return hint


def _lacks_a_turn(code: str) -> bool:
    return any(f"{name}(" in code and f"def {name}" not in code for name in _MAZE_TURNS)


def call_on_an_object(line: str, owner: str, known: Collection[str]) -> Advice | None:
    """For `karel.move()`, where there is no `karel`."""
    call = re.search(rf"\b{re.escape(owner)}\.(\w+) *\(", line)
    spellings = {_squeezed(name): name for name in (*COMMANDS, *SENSORS, *known)}
    name = call and (spellings.get(_squeezed(call[1])) or translation(call[1]))
    if not name:
        return None
    return Message("naming.dot", owner=owner), Message("naming.write", name=name)


def _squeezed(name: str) -> str:
    """In small letters, with no accent, underscore, dash or space."""
    plain = re.sub("[\u0300-\u036f_ \t-]", "", unicodedata.normalize("NFKD", name.lower()))
    return unicodedata.normalize("NFC", plain)
