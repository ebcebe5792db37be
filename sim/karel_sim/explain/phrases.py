"""Words for expressions: a condition as a sentence, and a value as a noun."""

import ast

from karel.engine.colors import PAINTS, color_code
from karel.engine.errors import UnknownColor
from karel.engine.vocabulary import SENSORS
from karel.messages import Message
from karel_sim.explain.outline import Outline

_VALUE_SENSORS = ("beepers_in_bag", "distance_to_shark", "next_key")
# Each comparison's sentence, and whether the operator affirms it.
_COMPARISONS: dict[type[ast.cmpop], tuple[str, bool]] = {
    ast.Eq: ("equal", True),
    ast.NotEq: ("equal", False),
    ast.Is: ("same", True),
    ast.IsNot: ("same", False),
    ast.In: ("among", True),
    ast.NotIn: ("among", False),
    ast.Lt: ("less", True),
    ast.Gt: ("greater", True),
    ast.LtE: ("at_most", True),
    ast.GtE: ("at_least", True),
}


def condition(outline: Outline, node: ast.expr, holds: bool = True) -> Message:
    """The sentence that is true when the expression is, or with `holds` false when it is not."""
    return _clause(outline, node, holds)[0]


def value(outline: Outline, node: ast.expr) -> Message | str:
    word = outline.karel_call(node)
    if word in _VALUE_SENSORS:
        return Message("cards.value_" + word)
    if _is_question(outline, node):
        return Message("cards.whether", condition=condition(outline, node))
    match node:
        case ast.Call(ast.Name(name)) if any(name == own.name for own in outline.functions):
            return Message("cards.answer_of", call=quoted(outline, node))
        case ast.List([]):
            return Message("cards.empty_list")
    return quoted(outline, node)


def quoted(outline: Outline, node: ast.expr | ast.keyword) -> Message | str:
    """As it is written, with where to go for each function that it calls."""
    return directed(outline.inline(node), outline.cards_called_in(node))


def directed(what: Message | str, numbers: list[int]) -> Message | str:
    """Says which cards to go to, for someone who acts the program out."""
    if not numbers:
        return what
    cards = listed([*map(str, numbers)])
    return Message("cards.see", what=what, number=cards, count=len(numbers))


def color(node: ast.expr) -> Message | None:
    """The name of a colour given as a string or as one of Stanford's constants."""
    match node:
        case ast.Constant(str(name)):
            pass
        case ast.Name(name) if name.isupper():
            name = "" if name == "BLANK" else name
        case _:
            return None
    try:
        return Message("word." + (PAINTS[color_code(name)] or "unpainted"))
    except UnknownColor:
        return None


def listed(items: list[Message | str]) -> Message | str:
    """As in "a, b and c"."""
    if len(items) == 1:
        return items[0]
    return Message("cards.list_end", first=joined("list", items[:-1]), second=items[-1])


def joined(key: str, items: list[Message | str]) -> Message | str:
    # By halves, so that a very long list does not nest too deeply to format.
    if len(items) == 1:
        return items[0]
    half = len(items) // 2
    first, second = joined(key, items[:half]), joined(key, items[half:])
    return Message("cards." + key, first=first, second=second)


def _is_question(outline: Outline, node: ast.expr) -> bool:
    match node:
        case ast.Compare() | ast.UnaryOp(ast.Not()):
            return True
        case ast.BoolOp(_, parts):
            return all(_is_question(outline, part) for part in parts)
    return outline.karel_call(node) in (*SENSORS, "try_move")


def _clause(outline: Outline, node: ast.expr, holds: bool) -> tuple[Message, str]:
    """A sentence, and the "and" or "or" that joins its parts. A `not` moves inwards."""
    match node:
        case ast.UnaryOp(ast.Not(), inner):
            return _clause(outline, inner, not holds)
        case ast.BoolOp(operator, parts):
            link = "and" if isinstance(operator, ast.And) == holds else "or"
            return _linked(link, [_clause(outline, part, holds) for part in parts])
        case ast.Compare(first, operators, others):
            pairs = zip([first, *others], operators, others, strict=False)
            clauses = [(_comparison(outline, *pair, holds), "") for pair in pairs]
            return clauses[0] if len(clauses) == 1 else _linked("and" if holds else "or", clauses)
        case ast.Call() if outline.karel_call(node) in (*SENSORS, "try_move"):
            return _sensor(outline, node, holds), ""
        case ast.Call(ast.Name("len"), [items], []):
            return _sentence("empty", not holds, value=quoted(outline, items)), ""
        case ast.Call(ast.Name()):
            return _sentence("answers", holds, call=quoted(outline, node)), ""
    if key := {"collection": "empty", "number": "zero"}.get(outline.holds(node)):
        return _sentence(key, not holds, value=outline.inline(node)), ""
    key = "no_brackets" if outline.karel_word(node) else "true"
    return _sentence(key, holds, value=quoted(outline, node)), ""


def _linked(link: str, clauses: list[tuple[Message, str]]) -> tuple[Message, str]:
    parts: list[Message | str] = [
        text if inner in ("", link) else Message("cards.group", inner=text)
        for text, inner in clauses
    ]
    return Message("cards." + link, first=joined(link, parts[:-1]), second=parts[-1]), link


def _comparison(
    outline: Outline, left: ast.expr, operator: ast.cmpop, right: ast.expr, holds: bool
) -> Message:
    key, affirms = _COMPARISONS[type(operator)]
    holds = holds == affirms
    match key, left, right:
        case "equal", ast.Name("__name__"), ast.Constant("__main__"):
            return _sentence("main_file", holds)
        case "equal", ast.BinOp(number, ast.Mod(), ast.Constant(2)), ast.Constant(0):
            return _sentence("even", holds, value=value(outline, number))
        case "equal", ast.Call(ast.Name("len"), [items]), ast.Constant(0):
            return _sentence("empty", holds, value=quoted(outline, items))
        case "equal", _, ast.List([]):
            return _sentence("empty", holds, value=quoted(outline, left))
        case "equal" | "same", _, ast.Constant(bool(answer)) if _is_yes_or_no(outline, left):
            return condition(outline, left, holds == answer)
    return _sentence(key, holds, left=value(outline, left), right=value(outline, right))


def _is_yes_or_no(outline: Outline, node: ast.expr) -> bool:
    word = outline.karel_call(node)
    return word in (*SENSORS, "try_move") and word not in _VALUE_SENSORS


def _sensor(outline: Outline, call: ast.Call, holds: bool) -> Message:
    word = outline.karel_call(call)
    if word.startswith(("no_", "not_")):
        word, holds = word.split("_", 1)[1], not holds
    if word.startswith("facing_"):
        return _sentence("facing", holds, direction=Message("word." + word.split("_")[1]))
    if word == "distance_to_shark":
        return _sentence("true", holds, value=outline.inline(call))
    if word != "corner_color_is":
        return _sentence(word, holds)
    name = color(call.args[0])
    if name and name.code == "word.unpainted":
        return _sentence("painted", not holds)
    return _sentence(word, holds, color=name or quoted(outline, call.args[0]))


def _sentence(key: str, holds: bool, **values: object) -> Message:
    return Message(f"cards.{'yes' if holds else 'no'}_{key}", **values)
