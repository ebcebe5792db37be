"""A beginner's slips are named at their own line, in their language and in words they have met."""

import ast
import json
import re
from pathlib import Path

import pytest

from karel.engine.vocabulary import COMMANDS, SENSORS
from karel.messages import Message
from karel_sim.data import CHAPTERS
from karel_sim.diagnosis import explain_syntax, program_slips, taught_by
from karel_sim.source import Program
from tests.making import CHAPTER_1, SOLUTIONS, program

ANSWERS = {path.stem: path.read_text("utf-8") for path in sorted(SOLUTIONS.glob("*.py"))}
FIRST = CHAPTERS / "karel_ch01.json"
HEAD, RUN = "from karel import *\ndef main():\n", "run(main, 'karel_ch01')\n"


def shifted(source, spaces):
    lines = source.split("\n")
    starts = {node.lineno for node in ast.walk(ast.parse(source)) if isinstance(node, ast.stmt)}
    for number, line in enumerate(lines, 1):
        indent = len(line) - len(line.lstrip()) + spaces
        if indent >= 0 and (number in starts or line.strip() == "else:"):
            moved = " " * indent + line.lstrip()
            yield number, "\n".join([*lines[: number - 1], moved, *lines[number:]])


def lines_named(source):
    """None for a program that Python reads, and in which no line is out of every function."""
    text = Program(Path("code.py"), source)
    try:
        text.parse()
    except SyntaxError as error:
        failure = explain_syntax(error, source)
        return [failure.line, *map(int, re.findall(r"move line (\d+)", str(failure.hint)))]
    return [slip.line for slip in program_slips(text) if slip.failure] or None


def top_level(source):
    return [(type(node), node.lineno) for node in ast.parse(source).body]


@pytest.mark.parametrize("spaces", [-4, -1, 4])
def test_each_line_of_every_model_answer_is_named_when_it_is_shifted(spaces):
    for stem, answer in ANSWERS.items():
        for number, source in shifted(answer, spaces):
            if named := lines_named(source):
                assert number in named, (stem, number, named)
            else:  # It has only moved in or out of a block, which makes another good program.
                assert top_level(source) == top_level(answer), (stem, number)


def test_where_either_of_two_lines_may_be_wrong_both_are_named(play):
    error = play(program("for i in range(2):\n    move()\nturn_left()\n    move()")).worlds[0].error
    assert error.line == 6
    assert "move line 5 to the right instead" in error.message


@pytest.mark.parametrize("given", [None, FIRST])
@pytest.mark.parametrize(
    ("source", "line", "words"),
    [
        (HEAD + "    pass\nmove()\npick_beeper()\n" + RUN, 4, "outside main(). "),
        (HEAD + "    move()\n\n\npick_beeper()\n" + RUN, 6, "four spaces in front"),
        (
            "from karel import *\nmove()\ndef main():\n    pass\n" + RUN,
            2,
            "Move it under def main():",
        ),
        (HEAD + "    hop()\ndef hop():\n    move()\nmove()\n" + RUN, 6, "outside hop()"),
        (HEAD + "    n = 1\nn += 1\n" + RUN, 4, "outside main()"),
        (HEAD + "    move()\nmove()\n    turn_left()\n" + RUN, 4, "needs 4 more spaces"),
        (HEAD + "    move()\nmove()\nmove()\n    move()\n    move()\n" + RUN, 4, "below it"),
    ],
)
def test_a_line_at_the_left_edge(play, source, line, words, given):
    result = play(source, given)
    assert (result.status, result.worlds[0].error.line, result.warnings) == ("error", line, [])
    assert words in result.worlds[0].error.message


def test_a_command_below_the_last_line_is_pointed_out(play):
    result = play(HEAD + "    pass\n" + RUN + "move()\n")
    assert result.status == "unsolved"
    assert result.warnings[0].startswith("Line 5: This line is outside main(). Move it under")


def test_what_belongs_at_the_left_edge_is_left_alone(play):
    edge = "def size():\n    n = 2\n    return n\nn = size()\nprint(n)\nstep = lambda: move()\n"
    result = play(HEAD + f"    {CHAPTER_1}\n" + edge + RUN)
    assert (result.solved, result.warnings) == (True, [])


def test_a_line_that_left_its_block_behind_is_pointed_out(play):
    body = "for i in range(2):\n    turn_left()\nif front_is_clear():\n        move()"
    assert play(program(body)).warnings[0].startswith("Line 5: The lines under this one")


