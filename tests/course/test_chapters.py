"""The chapters themselves: answers, starters, challenges, and the examples in their lessons."""

import ast
import json
import re
from importlib import import_module

import pytest

from karel.engine.colors import PAINTS
from karel.engine.vocabulary import COMMANDS
from karel.messages import languages
from karel_sim import run_program
from karel_sim.data import CHAPTERS
from karel_tools.course import chapter_of, chapters, starter_for
from tests.course.plain_answers import PLAIN_ANSWERS
from tests.making import SOLUTIONS, program

COURSE = chapters()
PUZZLES = {chapter: chapter.load() for chapter in COURSE}
CHALLENGES = [chapter for chapter in COURSE if PUZZLES[chapter].challenge]
EXAMPLE = re.compile(r"```python\n(.*?)```", re.DOTALL)

# What each lesson says that its example does in the first world: where Karel ends, how it faces,
# how many actions that took, and what was printed.
OUTCOMES = {
    "1": "1 0 north 3",
    "2": "1 2 east 7",
    "2a": "2 0 east 3",
    "3": "0 0 east 4",
    "4": "2 3 east 10",
    "4a": "2 2 north 5",
    "5": "4 2 east 8",
    "5a": "3 0 north 7",
    "6": "0 0 east 12",
    "7": "0 1 east 16",
    "8": "0 1 south 3",
    "9": "2 0 east 5",
    "9a": "8 1 north 9",
    "10": "2 1 south 5",
    "10a": "1 1 north 2",
    "11": "9 2 east 13",
    "11a": "3 1 north 1",
    "12": "1 1 east 3",
    "12a": "0 0 west 2",
    "12b": "1 4 east 1",
    "13": "0 2 north 3",
    "14": "0 0 east 18",
    "14a": "5 1 east 10",
    "14b": "1 1 east 6",
    "15": "0 1 west 19",
    "15a": "4 1 east 5",
    "16": "4 0 east 8",
    "17": "2 0 north 3",
    "18": "1 0 east 3",
    "18a": "2 1 east 2",
    "19": "2 6 north 4",
    "19a": "0 1 east 6",
    "20": "0 0 west 20",
    "20a": "3 1 west 5",
    "20b": "1 0 south 3 True",
    "21": "5 1 west 0 0 1 1",
    "21a": "3 0 east 6",
    "22": "4 1 west 2",
    "23": "1 1 west 6",
    "23a": "3 5 north 4",
    "24": "4 6 east 4",
    "25": "1 5 south 1",
    "26": "1 7 east 3",
    "26a": "0 1 south 3",
    "27": "7 1 north 10",
    "28": "0 0 east 0 4 3 2 1",
    "29": "1 1 north 7",
    "29a": "3 0 east 1 new (1, 0)",
    "30": "0 13 east 0 (1, 0)",
    "30a": "0 0 east 28",
    "31": "0 0 north 5",
    "32": "0 0 east 1",
    "33": "2 0 east 8 Game over",
}


def each_of(some):
    return pytest.mark.parametrize("chapter", some, ids=lambda chapter: chapter.number)


def answer(chapter):
    return chapter.solution.read_text(encoding="utf-8")


def imports(text):
    return [line for line in text.split("\n") if line.startswith("from ")]


def pasted_steps(chapter):
    trace = run_program(chapter.solution, apart=False).worlds[0].trace
    return "\n".join(
        f"{COMMANDS[entry & 15]}({repr(PAINTS[entry >> 4]) if entry & 15 == 9 else ''})"
        for entry in trace
    )


def test_the_course_is_long_enough_and_every_file_is_in_it():
    assert len(COURSE) >= 40
    assert len(CHALLENGES) >= 25
    assert sum(bool(puzzle.starter) for puzzle in PUZZLES.values()) >= 8
    stems = {chapter.stem for chapter in COURSE}
    assert {path.stem for path in CHAPTERS.glob("*.json")} == stems
    assert {path.stem for path in SOLUTIONS.glob("*.py")} == stems
    order = [(int(each.number.rstrip("abc")), each.number) for each in COURSE]
    assert order == sorted(set(order))
    assert sorted(each.file_name for each in COURSE) == [each.file_name for each in COURSE]


