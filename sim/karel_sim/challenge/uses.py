"""Finds each use of a skill in a file, and puts in a switch that can change it."""

import ast
from collections import Counter
from collections.abc import Iterator
from copy import deepcopy
from pathlib import Path
from typing import Any, NamedTuple

from karel.engine.vocabulary import COMMANDS
from karel_sim.source import STYLES, marks

NESTED = " nested"

_WAYS_TO_NUDGE = 3
_STARTERS = {name for style in STYLES for name in style.starters}
_MAKE_A_LIST = ("list", "sorted", "split")
_ONLY_LOOK = ("len", "str", "repr", "int", "sum", "min", "max", "format", "join")


class Change(NamedTuple):
    """The switch to throw, and for a value which way to nudge it."""

    site: str
    way: int = 0


class Use(NamedTuple):
    """It counts if, in each of `tests`, one of the changes makes a difference to Karel.

    `removal` takes it out of the program altogether, where that can be done. A list `serves` the
    loop that does nothing but go through it.
    """

    skill: str
    file: Path
    line: int
    site: str
    tests: tuple[list[Change], ...]
    removal: Change | None
    serves: str = ""


def count_lines(tree: ast.Module) -> int:
    """Statements, without imports, docstrings and what starts the program."""
    starting = set(_starting(tree.body))
    nodes = list(ast.walk(tree))
    functions = (node for node in nodes if isinstance(node, ast.FunctionDef))
    commands = {*COMMANDS, *(each.name for each in functions if not _answers(each))} - {"try_move"}
    statements = (node for node in nodes if isinstance(node, ast.stmt))
    counted = (node for node in statements if not (node in starting or _is_preamble(node)))
    return sum(max(1, _commands_in(node, commands)) for node in counted)


def line_that_runs_text(tree: ast.Module) -> int | None:
    """What `exec` or `eval` is given cannot be looked into."""
    names = (node for node in ast.walk(tree) if isinstance(node, ast.Name | ast.Attribute))
    return next(
        (n.lineno for n in names if getattr(n, "id", getattr(n, "attr", "")) in ("exec", "eval")),
        None,
    )


def _commands_in(statement: ast.stmt, commands: set[str]) -> int:
    """In the statement itself, so that `move(), move()` is two."""
    parts = (part for part in ast.iter_child_nodes(statement) if isinstance(part, ast.expr))
    calls = (node for part in parts for node in ast.walk(part) if isinstance(node, ast.Call))
    return sum(_name_of(call) in commands for call in calls)


def _answers(function: ast.FunctionDef) -> bool:
    return any(isinstance(each, ast.Return) and each.value for each in _own_nodes(function))


