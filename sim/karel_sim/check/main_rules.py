"""What a board needs of a program's `main`, and of the line that starts it."""

import ast
from collections.abc import Iterator

from karel.device.script import rest_of_text
from karel.messages import Message
from karel_sim.check.program_file import Finding, ProgramFile, possible_modules
from karel_sim.check.walking import imported_modules, last_name, own_nodes
from karel_sim.source import style_of_module

_OUR_STYLES = {"karel", "karel.maze"}
_STARTERS = ("run", "run_karel_program", "execute_karel_task")


def starting_faults(script: ProgramFile) -> Iterator[Finding]:
    """What keeps `main` from being started as its style requires."""
    for node in script.tree.body:
        if isinstance(node, ast.AsyncFunctionDef) and node.name == "main":
            yield from _async_main(node, script)
    mains = [node for node in script.tree.body if _is_main(node)]
    if not mains:
        return
    inside = {node for main in mains for node in ast.walk(main)}
    outside = [node for node, _ in script.reached if node not in inside]
    modules = {module for node in outside for module in possible_modules(node, script.name)}
    is_stanford = any("stanfordkarel" in module for module in modules)
    is_guide = any("circuitpythonkarel" in module for module in modules)
    if set(map(last_name, outside)).isdisjoint(("main", "run_karel_program")):
        if is_stanford:  # Its import runs main().
            yield from _no_ending(script)
        else:
            hint = Message("teach.call_main" if is_guide else "error.run_hint")
            what = Message("board_check.with_hint", what=Message("teach.main_not_run"), hint=hint)
            yield Finding(mains[-1].lineno, what, fatal=False)
    elif (is_stanford or is_guide) and set(map(last_name, outside)).isdisjoint(_STARTERS):
        yield from _no_ending(script)
    if not (is_stanford or is_guide) and modules & _OUR_STYLES:
        yield from _early_main(script.tree)
    yield from _wrong_guard(script.tree)


def _async_main(main: ast.AsyncFunctionDef, script: ProgramFile) -> Iterator[Finding]:
    if not any("asyncio" in imported_modules(node) for node in script.tree.body):
        what, hint = Message("runner.async_main"), Message("runner.async_main_hint")
        yield Finding(main.lineno, Message("board_check.with_hint", what=what, hint=hint), False)


def _no_ending(script: ProgramFile) -> Iterator[Finding]:
    """A script that calls main() itself is seen to its end by its import of Karel.

    A board can arrange that only for the plain star import, before any other file is loaded.
    """
    imports = (node for node, _ in script.reached if isinstance(node, ast.Import | ast.ImportFrom))
    is_first = True
    for node in sorted(imports, key=lambda node: node.lineno):
        modules = possible_modules(node, script.name)
        named = (style_of_module(module) for module in (*modules, *imported_modules(node)))
        styles = [style for style in named if style and style.module not in _OUR_STYLES]
        if styles:
            line = styles[0].import_line
            if not (is_first and rest_of_text(script.program.source, styles[0].module)):
                yield Finding(node.lineno, Message("board_check.no_ending", line=line), fatal=False)
            return
        is_first = is_first and not any(map(script.is_own, modules))


def _early_main(tree: ast.Module) -> Iterator[Finding]:
    calls = [node for node in own_nodes(tree) if isinstance(node, ast.Call)]
    for call in sorted(calls, key=lambda call: call.lineno):
        if last_name(call.func) == "run":
            return
        if last_name(call.func) == "main":
            yield Finding(call.lineno, Message("board_check.early_main"))


def _wrong_guard(tree: ast.Module) -> Iterator[Finding]:
    for node in tree.body:
        match node:
            case ast.If(ast.Compare(ast.Name("__name__"), [ast.Eq()], [ast.Constant(name)])):
                if name != "__main__":
                    yield Finding(node.lineno, Message("board_check.wrong_guard"), fatal=False)


def _is_main(node: ast.stmt) -> bool:
    return isinstance(node, ast.FunctionDef) and node.name == "main"