@each_of(COURSE)
def test_the_model_answer_solves_it_and_meets_its_challenge(chapter):
    result = run_program(chapter.solution, apart=False)
    assert (result.status, result.warnings) == ("solved", [])
    assert result.puzzle.source.endswith(chapter.path.name)
    assert result.challenge == ({"met": True, "missing": []} if chapter in CHALLENGES else None)


@each_of(COURSE)
def test_the_starter_has_the_task_and_the_answers_imports_and_fails(play, chapter):
    starter = starter_for(chapter.path)
    assert PUZZLES[chapter].task["en"][:30] in starter
    assert PUZZLES[chapter].starter in starter
    assert imports(starter) == imports(answer(chapter))
    result = play(starter, max_actions=500)
    assert result.puzzle.source.endswith(chapter.path.name)
    bugs = {"2a": "error", "9a": "limit", "10a": "error", "26a": "error"}
    assert result.status == bugs.get(chapter.number, "unsolved")


@each_of([chapter for chapter in COURSE if PUZZLES[chapter].starter])
def test_a_starter_needs_no_earlier_program(chapter):
    tree = ast.parse(starter_for(chapter.path))
    known = {node.name for node in tree.body if isinstance(node, ast.FunctionDef)} | {"range"}
    for node in tree.body:
        if isinstance(node, ast.ImportFrom):
            names = [alias.name for alias in node.names]
            known.update(dir(import_module(node.module)) if names == ["*"] else names)
    called = {node.func.id for node in ast.walk(tree) if isinstance(node, ast.Call)}
    assert called - known == ({"turn_lfet"} if chapter.number == "2a" else set())


@each_of(CHALLENGES)
def test_a_plainer_program_solves_it_and_misses_the_challenge(play, chapter):
    is_single = len(PUZZLES[chapter].starts) == 1
    body = pasted_steps(chapter) if is_single else PLAIN_ANSWERS[chapter.number]
    result = play(program(body, chapter.stem, "karel.maze"))
    assert result.status == "solved"
    assert not result.challenge.met
    assert result.challenge.missing


@each_of([chapter for chapter in COURSE if len(PUZZLES[chapter].starts) > 1])
def test_a_program_fitted_to_the_first_world_fails(play, chapter):
    result = play(program(pasted_steps(chapter), chapter.stem, "karel.maze"))
    assert (result.worlds[0].status, result.solved) == ("solved", False)


@each_of(COURSE)
def test_it_is_worded_in_every_language(chapter):
    puzzle = PUZZLES[chapter]
    assert puzzle.hints
    for text in (puzzle.title, puzzle.task, puzzle.lesson, *puzzle.hints):
        assert sorted(text) == languages()
        assert len(set(text.values())) == len(text)
    assert {text.count("## ") for text in puzzle.lesson.values()} == {3}
    assert chapter.path.stat().st_size < 8000, "a board may have to parse it"


@each_of(COURSE)
def test_the_lessons_example_does_what_it_says_and_is_not_the_answer(play, chapter):
    (example,) = {
        code for text in PUZZLES[chapter].lesson.values() for code in EXAMPLE.findall(text)
    }
    result = play("\n".join([*imports(answer(chapter)), example, f"run(main, {chapter.stem!r})"]))
    first = result.worlds[0]
    assert (result.status, first.error) == ("unsolved", None)
    found = [first.karel.x, first.karel.y, first.karel.direction, first.actions, first.output]
    assert " ".join(" ".join(map(str, found)).split()) == OUTCOMES[chapter.number]


