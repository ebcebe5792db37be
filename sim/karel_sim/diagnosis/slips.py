"""Finds the slips that Python lets pass: missing brackets, a line at the wrong depth, and a
function that is never called.
"""

import ast
from collections.abc import Iterator
from typing import NamedTuple

from karel.engine.ending import Failure
from karel.engine.vocabulary import COMMANDS, SENSORS
from karel.messages import Message, languages
from karel_sim.diagnosis.indentation import wide_steps
from karel_sim.diagnosis.strays import is_after_the_start, stray_line
from karel_sim.source.program import Program


class Slip(NamedTuple):
    """`lines` are those of the statement that goes wrong because of it.

    `only_if_unsolved` marks a slip that does no harm in a program that reaches its goal.
    `failure` is what to say in place of any other reason, if a world does not pass.
    """

    line: int
    what: Message
    lines: range
    only_if_unsolved: bool = False
    failure: Failure | None = None


def program_slips(program: Program) -> list[Slip]:
    """In the order of their lines. A program that Python cannot read has none."""
    try:
        tree = program.tree()
    except SyntaxError:
        return []
    spare = _brought_along(program.source)
    idle = [slip for slip in _never_called(tree) if slip.line not in spare]
    slips = missing_brackets(tree) + idle
    if (stray := stray_line(tree)) and stray.line:
        what = Message("runner.two_hints", first=stray.message, second=stray.hint)
        is_late = is_after_the_start(stray.line, tree)
        slips.append(Slip(stray.line, what, range(0), is_late, None if is_late else stray))
    else:
        slips += [
            Slip(line, Message("indent.wide_step", count=count), range(0), True)
            for line, count in wide_steps(program.source)
        ]
    return sorted(slips, key=lambda each: each.line)


def _brought_along(text: str) -> range:
    """The lines of the functions that a starter came with, which the pupil need not use."""
    lines = text.split("\n")
    main = next((at for at, line in enumerate(lines) if line.startswith("def main(")), 0)
    comments = {line: at for at, line in enumerate(lines[:main]) if line.startswith("# ")}
    for lang in languages() if comments else ():
        if (heading := f"# {Message('course.brought_along').text(lang)}") in comments:
            return range(comments[heading], main + 1)
    return range(0)


def _never_called(tree: ast.Module) -> list[Slip]:
    used: set[str] = set()
    for statement in tree.body:
        names = {node.id for node in ast.walk(statement) if isinstance(node, ast.Name)}
        used |= names - {getattr(statement, "name", "")}  # Calling itself does not start it.
    if not used.isdisjoint(("globals", "eval", "exec", "getattr")):
        return []
    return [
        Slip(node.lineno, Message("naming.never_called", name=node.name), range(0), True)
        for node in tree.body
        if isinstance(node, ast.FunctionDef)
        and node.name not in used
        and node.name != "main"  # The runner calls it, or says why not.
        and not (node.decorator_list or node.name.startswith(("_", "test_")))
        and any(isinstance(inner, ast.Call) for inner in ast.walk(node))
    ]


def missing_brackets(tree: ast.AST) -> list[Slip]:
    nodes = list(ast.walk(tree))
    functions = {node.name for node in nodes if isinstance(node, ast.FunctionDef)}
    callables = functions.union(COMMANDS, SENSORS) - set(_variables(nodes))
    found = []
    for node in nodes:
        if isinstance(node, ast.Expr):
            code, names = "teach.bare_command", list(_names_tested(node.value))
        elif isinstance(node, ast.If | ast.While | ast.IfExp | ast.Assert):
            code, names = "teach.bare_sensor", list(_names_tested(node.test))
        else:
            continue
        lines = range(node.lineno, (node.end_lineno or node.lineno) + 1)
        found += [
            Slip(name.lineno, Message(code, name=name.id), lines)
            for name in names
            if name.id in callables
        ]
    return sorted(found, key=lambda each: each.line)


def _variables(nodes: list[ast.AST]) -> Iterator[str]:
    for node in nodes:
        if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            yield node.id
        elif isinstance(node, ast.arg):
            yield node.arg


def _names_tested(test: ast.expr) -> Iterator[ast.Name]:
    match test:
        case ast.Name():
            yield test
        case ast.UnaryOp(ast.Not(), operand):
            yield from _names_tested(operand)
        case ast.BoolOp(_, parts) | ast.Tuple(parts):
            for part in parts:
                yield from _names_tested(part)
        case ast.Compare(left, _, [ast.Constant(value)]) if value is not None:
            yield from _names_tested(left)
