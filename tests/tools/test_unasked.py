"""A command whose job is not to run a program gives it nothing of this computer's."""

import pytest

from tests.making import CHAPTER_1, program, save


@pytest.fixture
def mark(tmp_path):
    """A file that the folder's program writes if it can. It recurses, and solves chapter 1."""
    file = tmp_path / "outside.txt"
    body = f"""
        def dive(n): return n and dive(n - 1)
        dive(100)
        try: open({str(file)!r}, "w").close()
        except OSError: pass
        {CHAPTER_1}
    """
    save(tmp_path / "work" / "code.py", program(body))
    save(tmp_path / "drive" / "boot_out.txt", "Adafruit CircuitPython 9.2.1\nBoard ID:pyportal")
    return file


@pytest.mark.parametrize(
    ("command", "sign_that_it_ran"),
    [
        (["list"], "folder: 1 of"),
        (["lesson"], "Chapter 2:"),
        (["check", "code.py"], "The recursion"),
        (["bundle", "code.py", "-o", "../board.zip"], "The recursion"),
        (["deploy", "code.py", "--drive", "../drive", "--dry-run"], "The recursion"),
    ],
)
def test_it_is_sealed(invoke, tmp_path, mark, command, sign_that_it_ran):
    done = invoke(*command, cwd=tmp_path / "work")
    assert sign_that_it_ran in done.stdout + done.stderr
    assert not mark.exists()


def test_run_runs_no_neighbour_unsealed(invoke, tmp_path, mark):
    save(tmp_path / "work" / "mine.py", program(CHAPTER_1))
    assert invoke("run", "work/mine.py", "--headless").returncode == 0
    assert not mark.exists()


def test_next_names_what_it_ran(invoke, tmp_path, mark):
    save(tmp_path / "work" / ".karel-progress.json", {"version": 1, "solved": {}})
    assert "Ran code.py," in invoke("next", cwd=tmp_path / "work").stdout
    assert mark.exists()


def test_a_maze_that_the_program_makes_is_measured_too(invoke, tmp_path):
    main = "def dive(n): return n and dive(n - 1)\ndef main(): dive(100)"
    save(tmp_path / "a.py", f"from karel.maze import *\n{main}\nrun(main, random_maze(4, 4, 1))")
    assert "The recursion" in invoke("check", "a.py").stdout
