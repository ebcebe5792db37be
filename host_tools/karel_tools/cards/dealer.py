"""Walks a program from top to bottom, and deals one card for each instruction."""

import ast
from dataclasses import replace

from karel.messages import Message
from karel_tools.cards import instructions
from karel_tools.cards.card import Card, Deck
from karel_tools.cards.instructions import Worded, as_written
from karel_tools.cards.phrases import condition
from karel_tools.cards.script import Script, title_of


def make_deck(source: str, tree: ast.Module, first_number: int = 1) -> Deck:
    dealer = _Dealer(Script(source, tree), first_number)
    dealer.block(tree.body, 0)
    return Deck(title_of(tree), _with_directions(dealer.cards))


class _Dealer:
    def __init__(self, script: Script, first_number: int) -> None:
        self.script = script
        self.first_number = first_number
        self.cards: list[Card] = []

    def block(self, statements: list[ast.stmt], depth: int) -> None:
        for node in statements:
            if not _is_comment(node):
                self._statement(node, depth)

    def _statement(self, node: ast.stmt, depth: int) -> None:
        for decorator in getattr(node, "decorator_list", ()):
            self._deal(as_written("@" + self.script.written(decorator)), depth, decorator.lineno)
        match node:
            case ast.FunctionDef():
                self._open(instructions.definition(node), depth, node)
                if worded := instructions.inputs(self.script, node.args):
                    self._deal(worded, depth + 1, node.lineno)
                self.block(node.body, depth + 1)
            case ast.If():
                self._choice(node, depth)
            case ast.For() | ast.While():
                self._open(instructions.loop(self.script, node), depth, node)
                self.block(node.body, depth + 1)
                self._branch("else", node.orelse, depth, ("choice", Message("cards.loop_else")))
            case ast.Match():
                self._match(node, depth)
            case _ if hasattr(node, "body"):
                self._unworded_block(node, depth)
            case _:
                worded = instructions.instruction(self.script, node)
                self._deal(worded, depth, node.lineno, node.end_lineno, node)

    def _choice(self, node: ast.If, depth: int) -> None:
        code = "cards.if"
        while True:
            wording = Message(code, condition=condition(self.script, node.test))
            self._open(("choice", wording), depth, node)
            self.block(node.body, depth + 1)
            match node.orelse:
                case [ast.If() as other] if other.col_offset == node.col_offset:
                    code, node = "cards.elif", other
                case _:
                    break
        self._branch("else", node.orelse, depth, ("choice", Message("cards.else")))

    def _match(self, node: ast.Match, depth: int) -> None:
        header = f"match {self.script.written(node.subject)}:"
        self._deal(as_written(header), depth, node.lineno, node.subject.end_lineno, node)
        for case in node.cases:
            self._clause(self.script.keyword_line("case", case.pattern), case.body, depth + 1)

    def _unworded_block(self, node: ast.stmt, depth: int) -> None:
        """A `try`, `with`, `class` or `async` block."""
        parts = dict(ast.iter_fields(node))
        self._open(as_written(self.script.header(node.lineno, parts["body"][0])), depth, node)
        self.block(parts["body"], depth + 1)
        for handler in parts.get("handlers", ()):
            self._clause(handler.lineno, handler.body, depth)
        for keyword, field in (("else", "orelse"), ("finally", "finalbody")):
            self._branch(keyword, parts.get(field, []), depth, as_written(keyword + ":"))

    def _clause(self, line: int, body: list[ast.stmt], depth: int) -> None:
        self._deal(as_written(self.script.header(line, body[0])), depth, line)
        self.block(body, depth + 1)

    def _branch(self, keyword: str, body: list[ast.stmt], depth: int, worded: Worded) -> None:
        if body:
            self._deal(worded, depth, self.script.keyword_line(keyword, body[0]))
            self.block(body, depth + 1)

    def _open(self, worded: Worded, depth: int, node: ast.stmt) -> None:
        header = self.script.header(node.lineno, dict(ast.iter_fields(node))["body"][0])
        self._deal(worded, depth, node.lineno, node.lineno + header.count("\n"), node)

    def _deal(
        self,
        worded: Worded,
        depth: int,
        line: int,
        last_line: int | None = None,
        statement: ast.stmt | None = None,
    ) -> None:
        number = self.first_number + len(self.cards)
        self.cards.append(Card(number, depth, line, last_line or line, *worded, statement))


def _is_comment(node: ast.stmt) -> bool:
    """A docstring, or any other string that stands alone."""
    match node:
        case ast.Expr(ast.Constant(str())):
            return True
    return False


def _with_directions(cards: list[Card]) -> list[Card]:
    """Each call says which card to go to, for someone who acts the program out."""
    defined: dict[str, list[int]] = {}
    for card in cards:
        if isinstance(card.statement, ast.FunctionDef):
            defined.setdefault(card.statement.name, []).append(card.number)

    def directed(card: Card) -> Card:
        function = card.wording.values.get("function") if card.kind == "call" else None
        name = function.values.get("name") if isinstance(function, Message) else function
        numbers = defined.get(str(name), [])
        if len(numbers) != 1:
            return card
        return replace(card, wording=Message("cards.see", what=card.wording, number=numbers[0]))

    return [directed(card) for card in cards]
