"""A hint is never false, comes by degrees, and tells nothing of a hidden world."""

import json

import pytest

from karel.messages import languages
from karel_sim import run_program
from karel_sim.coach import search
from karel_sim.source import Program
from tests.coach.wrong_programs import wrong_programs
from tests.making import program, puzzle, save

WRONG = wrong_programs()
WALK = puzzle(">...", "...>", more_worlds=[puzzle(">.....", ".....>")])


def run(text, data=None, **options):
    limits = {"max_actions": 3000, "for_board": False, "apart": False}
    return run_program(Program("code.py", text), data, **limits, **options)


@pytest.mark.parametrize("part", range(4))
def test_every_hints_change_solves(part):
    mended = 0
    for name, text in list(WRONG.items())[part::4]:
        result = run(text, hint=True, timeout=0.2)
        assert not result.passed, name
        if result.hint.program:
            mended += 1
            assert run(result.hint.program).status == "solved", name
            for language in languages():
                where, kind, _ = (step.text(language) for step in result.hint.steps)
                assert str(result.hint.line) in where
                assert "()" not in where + kind, "only the last step has the change"
    assert mended >= 0.8 * len(WRONG) / 4


@pytest.mark.parametrize(
    ("name", "change"),
    [
        ("8 uses if", "Change line 5 to “while front_is_clear():”."),
        ("12 asks twice", "Change line 14 to “else:”."),
        ("5a indents the last step", "Move line 8 to the left, to line up with line 6."),
        ("12a leaves out not", "Change line 5 to “while not beepers_present():”."),
        ("3 climbs one too many", "Take out line 9."),
    ],
)
def test_it_finds_the_change_that_a_teacher_would(name, change):
    assert str(run(WRONG[name], hint=True).hint.steps[2]) == change


def test_the_command_has_it_as_json_and_keeps_the_status(invoke, tmp_path):
    save(tmp_path / "p.json", WALK)
    save(tmp_path / "code.py", program("for i in range(3):\n    move()  # Mine", "p"))
    done = invoke("run", "code.py", "--hint", "--json")
    hint = json.loads(done.stdout)["hint"]
    assert (done.returncode, hint["line"], len(hint["steps"])) == (1, 3, 3)
    assert hint["program"] == program("while front_is_clear():\n    move()  # Mine", "p")
    assert "in world 2, after 3 actions, at (3, 0)" in hint["steps"][0]
    assert hint["steps"][2] in invoke("run", "code.py", "--hint").stdout
    assert "hint" not in json.loads(invoke("run", "code.py", "--json").stdout)


def test_a_teacher_can_turn_it_off():
    assert run(program("move()"), WALK | {"coach": False}, hint=True).to_json()["hint"] is None


def test_it_tells_nothing_of_a_hidden_world():
    data = puzzle(">...", "...>", more_worlds=[puzzle(">.....", ".....>", hidden=True)])
    hint = run(program("for i in range(3):\n    move()", "p"), data, hint=True).hint
    assert (str(hint.steps[0]), hint.action) == ("Look around line 3.", None)


def test_with_nothing_found_it_says_so_and_where_the_run_is_lost(monkeypatch):
    monkeypatch.setattr(search, "MOST_WORK", 0)
    result = run(program("move()\npick_beeper()"), WALK, hint=True)
    assert result.to_json()["hint"] is None
    assert "no longer be right in world 1, after 1 action, at (1, 0)" in str(result.hint.steps[1])


@pytest.mark.parametrize(
    ("body", "said"), [("move() move()", "the error on line 3"), ("pass", "done nothing yet")]
)
def test_with_no_run_to_step_through_it_says_what_comes_first(body, said, monkeypatch):
    monkeypatch.setattr(search, "MOST_WORK", 0)
    (step,) = run(program(body), WALK, hint=True).hint.steps
    assert said in str(step)


def test_a_program_that_touches_files_is_never_run_with_changes(tmp_path):
    log = tmp_path / "log"
    result = run(
        program(f"with open({str(log)!r}, 'a') as file:\n    file.write('x')"), WALK, hint=True
    )
    assert (result.hint.program, log.read_text()) == (None, "xx")


def test_a_feedback_page_has_it_only_if_it_solves_the_hidden_worlds_too(invoke, tmp_path):
    save(
        tmp_path / "p.json",
        puzzle(">...", "...>", more_worlds=[puzzle(">.....", ".....>", hidden=True)]),
    )
    save(tmp_path / "class" / "ada.py", program("if front_is_clear():\n    move()", "p"))
    save(tmp_path / "class" / "bo.py", program("for i in range(2):\n    move()", "p"))
    assert invoke("grade", "class", "--puzzle", "p.json", "-o", "out").returncode == 0
    pages = [
        (tmp_path / "out" / "feedback" / f"{name}.html").read_text("utf-8")
        for name in ("ada", "bo")
    ]
    assert ["Change line 3" in page for page in pages] == [True, False]
