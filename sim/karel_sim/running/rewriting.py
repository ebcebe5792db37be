"""The few marks that the runner puts into a student's code. Line numbers stay as they are."""

import ast
from collections.abc import Iterator

# The names of what the rewritten code reaches among its builtins.
END = "__karel_end__"
LOOPS_ENTERED = "__karel_loops__"
MAIN_RAN = "__karel_main__"


def end_at_idle_loops(tree: ast.Module) -> None:
    """A module-level `while True` that only passes or sleeps is the program's end."""
    for block in _blocks(tree, into_functions=False):
        for index, statement in enumerate(block):
            if is_idle_loop(statement):
                block[index] = statement_at(f"{END}()", statement)


def is_idle_loop(node: ast.AST) -> bool:
    return (
        isinstance(node, ast.While)
        and isinstance(node.test, ast.Constant)
        and bool(node.test.value)
        and all(map(_is_idle, node.body))
    )


def _is_idle(statement: ast.stmt) -> bool:
    match statement:
        case ast.Pass() | ast.Continue() | ast.Expr(ast.Constant()):
            return True
        case ast.Expr(ast.Call(ast.Name("sleep") | ast.Attribute(attr="sleep"))):
            return True
    return False


def mark_loops(tree: ast.Module, file: str) -> None:
    """Each loop notes that it was entered, which tells an endless one from those inside it."""
    for block in _blocks(tree, into_functions=True):
        for index in reversed(range(len(block))):
            loop = block[index]
            if isinstance(loop, ast.While | ast.For):
                mark = f"{LOOPS_ENTERED}[{(file, loop.lineno)!r}] = True"
                block.insert(index, statement_at(mark, loop))


def mark_main(tree: ast.Module) -> None:
    for block in _blocks(tree, into_functions=False):
        for function in block:
            if isinstance(function, ast.FunctionDef) and function.name == "main":
                start = 0 if ast.get_docstring(function) is None else 1
                function.body.insert(start, statement_at(f"{MAIN_RAN}()", function))


def statement_at(code: str, place: ast.stmt | ast.expr) -> ast.stmt:
    """One statement, on the first line of another."""
    statement = ast.parse(code).body[0]
    line, column = place.lineno, place.col_offset
    for node in ast.walk(statement):
        vars(node).update(lineno=line, end_lineno=line, col_offset=column, end_col_offset=column)
    return statement


def _blocks(node: ast.AST, into_functions: bool) -> Iterator[list[ast.stmt]]:
    """Each list of statements, the inner ones first."""
    for child in list(ast.iter_child_nodes(node)):
        is_function = isinstance(child, ast.FunctionDef | ast.AsyncFunctionDef)
        holds_statements = isinstance(child, ast.stmt | ast.ExceptHandler | ast.match_case)
        if holds_statements and (into_functions or not is_function):
            yield from _blocks(child, into_functions)
    for field in ("body", "orelse", "finalbody"):
        if block := getattr(node, field, None):
            yield block
