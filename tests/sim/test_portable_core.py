"""The core runs, judges, diagnoses and explains with no thread, process, click or Pillow."""

import json
import os
import shutil
import subprocess
from pathlib import Path

import pytest

from karel_sim import run_program
from tests.making import SOLUTIONS, program, save
from tests.sim.core_alone import summary
from tests.sim.test_limits import LOOPS

HERE = Path(__file__).parent
ROOT = HERE.parents[1]
SHORT = {"timeout": 0.3, "max_actions": 2000}


def answer(stem, **options):
    source = (SOLUTIONS / f"{stem}.py").read_text(encoding="utf-8")
    return {"source": source, "limits": {}, **options}


COURSE = {path.stem: answer(path.stem) for path in sorted(SOLUTIONS.glob("*.py"))}
ENDLESS = {
    name: {"source": program(body), "limits": SHORT, "for_board": False}
    for name, (body, _) in LOOPS.items()
}
EXPLAINED = {
    "a challenge": answer("karel_ch05a", steps=True),
    "a misspelling": {"source": program("mvoe()"), "limits": {}, "steps": True},
    "a wall": {"source": program("while True: move()"), "limits": {}, "steps": True},
    "no such puzzle": {"source": program("move()", "karel_ch1"), "limits": {}},
    "a syntax error": {"source": program("if front_is_clear()\n    move()"), "limits": {}},
    "a circle": {"source": program(LOOPS["acts"][0]), "limits": {"max_actions": 99}, "steps": True},
}


def assert_the_laptops_results(command, jobs, tmp_path):
    wanted, plan = {}, []
    for name, job in jobs.items():
        options = {key: job[key] for key in job.keys() - {"source", "limits"}}
        file = save(tmp_path / "code.py", job["source"])
        result = run_program(file, apart=False, **job["limits"], **options)
        wanted[name] = summary(result, job.get("steps"))
        error = result.worlds[0].error
        plan.append(job | {"is_timed": bool(error) and error.type == "TimeLimit"})
    done = subprocess.run(
        command, input=json.dumps(plan), cwd=tmp_path, capture_output=True, encoding="utf-8"
    )
    assert done.returncode == 0, done.stderr[-3000:]
    assert dict(zip(jobs, json.loads(done.stdout), strict=True)) == wanted
    return wanted


def test_pyodide_gives_the_laptops_results(tmp_path):
    package = os.environ.get("KAREL_PYODIDE")
    if not (package and shutil.which("node")):
        pytest.skip("needs Node, and the folder of npm's pyodide in KAREL_PYODIDE")
    command = ["node", HERE / "pyodide.mjs", Path(package).resolve(), ROOT]
    results = assert_the_laptops_results(command, COURSE | ENDLESS | EXPLAINED, tmp_path)
    assert len(COURSE) >= 31
    assert {results[name]["status"] for name in COURSE} <= {"solved", "finished"}
    assert {results[name]["status"] for name in ENDLESS} == {"limit"}
