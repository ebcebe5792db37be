"""The small changes that could be made to a program's text. Its comments and layout stay."""

import ast
import re
from collections.abc import Iterator, Sequence
from itertools import pairwise, takewhile
from typing import Any, NamedTuple

from karel.engine.vocabulary import SENSORS
from karel.messages import Message

# The likelier and the cheaper come first. Each has its question under `coach.ask_`.
KINDS = (
    *("brackets", "return", "count", "once", "repeats", "else", "not", "inside", "outside"),
    *("order", "question", "value", "extra", "command", "missing", "counted", "place", "check"),
    "loop",
)

_STEP = "    "
_SIGNS = {
    ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.Div: "/", ast.FloorDiv: "//", ast.Mod: "%",
    ast.Eq: "==", ast.NotEq: "!=", ast.Lt: "<", ast.Gt: ">", ast.LtE: "<=", ast.GtE: ">=",
    ast.And: "and", ast.Or: "or",
}  # fmt: skip
_ALIKE = (("+", "-", "*", "//", "%"), ("==", "!=", "<", ">", "<=", ">="), ("and", "or"))


class Words(NamedTuple):
    """What may be written into the program. `values` are numbers and colours from the puzzle."""

    commands: Sequence[str]
    sensors: Sequence[str]
    values: Sequence[int | str]


class Edit(NamedTuple):
    """The lines from `start` up to `end`, counted from 0, become `new`. `line` counts from 1."""

    kind: str
    line: int
    start: int
    end: int
    new: Sequence[str]
    change: Message

    def applied_to(self, lines: Sequence[str]) -> list[str]:
        return [*lines[: self.start], *self.new, *lines[self.end :]]


