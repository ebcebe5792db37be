import json

import pytest

from karel.engine.vocabulary import COMMANDS
from karel.messages import languages
from karel_sim import run_program
from karel_sim.data import CHAPTERS
from karel_tools.course import chapters
from tests.making import SOLUTIONS, program, puzzle, save

NAMES = [chapter.path.stem for chapter in chapters()]
SINGLE_MAZES = ("karel_ch22_turtle", "karel_ch23_island", "karel_ch24_fish")


def test_the_course_is_long_enough_and_every_file_is_in_it():
    assert len(NAMES) >= 24
    assert sorted(path.stem for path in CHAPTERS.glob("*.json")) == NAMES
    assert sorted(path.stem for path in SOLUTIONS.glob("*.py")) == NAMES


@pytest.mark.parametrize("name", NAMES)
def test_the_solution_solves_it_and_an_empty_program_does_not(play, name):
    result = run_program(SOLUTIONS / f"{name}.py")
    assert (result.status, result.warnings) == ("solved", [])
    assert result.puzzle.source.endswith(f"{name}.json")
    assert play(program("pass", name)).status == "unsolved"


@pytest.mark.parametrize(
    "name", [name for name in NAMES[NAMES.index("karel_ch08_tunnel") :] if name not in SINGLE_MAZES]
)
def test_a_program_fitted_to_the_first_world_fails(play, name):
    from karel.engine.colors import PAINTS

    trace = run_program(SOLUTIONS / f"{name}.py").worlds[0].trace
    calls = [
        f"{COMMANDS[entry & 15]}({repr(PAINTS[entry >> 4]) if entry & 15 == 9 else ''})"
        for entry in trace
    ]
    result = play(program("\n".join(calls), name, "karel.maze"))
    assert (result.worlds[0].status, result.solved) == ("solved", False)


@pytest.mark.parametrize("chapter", chapters(), ids=NAMES)
def test_it_is_worded_in_every_language(chapter):
    loaded = chapter.load()
    assert loaded.hints
    for text in (loaded.title, loaded.task, *loaded.hints):
        assert sorted(text) == languages()
        assert len(set(text.values())) == len(text)


def test_check_finds_nothing_wrong_with_the_course(invoke):
    assert invoke("check", CHAPTERS, SOLUTIONS).stdout.endswith("Problems: 0. Warnings: 0.\n")


def test_the_plain_fish_wakes_the_sharks():
    result = run_program(SOLUTIONS / "karel_ch24_fish.py", "karel_ch25_sharks")
    assert "avoid_sharks" in result.worlds[0].differences[0]


def test_the_random_walker_takes_far_longer():
    import random

    random.seed(1)
    walked = run_program(SOLUTIONS / "bad_examples" / "random_walker.py").worlds[0]
    assert walked.actions > 5 * run_program(SOLUTIONS / "karel_ch24_fish.py").worlds[0].actions


def test_the_turtle_goes_from_e10_to_i8():
    data = json.loads((CHAPTERS / "karel_ch22_turtle.json").read_bytes())
    assert data["input"]["karel"] == {"x": 4, "y": 0, "direction": "north"}
    assert [len(row) for row in data["input"]["world"]] == [10] * 10
    assert data["input"]["world"][7][8] == 8


def test_list_shows_every_chapter_and_one_in_full(invoke):
    assert all(name in invoke("list").stdout for name in NAMES)
    assert "Hint 2" in invoke("list", "hurdles").stdout


@pytest.mark.parametrize("chapter", chapters(), ids=NAMES)
def test_a_starter_has_the_task_and_the_solutions_import(invoke, tmp_path, chapter):
    assert invoke("start", chapter.number, "new folder").returncode == 0
    starter = (tmp_path / "new folder" / "code.py").read_text(encoding="utf-8")
    assert chapter.load().task["en"][:30] in starter
    first_line = (SOLUTIONS / f"{chapter.path.stem}.py").read_text(encoding="utf-8").split("\n")[0]
    assert f"\n{first_line}\n" in starter
    assert run_program(tmp_path / "new folder" / "code.py").status == "unsolved"


def test_start_never_replaces_a_program(invoke, tmp_path):
    mine = save(tmp_path / "code.py", "mine")
    assert (invoke("start", "karel_ch01").returncode, mine.read_text()) == (2, "mine")


def test_a_teachers_own_task_stays_text_in_the_starter(invoke, tmp_path):
    save(
        tmp_path / "it's.json",
        puzzle(">.", ".>", title="coding: x", task='"""\rprint(1)\nprint(2)'),
    )
    assert invoke("start", "it's.json", "work").returncode == 0
    result = run_program(tmp_path / "work" / "code.py")
    assert (result.status, result.output) == ("unsolved", "")


def test_a_number_leads_to_its_chapter(invoke, play):
    assert "from 1 to 30" in invoke("start", "31").stderr
    assert '"karel_ch02_delivery"' in play(program("pass", 2)).worlds[0].error.message
    assert '"karel_ch01"' in play(program("pass", "1")).worlds[0].error.message