class Probes(ast.NodeTransformer):
    """Each probe is a call of the method of Trial that has its name."""

    def __init__(self, tree: ast.Module, file: Path) -> None:
        self.uses: list[Use] = []
        self._file = file
        self._starting = set(_starting(tree.body))
        self._functions: list[str] = []
        self._last_returns: set[ast.stmt] = set()
        nodes = list(ast.walk(tree))
        self._varying = _varying_names(nodes)
        self._read = {
            n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Load)
        }
        self._served = {
            items: self._site(loop, "for")
            for loop in nodes
            if isinstance(loop, ast.For)
            for items in _what_it_goes_through(loop, nodes)
        }
        # Whatever its name, the function that `run` is given is the program's main.
        starts = (
            node for node in nodes if isinstance(node, ast.Call) and _name_of(node) in _STARTERS
        )
        self._mains = {
            "main",
            *(getattr(each, "id", "") for call in starts for each in call.args[:1]),
        }

    def visit(self, node: ast.AST) -> Any:
        if node in self._starting:
            return self.generic_visit(node) if _is_main_guard(node) else node
        # What is only printed, waited for or asserted bears on nothing, and must not fail there.
        if isinstance(node, ast.Expr) and _only_prints(node.value):
            return ast.copy_location(ast.Pass(), node)
        if isinstance(node, ast.Assert):
            return ast.copy_location(ast.Expr(self.visit(node.test)), node)
        return super().visit(node)

    def visit_FunctionDef(self, node: ast.FunctionDef) -> ast.stmt:
        site = self._site(node, "function")
        answers = _answers(node)
        self._last_returns.update(_last_statements(node.body))
        self._functions.append(site)
        self.generic_visit(node)
        self._functions.pop()
        # A function with an answer gives another. One without does nothing.
        changes = _nudges if answers else lambda site: [Change(site)]
        removal = None if answers else Change(site)
        self._note("recursion", node, site + NESTED, changes(site + NESTED), removal=removal)
        start: list[ast.stmt] = [
            ast.If(_probe("enter", site), [ast.Pass() if answers else ast.Return(None)], [])
        ]
        if node.name not in self._mains:
            self._note("function", node, site, changes(site), removal=removal)
        names = [*node.args.posonlyargs, *node.args.args, *node.args.kwonlyargs, node.args.vararg]
        start += [
            self._renew("parameter", each, each.arg)
            for each in names
            if each and each.arg != "self"
        ]
        node.body = [ast.Try([*start, *node.body], [], [], [ast.Expr(_probe("leave", site))])]
        return node

    def visit_Lambda(self, node: ast.Lambda) -> ast.expr:
        self.generic_visit(node)
        site = self._site(node, "function")
        self._note("function", node, site, [Change(site)], removal=Change(site))
        node.body = ast.IfExp(_probe("off", site), ast.Constant(None), node.body)
        return node

    def visit_Return(self, node: ast.Return) -> ast.stmt:
        self.generic_visit(node)
        site, leaving = self._site(node, "return"), self._site(node, "leaving")
        self._note(
            "return", node, site if node.value else leaving, [*_nudges(site), Change(leaving)]
        )
        staying = ast.Expr(deepcopy(node.value)) if node.value else ast.Pass()
        if node.value and self._functions:
            node.value = _probe("answer", self._functions[-1], _probe("value", site, node.value))
        if node.value and node in self._last_returns:
            return node
        return ast.copy_location(ast.If(_probe("off", leaving), [staying], [node]), node)

    def visit_If(self, node: ast.If) -> ast.stmt:
        site, inside, other = (self._site(node, part) for part in ("if", "branches", "else"))
        # Unless the answer can vary and the branches differ, it is no choice.
        choosing = [] if self._is_fixed(node.test) else [Change(site)]
        self._note("if", node, site, choosing, [Change(inside)])
        if node.orelse:
            # Without its `break` a loop may only idle for ever, which is no difference to Karel.
            matters = (
                [] if isinstance(node.orelse[-1], ast.Break | ast.Return) else [[Change(other)]]
            )
            self._note("else", node.orelse[0], other, choosing, *matters)
        self.generic_visit(node)
        node.test = _probe("flip", site, node.test)
        node.body = _unless_off(inside, node.body)
        if node.orelse:
            node.orelse = _unless_off(inside, _unless_off(other, node.orelse))
        return node

    def visit_IfExp(self, node: ast.IfExp) -> ast.expr:
        site = self._site(node, "if")
        for skill in ("if", "else"):
            self._note(skill, node, site, [] if self._is_fixed(node.test) else [Change(site)])
        self.generic_visit(node)
        node.test = _probe("flip", site, node.test)
        return node

    def visit_For(self, node: ast.For) -> list[ast.stmt]:
        self.generic_visit(node)
        node.body[:0] = [self._renew("variable", name, name.id) for name in _stored(node.target)]
        return self._loop("for", node)

    def visit_While(self, node: ast.While) -> list[ast.stmt]:
        self.generic_visit(node)
        return self._loop("while", node)

    def _loop(self, skill: str, node: ast.For | ast.While) -> list[ast.stmt]:
        """The change ends it as its second round begins, and its removal as its first does."""
        site, again = self._site(node, skill), self._site(node, "again")
        self._note(skill, node, site, [Change(again)], removal=Change(site))
        flag = f"__karel_again_{node.lineno}_{node.col_offset}__"
        is_over = ast.IfExp(ast.Name(flag, ast.Load()), _probe("off", again), _probe("off", site))
        node.body[:0] = [
            ast.Expr(_probe("tick")),
            ast.If(is_over, [ast.Break()], []),
            _set(flag, ast.Constant(True)),
        ]
        watched = ast.Try(
            [ast.Expr(_probe("open", site)), node], [], [], [ast.Expr(_probe("leave", site))]
        )
        return [ast.Expr(_probe("off", site)), _set(flag, ast.Constant(False)), watched]

    def visit_comprehension(self, node: ast.comprehension) -> ast.comprehension:
        self.generic_visit(node)
        site = self._site(node.target, "for")
        self._note("for", node.target, site, [Change(site)])
        node.iter = node.iter if node.is_async else _probe("rounds", site, node.iter)
        return node

    def visit_Assign(self, node: ast.Assign | ast.AnnAssign | ast.NamedExpr) -> ast.AST:
        self.generic_visit(node)
        targets = node.targets if isinstance(node, ast.Assign) else [node.target]
        is_idle = all(
            isinstance(each, ast.Subscript)
            or (isinstance(each, ast.Name) and each.id not in self._read)
            for each in targets
        )
        if node.value and (not is_idle or isinstance(node, ast.NamedExpr)):
            node.value = self._nudgeable("variable", node, node.value)
        return node

    def visit_AnnAssign(self, node: ast.AnnAssign) -> ast.AST:
        return self.visit_Assign(node)

    def visit_NamedExpr(self, node: ast.NamedExpr) -> ast.AST:
        return self.visit_Assign(node)

    def visit_AugAssign(self, node: ast.AugAssign) -> list[ast.stmt]:
        self.generic_visit(node)
        return [node, *(self._renew("variable", name, name.id) for name in _stored(node.target))]

    def visit_List(self, node: ast.List) -> ast.expr:
        self.generic_visit(node)
        return self._nudgeable("list", node, node) if isinstance(node.ctx, ast.Load) else node

    def visit_ListComp(self, node: ast.ListComp) -> ast.expr:
        self.generic_visit(node)
        return self._nudgeable("list", node, node)

    def visit_Call(self, node: ast.Call) -> ast.expr:
        self.generic_visit(node)
        return self._nudgeable("list", node, node) if _name_of(node) in _MAKE_A_LIST else node

    def _site(self, node: Any, what: str) -> str:
        return f"{self._file}:{node.lineno}:{node.col_offset} {what}"

    def _note(
        self, skill: str, node: Any, site: str, *tests: list[Change], removal: Change | None = None
    ) -> None:
        self.uses.append(
            Use(skill, self._file, node.lineno, site, tests, removal, self._served.get(node, ""))
        )

    def _nudgeable(self, skill: str, place: ast.AST, value: ast.expr) -> ast.expr:
        site = self._site(place, skill)
        self._note(skill, place, site, _nudges(site))
        return _probe("value", site, value)

    def _renew(self, skill: str, place: ast.AST, name: str) -> ast.stmt:
        return _set(name, self._nudgeable(skill, place, ast.Name(name, ast.Load())))

    def _is_fixed(self, test: ast.AST) -> bool:
        """Whether a condition has the same answer in any world, as `True` and `1 < 2` have."""
        match test:
            case ast.Name(name):
                return name not in self._varying
            case ast.Call(ast.Name(name), parts) if name in _ONLY_LOOK:
                return all(map(self._is_fixed, parts))
            case ast.Call() | ast.Attribute() | ast.Subscript():
                return False
            case ast.BoolOp(operator, parts):
                settling = isinstance(operator, ast.Or)
                if any(
                    isinstance(each, ast.Constant) and bool(each.value) == settling
                    for each in parts
                ):
                    return True
        return all(map(self._is_fixed, ast.iter_child_nodes(test)))