class Editor:
    def __init__(self, lines: Sequence[str], words: Words) -> None:
        self._lines, self._words = lines, words
        tree = ast.parse("\n".join(lines))
        self._functions = [node for node in tree.body if isinstance(node, ast.FunctionDef)]
        nodes = [node for function in self._functions for node in ast.walk(function)]
        own = [each.name for each in self._functions if not each.args.args and each.name != "main"]
        answering = {
            f.name
            for f in self._functions
            for n in ast.walk(f)
            if isinstance(n, ast.Return) and n.value
        }
        self._callable = {*words.commands, *words.sensors, *own}
        self._sensors = [
            f"{name}()" for name in (*words.sensors, *(n for n in own if n in answering))
        ]
        self._commands = [f"{name}()" for name in (*words.commands, *own) if name not in answering]
        simple = (
            n
            for n in nodes
            if isinstance(n, ast.Expr | ast.Assign | ast.AugAssign) and self._is_alone(n)
        )
        written = [self._text(node) for node in simple if not _is_remark(node)]
        self._statements = list(dict.fromkeys([*self._commands, *written]))
        texts = (n.value for n in nodes if isinstance(n, ast.Constant) and isinstance(n.value, str))
        self._texts = [
            text
            for text in dict.fromkeys([*texts, *words.values])
            if isinstance(text, str) and text.isidentifier()
        ]

    def edits(self) -> Iterator[Edit]:
        for function in self._functions:
            blocks = [
                block for block in _blocks(function) if all(map(self._begins_its_line, block))
            ]
            for block in blocks:
                yield from self._insertions(block)
                yield from self._reorderings(block)
                for node in block:
                    yield from self._of_statement(node, block)
                    yield from self._moves(node, block, blocks)
                    yield from self._of_parts(node, function)

    # Whole statements.

    def _insertions(self, block: list[ast.stmt]) -> Iterator[Edit]:
        indent = self._indent(block[0])
        places = [
            (node.lineno - 1, node.lineno, "before") for node in block if not _is_remark(node)
        ]
        # After a loop or an if, the line's indentation says where it belongs.
        last = block[-1]
        places.append((_end(last), _end(last), "after" if self._is_alone(last) else "after_block"))
        for at, line, side in places:
            for text, times in self._additions():
                code = f"coach.add_{side}" + "_times" * (times > 1)
                change = Message(code, line=line, text=text, times=times, start=last.lineno)
                yield Edit("missing", line, at, at, [indent + text] * times, change)

    def _additions(self) -> Iterator[tuple[str, int]]:
        yield from ((text, 1) for text in self._statements)
        for text, times in (("move()", 2), ("turn_left()", 2), ("turn_left()", 3)):
            if text in self._commands and not (times == 3 and "turn_right()" in self._commands):
                yield text, times

    def _reorderings(self, block: list[ast.stmt]) -> Iterator[Edit]:
        for first, second in pairwise(block):
            one, other = self._own(first), self._own(second)
            start, end, line = first.lineno - 1, _end(second), second.lineno
            if one != other and not _is_remark(first):
                between = self._lines[_end(first) : line - 1]
                change = Message("coach.swap", one=_span(first), other=_span(second))
                yield Edit("order", first.lineno, start, end, [*other, *between, *one], change)
            elif one == other and len(block) > 2:
                change = Message(
                    "coach.remove", lines=Message("coach.lines", first=first.lineno, last=end)
                )
                yield Edit("extra", first.lineno, start, end, [], change)
            if isinstance(first, ast.If) and isinstance(second, ast.If) and not _last_else(first):
                if not second.orelse:
                    yield self._rewritten("else", line, self._indent(second) + "else:")
                yield self._rewritten("else", line, self._lines[line - 1].replace("if", "elif", 1))
            if isinstance(first, ast.If) and not _last_else(first):
                yield from self._elses(first, block[block.index(second) :])
            yield from self._taken_in(first, second)

    def _elses(self, choice: ast.If, rest: list[ast.stmt]) -> Iterator[Edit]:
        start, indent = rest[0].lineno - 1, self._indent(choice)
        for last in rest[:3]:
            new = [
                indent + "else:",
                *_shifted(self._lines[start : _end(last)], indent, indent + _STEP),
            ]
            lines = _lines_named(start + 1, _end(last))
            yield Edit(
                "else",
                start + 1,
                start,
                _end(last),
                new,
                Message("coach.add_else", lines=lines, line=choice.lineno),
            )

    def _taken_in(self, first: ast.stmt, second: ast.stmt) -> Iterator[Edit]:
        holder: Any = first
        while inner := getattr(holder, "orelse", None) or getattr(holder, "body", None):
            if self._begins_its_line(inner[0]) and not self._is_elif(inner[0]):
                new = _shifted(self._own(second), self._indent(second), self._indent(inner[0]))
                change = Message("coach.indent", lines=_span(second), line=inner[-1].lineno)
                yield Edit("inside", second.lineno, second.lineno - 1, _end(second), new, change)
            holder = inner[-1]

    def _of_statement(self, node: ast.stmt, block: list[ast.stmt]) -> Iterator[Edit]:
        line, indent, own = node.lineno, self._indent(node), self._own(node)
        if _is_remark(node):
            return
        if len(block) > 1:
            yield Edit(
                "extra", line, line - 1, _end(node), [], Message("coach.remove", lines=_span(node))
            )
        if isinstance(node, ast.If) and not node.orelse:
            yield self._rewritten("once", line, own[0].replace("if", "while", 1))
        elif isinstance(node, ast.While):
            yield self._rewritten("repeats", line, own[0].replace("while", "if", 1))
        elif isinstance(node, ast.For):
            for sensor in self._sensors:
                yield self._rewritten("counted", line, f"{indent}while {sensor}:")
        elif isinstance(node, ast.Expr | ast.Pass) and self._is_alone(node):
            yield from self._of_command(node, block)
        if isinstance(node, ast.If | ast.While | ast.For):
            yield from self._let_out(node, node, indent)

    def _of_command(self, node: ast.Expr | ast.Pass, block: list[ast.stmt]) -> Iterator[Edit]:
        line, indent, text = node.lineno, self._indent(node), self._text(node)
        for other in self._commands:
            if other != text:
                yield self._rewritten(
                    "missing" if text == "pass" else "command", line, indent + other
                )
        if "turn_right()" not in self._commands and "turn_left()" in self._commands:
            change = Message("coach.replace_times", line=line, text="turn_left()", times=3)
            yield Edit("command", line, line - 1, line, [indent + "turn_left()"] * 3, change)
        if isinstance(node, ast.Pass):
            return
        if not isinstance(node.value, ast.Call) or text.startswith("print("):
            if node is block[-1]:
                yield self._rewritten(
                    "return",
                    line,
                    f"{indent}return {re.sub(r'^print[(](.*)[)]$', lambda m: m[1], text)}",
                )
            if name := re.match(r"(\w+) *[-+*/%]", text):
                yield self._rewritten("value", line, f"{indent}{name[1]} = {text}")
            return
        run = list(takewhile(lambda each: self._text(each) == text, block[block.index(node) :]))
        for sensor in self._sensors:
            for kind, word in (("check", "if"), ("loop", "while")):
                head = f"{word} {sensor}:"
                new = [indent + head, indent + _STEP + text]
                yield Edit(
                    kind, line, line - 1, line, new, Message("coach.wrap", line=line, text=head)
                )
                if kind == "loop" and len(run) > 1:
                    end = _end(run[-1])
                    change = Message(
                        "coach.fold", lines=_lines_named(line, end), text=head, command=text
                    )
                    yield Edit("counted", line, line - 1, end, new, change)

    def _let_out(self, outer: ast.stmt, holder: Any, indent: str) -> Iterator[Edit]:
        """The last lines of a block go to stand after it."""
        inner = holder.orelse or holder.body
        if self._is_elif(inner[0]):
            yield from self._let_out(outer, inner[0], indent)
        elif self._begins_its_line(inner[0]):
            for first in inner[1:][-3:]:
                start, end = first.lineno - 1, _end(inner[-1])
                new = _shifted(self._lines[start:end], self._indent(first), indent)
                change = Message(
                    "coach.outdent", lines=_lines_named(start + 1, end), line=outer.lineno
                )
                yield Edit("outside", start + 1, start, end, new, change)

    def _moves(
        self, node: ast.stmt, home: list[ast.stmt], blocks: list[list[ast.stmt]]
    ) -> Iterator[Edit]:
        if len(home) == 1 or not self._is_alone(node) or _is_remark(node):
            return
        at, text = node.lineno - 1, self._text(node)
        for block in blocks:
            places = [(each.lineno - 1, "above", each) for each in block]
            for to, side, beside in (*places, (_end(block[-1]), "below", block[-1])):
                if beside is node or _is_remark(beside) or (block is home and to == at + 1):
                    continue
                moved = self._indent(beside) + text
                new = (
                    [moved, *self._lines[to:at]] if to <= at else [*self._lines[at + 1 : to], moved]
                )
                change = Message(
                    f"coach.move_{side}", line=at + 1, start=beside.lineno, end=_end(beside)
                )
                yield Edit("place", at + 1, min(to, at), max(to, at + 1), new, change)

    # Parts of a line.

    def _of_parts(self, node: ast.stmt, function: ast.FunctionDef) -> Iterator[Edit]:
        choice: Any = node
        while isinstance(choice, ast.If | ast.While):
            yield from self._of_condition(choice.test, function)
            choice = choice.orelse[0] if choice.orelse and self._is_elif(choice.orelse[0]) else None
        part = getattr(node, "iter", None) or getattr(node, "value", None)
        if part and not _is_remark(node):
            yield from self._of_expression(part, function)

    def _of_condition(self, test: ast.expr, function: ast.FunctionDef) -> Iterator[Edit]:
        yield from self._of_expression(test, function)
        parts = test.values if isinstance(test, ast.BoolOp) else [test]
        for part in parts:
            if isinstance(part, ast.UnaryOp):
                yield from self._swapped("not", part, self._text(part.operand))
            elif not isinstance(part, ast.Compare):
                yield from self._swapped("not", part, f"not {self._text(part)}")
        for sensor in self._sensors if len(parts) == 1 else ():
            yield from self._swapped("check", test, f"{self._text(test)} and {sensor}")

    def _of_expression(self, whole: ast.expr, function: ast.FunctionDef) -> Iterator[Edit]:
        nodes = list(ast.walk(whole))
        called = {node.func for node in nodes if isinstance(node, ast.Call)}
        stored = (
            n.id
            for n in ast.walk(function)
            if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)
        )
        variables = list(dict.fromkeys([*(each.arg for each in function.args.args), *stored]))
        for node in nodes:
            kind, others = "value", list[str]()
            match node:
                case ast.Name(name) if name in self._callable and node not in called:
                    kind, others = "brackets", [f"{name}()"]
                case ast.Name(name) if name in variables:
                    others = variables
                case ast.Call(ast.Name(name), []) if (
                    name in SENSORS or f"{name}()" in self._sensors
                ):
                    kind, others = "question", self._sensors
                case ast.Constant(int(number)) if not isinstance(number, bool):
                    near = [number + step for step in (1, -1, 2, -2, 3, -3)]
                    numbers = [
                        each
                        for each in (*near, *self._words.values)
                        if isinstance(each, int) and each >= 0
                    ]
                    yield from (
                        e
                        for n in dict.fromkeys(numbers)
                        for e in self._swapped("count", node, str(n))
                    )
                    others = variables
                case ast.Constant(str()):
                    others = [*(f'"{text}"' for text in self._texts), *variables]
                case (
                    ast.BinOp(left, sign, right)
                    | ast.BoolOp(sign, [left, right])
                    | ast.Compare(left, [sign], [right])
                ):
                    yield from self._other_signs(node, sign, left, right)
            for other in others:
                yield from self._swapped(kind, node, other)

    def _other_signs(
        self, node: Any, sign: ast.AST, left: ast.expr, right: ast.expr
    ) -> Iterator[Edit]:
        old = _SIGNS.get(type(sign), "")
        text, before, after = self._text(node), self._text(left), self._text(right)
        between = text.removeprefix(before).removesuffix(after)
        for new in next(
            (each for each in _ALIKE if old.replace("/", "//", old == "/") in each), ()
        ):
            kind = "value" if isinstance(node, ast.BinOp) else "question"
            if between.strip() == old:
                yield from self._swapped(kind, node, f"{before} {new} {after}")

    def _swapped(self, kind: str, node: Any, text: str) -> Iterator[Edit]:
        if node.lineno == node.end_lineno and text != self._text(node):
            line = self._lines[node.lineno - 1].encode()
            new = line[: node.col_offset] + text.encode() + line[node.end_col_offset :]
            yield self._rewritten(kind, node.lineno, new.decode())

    def _rewritten(self, kind: str, line: int, text: str) -> Edit:
        change = Message("coach.rewrite", line=line, text=text.partition("#")[0].strip())
        return Edit(kind, line, line - 1, line, [text], change)

    # Reading the text.

    def _text(self, node: Any) -> str:
        """As far as its first line goes."""
        end = node.end_col_offset if node.lineno == node.end_lineno else None
        line: str = self._lines[node.lineno - 1]
        return line.encode()[node.col_offset : end].decode()

    def _own(self, node: ast.stmt) -> Sequence[str]:
        return self._lines[node.lineno - 1 : _end(node)]

    def _indent(self, node: ast.stmt) -> str:
        line = self._lines[node.lineno - 1]
        return line[: len(line) - len(line.lstrip())]

    def _begins_its_line(self, node: ast.stmt) -> bool:
        return node.col_offset == len(self._indent(node))

    def _is_alone(self, node: ast.stmt) -> bool:
        return (
            node.lineno == node.end_lineno
            and self._begins_its_line(node)
            and not hasattr(node, "body")
        )

    def _is_elif(self, node: ast.stmt) -> bool:
        return self._text(node).startswith("elif")


def _blocks(holder: Any) -> Iterator[list[ast.stmt]]:
    """An `elif` is no block of its own, though the blocks inside it are."""
    for block in filter(None, (getattr(holder, "body", None), getattr(holder, "orelse", None))):
        if block[0].col_offset != holder.col_offset:
            yield block
        for node in block:
            yield from _blocks(node)


def _last_else(choice: ast.If) -> bool:
    while (
        choice.orelse
        and isinstance(choice.orelse[0], ast.If)
        and choice.orelse[0].col_offset == choice.col_offset
    ):
        choice = choice.orelse[0]
    return bool(choice.orelse)


def _is_remark(node: ast.stmt) -> bool:
    return isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)


def _end(node: ast.stmt) -> int:
    return node.end_lineno or node.lineno


def _span(node: ast.stmt) -> Message:
    return _lines_named(node.lineno, _end(node))


def _lines_named(first: int, last: int) -> Message:
    return (
        Message("coach.line", line=first)
        if first == last
        else Message("coach.lines", first=first, last=last)
    )


def _shifted(lines: Sequence[str], old: str, new: str) -> list[str]:
    return [new + line[len(old) :] if line.startswith(old) else line for line in lines]
