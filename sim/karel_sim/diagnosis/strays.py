"""Finds the lines that Python accepts at the wrong depth: commands outside every function, and
the line that starts Karel inside one.
"""

import ast
from collections.abc import Iterator

from karel.engine.ending import Failure
from karel.engine.vocabulary import COMMANDS, SENSORS
from karel.messages import Message

_STARTERS = {"run", "run_karel_program"}
# After one of these, a command outside a function has a world to act on.
_LOADERS = {"load_state_file", "open_puzzle"}
_DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)


def stray_line(tree: ast.Module) -> Failure | None:
    """The first such line of a program that hands its main() to Karel."""
    functions = {node.name: node for node in tree.body if isinstance(node, ast.FunctionDef)}
    outside = [node for node in tree.body if not isinstance(node, _DEFINITIONS)]
    called = {name for node in outside for name in _calls(node)}
    if "main" not in functions or called & _LOADERS or _STARTERS & set(functions):
        return None
    if called & _STARTERS:
        return _command_outside(tree, functions)
    return None if called & set(functions) else _starter_inside(functions)


def is_after_the_start(line: int, tree: ast.Module) -> bool:
    """Nothing there is run, so it cannot be what stopped the program."""
    above = (node for node in tree.body if (node.end_lineno or 0) < line)
    return any(_STARTERS & {*_calls(node)} for node in above if not isinstance(node, _DEFINITIONS))


def _command_outside(tree: ast.Module, functions: dict[str, ast.FunctionDef]) -> Failure | None:
    # A bare main() has an explanation of its own.
    karels = _names_that_reach_karel(functions) - {"main"}
    for above, node in zip([None, *tree.body], tree.body, strict=False):
        if isinstance(node, _DEFINITIONS) or not _STARTERS.isdisjoint(_calls(node)):
            continue
        owner = above if isinstance(above, ast.FunctionDef) else None
        touches = owner is not None and node.lineno - 1 == owner.end_lineno
        if karels.isdisjoint(_calls(node)) and not (owner and _uses_a_local(node, owner, tree)):
            continue
        if owner and (touches or owner.name == "main"):
            name, hint = owner.name, Message("indent.outside_hint", name=owner.name)
        else:
            name, hint = "main", Message("indent.elsewhere_hint")
        return Failure("UsageError", Message("indent.outside", name=name), hint, node.lineno)
    return None


def _starter_inside(functions: dict[str, ast.FunctionDef]) -> Failure | None:
    for name, function in functions.items():
        last = function.body[-1]
        while isinstance(last, ast.For | ast.While | ast.If):
            last = (last.orelse or last.body)[-1]
        if not _STARTERS.isdisjoint(_calls(last)):
            what = Message("indent.run_inside", name=name)
            return Failure("MainNotRun", what, Message("indent.run_inside_hint"), last.lineno)
    return None


def _calls(tree: ast.AST) -> Iterator[str]:
    """Those in a lambda are left out, since they wait for it to be called."""
    waiting = [tree]
    while waiting:
        node = waiting.pop()
        if isinstance(node, ast.Call) and isinstance(node.func, ast.Name):
            yield node.func.id
        if not isinstance(node, ast.Lambda):
            waiting += ast.iter_child_nodes(node)


def _names_that_reach_karel(functions: dict[str, ast.FunctionDef]) -> set[str]:
    calls = {name: set(_calls(function)) for name, function in functions.items()}
    names = {*COMMANDS, *SENSORS}
    while more := {name for name in calls.keys() - names if calls[name] & names}:
        names |= more
    return names


def _uses_a_local(node: ast.stmt, function: ast.FunctionDef, tree: ast.Module) -> bool:
    """Whether it needs a variable that only the function above it has."""
    local = _names(function, ast.Store) | {each.arg for each in function.args.args}
    needed = _names(node, ast.Load) - _names(node, ast.Store)
    if isinstance(node, ast.AugAssign | ast.Assign):
        needed = _names(node, ast.Load if isinstance(node, ast.Assign) else ast.expr_context)
    if not (needed := needed & local):
        return False
    for other in tree.body:
        needed -= {getattr(other, "name", "")}
        if other is not node and not isinstance(other, _DEFINITIONS):
            needed -= _names(other, ast.Store)
    shared = (each.names for each in ast.walk(tree) if isinstance(each, ast.Global))
    return bool(needed.difference(*shared))


def _names(tree: ast.AST, use: type[ast.expr_context]) -> set[str]:
    nodes = ast.walk(tree)
    return {node.id for node in nodes if isinstance(node, ast.Name) and isinstance(node.ctx, use)}