FIRST_TAUGHT = {
    "5a": [ast.For],
    "8": [ast.While],
    "10a": [ast.If],
    "12a": [ast.Not],
    "14a": [ast.And, ast.Or],
    "15a": [ast.arg],
    "18a": [ast.Return],
    "19": [ast.Assign, ast.Add],
    "19a": [ast.Mult],
    "20a": [ast.FloorDiv, ast.Mod],
    "20b": [ast.Compare],
    "21a": [ast.List],
    "29a": [ast.Tuple, ast.NotIn],
    "30": [ast.Set],
}


@pytest.mark.parametrize("number", FIRST_TAUGHT)
def test_nothing_is_needed_before_it_is_taught(number):
    for chapter in COURSE[: COURSE.index(chapter_of(number))]:
        kinds = {type(node) for node in ast.walk(ast.parse(answer(chapter)))}
        assert not kinds & set(FIRST_TAUGHT[number]), chapter.number


@pytest.mark.parametrize(("word", "number"), [("else:", "11a"), ("elif ", "12b")])
def test_else_and_elif_have_chapters_of_their_own(word, number):
    assert next(each.number for each in COURSE if word in answer(each)) == number


@each_of(COURSE[COURSE.index(chapter_of("4")) :])
def test_a_function_that_was_written_before_is_brought_along(chapter):
    earlier = "".join(answer(each) for each in COURSE[: COURSE.index(chapter)])
    named_by_the_course = "turn_right move_to_wall go_to_other_end take_end_beeper pick_pile"
    for name in f"{named_by_the_course} put_pile follow_left_wall corner_ahead".split():
        line = f"def {name}("
        if line in earlier and line in answer(chapter) and line not in PUZZLES[chapter].starter:
            assert name in chapter.needs()


def test_check_finds_nothing_wrong_with_the_course(invoke):
    assert invoke("check", CHAPTERS, SOLUTIONS).stdout.endswith("Problems: 0. Warnings: 0.\n")


def test_the_plain_fish_wakes_the_sharks():
    result = run_program(SOLUTIONS / "karel_ch24_fish.py", "karel_ch25_sharks", apart=False)
    assert "bumped into the shark" in result.worlds[0].differences[0]


def test_a_plain_while_true_wins_only_where_the_flag_stops_it():
    fish = chapter_of("23a").solution
    assert "while True:" in answer(chapter_of("23a"))
    assert run_program(fish, "karel_ch24_fish", apart=False, max_actions=2000).status == "limit"


def test_the_random_walker_takes_far_longer():
    walker = SOLUTIONS / "bad_examples" / "random_walker.py"
    walked = run_program(walker, seed=1, apart=False).worlds[0]
    assert (
        walked.actions > 5 * run_program(chapter_of("24").solution, apart=False).worlds[0].actions
    )


def test_the_turtle_goes_from_e10_to_i8(invoke, play):
    data = json.loads((CHAPTERS / "karel_ch22_turtle.json").read_bytes())
    assert data["input"]["karel"] == {"x": 4, "y": 0, "direction": "north"}
    assert data["input"]["world"][7][8] == 8
    words = invoke("list", "22", "--describe").stdout
    assert "Karel starts at E10, facing north." in words
    assert "The flag is at I8." in words
    assert "E10" in play(program("pass", "karel_ch22_turtle")).worlds[0].differences[0]


def test_the_binary_task_says_where_the_ones_are():
    puzzle = PUZZLES[chapter_of("21")]
    assert "The corner west of it is worth 1" in puzzle.task["en"]
    for start, goal in zip(puzzle.starts, puzzle.goals, strict=True):
        assert PAINTS[start.paint[start.at]] == "yellow"
        westwards = range(start.at - 1, start.at - start.at % start.layout.width - 1, -1)
        worth = sum(goal.scene.beepers[at] << place for place, at in enumerate(westwards))
        assert (worth, goal.scene.beepers[start.at]) == (start.beepers[start.at], 0)
