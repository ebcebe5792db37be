"""What the wording of one card needs to know about the whole program."""

import ast
import re
from collections import defaultdict
from itertools import takewhile

import karel
from karel.engine.vocabulary import COMMANDS, SENSORS

MAZE_MODULE = "karel.maze"

_COLLECTIONS = (ast.List, ast.Tuple, ast.Set, ast.Dict, ast.ListComp, ast.SetComp, ast.DictComp)
_MAKE_COLLECTIONS = ("list", "tuple", "set", "dict", "sorted", "deque")
_COLLECTION_METHODS = ("append", "extend", "insert", "pop", "popleft", "remove")


class Outline:
    """`function_cards` has the number of the card that defines each function."""

    def __init__(self, source: str, tree: ast.Module) -> None:
        # A node's columns count bytes.
        self._lines = [line.encode("utf-8", "replace") for line in source.split("\n")]
        nodes = list(ast.walk(tree))
        self.functions = [node for node in nodes if isinstance(node, ast.FunctionDef)]
        self._karel_words = _imported_words(nodes) - {node.name for node in self.functions}
        self.function_cards: dict[str, int] = {}
        self._holdings = _holdings(nodes, self.functions)

    def holds(self, node: ast.expr) -> str:
        """For a name that the program uses as one sort of thing: "collection" or "number"."""
        kinds = self._holdings.get(node.id, set()) if isinstance(node, ast.Name) else set()
        return next(iter(kinds)) if len(kinds) == 1 else ""

    def cards_called_in(self, node: ast.AST) -> list[int]:
        """The cards of the program's own functions that an expression calls, as written."""
        calls = [part for part in ast.walk(node) if isinstance(part, ast.Call)]
        calls.sort(key=_end)
        names = dict.fromkeys(call.func.id for call in calls if isinstance(call.func, ast.Name))
        return [self.function_cards[name] for name in names if name in self.function_cards]

    def karel_word(self, node: ast.AST) -> str:
        """The command or sensor that a name stands for, unless the program has its own."""
        match node:
            case ast.Name(name) | ast.Attribute(ast.Name("karel" | "maze"), name):
                return name if name in self._karel_words else ""
        return ""

    def karel_call(self, node: ast.AST) -> str:
        """The command or sensor that a node calls, if it passes the right number of inputs."""
        if not isinstance(node, ast.Call) or node.keywords:
            return ""
        word = self.karel_word(node.func)
        return word if len(node.args) == (word in ("paint_corner", "corner_color_is")) else ""

    def line(self, number: int) -> str:
        return self._lines[number - 1].decode()

    def written(self, node: ast.stmt | ast.expr | ast.arg | ast.keyword) -> str:
        """The node's own text. Later lines keep their indentation relative to the first."""
        return self.between((node.lineno, node.col_offset), _end(node))

    def inline(self, node: ast.expr | ast.arg | ast.keyword) -> str:
        """The node's own text, on one line."""
        return re.sub(r"\s*\n\s*", " ", self.written(node))

    def between(self, start: tuple[int, int], end: tuple[int, int]) -> str:
        rows = self._lines[start[0] - 1 : end[0]]
        indent = rows[0][: len(rows[0]) - len(rows[0].lstrip())]
        rows[-1] = rows[-1][: end[1]]
        rows = [rows[0][start[1] :], *(row.removeprefix(indent) for row in rows[1:])]
        return b"\n".join(rows).decode()

    def header(self, line: int, body: ast.stmt | ast.pattern) -> str:
        """From the start of a line up to the block that it opens, without the comments between."""
        rows = self.between((line, 0), (body.lineno, body.col_offset)).strip().split("\n")
        while len(rows) > 1 and rows[-1].strip()[:1] in ("", "#", "@"):
            rows.pop()
        return "\n".join(rows)

    def keyword_line(self, keyword: str, first_inside: ast.stmt | ast.pattern) -> int:
        """The line of an `else`, `finally` or `case`, which the syntax tree leaves out."""
        lines = range(first_inside.lineno, 0, -1)
        starts = (n for n in lines if re.match(rf"\s*{keyword}\b", self.line(n)))
        return next(starts, first_inside.lineno)


def title_of(node: ast.Module | ast.FunctionDef) -> str:
    """The docstring's first sentence, or its first line if that stands alone."""
    rows = list(takewhile(str.strip, (ast.get_docstring(node) or "").split("\n")))
    joined = "".join(" " + row if row[0].islower() else "\n" + row for row in rows).strip()
    return re.split(r"(?<=[.!?])\s+(?=[A-ZÁÉÍÓÚ¿¡])|[。\n]", joined)[0].rstrip(". ")


def _end(node: ast.stmt | ast.expr | ast.arg | ast.keyword) -> tuple[int, int]:
    return node.end_lineno or node.lineno, node.end_col_offset or 0


def _holdings(nodes: list[ast.AST], functions: list[ast.FunctionDef]) -> dict[str, set[str]]:
    """By name, each sort of value that the program's text shows it to hold."""
    found: defaultdict[str, set[str]] = defaultdict(set)
    given: list[tuple[str, ast.expr]] = []
    inputs = {each.name: [name.arg for name in each.args.args] for each in functions}
    for node in nodes:
        match node:
            case ast.Assign([ast.Name(name)], new) | ast.AnnAssign(
                ast.Name(name), _, ast.expr() as new
            ):
                given.append((name, new))
            case ast.Call(ast.Name(function), values) if function in inputs:
                given += zip(inputs[function], values, strict=False)
            case ast.Call(ast.Attribute(ast.Name(name), method)) if method in _COLLECTION_METHODS:
                found[name].add("collection")
            case ast.Subscript(ast.Name(name)) | ast.Call(ast.Name("len"), [ast.Name(name)]):
                found[name].add("collection")
    for name, new in given:
        match new:
            case ast.Constant(constant):
                found[name].add("number" if type(constant) in (int, float) else "other")
            case ast.Call(ast.Name(maker)) if maker in _MAKE_COLLECTIONS:
                found[name].add("collection")
            case ast.Compare() | ast.UnaryOp(ast.Not()):
                found[name].add("other")
            case _ if isinstance(new, _COLLECTIONS):
                found[name].add("collection")
    for name, new in given:
        if isinstance(new, ast.Name):
            found[name] |= found[new.id]
    return found


def _imported_words(nodes: list[ast.AST]) -> set[str]:
    """Without its import, turn_right() is a function that the student has yet to write."""
    modules = set()
    for node in nodes:
        if isinstance(node, ast.ImportFrom):
            modules |= {node.module, *(f"{node.module}.{alias.name}" for alias in node.names)}
        elif isinstance(node, ast.Import):
            modules |= {alias.name for alias in node.names}
    return {word for word in COMMANDS + SENSORS if MAZE_MODULE in modules or hasattr(karel, word)}