def _what_it_goes_through(loop: ast.For, nodes: list[ast.AST]) -> Iterator[ast.AST]:
    """Its own expression, and the values of a name that is read nowhere else."""
    yield loop.iter
    name = getattr(loop.iter, "id", None)
    reads = [
        n
        for n in nodes
        if name and getattr(n, "id", "") == name and isinstance(getattr(n, "ctx", None), ast.Load)
    ]
    for node in nodes if len(reads) == 1 else ():
        if isinstance(node, ast.Assign) and getattr(node.targets[0], "id", "") == name:
            yield node.value


def _nudges(site: str) -> list[Change]:
    return [Change(site, way) for way in range(_WAYS_TO_NUDGE)]


def _probe(name: str, *given: str | ast.expr) -> ast.expr:
    arguments = [ast.Constant(each) if isinstance(each, str) else each for each in given]
    return ast.Call(ast.Name(f"__karel_{name}__", ast.Load()), arguments, [])


def _set(name: str, value: ast.expr) -> ast.stmt:
    return ast.Assign([ast.Name(name, ast.Store())], value)


def _unless_off(site: str, block: list[ast.stmt]) -> list[ast.stmt]:
    return [ast.If(ast.UnaryOp(ast.Not(), _probe("off", site)), block, [])]


def _name_of(call: ast.Call) -> str:
    return getattr(call.func, "id", getattr(call.func, "attr", ""))


