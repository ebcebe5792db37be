import json
import subprocess
import sys

import pytest
from PIL import Image

from karel.engine.errors import InputError
from tests.making import CHAPTER_1, program, puzzle, save


def test_json_has_the_contracts_shape(karel, tmp_path):
    save(
        tmp_path / "code.py",
        program(f"print('hi'); {CHAPTER_1}; paint_corner('Dark Gray'); put_beeper()"),
    )
    done = karel("run", "code.py", "--json")
    assert (done.returncode, done.stderr) == (1, "")
    assert json.loads(done.stdout) == {
        "status": "unsolved",
        "worlds": [
            {
                "status": "unsolved",
                "actions": 12,
                "moves": 6,
                "karel": {"x": 0, "y": 2, "direction": "west", "bag": 0},
                "beepers": {"0, 2": 2},
                "colors": {"0, 2": "dark_gray"},
                "differences": ["The corner at (0, 2) has 2 beepers. The goal has 1."],
                "error": None,
            }
        ],
        "warnings": [],
        "output": "hi\n",
        "challenge": None,
    }


def test_text_shows_the_world_beside_the_goal(invoke, tmp_path):
    save(tmp_path / "code.py", program("move()"))
    assert ["0", "|", ".", "[>1]", ".", "|", "0", "|", ".", ".", ".", "|"] in [
        line.replace("[>1]", " [>1] ").split()
        for line in invoke("run", "code.py").stdout.split("\n")
    ]


def test_the_demo_solves_chapter_one(karel):
    done = karel("demo")
    assert (done.returncode, "Solved!" in done.stdout) == (0, True)


def test_a_screenshot_and_a_film(karel, tmp_path):
    save(tmp_path / "code.py", program(CHAPTER_1))
    done = karel("run", "code.py", "--board", "pygamer", "--screenshot", "s.png", "--gif", "f.gif")
    assert done.returncode == 0
    with Image.open(tmp_path / "s.png") as still, Image.open(tmp_path / "f.gif") as film:
        assert (still.size, film.n_frames) == ((160, 128), 12)


@pytest.mark.parametrize(
    "arguments",
    [
        ["cdoe.py"],
        ["."],
        ["code.py", "--board", "toaster"],
        ["code.py", "--screenshot", "code.py"],
        ["code.py", "--screenshot", "code.py/folder.png"],
        ["code.py", "--timeout", "nan"],
    ],
)
def test_a_job_that_cannot_be_done_exits_with_two(invoke, tmp_path, arguments):
    file = save(tmp_path / "code.py", program(CHAPTER_1))
    done = invoke("run", *arguments)
    assert (done.returncode, done.stdout, bool(done.stderr)) == (2, "", True)
    assert file.read_text() == program(CHAPTER_1)


def test_with_nothing_watching_nothing_is_drawn(tmp_path):
    save(tmp_path / "mine.py", program(CHAPTER_1))
    check = (
        "import sys, karel_sim; assert karel_sim.run_program('mine.py').solved\n"
        "print([name for name in sys.modules if name.startswith(('displayio', 'PIL', 'pygame'))])"
    )
    assert subprocess.check_output([sys.executable, "-c", check], cwd=tmp_path).strip() == b"[]"


def test_watch_runs_again_on_each_save(tmp_path):
    file = save(tmp_path / "code.py", program("move()"))
    command = [sys.executable, "-m", "karel_tools", "run", file, "--watch", "--json"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as process:
        try:
            assert json.loads(process.stdout.readline())["status"] == "unsolved"
            save(tmp_path / "draft.tmp", program(CHAPTER_1)).replace(file)
            assert json.loads(process.stdout.readline())["status"] == "solved"
        finally:
            process.kill()


def test_the_fixture_takes_a_function(run_karel):
    from karel import move, pick_beeper

    def main():
        move()
        pick_beeper()

    result = run_karel(main, puzzle(">.", more_worlds=[puzzle(">o", ".>")]))
    assert [world.status for world in result.worlds] == ["error", "solved"]
    assert result.worlds[0].error.line == main.__code__.co_firstlineno + 2
    assert result.screenshot().size == (320, 240)


def test_the_fixture_refuses_a_missing_file(run_karel):
    with pytest.raises(InputError, match="nowhere"):
        run_karel("nowhere.py")


def test_assert_solved_fails_with_the_differences_and_both_worlds(tmp_path):
    save(tmp_path / "code.py", program("move()"))
    save(tmp_path / "test_it.py", "def test_it(run_karel): run_karel('code.py').assert_solved()")
    done = subprocess.run(
        [sys.executable, "-P", "-m", "pytest"], cwd=tmp_path, capture_output=True, text=True
    )
    assert "1 failed" in done.stdout
    assert "Karel's world" in done.stdout and "The goal is (0, 2)." in done.stdout