SLIPS = {
    "move() move()": "two commands",
    "move()move()": "two commands",
    "move().move()": "two commands",
    "move()()": "brackets twice",
    "pass move()": "Delete the word pass",
    "move()pass": "Delete the word pass",
    "pick beeper": "Write pick_beeper()",
    "def hop(move()):": "Only names",
    "def hop(3):": "Only names",
    "move():": "no colon after",
    "move().": "after the command",
    "move() go on": "after the command",
    "move[]": "round brackets",
    "move[2]": "round brackets",
    "move 3": "does not repeat",
    "move() x3": "does not repeat",
    "move() * 3": "does not repeat",
    "// go": "begins with #",
    "go to the wall": "cannot read this line.",
    "if front_is_clear() {": "no curly brackets",
    "if:": "needs a question",
    "if !front_is_clear(): move()": "Write not",
    "if front_is_clear() && facing_east(): move()": "Write and",
    "if 1 = 2: move()": "cannot compare",
    "while front_is_clear()": "colon is missing",
    "else: move()": "no if",
    "else front_is_clear():": "takes no question",
    "for i range(3): move()": "the word in",
    "for i in range(): move()": "how many times",
    "for i in range(1, 2, 0): move()": "steps of 0",
    "for i in range('3'): move()": "this is a text",
    "for i in range(2.5): move()": "a decimal number",
    "for i in range(move()): move()": "gives none",
    "my steps = 3": "Only a name",
    "n = 1; n++": "Write += 1",
    "n = 1; n()": "only a function",
    "print('a' + 1)": "a text and a number",
    "print(1 < '2')": "a number and a text",
    "print(front_is_clear + 1)": "round brackets",
    "print(1 // 0)": "divided by zero",
    "print([][0])": "no item",
    "print({}[1])": "under the key 1",
    "print(len(3))": "as a list",
    "print(max([]))": "nothing here",
    "print(1 in 3)": "as a list",
    "[].apend(1)": "nothing called apend",
    "[].append(1, 2)": "not given the values",
    "[].remove(1)": "is not there",
    "x, y = 1, 2, 3": "as many values",
    "{[1]}": "into a set",
    "int('7x')": "not a number",
    "paint_corner('red', 'blue')": "not given the values",
    "move(steps=2)": "not given the values",
}
# Python's own messages are made of these.
ENGLISH = re.compile(
    r"Error|\b(the|is|of|object|invalid|syntax|expected|cannot|argument|type|operand|by|takes)\b"
)


@pytest.mark.parametrize("line", SLIPS)
def test_a_slip_is_explained_with_no_english_left_in_other_languages(play, line):
    world = play(program(line, "own"), FIRST, for_board=False).worlds[0]
    assert (world.error.line, SLIPS[line] in world.error.message) == (3, True), world.error.message
    for lang in ("es", "ja"):
        assert not ENGLISH.search(" ".join(each.text(lang) for each in world.reasons(3)))


@pytest.mark.parametrize(
    "line",
    ["move(); move(); move()", "pick_beeper()", "turn_right()", "move(3)", "repeat 3:", "main()"],
)
def test_chapter_1_gets_no_advice_from_a_later_one(play, line):
    later = re.compile(rf"\b({'|'.join(SENSORS)}|def|range|print|an if)\b")
    a_teachers = json.loads(FIRST.read_text("utf-8"))
    assert later.search(play(program(line, "own"), a_teachers).worlds[0].error.message)
    assert not later.search(play(program(line)).worlds[0].error.message)


def test_a_pupil_who_is_ahead_gets_advice_in_the_words_that_they_use(play):
    error = play(program("if front_is_clear(): move()\nmove()\nmove()")).worlds[0].error
    assert str(Message("error.blocked_hint")) in error.message


@pytest.mark.parametrize("stem", ANSWERS)
def test_a_model_answer_uses_only_what_has_been_taught(stem):
    tree = ast.parse(ANSWERS[stem])
    own = {node.name for node in ast.walk(tree) if isinstance(node, ast.FunctionDef)}
    words = {ast.For: "for", ast.While: "while", ast.If: "if", ast.Return: "return"}
    used = {words.get(type(node)) or getattr(node, "id", "") for node in ast.walk(tree)} - own
    assert used & {*COMMANDS, *SENSORS, *words.values()} <= set(taught_by(stem))
