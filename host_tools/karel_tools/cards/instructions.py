"""Words for one statement, or for the line that opens a block."""

import ast

from karel.engine.vocabulary import COMMANDS
from karel.messages import Message
from karel_tools.cards.card import Kind
from karel_tools.cards.phrases import color, condition, listed, value
from karel_tools.cards.script import Script, title_of

Worded = tuple[Kind, Message]

_CHANGES = {ast.Add: "add", ast.Sub: "subtract", ast.Mult: "multiply"}
_KAREL_MODULES = ("karel", "stanfordkarel")


def as_written(code: str) -> Worded:
    return "other", Message("cards.as_written", text=code)


def instruction(script: Script, node: ast.stmt) -> Worded:
    """For a statement with no block of its own."""
    match node:
        case ast.Expr(ast.Call() as call) if worded := _call(script, call):
            return worded
        case ast.Expr(word) if script.karel_word(word):
            return "other", Message("cards.no_brackets", name=script.inline(word))
        case ast.Assign([target], new) | ast.AnnAssign(target, _, ast.expr() as new):
            name = script.inline(target)
            return "value", Message("cards.set", name=name, value=value(script, new))
        case ast.AugAssign(target, operator, amount) if type(operator) in _CHANGES:
            code = "cards." + _CHANGES[type(operator)]
            return "value", Message(code, name=script.inline(target), value=value(script, amount))
        case ast.Return(ast.expr() as answer):
            return "leave", Message("cards.return_value", value=value(script, answer))
        case ast.Return() | ast.Break() | ast.Continue():
            return "leave", Message("cards." + type(node).__name__.lower())
        case ast.Pass():
            return "other", Message("cards.pass")
        case ast.Global(names):
            return "value", Message("cards.global", names=listed([*names]))
        case ast.ImportFrom(str(module)) if module.split(".")[0] in _KAREL_MODULES:
            return "other", Message("cards.import_karel")
    return as_written(script.written(node))


def definition(node: ast.FunctionDef) -> Worded:
    return "define", Message("cards.define", function=titled(node))


def titled(node: ast.FunctionDef) -> Message | str:
    title = title_of(node)
    return Message("cards.titled", name=node.name, title=title) if title else node.name


def inputs(script: Script, node: ast.arguments) -> Worded | None:
    ordered = node.posonlyargs + node.args
    defaults = [None] * (len(ordered) - len(node.defaults)) + node.defaults + node.kw_defaults
    names: list[Message | str] = [
        Message("cards.default", name=name.arg, value=script.inline(usual)) if usual else name.arg
        for name, usual in zip(ordered + node.kwonlyargs, defaults, strict=True)
    ]
    names += [stars + rest.arg for stars, rest in (("*", node.vararg), ("**", node.kwarg)) if rest]
    if not names:
        return None
    return "define", Message("cards.inputs", count=len(names), names=listed(names))


def loop(script: Script, node: ast.For | ast.While) -> Worded:
    match node:
        case ast.While(ast.Constant(always)) if always:
            return "loop", Message("cards.forever")
        case ast.While(test):
            return "loop", Message("cards.while", condition=condition(script, test))
    name = script.inline(node.target)
    match node.iter:
        case ast.Call(ast.Name("range"), [times], []) if not isinstance(times, ast.Starred):
            return "loop", _repeat(script, node, times)
        case ast.Call(ast.Name("range"), [first, ast.Constant(int(stop))], []):
            start = value(script, first)
            return "loop", Message("cards.count", name=name, first=start, last=stop - 1)
        case ast.Call(ast.Name("range"), [first, end], []):
            start, limit = value(script, first), value(script, end)
            return "loop", Message("cards.count_below", name=name, first=start, stop=limit)
    return "loop", Message("cards.for_each", name=name, items=value(script, node.iter))


def _repeat(script: Script, node: ast.For, times: ast.expr) -> Message:
    name = script.inline(node.target)
    inside = (part for statement in node.body for part in ast.walk(statement))
    is_read = any(isinstance(part, ast.Name) and part.id == name for part in inside)
    count = times.value if isinstance(times, ast.Constant) else value(script, times)
    if isinstance(count, Message):
        count = Message("cards.group", inner=count)
    return Message("cards.repeat_counting" if is_read else "cards.repeat", count=count, name=name)


def _call(script: Script, call: ast.Call) -> Worded | None:
    word = script.karel_call(call)
    if word == "paint_corner":
        return "command", _paint(script, call.args[0])
    if word in COMMANDS:
        return "command", Message("cards." + word)
    if word:
        return "other", Message("cards.check", value=value(script, call))
    if script.karel_word(call.func) or not isinstance(call.func, ast.Name):
        return None
    own = [function for function in script.functions if function.name == call.func.id]
    if not own and (worded := _well_known_call(script, call.func.id, call)):
        return worded
    function = titled(own[0]) if len(own) == 1 else call.func.id
    given = [value(script, part) for part in call.args] + [*map(script.inline, call.keywords)]
    if given:
        return "call", Message("cards.call_with", function=function, inputs=listed(given))
    return "call", Message("cards.call", function=function)


def _well_known_call(script: Script, name: str, call: ast.Call) -> Worded | None:
    given = [value(script, part) for part in call.args]
    match name, given:
        case "print", _ if call.keywords:
            return as_written(script.written(call))
        case "print", []:
            return "other", Message("cards.print_nothing")
        case "print", _:
            return "other", Message("cards.print", values=listed(given))
        case _ if call.keywords:
            return None
        case "run", [main, puzzle]:
            return "call", Message("cards.start_in", function=main, puzzle=puzzle)
        case "run_karel_program", [puzzle]:
            return "call", Message("cards.start_in", function="main", puzzle=puzzle)
        case ("run" | "execute_karel_task", [_]) | ("run_karel_program", []):
            return "call", Message("cards.start", function=given[0] if given else "main")
    return None


def _paint(script: Script, node: ast.expr) -> Message:
    name = color(node)
    if name is None:
        return Message("cards.paint_with", color=script.inline(node))
    return Message("cards.wipe" if name.code == "word.unpainted" else "cards.paint", color=name)
