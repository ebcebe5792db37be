"""Finds commands and sensors written without their brackets, which Python lets pass."""

import ast
from collections.abc import Iterator
from typing import NamedTuple

from karel.engine.vocabulary import COMMANDS, SENSORS
from karel.messages import Message


class MissingBrackets(NamedTuple):
    """`lines` are those of the statement that goes wrong because of it."""

    line: int
    what: Message
    lines: range


def missing_brackets(tree: ast.AST) -> list[MissingBrackets]:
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
            MissingBrackets(name.lineno, Message(code, name=name.id), lines)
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
