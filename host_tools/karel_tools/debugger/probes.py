"""Rewrites a program so that it reports each statement, answer and returned value."""

import ast
from typing import Any

from karel.engine.vocabulary import SENSORS

STEP = "__karel_step__"
CONDITION = "__karel_condition__"
EACH = "__karel_each__"
SENSED = "__karel_sensed__"
RETURNED = "__karel_returned__"

_ANSWERING = (*SENSORS, "try_move")


class Probes(ast.NodeTransformer):
    """Adds the file, line and column of each statement that it probes to `statements`."""

    def __init__(self, file: str, statements: list[tuple[str, int, int]]) -> None:
        self._file = file
        self._statements = statements

    def visit(self, node: ast.AST) -> Any:
        if not isinstance(node, ast.stmt):
            return super().visit(node)
        if _must_come_first(node):
            return node
        step = _call(STEP, node, ast.Constant(len(self._statements)))
        self._statements.append((self._file, node.lineno, node.col_offset))
        self.generic_visit(node)
        if isinstance(node, ast.If | ast.While):
            node.test = _call(CONDITION, node, step, node.test)
            return node
        if isinstance(node, ast.For):
            node.iter = _call(EACH, node, step, node.iter)
            return node
        if isinstance(node, ast.Return) and node.value:
            node.value = _call(RETURNED, node, node.value)
        return [ast.copy_location(ast.Expr(step), step), node]

    def visit_Call(self, node: ast.Call) -> ast.expr:
        written = ast.Constant(ast.unparse(node)) if _is_answering(node) else None
        self.generic_visit(node)
        return _call(SENSED, node, written, node) if written else node


def _is_answering(call: ast.Call) -> bool:
    return getattr(call.func, "id", getattr(call.func, "attr", "")) in _ANSWERING


def _must_come_first(node: ast.stmt) -> bool:
    match node:
        case ast.Expr(ast.Constant(str())) | ast.ImportFrom("__future__"):
            return True
    return False


def _call(name: str, place: ast.stmt | ast.expr, *arguments: ast.expr) -> ast.Call:
    call = ast.Call(ast.Name(name, ast.Load()), list(arguments), [])
    line = place.lineno
    vars(call).update(lineno=line, end_lineno=line, col_offset=0, end_col_offset=0)
    return ast.fix_missing_locations(call)
