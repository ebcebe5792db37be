"""`python FILE` gives what `karel run FILE` gives, and the prompt follows each command."""

import os
import shutil
import subprocess
import sys

import pytest

from tests.making import CHAPTER_1, SOLUTIONS, guide_program, program, save

WALK = "def main():\n    move()\n    pick_beeper()\n    pick_beeper()\n"
PLACE = f"from karel.stanfordkarel import *\n{WALK}if __name__ == '__main__':\n    "
FAILING = {
    "ours": program("print('once'); move()"),
    "by number": program("move()", 2),
    "a missing puzzle": program("move()", "nowhere"),
    "an unknown name above main": "from karel import *\nmvoe()\n" + program("pass"),
    "never run": f"from karel import *\n{WALK}",
    "endless": program("while True: turn_left()"),
    "mazes": program("turn_right(); move()", "karel_ch22_turtle", "karel.maze"),
    "the guide's": guide_program("move(); move(); move()"),
    "Code in Place": PLACE + "run_karel_program('Lane')",
    "Code in Place, unnamed": PLACE + "main()",
    "a plain import": "import karel as k\ndef main():\n    k.pick_beeper()\nk.run(main, 1)\n",
    "through a module": "from steps import *\ndef main():\n    hop()\nrun(main, 1)\n",
}


@pytest.fixture
def python(tmp_path):
    """In a folder whose files hide some of Python's own modules, and with no screen."""
    for name in ("code", "random", "string"):
        save(tmp_path / f"{name}.py", f"raise SystemExit('{name}.py was imported')")

    def run(*arguments, input="", **env):
        return subprocess.run(
            [sys.executable, *arguments],
            cwd=tmp_path,
            input=input,
            env={**os.environ, "SDL_VIDEODRIVER": "dummy", "PYTHONIOENCODING": "utf-8", **env},
            capture_output=True,
            encoding="utf-8",
            timeout=300,
        )

    return run


def assert_same(pressed, typed, status):
    assert (pressed.returncode, pressed.stdout, pressed.stderr) == (status, typed.stdout, "")
    assert typed.returncode == status


@pytest.mark.parametrize("answer", sorted(SOLUTIONS.glob("*.py")), ids=lambda path: path.stem)
def test_every_model_answer(python, invoke, tmp_path, answer):
    shutil.copy(answer, tmp_path / "answer.py")
    assert_same(python("answer.py"), invoke("run", "answer.py"), 0)


@pytest.mark.parametrize("kind", FAILING)
def test_a_failing_program(python, invoke, tmp_path, kind):
    save(tmp_path / "Lane.w", "Dimension: (3, 1)\nBeeper: (2, 1); 1\nKarel: (1, 1); east\n")
    save(tmp_path / "steps.py", "from karel import *\ndef hop():\n    pick_beeper()\n")
    save(tmp_path / "code.py", FAILING[kind])
    assert_same(python("code.py"), invoke("run", "code.py"), 1)


def test_what_stands_above_the_import_is_printed_and_asked_once(python, tmp_path):
    start = "name = input('Name? ')\nprint('Hello')\n"
    save(tmp_path / "code.py", start + program(f"print(name, input()); {CHAPTER_1}"))
    done = python("code.py", input="Ada\nLovelace\n")
    assert done.stdout.startswith("Name? Hello\nAda Lovelace\n")
    assert (done.returncode, done.stdout.count("Hello")) == (0, 1)


def test_a_window_that_will_not_open_is_explained_and_the_verdict_printed(python, tmp_path):
    save(tmp_path / "code.py", program(CHAPTER_1))
    done = python("code.py", SDL_VIDEODRIVER="missing", DISPLAY="unused")
    assert (done.returncode, done.stdout.count("Solved!")) == (0, 1)
    assert done.stderr.startswith("No window could be opened (")


def test_a_breakpoint_in_main_stops_once(python, tmp_path):
    save(tmp_path / "code.py", program("far = 7\nfor i in range(42): put_beeper()", "5a"))
    debug = "import sys, runpy; del sys.path[0]; runpy.run_module('pdb', run_name='__main__')"
    done = python("-c", debug, "code.py", input="break 4\ncontinue\np far * 6\nclear 1\ncontinue\n")
    assert "42\n" in done.stdout
    assert done.stdout.count("Not solved yet.") == 1


def test_a_failure_is_no_exception_for_the_debugger_of_vs_code_to_stop_at(python, tmp_path):
    save(tmp_path / "code.py", program("move()"))
    debug = (
        "import sys, runpy; sys.modules['debugpy.server.cli'] = sys\n"
        "try: runpy.run_path('code.py', run_name='__main__')\n"
        "except SystemExit: print('Exception has occurred')"
    )
    done = python("-P", "-c", debug)
    assert (done.returncode, done.stdout.count("Not solved yet.")) == (1, 1)
    assert "Exception" not in done.stdout


def test_the_prompt_after_a_run_works_and_has_no_traceback(python, tmp_path):
    save(tmp_path / "code.py", program("move()"))
    done = python("-i", "code.py", input=f"from karel import *\nopen_puzzle(1)\n{CHAPTER_1}\n")
    assert done.stdout.count("Not solved yet.") == done.stdout.count("Solved!") == 1
    assert done.stderr.replace(">>>", "").strip() == ""


@pytest.mark.parametrize(
    "source",
    [
        "import karel\ndef main():\n    print(len(karel.COLOR_NAMES))\nmain()",
        "from karel import *\nprint(len(COLOR_NAMES))",
        "from karel.loader import load_puzzle\ndef main(): print(16)\nrun = main\nrun()",
        "from karel import *\nimport karel_sim\n"
        "def spin(): [turn_left() for _ in range(16)]\n"
        "print(karel_sim.run_program(spin, 1).worlds[0].actions)",
    ],
)
def test_a_tool_that_imports_karel_starts_nothing(python, tmp_path, source):
    save(tmp_path / "tools" / "tool.py", source)
    done = python("tools/tool.py")
    assert (done.returncode, done.stdout, done.stderr) == (0, "16\n", "")


def test_python_m_karel_is_the_command(python, tmp_path):
    save(tmp_path / "code.py", program(CHAPTER_1))
    done = python("-m", "karel", "run", "code.py")
    assert (done.returncode, done.stderr) == (0, "")
    assert "Solved!" in done.stdout


def at_prompt(python, *lines):
    done = python("-q", "-i", input="\n".join(["from karel import *", *lines, ""]))
    return done.stdout, done.stderr.replace(">>> ", "").strip()


def test_at_the_prompt_the_world_follows_each_command(python):
    shown, said = at_prompt(python, "open_puzzle(1)", "move()", "pick_beeper()")
    rows = [line for line in shown.splitlines() if line.startswith("0 |")]
    assert rows == ["0 | >   1   . |", "0 | .  >1   . |", "0 | .   >   . |"]
    assert said == ""


def test_at_the_prompt_a_mistake_is_one_sentence_and_karel_carries_on(python):
    shown, said = at_prompt(python, "open_puzzle(1)", "pick_beeper()", CHAPTER_1)
    assert said == "Karel found no beeper to pick up at (0, 0), facing east."
    assert shown.count("Solved!") == 1


def test_at_the_prompt_run_can_be_used_again(python):
    shown, _ = at_prompt(python, "run(move, 1)", "def main(): " + CHAPTER_1, "", "run(main, 1)")
    assert shown.index("Not solved yet.") < shown.index("Solved!")