def _stored(target: ast.expr) -> list[ast.Name]:
    names = (node for node in ast.walk(target) if isinstance(node, ast.Name))
    return [name for name in names if isinstance(name.ctx, ast.Store)]


def _own_nodes(node: ast.AST) -> Iterator[ast.AST]:
    """All that is inside it, but for what is inside the functions that it defines."""
    for child in ast.iter_child_nodes(node):
        yield child
        if not isinstance(child, ast.FunctionDef):
            yield from _own_nodes(child)


def _last_statements(block: list[ast.stmt]) -> Iterator[ast.stmt]:
    """Those after which the block has nothing left to run."""
    for last in block[-1:]:
        yield last
        if isinstance(last, ast.If):
            yield from _last_statements(last.body)
            yield from _last_statements(last.orelse)


def _varying_names(nodes: list[ast.AST]) -> set[str]:
    """All but those that are only ever given one constant."""
    stores = Counter(
        n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)
    )
    constants: dict[str, list[object]] = {}
    for node in nodes:
        match node:
            case ast.Assign([ast.Name(name)], ast.Constant(constant)):
                constants.setdefault(name, []).append(constant)
    fixed = {name for name, all_of in constants.items() if all_of.count(all_of[0]) == stores[name]}
    return set(stores) - fixed | {node.arg for node in nodes if isinstance(node, ast.arg)}


def _only_prints(node: ast.expr) -> bool:
    if not isinstance(node, ast.Call) or _name_of(node) not in ("print", "sleep"):
        return False
    inside = (each for each in ast.walk(node) if isinstance(each, ast.Call) and each is not node)
    return all(_name_of(call) in _ONLY_LOOK for call in inside)


def _is_preamble(node: ast.stmt) -> bool:
    match node:
        case ast.Import() | ast.ImportFrom() | ast.Expr(ast.Constant(str())):
            return True
    return False


def _is_main_guard(node: ast.AST) -> bool:
    match node:
        case ast.If(ast.Compare(ast.Name("__name__"))):
            return True
    return False


def _starting(block: list[ast.stmt]) -> Iterator[ast.AST]:
    """The statements that only start the program, or keep a board's screen on after it."""
    for node in block:
        match node:
            case ast.If() if _is_main_guard(node):
                yield node
                yield from _starting(node.body)
            case ast.Expr(ast.Call() as call) if _name_of(call) in (
                *_STARTERS,
                "main",
                marks.END,
            ):
                yield node
            case ast.Assign(_, ast.Call() as call) if _name_of(call) in _STARTERS:
                yield node
