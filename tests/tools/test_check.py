import io
import json
from copy import deepcopy
from pathlib import Path

import pytest
from jsonschema import Draft202012Validator
from PIL import Image

from karel.loader import inspect_puzzle
from karel_sim.data import CHAPTERS
from tests.making import CHAPTER_1, guide_program, program, puzzle, save, scene

HUGE = "/".join([">".ljust(200, ".")] + ["." * 200] * 199)
SCHEMA_FILE = Path(__file__).parents[2] / "puzzle.schema.json"


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (puzzle(">#.", ".#>"), "cannot reach (2, 0)"),
        (puzzle(">#F", {"flag": True}), "cannot reach the flag"),
        (puzzle(">..", ".>#"), "walls differ"),
        (puzzle(scene(">..", bag=1), ".oo"), "too few beepers"),
        (puzzle(">o", ">o"), "already met"),
        (puzzle(">..", "..>", rules={"max_actions": 1}), "max_actions"),
        (puzzle(">.", ".>", theme="mine.bmp"), "mine.bmp"),
        (puzzle(">F.", ".F>", rules={"stop_on_flag": True}), "cannot reach (2, 0)"),
        (puzzle(">#.", ".#>", labels="letters"), "cannot reach C1"),
    ],
)
def test_a_goal_that_cannot_be_met_is_a_problem(invoke, tmp_path, data, words):
    done = invoke("check", save(tmp_path / "p.json", data))
    assert done.returncode == 1
    assert words in done.stdout


def test_one_world_that_is_already_solved_is_a_fair_edge_case(invoke, tmp_path):
    data = puzzle(">.", ".>", more_worlds=[puzzle(">", ">")])
    assert invoke("check", save(tmp_path / "p.json", data)).returncode == 0


def test_a_puzzle_too_large_for_a_board_is_a_warning(invoke, tmp_path):
    done = invoke("check", save(tmp_path / "p.json", puzzle(HUGE, {"karel": {"x": 5}})))
    assert (done.returncode, "too large for a board" in done.stdout) == (0, True)


def test_every_problem_of_every_file_is_told_at_once(invoke, tmp_path):
    save(tmp_path / "a.json", puzzle(scene(">.", bag=-1, colors={"0, 0": "rde"})))
    save(tmp_path / "b.json", "{")
    save(tmp_path / "c.w", "Dimension: (2, 2)\nBeeper: (9, 1); 1\n")
    done = invoke("check", "a.json", "b.json", "c.w")
    assert (done.returncode, done.stdout.splitlines()[-1]) == (
        1,
        "Files checked: 3. Problems: 4. Warnings: 0.",
    )
    missing = invoke("check", "nowhere.json", "a.json")
    assert (missing.returncode, "nowhere.json" in missing.stderr, "rde" in missing.stdout) == (
        2,
        True,
        True,
    )


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("match 1:\n    case 1: pass", "no match statement"),
        ("a = [*range(2)]", "unpacking"),
        ("a = {**{}}", "unpacking"),
        ("def f(a, /): pass", "positional-only"),
        ("import itertools", "no module called itertools"),
        ("import random; random.shuffle([])", "random.shuffle"),
        ("print('a'.zfill(3))", "zfill"),
        ("print('abc'[::-1])", "step"),
        ("print(FileNotFoundError)", "OSError"),
    ],
)
def test_what_a_board_refuses_is_named_with_its_line(invoke, play, tmp_path, line, words):
    result = play(program(f"{CHAPTER_1}\n{line}"))
    assert result.solved
    (warning,) = result.warnings
    assert "line 4" in warning and words in warning
    done = invoke("check", "code.py")
    assert (done.returncode, done.stdout) == (1, warning + "\n")


def test_a_byte_order_mark_is_named(invoke, tmp_path):
    done = invoke("check", save(tmp_path / "code.py", program(CHAPTER_1).encode("utf-8-sig")))
    assert (done.returncode, "byte-order mark" in done.stdout) == (1, True)


@pytest.mark.parametrize(
    ("source", "words"),
    [
        (program("def dive(n):\n    return n and dive(n - 1)\ndive(100)"), "line 4: The recursion"),
        (program("move"), "no brackets"),
        (program("move()").replace("def", "async def"), "line 2: main() is written with async"),
        ("from karel import *\ndef main():\n    move()\n", 'a line like run(main, "karel_ch01")'),
        (guide_program("move()").replace("\nmain()", ""), "Add main() near the end"),
        ("def main(): pass\nif __name__ == 'main':\n    main()\n", "line 2: This is never true"),
        (program("move()", "karel_ch1"), "karel_ch01"),
        ("import helpr\n" + program("move()"), "line 1: Python cannot find a module called helpr"),
        ("def go():\n    move()\n", "line 2: An import line is missing"),
    ],
)
def test_warnings_about_a_program(invoke, tmp_path, source, words):
    done = invoke("check", save(tmp_path / "code.py", source))
    assert (done.returncode, words in done.stdout) == (0, True)


def test_shallow_recursion_is_fine(invoke, tmp_path):
    source = program("def dive(n):\n    return n and dive(n - 1)\ndive(10)")
    assert "no problems" in invoke("check", save(tmp_path / "code.py", source)).stdout


def test_the_shipped_schema_is_the_current_one(invoke):
    schema = json.loads(SCHEMA_FILE.read_text(encoding="utf-8"))
    Draft202012Validator.check_schema(schema)
    assert json.loads(invoke("check", "--schema").stdout) == schema


