"""Each error says what happened, on which line, where Karel stood, and what to try."""

import pytest

from tests.making import CHAPTER_1, guide_program, program, puzzle, save, scene

HEAD = "from karel import *\ndef main():\n"
RUN = "run(main, 'karel_ch01')\n"


@pytest.mark.parametrize(
    ("body", "kind", "words"),
    [
        ("move()", "FrontIsBlocked", "front_is_clear()"),
        ("pick_beeper()", "BeeperNotPresent", "beepers_present()"),
        ("put_beeper()", "NoBeepersInBag", "beepers_in_bag()"),
        ("turnLeft()", "NameError", "Did you mean turn_left?"),
        ("turn_right()", "NameError", "def turn_right():"),
        ("on_flag()", "NameError", "from karel.maze import *"),
        ("paint_corner('bleu')", "ValueError", 'Did you mean "blue"?'),
        ("paint_corner(red)", "NameError", 'in quotes: "red"'),
        ("paint_corner()", "TypeError", 'paint_corner("red")'),
        ("move(3)", "TypeError", "for i in range(3):"),
        ("steps += 1", "UnboundLocalError", "steps = 0"),
        ("import nothing_here", "ModuleNotFoundError", "same folder"),
        ("spin = lambda: spin(); spin()", "RecursionError", "keeps calling itself"),
        ("import random; random(0.5)", "TypeError", "put import random above"),
        ("assert False", "AssertionError", "Python stopped with AssertionError. Karel"),
        ("1 // 0", "ZeroDivisionError", "by zero"),
    ],
)
def test_an_error_while_running(play, body, kind, words):
    error = play(program(f"move()\n{body}", "own"), puzzle(scene(">.", bag=0))).worlds[0].error
    assert (error.type, error.line) == (kind, 4)
    assert words in error.message
    assert "(1, 0), facing east" in error.message
    assert ".py" not in error.message


@pytest.mark.parametrize(
    ("source", "line", "words"),
    [
        (HEAD + "move()\n", 3, "4 more spaces"),
        (HEAD + "    move()\n      move()\n", 4, "too far"),
        (HEAD + "    move()\n  move()\n", 4, "line up with line 3"),
        (HEAD + "    move()\n\tmove()\n", 4, "Tabs and spaces"),
        (HEAD + "    if front_is_clear()\n        move()\n", 3, "colon"),
        (HEAD + "    paint_corner(“red”)\n", 3, "curly quote"),
        (HEAD + '    paint_corner("red”)\n', 3, "curly quote"),
        (HEAD + "\u3000\u3000move()\n", 3, "full-width space"),
        (HEAD + "    move（）\n", 3, "type ("),
        (HEAD + "    move()\u00a0\n", 3, "U+00A0"),
        (HEAD + "    move(\n", 3, "never closed"),
        (HEAD + "    if 1:\n        pass\n    else if 2:\n        pass\n", 5, "elif"),
        ("from karel import *\ndef main:\n    move()\n", 2, "def main():"),
        (HEAD + "    move()\n    break\n", 4, "inside a loop"),
        ("def main():\n    move()\n" + RUN, 3, "from karel import *"),
        ("from karel import *\n" + RUN, 2, "no main()"),
        ("from karel import *\ndef Main():\n    move()\n" + RUN, 4, "There is a Main"),
        ("from karel import *\n" + RUN + "def main():\n    move()\n", 2, "further down"),
        (HEAD + "    move()\n", None, "nothing runs it"),
        (HEAD + "    move()\n    " + RUN, 4, "no spaces before it"),
        (HEAD + "    move()\nrun(main(), 'karel_ch01')", 3, "no brackets after main"),
        (HEAD + "    move()\nrun(main, 'karel_ch1')", 4, '"karel_ch01"'),
        (HEAD + "    While True:\n        move()\n", 3, "small letters: while"),
        (HEAD + "    move()\nrun(main, karel_ch01)", 4, 'in quotes: "karel_ch01"'),
        (HEAD + "    move()\nmain()\n" + RUN, 3, "only main()"),
        ("from Karel import *\n", 1, "Did you mean karel?"),
        ("", None, "no main()"),
    ],
)
def test_a_program_that_never_gets_a_world(play, source, line, words):
    result = play(source)
    (world,) = result.worlds
    assert (result.status, world.karel, world.error.line) == ("error", None, line)
    assert words in world.error.message


@pytest.mark.parametrize(
    ("body", "line"),
    [
        ("if 0: pass\n" + "elif 0: pass\n" * 20_000, None),
        ("".join(" " * depth + "if 1:\n" for depth in range(120)) + " " * 120 + "pass", 102),
    ],
    ids=["elifs", "indents"],
)
def test_a_program_too_deep_to_read_is_not_told_about_brackets(play, invoke, tmp_path, body, line):
    error = play(program(body), name="deep.py").worlds[0].error
    assert (error.type.endswith("Error"), error.line) == (True, line)
    for said in (error.message, invoke("check", "deep.py").stdout):
        assert ("too many levels" in said, "brackets" in said, "None" in said) == (
            True,
            False,
            False,
        )


@pytest.mark.parametrize(
    ("line", "advice"),
    [
        ("turn left()", "Write turn_left()"),
        ("karel.move()", "Write move()"),
        ("avanzar()", "that is move()"),
        ("for i in 3: move()", "for i in range(3):"),
        ("while front_is_clear(): put_beeper()", "The loop on that line may never end"),
    ],
)
def test_the_faulty_line_is_quoted_with_its_remedy(invoke, tmp_path, line, advice):
    save(tmp_path / "a.py", program(line))
    said = invoke("run", "a.py", "--headless", "--max-actions", 500).stdout
    assert f"\n    3 | {line}\n" in said
    assert advice in said


def test_a_search_that_forgets_is_blamed_and_its_loop_is_not(play):
    wander = (
        "def wander(depth):\n    for way in range(4):\n        turn_left()\n"
        "        if depth:\n            wander(depth - 1)\n"
    )
    error = play(wander + program("wander(20)"), max_actions=2000).worlds[0].error
    assert (error.line, "trying too many routes" in error.message) == (5, True)


def test_endless_recursion_names_the_function_and_the_line_of_its_call(play):
    error = play(program("turn_left()\nmain()")).worlds[0].error
    assert (error.type, error.line) == ("RecursionError", 4)
    assert "main() keeps calling itself" in error.message


def test_a_guide_program_that_never_calls_main(play):
    error = play(guide_program("move()").replace("\nmain()", "")).worlds[0].error
    assert "nothing runs it" in error.message


def test_missing_brackets_get_the_blame_for_the_crash(play):
    result = play(program("while front_is_clear:\n    move()"))
    assert "Write front_is_clear()" in result.worlds[0].error.message


def test_missing_brackets_are_a_warning_even_in_a_program_that_passes(play):
    result = play(program(f"move\nif not beepers_present: pass\n{CHAPTER_1}"))
    assert result.solved
    assert [warning[:30] for warning in result.warnings] == [
        "Line 3: move has no brackets, ",
        "Line 4: beepers_present has no",
    ]


def test_a_variable_with_a_sensors_name_is_no_slip(play):
    assert not play(program(f"on_flag = False\nif on_flag: pass\n{CHAPTER_1}")).warnings


def test_endless_recursion_is_not_blamed_on_a_boards_stack(play):
    assert not play(program("main()")).warnings


def test_pythons_own_words_end_as_a_sentence_and_hold_no_address(play):
    message = play(program("raise ValueError(object())")).worlds[0].error.message
    assert "ValueError: <object object>. Karel stood" in message
