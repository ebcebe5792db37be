"""Uses the Karel that is installed in this Python from an empty folder, as a class would.

With --web it also builds the browser app, which needs npm. With --drive it deploys to that drive,
which must be empty and named ANA.
"""

import argparse
import contextlib
import json
import os
import subprocess
import sys
import sysconfig
import tempfile
from pathlib import Path

KAREL = Path(sysconfig.get_path("scripts"), "karel")
BANNER = "Adafruit CircuitPython 10.0.0 on 2025-01-01; PyPortal\r\nBoard ID:pyportal\r\n"
ANSWER = (
    "move(); pick_beeper(); move(); turn_left(); move(); move(); turn_left(); move(); move(); "
    "put_beeper()"
)
TESTS = """\
def test_own(run_karel):
    run_karel("code.py").assert_solved()

def test_anothers(grade_karel):
    grade_karel("class/José.py", 1).assert_solved()
"""


def run(*command: str | Path, status: int = 0, says: str = "") -> str:
    """Gives the output of a command that must end with this status, and say this."""
    print(*command, flush=True)
    done = subprocess.run(command, input=b"", capture_output=True, timeout=900)
    output, errors = (each.decode(errors="replace") for each in (done.stdout, done.stderr))
    if done.returncode != status or says not in output:
        sys.exit(f"Wanted status {status} and {says!a}. Got {done.returncode}:\n{output}{errors}")
    return output


def karel(line: str, status: int = 0, says: str = "") -> str:
    return run(KAREL, *line.split(), status=status, says=says)


def save_program(name: str, body: str) -> None:
    Path(name).parent.mkdir(exist_ok=True)
    text = f"from karel import *\ndef main():\n    {body}\nrun(main, 'karel_ch01')\n"
    Path(name).write_text(text, "utf-8")


def as_a_pupil() -> None:
    karel("demo --headless", says="Solved!")
    karel("start 1")
    karel("run code.py --headless --lang ja", status=1, says="カレル")
    save_program("code.py", ANSWER)
    karel("run code.py --headless --screenshot screen.png", says="Solved!")
    run(sys.executable, "code.py", says="Solved!")
    run(sys.executable, "-m", "karel", "next", says="ch02")
    karel("lesson 2 -o lesson.html")
    karel("debug code.py -o debug.html")
    karel("check code.py", says="no problems found")
    karel("maze generate 4x3 -o maze.png")
    save_program("crash.py", "import ctypes; ctypes.memset(8, 0, 1); __import__('os').abort()")
    karel("run crash.py --headless", status=1)


def with_a_board(drive: Path) -> None:
    drive.mkdir(exist_ok=True)
    (drive / "boot_out.txt").write_text(BANNER, "ascii")
    karel(f"deploy code.py --drive {drive}")
    assert list(drive.glob("lib/karel/*.mpy")), "the library was not compiled"
    karel(f"board {drive} --seconds 30", says="Solved!")
    karel(f"collect --drive {drive} -o collected")
    assert os.listdir("collected") == ["ANA_pyportal"]
    karel("bundle -o karel.zip")


def as_a_teacher() -> None:
    karel("handout course -o handout.zip --ci")
    save_program("class/José.py", ANSWER)
    save_program("class/山田.py", "move()")
    save_program("class/endless.py", "while True: turn_left()")
    save_program("class/nosy.py", f"open({os.path.abspath('code.py')!r})")
    karel("grade class --puzzle 1 -o reports", says="山田")
    graded = karel("grade class --puzzle 1 --json")
    statuses = {each["student"]: each["status"] for each in json.loads(graded)["submissions"]}
    wanted = {"José": "solved", "山田": "unsolved", "endless": "limit", "nosy": "error"}
    assert statuses == wanted, graded
    assert Path("reports/feedback/山田.html").is_file()
    Path("test_it.py").write_text(TESTS, "utf-8")
    run(sys.executable, "-P", "-m", "pytest", "-q", "-p", "no:cacheprovider", "test_it.py")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--web", action="store_true")
    parser.add_argument("--drive", type=Path, default=Path("ANA"))
    options = parser.parse_args()
    os.environ.update(SDL_VIDEODRIVER="dummy", KAREL_LANG="en", KAREL_TRACEBACK="1")
    with tempfile.TemporaryDirectory(prefix="año 1 ", ignore_cleanup_errors=True) as folder:
        os.environ["KAREL_BACKUPS"] = os.path.join(folder, "backups")
        with contextlib.chdir(folder):
            as_a_pupil()
            with_a_board(options.drive)
            as_a_teacher()
            if options.web:
                karel("web -o site")


if __name__ == "__main__":
    main()