FULL = puzzle(
    scene(
        ">o/.F", bag=2, beeper_counts={"1, 1": 3}, walls={"0, 0": ["east"]}, colors={"0,0": "red"}
    ),
    scene(">o/.F", bag=1, beeper_counts={"1, 1": 4}, colors={"0,0": "red"}, flag=True),
    more_worlds=[puzzle(">", hidden=True)],
    challenge={"use": ["for"], "avoid": ["while"], "max_lines": 9, "points": 1.5},
    lesson="Lesson",
    starter="move()",
    labels="letters",
    points=2,
    rules={
        "max_actions": 9,
        "forbid": ["move"],
        "avoid_sharks": True,
        "trail": False,
        "stop_on_flag": True,
    },
    title="Title",
    task={"en": "Task"},
    hints=["Hint"],
    theme="fish",
    format=1,
)
VALUES = [None, True, -1, 0, 1, 1.0, 1.5, 5, 10**10, "", "NORTH", "Dark Gray", "Infinite", "a.bmp"]
VALUES += ["Letters", "List"]
VALUES += ["Turtle", "move", [], [5], [[5]], ["west"], {}, {"x": 1}, {"0, 0": 1}, {"en": "a"}]
# These depend on two values at once, which is beyond a schema.
ACROSS_VALUES = ("outside", "goal_size", "ragged", "karel_on_solid", "pile_on_solid")


def places(value, path=()):
    inner = (
        value.items()
        if isinstance(value, dict)
        else enumerate(value)
        if isinstance(value, list)
        else ()
    )
    for key, each in inner:
        yield (*path, key)
        yield from places(each, (*path, key))


def test_the_schema_agrees_with_the_loader():
    validator = Draft202012Validator(json.loads(SCHEMA_FILE.read_text(encoding="utf-8")))
    assert all(
        validator.is_valid(json.loads(path.read_bytes())) for path in CHAPTERS.glob("*.json")
    )
    verdicts = set()
    for *path, last in places(FULL):
        for value in VALUES:
            data = owner = deepcopy(FULL)
            for key in path:
                owner = owner[key]
            owner[last] = value
            codes = {each.values["what"].code.split(".")[1] for each in inspect_puzzle(data)[1]}
            if codes.isdisjoint(ACROSS_VALUES):
                assert validator.is_valid(data) == (not codes), (path, last, value)
                verdicts.add(not codes)
    assert verdicts == {True, False}


def test_a_world_with_no_goal_is_a_warning_here_and_is_refused_in_grading(invoke, tmp_path):
    save(tmp_path / "p.json", puzzle(">.", ".>", more_worlds=[puzzle(">..")]))
    assert "more_worlds[0].goal: There is no goal" in invoke("check", "p.json").stdout
    done = invoke("grade", save(tmp_path / "a.py", program("move()")), "--puzzle", "p.json")
    assert (done.returncode, "more_worlds[0].goal: There is no goal" in done.stderr) == (2, True)


def test_a_folder_includes_its_mazes_and_not_its_notes(invoke, tmp_path):
    save(tmp_path / "maze.txt", "%%%%%\ne.%.x\n%%%%%\n")
    save(tmp_path / "notes.txt", "For Tuesday.")
    done = invoke("check", ".")
    assert (done.returncode, "maze.txt" in done.stdout, "notes" in done.stdout) == (1, True, False)


def test_not_a_number_is_not_a_key_written_twice(invoke, tmp_path):
    assert "twice" not in invoke("check", save(tmp_path / "p.json", '{"input": NaN}')).stdout


def test_a_run_warns_of_a_missing_sheet(play):
    assert "mine.bmp" in play(program("move()"), puzzle(">.", theme="mine.bmp")).warnings[0]


@pytest.mark.parametrize(
    ("source", "words"),
    [
        (program("if front_is_clear()\n    move()"), "code.py, line 3: "),
        ("import helper\n" + program("move()"), "helper.py, line 1: "),
        (program("move()").replace("run(", "main()\nrun("), "line 4: main() is called here"),
    ],
)
def test_a_program_that_cannot_start_is_a_problem_here_and_in_deploy(
    invoke, tmp_path, source, words
):
    save(tmp_path / "helper.py", "def go(:")
    done = invoke("check", save(tmp_path / "code.py", source))
    assert (done.returncode, words in done.stdout) == (1, True)
    (tmp_path / "drive").mkdir()
    assert words in invoke("deploy", "code.py", "--drive", "drive", "--dry-run").stderr


@pytest.mark.parametrize(
    ("more", "words"),
    [
        ({"rules": {"stop_on_flag": True}}, "No world has a flag"),
        ({"challenge": {"use": ["recursion"], "avoid": ["function"]}}, 'bans "function"'),
        ({"lesson": "long " * 20_000}, "no problems"),
        ({"more_worlds": [puzzle(HUGE, {"karel": {"x": 5}}, hidden=True)]}, "no problems"),
    ],
    ids=range(4),
)
def test_the_courses_keys_are_weighed_as_they_will_be_used(invoke, tmp_path, more, words):
    done = invoke("check", save(tmp_path / "p.json", puzzle(">.", ".>", **more)))
    assert (done.returncode, words in done.stdout) == (0, True)


@pytest.mark.parametrize(
    ("kind", "size", "words"),
    [("PNG", (88, 8), "as a BMP"), ("BMP", (8, 88), "8x88"), ("BMP", (88, 8), "no problems")],
)
def test_a_sheet_is_judged_as_a_board_will_judge_it(invoke, tmp_path, kind, size, words):
    picture = io.BytesIO()
    Image.new("RGB", size).save(picture, kind)
    name = save(tmp_path / f"mine.{kind.lower()}", picture.getvalue()).name
    done = invoke("check", save(tmp_path / "p.json", puzzle(">.", ".>", theme=name)))
    assert (done.returncode, words in done.stdout) == (words != "no problems", True)
